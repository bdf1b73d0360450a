"""What the servers on one PostgreSQL database must have in common: the secret key, and most settings.

They are kept in the table `rpgsite_shared`. It has no model, so `dumpdata` omits the key, but a backup includes it.
"""

import os
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.crypto import salted_hmac

KEY = "secret key"
# A server that loses power never closes its connection, and PostgreSQL would keep its locks for two hours.
SET_KEEPALIVES = (
    "SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3; "
    "SET tcp_user_timeout = '10s'"
)


def on_connection(connection: BaseDatabaseWrapper, **details: Any) -> None:
    if connection.vendor == "postgresql":
        connection.connection.execute(SET_KEEPALIVES)


def use_the_sites_key() -> None:
    """On PostgreSQL, replaces the data folder's secret key with the one stored in the database."""
    if connection.vendor == "postgresql" and not settings.SECRET_KEY_IS_GIVEN and (key := _stored(KEY)):
        settings.SECRET_KEY = os.environ["RPGSITE_SECRET_KEY"] = key  # spawned workers read the environment afresh


def join_the_other_servers() -> list[str]:
    """Stores this server's secret key if it is the first. Returns a warning for each setting that differs.

    It only warns, because a mistake looks the same as the first server to be restarted with a new setting.
    """
    if connection.vendor != "postgresql":
        return []
    if not settings.SECRET_KEY_IS_GIVEN:  # a key from the environment must stay out of the database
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
