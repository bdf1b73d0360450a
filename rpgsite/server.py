"""granian, set up for a classroom."""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import django
import psutil
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from rpgsite import handover
from rpgsite.bootstrap import LAUNCHER

MOST_DEFAULT_WORKERS = 8
BACKPRESSURE = 4096  # it counts idle connections too, and each browser keeps several
SWITCH_INTERVAL = 0.0005  # seconds; a turn gives up Python's lock dozens of times, and waits this long for each
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
LARGE_BLOCK = 2**20  # bytes

Move = Callable[[str], None]  # has the server listen on that address instead


class WakefulEvent(threading.Event):
    """On Windows before Python 3.14, Ctrl-C cannot interrupt the plain `wait` that granian's main thread sits in."""

    def __init__(self) -> None:
        super().__init__()
        self.meanwhile: Callable[[], None] = lambda: None

    def wait(self, timeout: float | None = None) -> bool:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not self.is_set() and time.monotonic() < deadline:
            self.meanwhile()
            time.sleep(0.1)
        return self.is_set()


class ClassroomServer(Server):  # type: ignore[misc, valid-type]
    """Its main thread calls `when_ready` once the workers answer, and `while_idle` ten times a second."""

    def __init__(
        self,
        *args: Any,
        when_ready: Callable[[], None] | None = None,
        while_idle: Callable[[Move], None] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.when_ready, self.while_idle = when_ready, while_idle
        self.main_loop_interrupt = WakefulEvent()
        self.outlives_terminal = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def startup(self, spawn_target: Callable[..., None], target_loader: handover.Loader) -> None:
        if self.while_idle:
            move = partial(handover.move, self, spawn_target, target_loader)
            self.main_loop_interrupt.meanwhile = partial(self.while_idle, move)
        start = partial(super().startup, spawn_target)
        if not self.when_ready:
            start(target_loader)
        elif handover.start_workers(start, target_loader, self.workers) and not self.interrupt_signal:
            self.when_ready()

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        """granian takes a closed terminal's signal as an order to reload. Only under `nohup` should it go on."""
        if not self.outlives_terminal:
            self.signal_handler_interrupt()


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


def load_in_worker(target: str) -> Any:
    sys.setswitchinterval(SWITCH_INTERVAL)
    _give_back_large_blocks()
    if parent := multiprocessing.parent_process():
        _after(parent.join, lambda: os._exit(1))  # a parent that was killed could not stop its workers
    django.setup()  # a spawned worker, unlike a forked one, begins with nothing loaded
    return load(target)


def serve(target: str, host: str, port: int, workers: int | None, wsgi_threads: int = 0, **hooks: Any) -> None:
    """The target is an ASGI application or, given threads to run it in, a WSGI one. Hooks are ClassroomServer's."""
    _allow_many_connections()
    # Loaded before the fork and hidden from the collector, so that workers share the memory.
    load(target)
    gc.freeze()
    gc.set_threshold(10_000)  # most of a request's objects are then gone before the collector looks
    server = ClassroomServer(
        target,
        address=host,
        port=port,
        interface=Interfaces.WSGI if wsgi_threads else Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers or default_workers(),
        blocking_threads=wsgi_threads or 1,
        blocking_threads_idle_timeout=600,
        backlog=BACKPRESSURE,
        backpressure=BACKPRESSURE,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        **hooks,
    )
    if launcher := os.environ.get(LAUNCHER):
        with suppress(psutil.NoSuchProcess):
            _after(psutil.Process(int(launcher)).wait, server.signal_handler_interrupt)
    try:
        server.serve(target_loader=load if wsgi_threads else load_in_worker)
    except SystemExit:
        if not server.interrupt_signal:  # workers get Ctrl-C too, and granian counts their stopping first as a fault
            raise


def _after(wait: Callable[[], object], then: Callable[[], object]) -> None:
    threading.Thread(target=lambda: (wait(), then()), daemon=True).start()


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps Argon2's 19 MB for each thread that has ever checked a password."""
    if platform.libc_ver()[0] == "glibc":
        for setting in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, LARGE_BLOCK)


def _allow_many_connections() -> None:
    """macOS starts programs with room for 256 open files, which one class's browsers can use up."""
    if os.name == "nt":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * BACKPRESSURE if hard == resource.RLIM_INFINITY else min(hard, 2 * BACKPRESSURE)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
