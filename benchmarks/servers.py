"""Starts and stops a real server on loopback. The tests use this too."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from typing import Self, TypeVar

import psutil

from game.errors import SetupError
from rpgsite import ports
from rpgsite.bootstrap import CHECKOUT
from rpgsite.timetable import FIRST_LOOK

T = TypeVar("T")

MANAGE = [sys.executable, str(CHECKOUT / "manage.py")]
PATIENCE = 90  # seconds
# Processes that test side by side get different thousands, in which there is room for each port's HTTPS one.
FIRST_PORT = 11_000 + os.getpid() % 20 * 1000
OWN_PORTS = range(FIRST_PORT, FIRST_PORT + 400)
_ports = cycle(OWN_PORTS)


def free_port() -> int:
    """Not one of the system's choosing, which any connection might take while the server is starting."""
    for port in islice(_ports, len(OWN_PORTS)):
        with suppress(SetupError), ports.claim("127.0.0.1", port):
            return port
    raise RuntimeError("No port is free.")


class Server:
    def __init__(self, command: list[str], environment: dict[str, str], folder: os.PathLike[str] = CHECKOUT) -> None:
        self.command, self.environment, self.folder = command, environment, folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.lines: list[str] = []
        self.start()

    def arguments(self) -> list[str]:
        return ["--port", str(self.port)]

    def start(self) -> None:
        """One that was stopped comes back on the same port."""
        self.process = psutil.Popen(
            [*self.command, *self.arguments()],
            env={FIRST_LOOK: "1000000"} | self.environment,  # no daily jobs, unless they are what is being tried
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._wait_until_it_answers()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    @property
    def output(self) -> str:
        return "".join(self.lines)

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def for_each(self, action: Callable[[psutil.Process], T]) -> list[T]:
        """Leaves out a process that ends meanwhile, as a job's may at any moment."""
        results = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                results.append(action(process))
        return results

    def workers(self) -> list[psutil.Process]:
        """The job runner is their sibling, but has a lower priority."""
        workers = []
        for each in (each for server in self.process.children() for each in server.children()):
            with suppress(psutil.NoSuchProcess):  # a dead worker is being replaced
                if each.nice() == self.process.nice() and not each.children():
                    workers.append(each)
        return workers

    def cpu_seconds(self) -> float:
        return sum(self.for_each(lambda each: sum(each.cpu_times()[:2])))

    def interrupt(self) -> int | None:
        """As Ctrl-C does, to every process."""
        self._signal(signal.SIGINT)
        return self.process.wait()

    def kill(self) -> None:
        self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        self.process.wait()

    def _signal(self, number: int) -> None:
        self.for_each(lambda each: each.send_signal(number))
        self.wait_until_all_have_gone()

    def wait_until_all_have_gone(self) -> None:
        self._reader.join(PATIENCE)  # the pipe closes when the last of them has gone
        if self._reader.is_alive():
            raise TimeoutError("The server did not stop.")

    def _read(self) -> None:
        with self.process.stdout as pipe:
            for line in pipe:
                self.lines.append(line)

    def _wait_until_it_answers(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._reader.is_alive() and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
                connection.sendall(b"GET /healthz HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
                if connection.recv(4) == b"HTTP":
                    return
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")
