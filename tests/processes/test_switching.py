"""The owner's switch on a real server. 127.0.0.2 stands for the network: it is this machine, but not 127.0.0.1."""

import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.servers import signed_up, wait_until
from tests.visitors import HttpVisitor

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")]
SWITCH = "[data-network-switch]"
AS_ON_A_MAC = """
import multiprocessing, types, granian.server.common
multiprocessing.set_start_method("spawn")
granian.server.common.sys = types.SimpleNamespace(platform="darwin", exit=exit)  # so workers share one socket
"""
WORKERS_DIE_IF_OPEN = """
import os
os.register_at_fork(after_in_child=lambda: os.environ["RPGSITE_LAN_URL"] and os._exit(1))
"""
RIVALS_ADDRESS_IS_THE_LANS = """
from game.classes import addresses
addresses.lan_addresses = lambda: [addresses.Address("127.0.0.2", "Wi-Fi")]
"""


def run_first(site, code):
    site.command = [sys.executable, "-c", f"{code}\nfrom rpgsite.cli import main\nmain()"]


def owner_of(server):
    head = HttpVisitor(server.url)
    head.log_in("Head")
    return head


def flip(head):
    """The owner's page, once the change has been made."""
    page, deadline = head.get("/teach/site/").submit(SWITCH), time.monotonic() + 90
    while "Refresh" in page.headers and time.monotonic() < deadline:
        time.sleep(0.1)
        with suppress(requests.ConnectionError):  # a browser asks again when a kept connection has closed
            page = head.get(page.url)
    return page


def from_the_network(server):
    return HttpVisitor(f"http://127.0.0.2:{server.port}", Host=f"192.168.1.20:{server.port}")


def is_open(server):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.2", server.port), 30):
        return True
    return False


@pytest.mark.parametrize("system", ["", AS_ON_A_MAC], ids=["forked", "spawned"])
def test_opening_and_closing_lose_no_turn_and_no_login(site, system):
    run_first(site, system)
    server = site.serve(workers=2)
    head, ann, done = owner_of(server), signed_up(server), threading.Event()
    assert f"The owner can open it to pupils at {server.url}/teach/site/" in server.output

    def play():
        acknowledged = {}
        while not done.wait(0.05):
            with suppress(requests.ConnectionError):
                page = ann.get(url).play_on() if (url := next(reversed(acknowledged), None)) else ann.start("road")
                if page.ended:
                    page = ann.start("road")
                acknowledged[page.url] = page.turn
        return acknowledged

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            assert not is_open(server)
            assert flip(head).values("data-network") == ["open"]
            pupil = from_the_network(server)
            assert pupil.sign_up("Bo").url == "/"
            assert pupil.start("road").choose("north").turn == 1
            assert HttpVisitor(server.url, Host="elsewhere.invalid").get("/").status == 400
            assert flip(head).values("data-network") == ["closed"]
        finally:
            done.set()
    assert not is_open(server)
    with pytest.raises(requests.ConnectionError):
        pupil.get("/")  # on a connection that was already made
    assert HttpVisitor(server.url, Host="192.168.1.20").get("/").status == 400
    stored = {f"/runs/{pk}/": turn for pk, turn in site.sql("SELECT id, turn FROM game_player")}
    assert any(playing.result().values())
    assert all(stored[url] >= turn for url, turn in playing.result().items())
    assert server.interrupt() == 0
    assert "Traceback" not in server.output


def test_it_is_remembered_unless_a_flag_or_a_school_server_decides(site):
    first = site.serve()
    flip(owner_of(first))
    first.kill()
    for arguments, environment in [(["--host", "127.0.0.1"], {}), ([], {"RPGSITE_TRUST_PROXY": "1"})]:
        with site.serve(*arguments, **environment) as server:
            assert not is_open(server)
            assert owner_of(server).get("/teach/site/").all("[data-no-switch]")
    server = site.serve()
    assert "The owner has opened the site to this network" in server.output
    assert "Pupils go to http://" in server.output

    away = from_the_network(server)
    away.log_in("Head")
    assert f"{server.url}/" in away.get("/teach/site/").submit(SWITCH).text
    wait_until(lambda: "Only this computer" in server.output)
    assert not is_open(server)
    assert owner_of(server).get("/teach/site/").values("data-network") == ["closed"]
    server.kill()
    assert not is_open(site.serve())


@pytest.mark.parametrize(
    ("code", "shares"), [("", False), (RIVALS_ADDRESS_IS_THE_LANS, True)], ids=["a program", "another game"]
)
def test_with_the_port_taken_the_site_stays_as_it_was_and_says_why(site, code, shares):
    run_first(site, code)
    server = site.serve()
    head = owner_of(server)
    with socket.create_server(("127.0.0.2", server.port), reuse_port=shares):
        page = flip(head)
    assert page.values("data-network") == ["closed"]
    assert "already in use" in page.texts("[data-network-failure]")[0]
    page = flip(head)
    assert (page.values("data-network"), page.all("[data-network-failure]")) == (["open"], [])


def test_workers_that_do_not_start_leave_the_old_ones_serving(site):
    run_first(site, WORKERS_DIE_IF_OPEN)
    server = site.serve(workers=2)
    head, before = owner_of(server), server.family()
    for _attempt in range(2):
        assert "did not start" in flip(head).texts("[data-network-failure]")[0]
    assert server.family() == before
    assert not is_open(server)
    assert server.interrupt() == 0


def test_a_new_worker_that_dies_is_replaced_at_the_new_address(site):
    server = site.serve()
    flip(owner_of(server))
    server.family()[1].kill()
    wait_until(lambda: "Unexpected exit" in server.output and is_open(server))
    assert from_the_network(server).get("/").status == 200


def test_a_start_that_cannot_open_as_remembered_stays_on_this_computer(site, monkeypatch):
    (site.folder / "network-open").touch()
    with socket.create_server(("127.0.0.2", 0)) as rival:
        monkeypatch.setattr("benchmarks.servers.free_port", lambda: rival.getsockname()[1])
        server = site.serve()
    assert "could not be opened to the network. Port" in server.output
    assert owner_of(server).get("/teach/site/").all("[data-network-failure]")
