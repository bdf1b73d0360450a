"""Real connections, racing each other."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from benchmarks.driving import flat_out
from benchmarks.players import GamePlayer
from tests.servers import signed_up
from tests.visitors import HttpVisitor

pytestmark = pytest.mark.slow

COPIES = 6


def together(actions):
    barrier = threading.Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def in_tabs(page, copies=COPIES):
    """The same page in several tabs, each with a connection of its own."""
    tabs = [page.in_tab_of(HttpVisitor(page.visitor.base_url)) for _ in range(copies)]
    for tab in tabs:
        tab.visitor.session.cookies.update(page.visitor.session.cookies)
        assert tab.tree
    return tabs


def test_a_start_a_purchase_and_a_winning_blow_each_happen_once(site):
    site.sql("UPDATE game_creature SET hp = 1, score = 7, gold = 0, drop_id = NULL")
    ann = signed_up(site.serve(workers=2))
    started = together([tab.submit for tab in in_tabs(ann.get("/worlds/town/"))])
    (url,) = {page.url for page in started}
    for count in (1, 2, 3):
        pages = together([partial(tab.item, "HP Potion") for tab in in_tabs(ann.get(url + "buy/"))])
        assert {page.stat("gold") for page in pages} == {10_000 - 50 * count}
        assert sum("out of date" in page.notice for page in pages) == COPIES - 1
    assert site.sql("SELECT quantity FROM game_inventory") == [(3,)]
    pages = together([partial(tab.choose, "attack") for tab in in_tabs(ann.get(url).choose("descend"))])
    assert {(page.stat("score"), page.turn) for page in pages} == {(7, 5)}


def test_requests_that_stall_half_sent_do_not_stop_play(site):
    server = site.serve()
    page = signed_up(server).start("road")
    stalled = [socket.create_connection(("127.0.0.1", server.port), 60) for _ in range(5)]
    for connection in stalled:
        connection.sendall(b"POST /runs/1/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 100\r\n\r\nturn=")
    assert page.choose("north").turn == 1
    for connection in stalled:
        connection.close()
    assert page.visitor.get("/healthz").status == 200
    assert "Traceback" not in server.output


def test_one_run_through_two_servers_that_share_a_database(site, tmp_path):
    key = {"RPGSITE_SECRET_KEY": "k" * 50}
    apart = {"RPGSITE_DATA_DIR": str(tmp_path / "second")} if site.database else {}
    servers = [site.serve(**key), site.serve(**key, **apart)]
    site.set_numbers(step_limit=6, start_health=100)
    ann, head = signed_up(servers[0]), HttpVisitor(servers[1].url)
    page = ann.start("adventure")
    head.log_in("Head")
    ((sword,),) = site.sql("SELECT MIN(id) FROM game_item WHERE name = 'Sword of Diligence'")
    head.get(f"/admin/game/item/{sword}/change/").submit(price=123)
    assert "123 gold" in ann.get(page.url + "buy/").text
    turn = 0
    while not page.ended:
        assert page.turn == turn
        turn += 1
        ann.base_url = servers[turn % 2].url
        page = page.play_on()
    assert head.get("/worlds/adventure/leaderboard/").values("data-score") == [str(page.stat("score"))]


def test_a_500_row_import_while_30_pupils_play_fails_no_turn(site):
    copied = "used_on, title, portrait, language, reading, look, sounds, card, withdrawals"
    pupils = ", ".join(f"('p{number}')" for number in range(30))
    site.sql(
        f"WITH pupils (name) AS (VALUES {pupils}) "
        f"INSERT INTO game_account (username, key, loose_key, password, is_active, is_staff, is_superuser, {copied}) "
        f"SELECT name, name, name, password, TRUE, FALSE, FALSE, {copied} FROM pupils, game_account"
    )
    server = site.serve(workers=2)
    players = together([partial(GamePlayer, server.port, f"p{number}", "adventure") for number in range(30)])
    head = HttpVisitor(server.url)
    head.log_in("Head")
    sheet = "name,kind,price\n" + "".join(f"Hat {number},helm,5\n" for number in range(500))
    preview = head.get("/admin/game/item/upload/").submit(file=("hats.csv", sheet.encode()))
    together([preview.submit, partial(flat_out, server, players, 8)])
    assert site.sql("SELECT COUNT(*) FROM game_item WHERE price = 5") == [(500,)]
    assert site.sql("SELECT SUM(turn) FROM game_player") == [(240,)]


def test_two_posts_for_slips_at_once_give_slips_that_work(site):
    server = site.serve(workers=2)
    head = HttpVisitor(server.url)
    desk = head.log_in("Head").link("Teach").link("New class").submit(name="7B")
    for form in (desk.link("Pupils").link("Add from a list").submit(names="Ann"), None):
        tabs = in_tabs(form or desk.link("Pupils").link("New slips and cards"))
        (password,) = {page.texts("[data-password]")[0] for page in together([tab.submit for tab in tabs])}
        assert HttpVisitor(server.url).log_in("Ann", password).url == "/"


@pytest.mark.parametrize("tab", ["Settings", "Game"])
@pytest.mark.parametrize("rounds", [1, 6])
def test_deleting_during_play_gives_nobody_an_error(site, tab, rounds):
    server = site.serve(workers=2)
    site.set_numbers(step_limit=2, ambush_chance=0)
    head = HttpVisitor(server.url)
    head.log_in("Head")

    def play(pupil, slug):
        """Runs so short that starting, scoring and ending all meet the deletion. Returns the status that stops them."""
        page = pupil.get(f"/worlds/{slug}/")
        while page.status == 200 and (page.menu or page.ended or page.all("[name=role]")):
            page = page.choose("north") if page.menu else pupil.get(f"/worlds/{slug}/") if page.ended else page.submit()
        return page.status

    def delete(confirmation):
        while site.sql("SELECT COUNT(*) FROM game_player") < [(6,)]:
            time.sleep(0.01)
        return confirmation.submit().status

    for number in range(rounds):
        desk = head.get("/teach/classes/new/").submit(name="7B", world="adventure")
        (code,), (slug,) = desk.values("data-join-code"), desk.values("data-world")
        pupils = [HttpVisitor(server.url) for _ in range(6)]
        together([partial(each.sign_up, f"p{number}-{n}", url=f"/join/{code}/") for n, each in enumerate(pupils)])
        deleted, *stopped = together(
            [partial(delete, desk.link(tab).link("Delete")), *(partial(play, p, slug) for p in pupils)]
        )
        assert (deleted, set(stopped) - {200, 404, 409}) == (200, set()), server.output
        assert site.sql("SELECT COUNT(*) FROM game_player") == [(0,)]
    assert "Traceback" not in server.output


def test_a_starter_is_joined_once_and_each_answer_is_taken_once(site):
    server = site.serve(workers=2)
    head = HttpVisitor(server.url)
    head.log_in("Head")
    desk = head.get("/teach/classes/new/").submit(name="7B", world="quest")
    ann = HttpVisitor(server.url)
    ann.sign_up("Ann", url=f"/join/{desk.values('data-join-code')[0]}/")
    desk.submit("[data-starter]")
    for link in ("data-starter-link", "data-practice-link"):
        home = ann.get("/")
        pages = together([partial(tab.visitor.get, home.one(f"[{link}]")["href"]) for tab in in_tabs(home)])
        assert len({(page.url, *page.values("data-question")) for page in pages}) == 1
        assert {page.turn for page in together([partial(page.choose, "pass") for page in pages])} == {1}
    assert site.sql("SELECT COUNT(*) FROM game_practice") == site.sql("SELECT COUNT(*) FROM game_answer") == [(2,)]
    assert "Traceback" not in server.output
