"""A raid under load, through real connections and several workers."""

import json
import random
from functools import partial

import pytest

from game.rules.raid.bosses import BOSSES, THREATS
from tests.processes.test_at_once import in_tabs, together
from tests.raids.conftest import say
from tests.visitors import IN_PAGE, HttpVisitor

pytestmark = pytest.mark.slow
A_CLASS = """
import json
from django.test import Client
from game.classes.creating import create_class
from game.models import *
from tests.factories import TopicFactory
classroom = create_class(Account.objects.get(username="Head"), "7B", World.objects.get(slug="adventure"))
topic = TopicFactory(world=classroom.worlds.get(), name="Capitals")
for number in range(5):
    Question.objects.create(topic=topic, text=f"Number {{number}}?", right="Right", wrong="Wrong")
def session(number):
    account, client = Account.objects.create(username=f"p{{number}}", managed_by=classroom), Client()
    classroom.memberships.create(account=account)
    client.force_login(account)
    return client.session.session_key
print(json.dumps([classroom.pk, list(map(session, range({size})))]))
"""


def raid_of(site, size):
    """The server, the teacher's class page, and each pupil's first question."""
    class_id, sessions = json.loads(site.python(A_CLASS.format(size=size)))
    server = site.serve(workers=3)
    head = HttpVisitor(server.url)
    head.log_in("Head")
    desk = head.get(f"/teach/classes/{class_id}/").submit("[data-raid]", length="short")
    menus = []
    for session in sessions:
        pupil = HttpVisitor(server.url)
        pupil.session.cookies["sessionid"] = session
        menus.append(pupil.get(desk.href("Join in")))
    return server, desk, all_twice(menus, lambda page, number: page.choose("khwt"[number % 4], headers=IN_PAGE))


def all_twice(pages, act):
    """Everybody at once, each from two tabs. Gives the page that each of them then has."""
    answers = together([partial(act, tab, number) for number, page in enumerate(pages) for tab in in_tabs(page, 2)])
    assert {page.status for page in answers} == {200}
    for page, *pair in zip(pages, answers[::2], answers[1::2], strict=True):
        assert all(each.ended or each.turn == page.turn + 1 for each in pair)
    return answers[::2]


def step(page, number, answer="Right"):
    if page.ended:
        return page
    if page.menu == "question":
        return say(page, answer, headers=IN_PAGE)
    return page.choose("continue" if page.menu == "review" else page.one("button.sparked")["value"], headers=IN_PAGE)


def one(site, columns):
    (row,) = site.sql(f"SELECT {columns} FROM game_raid")
    return row


def test_forty_at_once_with_duplicates_add_up_exactly_and_a_restart_loses_nothing(site):
    server, _, pages = raid_of(site, 40)
    assert site.sql("SELECT COUNT(DISTINCT name), SUM(turn) FROM game_raider") == [(40, 40)]
    harm = 0
    for blows, threat in enumerate(BOSSES["golem"].threats[:2], 1):  # one answer each is one blow
        pages, harm = all_twice(pages, partial(step, answer="Wrong")), harm + 40 * THREATS[threat].force
        assert one(site, "blows, charge, max_health - health") == (blows, 0, harm)
        pages = all_twice(pages, step)
    site.sql("UPDATE game_raid SET boss_hp = 400, boss_max_hp = 400")  # so that it falls in the second wave of moves
    pages = all_twice(all_twice(pages, step), step)
    before = site.sql("SELECT * FROM game_raid"), site.sql("SELECT * FROM game_raider ORDER BY id")
    server.kill()
    again = site.serve(workers=3)
    assert (site.sql("SELECT * FROM game_raid"), site.sql("SELECT * FROM game_raider ORDER BY id")) == before
    for page in pages:
        page.visitor.base_url = again.url
    while not any(page.ended for page in pages):
        assert sum(page.stat("dealt") for page in pages) == 400 - one(site, "boss_hp")[0]
        pages = all_twice(pages, step)
    ends = [page.visitor.get(page.url) for page in pages]
    assert ({page.ended for page in ends}, sum(page.stat("dealt") for page in ends)) == ({"won"}, 400)
    assert one(site, "moves, boss_hp") == (*site.sql("SELECT SUM(moves) FROM game_raider")[0], 0)
    assert "Traceback" not in server.output + again.output


def test_a_win_a_loss_and_closing_at_once_give_one_ending(site):
    server, desk, pages = raid_of(site, 12)
    pages[:6] = all_twice(pages[:6], step)
    site.sql("UPDATE game_raid SET boss_hp = 1, health = 1, charge = 11")
    acts = [partial(page.choose, "strike") for page in pages[:6]] + [partial(say, page) for page in pages[6:]]
    _, *ends = together([desk.submit("[data-raid-controls]", action="close").submit, *acts])
    ending, *figures = one(site, "ending, boss_hp, health")
    assert {page.ended for page in ends} == {ending}
    assert figures == {"won": [0, 1], "lost": [1, 0], "closed": [1, 1]}[ending]
    assert "Traceback" not in server.output


def test_editing_removing_and_deleting_in_mid_raid_give_nobody_an_error(site):
    server, desk, pages = raid_of(site, 10)
    site.sql("UPDATE game_raid SET boss_hp = 99999, boss_max_hp = 99999, health = 99999, max_health = 99999")
    head, luck = desk.visitor, random.Random(1)
    accounts = [pk for (pk,) in site.sql("SELECT account_id FROM game_raider")]
    questions = site.sql("SELECT id, topic_id FROM game_question")
    topic = f"/teach/library/topics/{questions[0][1]}/"

    def play(page):
        for _ in range(2000):
            if page.status != 200 or not page.menu:
                break
            page = page.choose(luck.choice(page.choices), headers=IN_PAGE)
        return page.status

    def meddle():
        yield head.get(f"{topic}questions/{questions[0][0]}/").submit("[data-editor]", text="Reworded?")
        yield head.post(f"{desk.url}pupils/{accounts[0]}/act/", {"action": "remove", "csrfmiddlewaretoken": token})
        for account, scope in zip(accounts[1:5], ["account", "class"] * 2, strict=True):
            yield head.get(f"{desk.url}pupils/{account}/delete/").submit(scope=scope)
        yield head.get(topic).submit("[data-questions]", action="deleted", question=questions[1][0])
        yield head.get(f"{desk.url}projector/")
        yield head.get(f"{desk.url}delete/").submit()

    token = head.session.cookies["csrftoken"]
    meddled, *stopped = together([lambda: {page.status for page in meddle()}, *(partial(play, page) for page in pages)])
    assert (meddled, set(stopped) <= {200, 404, 409}) == ({200}, True)
    assert site.sql("SELECT (SELECT COUNT(*) FROM game_raid) + (SELECT COUNT(*) FROM game_answer)") == [(0,)]
    assert "Traceback" not in server.output
