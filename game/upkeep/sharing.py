"""What the servers on one PostgreSQL database must have in common: the secret key, and most settings.

The table has no model, so `dumpdata` does not hold the key. A backup of a PostgreSQL site does.
"""

import os
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.crypto import salted_hmac

KEY = "secret key"
# A machine that loses its power says no goodbye, and PostgreSQL would keep its locks for two hours.
NOTICE_SILENCE = (
    "SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3; "
    "SET tcp_user_timeout = '10s'"
)


def on_connection(connection: BaseDatabaseWrapper, **details: Any) -> None:
    if connection.vendor == "postgresql":
        connection.connection.execute(NOTICE_SILENCE)


def use_the_sites_key() -> None:
    """In place of the data folder's."""
    if connection.vendor == "postgresql" and not settings.SECRET_KEY_IS_GIVEN and (key := _stored(KEY)):
        settings.SECRET_KEY = os.environ["RPGSITE_SECRET_KEY"] = key  # spawned workers read the environment afresh


def join_the_other_servers() -> list[str]:
    """The first to serve gives the site its key. Gives a warning for each setting that is out of step.

    It cannot be a refusal: nothing tells a mistake from the first server to be restarted with a new setting.
    """
    if connection.vendor != "postgresql":
        return []
    if not settings.SECRET_KEY_IS_GIVEN:  # one that is given was meant to stay out of the database
        _store_if_first(KEY, settings.SECRET_KEY)
        use_the_sites_key()
    return [
        f"Warning: {name} is not what it was for the last server to start on this database. "
        "Give every server the same, and restart those that had another."
        for name, own in _settings_in_common().items()
        if _changes(name, own)
    ]


def _settings_in_common() -> dict[str, str]:
    return {
        "RPGSITE_SECRET_KEY": salted_hmac("key mark", "", algorithm="sha256").hexdigest(),
        "RPGSITE_URL": settings.SITE_URL,
        "RPGSITE_TRUST_PROXY": str(settings.TRUST_PROXY),
        "RPGSITE_CLASSES_ONLY": str(settings.CLASSES_ONLY),
        "RPGSITE_SIGNUPS_PER_HOUR": str(settings.SIGNUPS_PER_HOUR),
        "RPGSITE_WORLDS_PER_TEACHER": str(settings.WORLDS_PER_TEACHER),
        "RPGSITE_PRUNE_AFTER_DAYS": str(settings.PRUNE_AFTER_DAYS),
        "RPGSITE_TIME_ZONE": settings.TIME_ZONE,
        "RPGSITE_LANGUAGE": settings.SITE_LANGUAGE,
    }


def _stored(name: str) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT value FROM rpgsite_shared WHERE name = %s", [name])
        return next((value for (value,) in cursor.fetchall()), None)


def _store_if_first(name: str, value: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO rpgsite_shared VALUES (%s, %s) ON CONFLICT DO NOTHING", [name, value])


def _changes(name: str, value: str) -> bool:
    """Stores the value, and says whether it replaced another."""
    _store_if_first(name, value)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE rpgsite_shared SET value = %s WHERE name = %s AND value <> %s", [value, name, value])
        return bool(cursor.rowcount)
