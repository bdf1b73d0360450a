"""granian, set up for a classroom. `serve` runs this module as a process, giving it the number of workers."""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

import django
from django.conf import settings
from django.db.backends.signals import connection_created
from django.template.loader import get_template
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from game.art import gallery
from game.jobs import folders
from game.jobs.processes import Child, after, end_with_parent
from rpgsite import children

APPLICATION = "rpgsite.front:application"
BACKPRESSURE = 4096  # granian's limit on connections. Idle ones count, and each browser keeps several
SWITCH_INTERVAL = 0.0005  # seconds; a turn releases the GIL dozens of times, and waits this long to regain it
SQLITE_CACHE = 500  # kB
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
MALLOC_SETTINGS = {M_TRIM_THRESHOLD: 2**20, M_MMAP_THRESHOLD: 2**20, M_ARENA_MAX: 1}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback for a Ctrl-C that comes before granian is ready
    if hasattr(signal, "SIGHUP"):  # granian would reload when the terminal closes. `serve` handles that signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    django.setup()
    reach, workers, tls = settings.REACH, int(sys.argv[1]), dict[str, Any]()
    if reach.is_https:
        from rpgsite import certificate  # imported late, so the HTTP server does not load `cryptography`

        tls = {"ssl_cert": certificate.path(), "ssl_key": certificate.path()}
    _keep_memory_tidy()
    load(APPLICATION)
    _load_what_pages_need()
    server = configured("rpgsite.server:load_in_worker", reach.host, reach.port_served, workers, factory=True, **tls)
    with _job_runner() as runner:  # before any thread is started, since it forks
        children.when_told_to_stop(_stop)
        after(partial(runner.has_ended, None), _stop)
        server.serve()


@contextmanager
def _job_runner() -> Iterator[Child]:
    from rpgsite import runner  # which needs Django to be set up

    folders.open_queue()
    try:
        with closing(Child()) as child:
            child.begin(runner.run)
            yield child
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the runner's end is no news now
    finally:
        folders.close_queue()


def _stop() -> None:
    os.kill(os.getpid(), signal.SIGTERM)


def configured(target: str, host: str, port: int, workers: int, wsgi_threads: int = 0, **options: Any) -> Any:
    """`target` names an ASGI application, or a WSGI one if `wsgi_threads` is given. Call `load` first."""
    _allow_many_connections()
    if sys.platform == "linux":  # from Python 3.14, forking is no longer the default there
        multiprocessing.set_start_method("fork")
    gc.freeze()  # hides what has been loaded from the garbage collector, so that workers go on sharing its memory
    gc.set_threshold(10_000)  # most of a request's objects are then freed before a collection runs
    return Granian(
        target,
        address=host,
        port=port,
        interface=Interfaces.WSGI if wsgi_threads else Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=wsgi_threads or 1,
        blocking_threads_idle_timeout=600,
        backlog=BACKPRESSURE,
        backpressure=BACKPRESSURE,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        **options,
    )


def load(target: str) -> Any:
    module, _, name = target.partition(":")
    application = getattr(import_module(module), name)
    get_resolver().reverse_dict  # noqa: B018 - imports every view now, not during someone's turn
    return application


def load_in_worker() -> Any:
    sys.setswitchinterval(SWITCH_INTERVAL)
    end_with_parent()  # a parent that was killed could not stop its workers
    connection_created.connect(_with_a_small_cache)
    django.setup()  # a spawned worker, unlike a forked one, begins with nothing loaded
    return load(APPLICATION)


def _with_a_small_cache(connection: Any, **details: Any) -> None:
    """Each thread has a connection, and SQLite empties its cache whenever another one writes."""
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA cache_size=-{SQLITE_CACHE}")


def _load_what_pages_need() -> None:
    """Each worker and job would otherwise compile its own, while somebody waits."""
    for ending, engine in (("jinja", "jinja2"), ("html", "django")):
        for file in settings.TEMPLATE_DIR.rglob(f"*.{ending}"):
            get_template(file.relative_to(settings.TEMPLATE_DIR).as_posix(), using=engine)
    gallery.version()


def _keep_memory_tidy() -> None:
    """Left to itself, glibc gives each thread a heap of its own, and keeps Argon2's 19 MB in every one."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in MALLOC_SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, value)


def _allow_many_connections() -> None:
    """macOS starts programs with room for 256 open files, which one class's browsers can use up."""
    if os.name == "nt":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * BACKPRESSURE if hard == resource.RLIM_INFINITY else min(hard, 2 * BACKPRESSURE)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


if __name__ == "__main__":
    main()
