"""The set-up in the docs, with its own nginx configuration."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

import psutil
import pytest

from benchmarks.witnesses import Witness
from tests.machines.conftest import two_machines, wait_until
from tests.processes.test_at_once import together
from tests.processes.test_nothing_lost import assert_whole
from tests.processes.test_raiding import step
from tests.relays import Relay, relay_to_database
from tests.servers import signed_up
from tests.visitors import IN_PAGE, HttpVisitor

pytestmark = [pytest.mark.slow, pytest.mark.postgres]

PLAYERS = 16
QUESTIONS = """
from game.models import *
from tests.factories import TopicFactory
topic = TopicFactory(world=World.objects.get(classroom__name="7B"), name="Capitals")
for number in range(5):
    Question.objects.create(topic=topic, text=f"Number {number}?", right="Right", wrong="Wrong")
"""


class Crowd:
    def __init__(self, nginx):
        self.seen, self.failures = [], []
        names = [f"p{number}" for number in range(PLAYERS)]
        together([partial(signed_up, nginx, name) for name in names])
        self.players = together([partial(Witness, nginx.port, name, "adventure", self.seen) for name in names])

    @contextmanager
    def playing(self):
        """Flat out, so that every server always has turns in hand."""
        stop = Event()

        def play(player):
            while not stop.is_set():
                try:
                    player.take_turn()
                except RuntimeError as failure:
                    self.failures.append(str(failure))

        with ThreadPoolExecutor(PLAYERS) as pool:
            futures = [pool.submit(play, player) for player in self.players]
            try:
                self.plays_on()
                yield
                self.plays_on()
            finally:
                stop.set()
        for future in futures:
            future.result()

    def plays_on(self):
        before = len(self.seen)
        wait_until(lambda: len(self.seen) > before + 5 * PLAYERS)

    def assert_lost_nothing(self, site):
        assert_whole(site, self.seen)
        assert len(self.seen) == len(set(self.seen))
        assert all(player.is_logged_in() for player in self.players)


def test_each_server_in_turn_is_killed_in_mid_play_and_comes_back(site, nginx_before):
    servers = two_machines(site)
    nginx = nginx_before(servers)
    crowd = Crowd(nginx)
    with crowd.playing():
        for server in servers:
            server.kill()
            crowd.plays_on()
            server.start()
            wait_until(partial(is_serving_turns, server, site))
    crowd.assert_lost_nothing(site)
    assert site.sql("SELECT SUM(turn) FROM game_player") == [(len(crowd.seen),)]  # so none was played twice
    assert re.search(r"POST 200 .* 502, 200", nginx.failures), "no turn was sent again"
    assert set(crowd.failures) <= {"POST /worlds/adventure/ gave 502"}  # only a start form is not sent again
    assert not any("Traceback" in server.output for server in servers)


def is_serving_turns(server, site):
    """Its health check takes one connection to the database, and the threads for turns take more."""
    ports = {each.laddr.port for sockets in server.for_each(psutil.Process.net_connections) for each in sockets}
    clients = site.sql("SELECT client_port FROM pg_stat_activity WHERE datname = current_database()")
    return len(ports & {port for (port,) in clients}) > 2


def test_the_database_restarts_under_both(site, nginx_before):
    relay, url = relay_to_database(site)
    servers = two_machines(site, DATABASE_URL=url)
    crowd = Crowd(nginx_before(servers))

    def health():
        return [HttpVisitor(server.url).get("/healthz").status for server in servers]

    with crowd.playing(), relay.cut():
        wait_until(lambda: len(crowd.failures) > PLAYERS)
        assert health() == [503, 503]
    assert health() == [200, 200]
    assert {failure.rpartition(" ")[2] for failure in crowd.failures} == {"503"}
    crowd.assert_lost_nothing(site)


def test_a_lesson_over_https_is_played_edited_and_raided_through_both(site, nginx_before):
    servers = two_machines(site, RPGSITE_URL="https://game.school.example")
    relays = [Relay(("127.0.0.1", server.port)) for server in servers]
    nginx = nginx_before(relays)

    def browser():
        site_name = {"Host": "game.school.example", "Origin": "https://game.school.example"}
        visitor = HttpVisitor(f"https://127.0.0.1:{nginx.tls_port}", **site_name)
        visitor.session.verify = nginx.certificate
        return visitor

    bare = HttpVisitor(f"http://127.0.0.1:{nginx.redirect_port}").send("GET", "/join/", None, {})
    assert bare.headers["Location"] == "https://game.school.example/join/"
    head, pupils = browser(), [browser() for _ in range(4)]
    desk = head.log_in("Head").link("Teach").link("New class").submit(name="7B", world="adventure")
    (code,), (slug,) = desk.values("data-join-code"), desk.values("data-world")
    together([partial(each.sign_up, f"p{number}", url=f"/join/{code}/") for number, each in enumerate(pupils)])
    shops = [each.start(slug).go_to("buy") for each in pupils]
    ((sword,),) = site.sql("SELECT MAX(id) FROM game_item WHERE name = 'Sword of Diligence'")
    head.get(f"/admin/game/item/{sword}/change/").submit(price=123)
    bought = [shop.go_to("buy").item("Sword of Diligence") for shop in shops]
    assert [page.stat("gold") for page in bought] == [10_000 - 123] * 4

    site.python(QUESTIONS)
    raid = head.get(desk.url).submit("[data-raid]", length="short").href("Join in")
    pages = [each.get(raid).choose(role, headers=IN_PAGE) for each, role in zip(pupils, "khwt", strict=True)]
    while not any(page.ended for page in pages):
        pages = together([partial(step, page, number) for number, page in enumerate(pages)])
    ends = [each.get(raid) for each in pupils]
    assert {page.ended for page in ends} == {"won"}
    assert sum(page.stat("dealt") for page in ends) == ends[0].stat("boss_max_hp")
    assert min(len(relay.sockets) for relay in relays) > 3  # each login keeps to one server


@pytest.mark.parametrize("below", ["", "buy"])
def test_a_turn_whose_answer_is_lost_is_sent_again_and_played_once(pair, unlucky, below):
    nginx, lose_the_next_answer = unlucky
    page = signed_up(nginx).start("town")
    move = partial(page.go_to("buy").item, "HP Potion") if below else partial(page.choose, "descend")
    lose_the_next_answer()
    answer = move()
    assert (answer.turn, "nothing was done twice" in answer.notice) == (1, True)
    assert pair.sql("SELECT turn FROM game_player") == [(1,)]


def test_a_post_that_is_no_turn_is_not_sent_again(pair, unlucky):
    nginx, lose_the_next_answer = unlucky
    form = HttpVisitor(nginx.url).log_in("Head").visitor.get("/teach/classes/new/")
    lose_the_next_answer()
    assert form.submit(name="7B").status == 502  # the other server would have answered a repeat
    assert pair.sql("SELECT COUNT(*) FROM game_classroom") == [(1,)]
