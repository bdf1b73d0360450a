"""The owner's switch that opens the site to the network: a worker asks, and `serve` acts.

They speak through files in the data folder. Those are facts about this computer, and must not travel in a backup.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings


def obstacle() -> str:
    """Why there is no switch: "school_server", "other_server", "--lan" or "--host". Empty if there is one."""
    if settings.SITE_URL or settings.TRUST_PROXY:
        return "school_server"
    if settings.LISTENS_BY == "flags":
        return "--lan" if is_open() else "--host"
    return "" if settings.LISTENS_BY == "switch" else "other_server"


def is_open() -> bool:
    return bool(settings.LAN_URL)


def is_wanted_open() -> bool:
    return _file("open").exists()


def is_settled() -> bool:
    """Whether `serve` has done what was asked, and the workers that listened before have gone."""
    return is_wanted_open() == is_open() and not _file("changing").exists()


def ask(to_be_open: bool) -> None:
    if to_be_open:
        _file("open").touch()
    else:
        _file("open").unlink(missing_ok=True)


@contextmanager
def changing() -> Iterator[None]:
    forget_last_change()
    _file("changing").touch()
    try:
        yield
    finally:
        _file("changing").unlink(missing_ok=True)


def give_up(stays_open: bool, cause: str) -> None:
    ask(stays_open)
    _file("failure").write_text(cause, encoding="utf-8")


def last_failure() -> str:
    try:
        return _file("failure").read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def forget_last_change() -> None:
    for name in ("changing", "failure"):
        _file(name).unlink(missing_ok=True)


def _file(name: str) -> Path:
    return settings.DATA_DIR / f"network-{name}"
