"""A laptop, a school and a café, each in a network namespace of the test's own. No packet leaves them."""

import ctypes
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import wait_until
from tests.visitors import HttpVisitor

CLONE_NEWNET = 0x40000000


def ip(*words):
    subprocess.run(["ip", *words], check=True)


class Machine:
    def __init__(self):
        self.name = f"rpgsite-{secrets.token_hex(4)}"
        ip("netns", "add", self.name)
        self.ip("link", "set", "lo", "up")

    def ip(self, *words):
        ip("-n", self.name, *words)

    @contextmanager
    def inside(self):
        """For this thread, and for the processes that it starts."""
        set_namespace = ctypes.CDLL(None).setns
        with Path("/proc/thread-self/ns/net").open() as before, Path("/run/netns", self.name).open() as own:
            assert set_namespace(own.fileno(), CLONE_NEWNET) == 0
            try:
                yield
            finally:
                assert set_namespace(before.fileno(), CLONE_NEWNET) == 0

    def browser(self, url, trusting=None):
        return RemoteVisitor(self, url, trusting)

    def join(self, router, subnet="192.168.1", card="wlan0", own=20):
        """As a laptop joins a network, where it hears from the router at once. Gives its address there."""
        hardware = "02:00:" + bytes.fromhex(router.name[-8:]).hex(":")
        self.ip("link", "add", card, "type", "veth", "peer", "lan", "address", hardware, "netns", router.name)
        router.ip("address", "add", f"{subnet}.1/24", "dev", "lan")
        router.ip("link", "set", "lan", "up")
        commands = [
            f"link set {card} up",
            f"address add {subnet}.{own}/24 dev {card}",
            f"route append default via {subnet}.1 dev {card}",
            f"neighbour add {subnet}.1 lladdr {hardware} dev {card}",
        ]
        subprocess.run(["ip", "-n", self.name, "-batch", "-"], input="\n".join(commands), text=True, check=True)
        wait_until(lambda: b"state UP" in subprocess.check_output(["ip", "-n", self.name, "link", "show", card]))
        return f"{subnet}.{own}"

    def leave(self, card="wlan0"):
        self.ip("link", "delete", card)


class RemoteVisitor(HttpVisitor):
    def __init__(self, machine, url, trusting):
        super().__init__(url, Origin=url)
        self.machine, self.session.verify = machine, str(trusting) if trusting else True

    def send(self, *request):
        with self.machine.inside():
            return super().send(*request)


@pytest.fixture
def machines():
    """The laptop, the school and the café. The last two are each a router, with a browser on it."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("ip"):
        pytest.skip("Making network namespaces needs Linux, root and iproute2.")
    made = [Machine() for _ in range(3)]
    yield made
    for machine in made:
        ip("netns", "delete", machine.name)
