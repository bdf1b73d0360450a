"""Scratch databases on a PostgreSQL server. The tests use this too."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit


def postgres(url: str) -> Any:
    import psycopg  # only those who use PostgreSQL have it

    return psycopg.connect(url, autocommit=True)


def beside(url: str, name: str) -> str:
    """The address of another database on the same server. A `dbname` among the options would overrule its name."""
    parts = urlsplit(url)
    options = urlencode([each for each in parse_qsl(parts.query) if each[0] != "dbname"], quote_via=quote)
    return f"{parts.scheme}://{parts.netloc}/{name}?{options}".rstrip("?")


@contextmanager
def scratch_database(url: str) -> Iterator[str]:
    """Gives the address of a new, empty one. The database that `url` names is only connected to."""
    name = f"rpgsite_benchmarks_{secrets.token_hex(6)}"
    with postgres(url) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
    try:
        yield beside(url, name)
    finally:
        with postgres(url) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
