import os
import signal
import threading
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import psutil
from django.conf import settings
from django.core.management.base import BaseCommand

from game.errors import SetupError
from game.jobs.processes import after
from game.management.numbers import whole_number
from game.web.reach import Reach
from rpgsite import browser, greeting, opening, ports
from rpgsite.bootstrap import LAUNCHER
from rpgsite.supervisor import Supervisor, reach_of_flags

MOST_DEFAULT_WORKERS = 8


class Command(BaseCommand):
    help = "Prepare the database and serve the game."
    requires_system_checks = []  # which would load the whole game

    def add_arguments(self, parser: ArgumentParser) -> None:
        port = whole_number(1, 65535)
        parser.add_argument("--port", type=port, default=8000)
        parser.add_argument("--https-port", type=port, help="for teachers on other computers (default: PORT + 443)")
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or as the owner has chosen)")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network play")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")
        parser.add_argument("--workers", type=whole_number(1, 64), help="default: one for each core, up to 8")

    def handle(self, *, port: int, host: str | None, lan: bool, workers: int | None, **options: Any) -> None:
        flags, https_port = reach_of_flags(host, port, lan), options["https_port"]
        with ports.claim(flags.host, port):
            prepared = opening.prepare()
            for warning in prepared.warnings:
                self.stderr.write(warning)
            with Supervisor(flags, https_port, workers or _default_workers()) as supervisor:
                stop, own_url = _stop_signal(), greeting.own_url(supervisor.reach)
                owner_link = prepared.owner_token and f"{own_url}/invite/{prepared.owner_token}/"
                self.say(_greeting(supervisor.reach, owner_link, prepared.unsafe_place))
                first_page = owner_link or f"{own_url}/"
                self.serve(supervisor, stop, first_page if options["open"] else "")
            opening.back_up_last_work()

    def serve(self, supervisor: Supervisor, stop: threading.Event, page_to_open: str) -> None:
        try:
            supervisor.start()
            if page_to_open and not stop.is_set():
                browser.open_at(page_to_open)
            while not stop.is_set():
                if supervisor.follow():
                    self.say(["", *greeting.network_report(supervisor.reach)])
                time.sleep(0.1)  # not `stop.wait`, which Ctrl-C cannot interrupt on Windows
        except SetupError:
            if not stop.is_set():  # the web servers get Ctrl-C too, and may be the first to go
                raise

    def say(self, lines: Iterable[str]) -> None:
        with suppress(OSError):  # a lost terminal must not stop the lesson
            self.stdout.write("\n".join(lines))
            self.stdout.flush()


def _stop_signal() -> threading.Event:
    """Set by Ctrl-C, by the system, or when the terminal closes, unless this runs under `nohup`."""
    stop, signals = threading.Event(), [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for each in signals:
        signal.signal(each, lambda *_: stop.set())
    if launcher := os.environ.get(LAUNCHER):
        with suppress(psutil.NoSuchProcess):
            after(psutil.Process(int(launcher)).wait, stop.set)
    return stop


def _default_workers() -> int:
    if os.name == "nt":
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_WORKERS)


def _greeting(reach: Reach, owner_link: str, unsafe_place: str) -> Iterator[str]:
    yield f"Chalk & Dagger is at {settings.SITE_URL or reach.own_url}/"
    yield f"Its data is in {settings.DATA_DIR}"
    if unsafe_place:
        yield f"Warning: {unsafe_place}"
    if report := list(greeting.network_report(reach)):
        yield from ("", *report)
    if owner_link:
        yield "\nThe site has no owner yet. This link makes one, and works once:"
        yield f"  {owner_link}"
    yield "\nPress Ctrl-C to stop."
