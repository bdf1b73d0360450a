"""The owner's switch that opens the site to a network: a worker asks, and `serve` acts.

They communicate through files in the data folder. The state belongs to this computer, so it stays out of backups.
"""

from contextlib import suppress

from django.conf import settings

from game.files.drafts import draft_in
from game.web.reach import Reach

REQUEST, OPENED, FAILURE = "network-request", "networks-opened", "network-failure"


def is_school_server() -> bool:
    return bool(settings.SITE_URL or settings.TRUST_PROXY)


def obstacle(reach: Reach) -> str:
    """Why there is no switch: "school_server", "other_server", "--lan" or "--host". Empty if there is one."""
    if is_school_server():
        return "school_server"
    return "" if reach.chosen_by == "switch" else reach.chosen_by or "other_server"


def ask(hosts: list[str]) -> None:
    """Asks `serve` to open the networks where this computer has these addresses. An empty list closes them all."""
    _write(REQUEST, hosts)


def request() -> list[str] | None:
    """The hosts passed to `ask`, or None if `serve` has no request to act on."""
    return _read(REQUEST)


def finish(done: list[str]) -> None:
    if request() == done:  # a newer request must not be lost
        _delete(REQUEST)


def remembered() -> set[str]:
    """The keys of the networks on which the owner has opened the site."""
    return set(_read(OPENED) or ())


def remember(keys: set[str]) -> None:
    if not keys:
        _delete(OPENED)  # unlike writing, this works on a full disk
    elif keys != remembered():
        with suppress(OSError):  # a full disk must not stop the lesson
            _write(OPENED, sorted(keys))


def note_failure(cause: str) -> None:
    with suppress(OSError):
        _write(FAILURE, [cause])


def last_failure() -> str:
    return " ".join(_read(FAILURE) or ())


def forget_last_change() -> None:
    for name in (REQUEST, FAILURE):
        _delete(name)


def _read(name: str) -> list[str] | None:
    try:
        return (settings.DATA_DIR / name).read_text(encoding="utf-8").splitlines()
    except FileNotFoundError:
        return None


def _write(name: str, lines: list[str]) -> None:
    with draft_in(settings.DATA_DIR) as draft:
        draft.write_text("\n".join(lines), encoding="utf-8")
        draft.replace(settings.DATA_DIR / name)


def _delete(name: str) -> None:
    (settings.DATA_DIR / name).unlink(missing_ok=True)
