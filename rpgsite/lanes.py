"""Stands between granian and Django, so that one slow request cannot hold up a class.

granian gives each request a thread, which waits without limit for the body: two laptops shut in mid-click
would stop a worker of two threads. So it gets many threads, which only read and wait, and Django runs in a few.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.db import connection

WAITING_THREADS = 64
Application = Callable[[dict[str, Any], Any], Any]


def in_lanes(application: Application) -> Application:
    # On SQLite, the thread with the one write lock would keep losing Python's lock to a second, while all wait.
    play = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 2)
    everything_else = ThreadPoolExecutor(2)

    def answer(environ: dict[str, Any], start_response: Any) -> list[bytes]:
        response = application(environ, start_response)
        try:
            return list(response)
        finally:
            response.close()

    def receive(environ: dict[str, Any], start_response: Any) -> list[bytes]:
        length = environ.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) <= settings.MAX_REQUEST_BYTES:
            body = environ["wsgi.input"].read(int(length))
            if len(body) < int(length):  # half a form could mean something else
                start_response("400 Bad Request", [])
                return []
            environ["wsgi.input"] = BytesIO(body)
        lane = play if environ["PATH_INFO"].startswith("/runs/") else everything_else
        return lane.submit(answer, environ, start_response).result()

    return receive
