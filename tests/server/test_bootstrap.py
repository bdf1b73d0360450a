"""The first start of a clone. Its `.venv` is real, but nothing is installed into it."""

import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from rpgsite import bootstrap


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Gives the commands that the bootstrap runs. Only its look at the `.venv` is really run."""
    folder, commands, call = tmp_path / ".venv", [], subprocess.call
    python = folder / bootstrap.VENV_PYTHON.relative_to(bootstrap.VENV)
    for name, value in {"VENV": folder, "VENV_PYTHON": python, "VENV_LOCK": tmp_path / "lock"}.items():
        monkeypatch.setattr(bootstrap, name, value)

    def note(command, **options):
        return call(command, **options) if "-c" in command else commands.append(command[1:]) or int("pip" in command)

    monkeypatch.setattr(subprocess, "call", note)
    monkeypatch.setattr(bootstrap, "hand_over", commands.append)
    monkeypatch.setattr(bootstrap, "is_installed", lambda requirement: False)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(folder, symlinks=os.name != "nt")
    (python.parent / "pip").touch()  # as after an upgrade: the script is there, but this Python cannot import it
    return commands


@pytest.mark.parametrize("python_has_gone", [False, True])
def test_a_venv_from_before_an_upgrade_is_rebuilt(clone, python_has_gone, capsys):
    if python_has_gone:
        bootstrap.VENV_PYTHON.unlink()
    bootstrap.ensure_dependencies(["manage.py", "serve"])
    assert clone == [["-m", "venv", "--clear", str(bootstrap.VENV)], [str(bootstrap.VENV_PYTHON), "manage.py", "serve"]]
    assert "another version of Python" in capsys.readouterr().err


def test_from_inside_it_the_work_goes_to_the_python_that_it_came_from(clone, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(bootstrap.VENV))
    bootstrap.ensure_dependencies(["manage.py", "serve"])
    assert clone == [[sys._base_executable, "manage.py", "serve"]]


@pytest.mark.parametrize(
    ("platform", "cause"),
    [("win-arm64", "granian.*Windows on ARM"), ("win32", "granian.*32-bit"), ("win-amd64", "internet connection")],
)
def test_installing_compiles_nothing_and_says_why_it_failed(clone, monkeypatch, platform, cause):
    monkeypatch.setattr(sys, "prefix", str(bootstrap.VENV))
    monkeypatch.setattr(bootstrap, "_venv_works", lambda: True)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    with pytest.raises(SystemExit, match=cause):
        bootstrap.ensure_dependencies(["manage.py", "serve"])
    assert {"--prefer-binary", "--only-binary=granian"} <= set(clone[0])
