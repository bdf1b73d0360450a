"""Moves a running granian server to another address, for which granian has no call of its own.

Its sockets may share a port. So new workers start beside the old, which stop only once the new ones answer.
"""

import asyncio
import copy
import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from game.upkeep.errors import SetupError

PATIENCE = 60  # seconds for a worker to start, on an old laptop with a virus scanner
LISTENER = ("bind_addr", "wrks", "_ssp", "_shd", "_sfd", "_sso")  # where granian keeps its socket and workers

Loader = Callable[[], Any]


def start_workers(start: Callable[[Loader], None], loader: Loader, count: int) -> bool:
    """Waits for the workers that `start` makes, and says whether all of them now answer requests."""
    hear, tell = multiprocessing.Pipe(duplex=False)
    with hear:
        with tell:  # once only the workers hold this end, their deaths end the wait
            start(partial(_load_and_report, loader, tell))
        with suppress(EOFError, BrokenPipeError):
            return all(hear.poll(PATIENCE) and hear.recv() for _ in range(count))
    return False


def _load_and_report(loader: Loader, tell: Any) -> Any:
    def report() -> None:
        with tell:
            tell.send(True)

    application = loader()
    asyncio.get_event_loop().call_soon(report)  # granian runs this loop when it has begun to listen
    return application


def move(server: Any, spawn_target: Callable[..., None], loader: Loader, host: str) -> None:
    """For the main thread. After a SetupError, the server is as it was."""
    spare = copy.copy(server)
    vars(spare).update(dict.fromkeys(LISTENER), bind_addr=host, wrks=[])
    spare.interrupt_children, spare.main_loop_interrupt = [], threading.Event()  # a false start is not a crash
    try:
        spare._init_shared_socket()
        if not start_workers(partial(spare._spawn_workers, spawn_target), loader, spare.workers):
            raise SetupError("A new worker did not start.")
    except (OSError, RuntimeError) as error:  # granian raises either
        cause = str(error).partition("\n")[0]
        raise SetupError(f"Cannot listen on {host} port {server.bind_port}: {cause}.") from error
    else:
        _swap_listeners(server, spare)
    finally:
        _retire(spare)


def _swap_listeners(server: Any, spare: Any) -> None:
    for name in LISTENER:
        vars(server)[name], vars(spare)[name] = vars(spare)[name], vars(server)[name]
    for worker in server.wrks:
        worker.parent = server


def _retire(server: Any) -> None:
    if server._sso:  # only on Linux does each worker have a socket of its own
        server._sso.close()
        server._shd = None  # on Windows this closes the same handle, so it must go before that is used again
    server._stop_workers()
