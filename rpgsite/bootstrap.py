"""Gives a fresh clone its dependencies. Only the standard library can be imported here."""

import os
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENT = re.compile(r"(?P<name>[\w.-]+)(\[.*\])?>=(?P<lowest>[\d.]+),<(?P<beyond>[\d.]+)")


def ensure_dependencies(argv: list[str]) -> None:
    """Return if this Python can run the command; otherwise run it in the checkout's own `.venv`."""
    needed = requirements(argv[1] if len(argv) > 1 else "")
    if all(map(is_installed, needed)):
        return
    if Path(sys.prefix).resolve() == VENV.resolve():
        _install(needed)
        return
    if not _venv_has_pip():
        _say(f"Some packages are missing, so a private set is being made in {VENV}.")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
            sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, install python3-venv and try again.")
    hand_over([str(VENV_PYTHON), *argv])


def requirements(command: str) -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed: list[str] = project["dependencies"]
    if command == "test":
        needed += project["optional-dependencies"]["test"]
    if os.environ.get("DATABASE_URL", "").startswith(("postgres", "psql", "pgsql")):
        needed += project["optional-dependencies"]["postgres"]
    return needed


def is_installed(requirement: str) -> bool:
    wanted = REQUIREMENT.fullmatch(requirement)
    if wanted is None:
        raise ValueError(f"Write {requirement!r} in pyproject.toml as name>=lowest,<beyond.")
    try:
        found = metadata.version(wanted["name"])
    except metadata.PackageNotFoundError:
        return False
    return _numbers(wanted["lowest"]) <= _numbers(found) < _numbers(wanted["beyond"])


def hand_over(command: list[str]) -> None:
    """Become `command`, so that Ctrl-C and signals reach it. Windows has no true exec, so it waits."""
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def _venv_has_pip() -> bool:
    # A first start that was interrupted leaves a Python without pip.
    return VENV_PYTHON.exists() and any(VENV_PYTHON.parent.glob("pip*"))


def _install(needed: list[str]) -> None:
    _say("Installing packages. This needs the internet, and takes about a minute.")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *needed], stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the internet connection and try again.")


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
