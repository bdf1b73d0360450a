"""Writes, checks and loads the backups of a PostgreSQL site, with PostgreSQL's own programs.

A backup is an archive in pg_dump's custom format. It holds the site's tables, and nothing else in the database.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, cast

from django.db import connection

from game.errors import SetupError
from game.upkeep.errors import MissingPrograms

ENDING, FIRST_BYTES = ".dump", b"PGDMP"
PROGRAMS = ("pg_dump", "pg_restore", "psql")
TABLE_PREFIXES = ("game_", "django_", "auth_", "axes_", "rpgsite_")
NOT_FOR_LIBPQ = {"context", "cursor_factory", "prepare_threshold"}  # what Django adds for psycopg
BYTES_A_STEP = 4 * 1024 * 1024
MIGRATION_ROW = re.compile(r"^\d+\t(\w+)\t(\w+)\t", re.MULTILINE)  # id, app and name, as COPY writes them


def has_programs() -> bool:
    return all(map(shutil.which, PROGRAMS))


def require_programs() -> None:
    if not has_programs():
        raise MissingPrograms(
            "Backups on PostgreSQL need pg_dump, pg_restore and psql on the PATH. "
            "Install them in the server's own version (on Debian, the package postgresql-client)."
        )


def tables() -> list[str]:
    return [name for name in connection.introspection.table_names() if name.startswith(TABLE_PREFIXES)]


def write(draft: Path, after_each_step: Callable[[], None]) -> None:
    """Through a pipe, so that pg_dump stops when this process does, or when the disk is nearly full."""
    require_programs()
    target, environment = _connection()
    command = ["pg_dump", *target, "--format=custom", "--lock-wait-timeout=60s"]
    command += [f"--table={prefix}*" for prefix in TABLE_PREFIXES]
    with draft.open("wb") as file, draft.with_name("messages").open("w+b") as messages:
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=messages) as dump:
            for block in iter(partial(cast(IO[bytes], dump.stdout).read, BYTES_A_STEP), b""):
                file.write(block)
                file.flush()
                os.fsync(file.fileno())
                after_each_step()
        if dump.returncode:
            messages.seek(0)
            raise _failure("pg_dump", messages.read())


def migrations_if_whole(backup: Path) -> set[tuple[str, str]]:
    """The migrations recorded in the backup. Empty if it is damaged: unpacking the rows verifies their checksums."""
    try:
        _run("pg_restore", f"--file={os.devnull}", str(backup.absolute()))
        rows = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(backup.absolute()))
    except MissingPrograms:
        raise
    except SetupError:
        return set()
    return set(MIGRATION_ROW.findall(rows))


def load(checked: Path) -> None:
    """Restores in one transaction. It drops the tables itself, as `pg_restore --clean` would leave newer ones."""
    script = checked.with_name("restore.sql")
    _run("pg_restore", "--no-owner", "--no-privileges", "--no-comments", f"--file={script}", str(checked))
    target, environment = _connection()
    drops = [f"--command=DROP TABLE {connection.ops.quote_name(name)} CASCADE" for name in tables()]
    strictly = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    quietly = ["--quiet", "--command=SET client_min_messages = error"]
    _run("psql", *target, *strictly, *quietly, *drops, f"--file={script}", environment=environment)


def _connection() -> tuple[list[str], dict[str, str]]:
    """The password goes in the environment, because every user of the computer can read a command line."""
    from psycopg.conninfo import make_conninfo  # only those who use PostgreSQL have it

    options = {name: value for name, value in connection.get_connection_params().items() if name not in NOT_FOR_LIBPQ}
    password = {"PGPASSWORD": str(options.pop("password"))} if "password" in options else {}
    return ["--no-password", f"--dbname={make_conninfo(**options)}"], os.environ | password


def _run(*command: str, environment: dict[str, str] | None = None) -> str:
    require_programs()
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise _failure(command[0], done.stderr)
    return done.stdout.decode(errors="replace")


def _failure(program: str, said: bytes) -> SetupError:
    return SetupError(f"{program} failed: {' '.join(said.decode(errors='replace').split())}")
