import errno

from game.errors import SetupError


class Damaged(SetupError):
    """A database or a backup has failed its check."""


class MissingPrograms(SetupError):
    """PostgreSQL's client programs are not installed."""


def is_damage(error: BaseException) -> bool:
    return isinstance(error, Damaged) or _sqlites_name_for(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_lack_of_room(error: BaseException) -> bool:
    return getattr(error, "errno", None) == errno.ENOSPC or _sqlites_name_for(error) == "SQLITE_FULL"


def _sqlites_name_for(error: BaseException) -> str:
    """SQLite's name for the error. Django's exceptions and ours carry the SQLite error as their `__cause__`."""
    return getattr(error, "sqlite_errorname", "") or getattr(error.__cause__, "sqlite_errorname", "")
