"""The systemd unit, as far as it can be tried without installing it."""

import os
import re
import shlex
import shutil
import signal
import subprocess

import pytest

from benchmarks.servers import Server
from rpgsite.bootstrap import CHECKOUT
from tests.servers import signed_up

UNIT = CHECKOUT / "deploy" / "game.service"
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd")]


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments, UNIT], capture_output=True, text=True)


def test_systemd_has_no_complaint():
    result = analyze("verify")
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


def test_its_exposure_is_at_most_2_out_of_10():
    assert analyze("security", "--offline=true", "--threshold=20").returncode == 0


def test_its_command_serves_and_stops_cleanly_on_sigterm(site, tmp_path):
    command = shlex.split(re.search(r"^ExecStart=(.*)", UNIT.read_text(), re.MULTILINE)[1])
    installed = tmp_path / "rpgsite"
    installed.write_text(f'#!/bin/sh\nexec {shlex.join(site.command)} "$@"\n')
    installed.chmod(0o755)
    with Server(command, site.environment | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}, site.folder) as server:
        assert signed_up(server).start("road").choose("north").turn == 1
        server.process.send_signal(signal.SIGTERM)
        server.wait_until_all_have_gone()
        assert server.process.wait() == 0
    assert "ERROR" not in server.output
    assert not (site.folder / "game.sqlite3-wal").exists()
