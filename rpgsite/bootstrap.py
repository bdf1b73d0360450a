"""Gives a fresh clone its dependencies. Only the standard library can be imported here."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

from game.files.locks import lock

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VENV_LOCK = CHECKOUT / ".venv.lock"
LAUNCHER = "CHALK_AND_DAGGER_LAUNCHER"  # holds the id of the parent process that waits for this one, on Windows
WITHOUT_GRANIAN = {"win-arm64": "Windows on ARM", "win32": "32-bit Windows"}
REQUIREMENT = re.compile(
    r"(?P<name>[\w.-]+)(\[.*\])?>=(?P<lowest>[\d.]+),<(?P<beyond>[\d.]+)(; python_version < '(?P<python>[\d.]+)')?"
)


def ensure_dependencies(argv: list[str]) -> None:
    """Return if this Python can run the command; otherwise run it in the checkout's own `.venv`."""
    needed = requirements(argv[1] if len(argv) > 1 else "")
    is_inside = Path(sys.prefix).resolve() == VENV.resolve()
    if not is_inside and all(map(is_installed, needed)):
        return
    with lock(VENV_LOCK):  # a second start waits for the first one's packages
        if is_inside and all(map(is_installed, needed)):
            return
        works = _venv_works()
        if is_inside and works:
            _install(needed)
            return
        if not is_inside and not works:
            _make_venv()
    # A broken `.venv` is rebuilt from outside, by the Python that it was made from.
    hand_over([getattr(sys, "_base_executable", "python3") if is_inside else str(VENV_PYTHON), *argv])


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
    if wanted["python"] and list(sys.version_info[:2]) >= _numbers(wanted["python"]):
        return True  # this Python does without it
    try:
        found = metadata.version(wanted["name"])
    except metadata.PackageNotFoundError:
        return False
    return _numbers(wanted["lowest"]) <= _numbers(found) < _numbers(wanted["beyond"])


def hand_over(command: list[str]) -> None:
    """Become `command`, so that Ctrl-C and signals reach it. Windows has no true exec, so it waits."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and needs time to stop cleanly
    sys.exit(subprocess.call(command, env={LAUNCHER: str(os.getpid()), **os.environ}))


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def _venv_works() -> bool:
    """A Python upgrade can break `.venv`, and an interrupted first start leaves it without pip."""
    try:
        return not subprocess.call([VENV_PYTHON, "-c", "import pip, tomllib"], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def _make_venv() -> None:
    if VENV.exists():
        _say(f"{VENV} is unfinished, or was made by another version of Python, so it is being made again.")
    else:
        _say(f"Some packages are missing, so a private set is being made in {VENV}.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, install python3-venv and try again.")


def _install(needed: list[str]) -> None:
    _say("Installing packages. This needs the internet, and takes about a minute.")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # A laptop has no compilers, so prefer an older wheel to a newer source release.
    if subprocess.call([*pip, "--prefer-binary", "--only-binary=granian", *needed], stdout=sys.stderr):
        sys.exit(install_failure(sysconfig.get_platform()))


def install_failure(platform: str) -> str:
    if platform in WITHOUT_GRANIAN:
        return (
            f"granian, the game's web server, is not made for this Python, which is for {WITHOUT_GRANIAN[platform]}. "
            "Install the one called “Windows installer (64-bit)” from python.org, which ARM computers run too. "
            f"Then delete {VENV} and start the game with that Python."
        )
    return "The packages could not be installed. Check the internet connection and try again."


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
