"""Starts and stops the web servers for one `Reach`: a plain one for everybody, and perhaps an HTTPS one for staff."""

import socket
import subprocess
import time
from contextlib import suppress

from game.errors import SetupError
from game.web.reach import Reach
from rpgsite import children

PATIENCE = 90  # seconds for a server to start, on an old laptop with a virus scanner
TIME_TO_STOP = 15  # seconds; granian gives its workers 5 to finish their requests


class Listeners:
    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._processes: list[subprocess.Popen[bytes]] = []

    def start(self, reach: Reach) -> None:
        """Returns once every server accepts connections."""
        wanted = [(reach, reach.port, self.workers)]
        if reach.https_port:
            wanted.append((reach._replace(is_https=True), reach.https_port, 1))
        for each, _port, workers in wanted:
            self._processes.append(children.start("rpgsite.server", str(workers), **each.as_environment()))
        deadline = time.monotonic() + PATIENCE
        while not all(_takes_connections(reach, port) for _each, port, _workers in wanted):
            self.check()
            if time.monotonic() > deadline:
                self.stop()
                raise SetupError("The web server did not start.")
            time.sleep(0.05)

    def check(self) -> None:
        """If one server has ended, stops the others and raises `SetupError`."""
        if any(process.poll() is not None for process in self._processes):
            self.stop()
            raise SetupError("The web server has stopped.")

    def stop(self) -> None:
        """Requests that have begun are finished first."""
        for process in self._processes:
            children.tell_to_stop(process)
        for process in self._processes:
            children.end(process, TIME_TO_STOP)
        self._processes = []


def _takes_connections(reach: Reach, port: int) -> bool:
    with suppress(OSError), socket.create_connection((reach.own_host.strip("[]"), port), timeout=1):
        return True
    return False
