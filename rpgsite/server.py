"""granian, set up for a classroom."""

import gc
import os
from importlib import import_module
from typing import Any

from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

MOST_DEFAULT_WORKERS = 8
BACKPRESSURE = 4096  # it counts idle connections too, and each browser keeps several


def default_workers() -> int:
    if os.name == "nt":
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_WORKERS)


def load(target: str) -> Any:
    module, _, name = target.partition(":")
    application = getattr(import_module(module), name)
    get_resolver().reverse_dict  # noqa: B018 - imports every view now, not during someone's turn
    return application


def serve(target: str, host: str, port: int, workers: int | None, threads: int) -> None:
    _allow_many_connections()
    # Loaded before the fork and hidden from the collector, so that workers share the memory.
    load(target)
    gc.freeze()
    gc.set_threshold(10_000)  # most of a request's objects are then gone before the collector looks
    Server(
        target,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers or default_workers(),
        blocking_threads=threads,
        blocking_threads_idle_timeout=600,
        backlog=BACKPRESSURE,
        backpressure=BACKPRESSURE,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve(target_loader=load)


def _allow_many_connections() -> None:
    """macOS starts programs with room for 256 open files, which one class's browsers can use up."""
    if os.name == "nt":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * BACKPRESSURE if hard == resource.RLIM_INFINITY else min(hard, 2 * BACKPRESSURE)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
