"""Reads the environment for the settings."""

import os
import sys
import zoneinfo
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
import tzlocal

from game.errors import SetupError
from game.upkeep.places import IN_THE_HOME_FOLDER, STORE_PYTHON

NAME = "chalk-and-dagger"

SQLITE_OPTIONS = {
    # With SQLite's defaults, most simultaneous turns fail with "database is locked".
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    # Without fullfsync, macOS reports a commit while it is still in the drive's cache. Other systems ignore it.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON",
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    # A misspelt value must not silently leave a safeguard switched off.
    value = text(name).lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise SetupError(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def number(name: str, default: int, most: int | None = None) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise SetupError(f"{name} must be a whole number, not {value!r}.")
    if most is not None and int(value) > most:
        raise SetupError(f"{name} must be at most {most}, not {value}.")
    return int(value)


def time_zone() -> str:
    name = text("RPGSITE_TIME_ZONE")
    if name and name not in zoneinfo.available_timezones():
        raise SetupError(f"RPGSITE_TIME_ZONE must be a name such as Europe/London, not {name!r}.")
    try:
        return name or tzlocal.get_localzone_name() or "UTC"
    except LookupError:  # the machine's own settings disagree. Pages name the zone, so nobody is misled
        return "UTC"


def language(offered: list[str]) -> str:
    """The language in RPGSITE_LANGUAGE, or else the first of `offered`. `de_AT.UTF-8` counts as `de`."""
    value = text("RPGSITE_LANGUAGE")
    code = value.lower().partition(".")[0].replace("_", "-") or offered[0]
    for each in (code, code.partition("-")[0]):
        if each in offered:
            return each
    raise SetupError(f"RPGSITE_LANGUAGE must be one of {', '.join(offered)}, not {value!r}.")


def site_url() -> str:
    url = text("RPGSITE_URL").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in {"http", "https"} or not parts.hostname or parts.path):
        raise SetupError(f"RPGSITE_URL must look like https://game.school.example, not {url!r}.")
    return url


def data_folder() -> Path:
    return Path(text("RPGSITE_DATA_DIR") or default_folder()).expanduser().absolute()


def second_backup_folder() -> str:
    """Blank if there is none. It is not looked at here, since a share that has gone could block every process."""
    name = text("RPGSITE_SECOND_BACKUP_DIR")
    return name and str(Path(name).expanduser().absolute())


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "game.sqlite3")}
    if url := text("DATABASE_URL"):
        if urlsplit(url).scheme not in {"postgres", "postgresql", "psql", "pgsql", "sqlite"}:
            raise SetupError("DATABASE_URL must look like postgres://user:password@host/name.")
        config = environ.Env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = dict(SQLITE_OPTIONS)
    else:
        _require_psycopg()
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
        config["CONN_HEALTH_CHECKS"] = True
    return {**config, "CONN_MAX_AGE": None}


def _require_psycopg() -> None:
    """If psycopg 3 cannot be imported, Django falls back on psycopg2, which the game does not work with."""
    try:
        import_module("psycopg")
    except ImportError as error:
        raise SetupError(
            "PostgreSQL needs its driver, psycopg 3 (psycopg2 will not do). "
            'Install the game again as ".[postgres]": see docs/settings.md.'
        ) from error


def default_folder() -> Path:
    usual = Path(platformdirs.user_data_dir(NAME, appauthor=False))
    return windows_folder(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def windows_folder(usual: Path, home: Path, python: str) -> Path:
    """What the Microsoft Store's Python writes to AppData goes into its own package, and is uninstalled with it.

    With that Python, a new site therefore goes in the home folder. An existing site is used wherever it is.
    """
    safe = home / IN_THE_HOME_FOLDER
    redirected = usual.parent.glob(f"Packages/{STORE_PYTHON}*/LocalCache/Local/{NAME}")
    for folder in (safe, usual, *sorted(redirected, reverse=True)):
        if (folder / "game.sqlite3").exists() or (folder / "secret-key").exists():
            return folder
    return safe if STORE_PYTHON in python else usual
