import json
import os
import re
import shlex
import signal
import sys

import psutil
import pytest

from tests.servers import signed_up, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="Windows has a browser of its own")]
# It asks once, with no second try, notes the answer and then stays open.
BROWSER = """
import json, os, pathlib, sys, time, urllib.request
status = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1]).status
draft = pathlib.Path(__file__).with_suffix(".draft")
draft.write_text(json.dumps([sys.argv[1], status, os.getpid()]))
draft.replace(draft.with_suffix(".json"))
time.sleep(120)
"""


@pytest.fixture
def serve_and_open(tmp_path):
    script, seen, browsers = tmp_path / "browser.py", tmp_path / "browser.json", []
    script.write_text(BROWSER)

    def serve(site):
        server = site.serve("--open", workers=2, BROWSER=shlex.join([sys.executable, str(script), "%s"]))
        wait_until(seen.exists)
        url, status, pid = json.loads(seen.read_text())
        browsers.append(psutil.Process(pid))
        assert status == 200
        return server, url, browsers[-1]

    yield serve
    for each in browsers:
        each.kill()


def test_with_no_owner_it_opens_at_the_owners_link(empty_site, serve_and_open):
    server, url, _browser = serve_and_open(empty_site)
    assert url == re.search(r"http\S+/invite/\S+", server.output)[0]


def test_a_browser_that_blocks_holds_nothing_up_and_outlives_the_server(site, serve_and_open):
    server, url, browser = serve_and_open(site)
    assert url == f"{server.url}/"
    assert signed_up(server).start("road").choose("north").turn == 1
    assert os.getsid(browser.pid) != os.getsid(server.process.pid)  # so a terminal's signals pass it by
    server.process.send_signal(signal.SIGINT)
    server.wait_until_all_have_gone()
    assert server.process.wait() == 0
    assert browser.status() != psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has a browser of its own")
def test_with_no_browser_it_says_so_and_serves(site):
    server = site.serve("--open", BROWSER="no-such-browser", PATH="")
    wait_until(lambda: f"No browser could be opened. Go to {server.url}/" in server.output)
    assert signed_up(server).get("/").status == 200
