"""The owner's switch on a real server, in a laptop that moves between networks."""

import hashlib
import re
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.factories import PASSWORD
from tests.servers import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]  # PostgreSQL is out of reach of a network namespace
SWITCH = "[data-network-switch]"


@pytest.fixture
def laptop(machines):
    return machines[0]


@pytest.fixture
def school(machines):
    return machines[1]


@pytest.fixture
def cafe(machines):
    return machines[2]


@pytest.fixture
def serve(site, laptop):
    def start(*arguments, **options):
        with laptop.inside():
            return site.serve(*arguments, **options)

    return start


def owner_of(server, laptop):
    head = laptop.browser(server.url)
    head.log_in("Head")
    return head


def flip(head, form=SWITCH, **changes):
    """The owner's page, once the change has been made."""
    page, deadline = head.get("/teach/site/").submit(form, **changes), time.monotonic() + 90
    while page.all("[data-network=changing]") and time.monotonic() < deadline:
        time.sleep(0.1)
        with suppress(requests.ConnectionError):
            page = head.get(page.url)
    return page


def answer_to(machine, host, server):
    """None if nothing listens."""
    with suppress(requests.ConnectionError):
        return machine.browser(f"http://{host}:{server.port}").get("/join/").status
    return None


def wait_until_closed(server, laptop, times=1):
    wait_until(lambda: server.output.count("Only this computer") >= times)
    wait_until(lambda: answer_to(laptop, "127.0.0.1", server) == 200)


def test_opening_and_closing_lose_no_turn_and_no_login(site, serve, laptop, school):
    host, server = laptop.join(school), serve(workers=2)
    head, ann, done = owner_of(server, laptop), laptop.browser(server.url), threading.Event()
    ann.sign_up("Ann")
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
            assert answer_to(school, host, server) is None
            assert flip(head).values("data-network") == ["open"]
            (code,) = head.get("/teach/classes/new/").submit(name="7B").values("data-join-code")
            pupil = school.browser(f"http://{host}:{server.port}")
            assert pupil.get("/accounts/signup/").url == "/join/"
            pupil.sign_up("Bo", url=f"/join/{code}/")
            assert pupil.start("road").choose("north").turn == 1
            assert pupil.get("/", {"Host": "elsewhere.invalid"}).status == 400
            assert flip(head).values("data-network") == ["closed"]
        finally:
            done.set()
    with pytest.raises(requests.ConnectionError):
        pupil.get("/")  # on a connection that was already made
    stored = {f"/runs/{pk}/": turn for pk, turn in site.sql("SELECT id, turn FROM game_player")}
    assert any(playing.result().values())
    assert all(stored[url] >= turn for url, turn in playing.result().items())
    assert ann.get("/accounts/").url == "/accounts/"
    assert server.interrupt() == 0
    assert "Traceback" not in server.output


def test_it_is_open_only_on_the_network_where_it_was_opened(serve, laptop, school, cafe):
    host, server = laptop.join(school), serve()
    flip(owner_of(server, laptop))
    assert answer_to(school, host, server) == 200

    beside = laptop.join(cafe, "10.1.1", "eth1")
    assert (answer_to(cafe, beside, server), answer_to(school, host, server)) == (403, 200)
    laptop.leave("eth1")

    laptop.leave()
    assert laptop.join(cafe) == host  # only the router differs
    wait_until_closed(server, laptop, times=2)
    assert answer_to(cafe, host, server) is None
    server.kill()
    server = serve()
    assert answer_to(cafe, host, server) is None
    assert owner_of(server, laptop).get("/teach/site/").all("[data-network-forget]")

    laptop.leave()
    host = laptop.join(school, own=77)
    wait_until(lambda: answer_to(school, host, server) == 200)
    wait_until(lambda: f"Pupils go to http://{host}:{server.port}/join/" in server.output)


def test_lan_is_for_the_network_that_it_first_finds(serve, laptop, school, cafe):
    server = serve("--lan")
    host = laptop.join(school)
    wait_until(lambda: answer_to(school, host, server) == 200)
    laptop.leave()
    laptop.join(cafe)
    wait_until_closed(server, laptop, times=2)
    assert answer_to(cafe, host, server) is None


def test_it_is_remembered_unless_a_flag_or_a_school_server_decides(serve, laptop, school):
    host, first = laptop.join(school), serve()
    flip(owner_of(first, laptop))
    first.kill()
    for arguments, environment in [(["--host", "127.0.0.1"], {}), ([], {"RPGSITE_TRUST_PROXY": "1"})]:
        with serve(*arguments, **environment) as server:
            assert answer_to(school, host, server) is None
            assert owner_of(server, laptop).get("/teach/site/").all("[data-no-switch]")
    server = serve()
    assert answer_to(school, host, server) == 200
    assert flip(owner_of(server, laptop)).values("data-network") == ["closed"]
    server.kill()
    assert answer_to(school, host, serve()) is None


def test_with_the_port_taken_the_site_stays_closed_and_says_why(serve, laptop, school, monkeypatch):
    host, server = laptop.join(school), serve()
    head = owner_of(server, laptop)
    with laptop.inside(), socket.create_server((host, server.port), reuse_port=True):
        page = flip(head)
        assert page.values("data-network") == ["closed"]
        assert "already in use" in page.texts("[data-network-failure]")[0]
        server.kill()
        monkeypatch.setattr("benchmarks.servers.free_port", lambda: server.port)
        assert "could not be opened to the network. Port" in serve().output
    page = flip(head)
    assert (page.values("data-network"), page.all("[data-network-failure]")) == (["open"], [])


def test_staff_on_another_machine_use_https_and_pupils_do_not(site, serve, laptop, school):
    host, server = laptop.join(school), serve("--lan")
    plain_url, certificate = f"http://{host}:{server.port}", site.folder / "certificate.pem"
    page = owner_of(server, laptop).get("/teach/site/")
    secure_url = re.search(r"https://[\d.:]+", page.texts("[data-staff-address]")[0])[0]
    with school.inside():
        shown = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((host, int(secure_url.rpartition(":")[2]))))
    fingerprint = hashlib.sha256(shown).digest().hex(":").upper()
    assert page.texts("[data-fingerprint]") == [fingerprint]
    assert certificate.stat().st_mode & 0o077 == 0

    plain = school.browser(plain_url)
    assert plain.send("GET", "/teach/", None, {}).headers["Location"] == f"{secure_url}/teach/"
    assert plain.get("/accounts/login/").submit(username="Head", password=PASSWORD).status == 403

    head = school.browser(secure_url, trusting=certificate)
    head.log_in("Head")
    assert head.get("/teach/").submit().texts("[data-invitation]")[0].startswith(f"{secure_url}/invite/")
    assert f"{plain_url}/join/" in head.get("/teach/classes/new/").submit(name="7B").text
    assert {cookie.secure for cookie in head.session.cookies} == {True}

    server.kill()
    assert fingerprint in serve("--lan").output


def test_at_a_fixed_address_the_owners_link_is_https_unless_there_is_a_proxy(empty_site, laptop, school):
    laptop.join(school)
    with laptop.inside():
        with empty_site.serve("--host", "0.0.0.0", RPGSITE_URL="http://game.school.example") as server:
            assert re.search(r"https://game.school.example:\d+/invite/", server.output)
        with empty_site.serve("--host", "0.0.0.0", RPGSITE_TRUST_PROXY="1") as server:
            assert "https:" not in server.output
