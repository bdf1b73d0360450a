"""axe-core finds nothing. `check_access` notes what it finds, and the `person` fixture fails the test."""

import json

import pytest

pytestmark = pytest.mark.slow


def test_pages_outside_a_run(person):
    ann = person()
    for url in ("/", "/accounts/login/", "/join/WRONG/", "/worlds/adventure/rules/", "/credits/", "/nowhere/"):
        ann.page.goto(url)
        ann.check_access()
    ann.sign_up("<")
    ann.check_access()
    ann.sign_up("Ann").start("road")
    for url in (
        "/accounts/",
        "/accounts/password/",
        "/worlds/adventure/",
        "/leaderboard/",
        "/worlds/road/leaderboard/",
    ):
        ann.page.goto(url)
        ann.check_access()
    assert ann.faults == []


def test_pages_of_a_run(site, person):
    site.set_numbers(ambush_chance=100, search_below=11)
    ann = person().sign_up("Ann")
    ann.start("adventure")
    url = ann.page.url
    for choice in ("north", "special", "continue", "search", "flee", "descend"):
        ann.choose(choice)
        if choice != "flee":
            ann.check_access()
    site.sql("INSERT INTO game_inventory (player_id, item_id, quantity, worn) VALUES (1, 2, 1, TRUE)")
    for below in ("status/", "buy/", "sell/", "inventory/", "collection/", "journal/", "dice/", "quit/"):
        ann.page.goto(url + below)
        ann.check_access()
    ann.choose("yes")
    ann.check_access()
    assert ann.faults == []


def test_pages_of_the_quest(site, person):
    site.set_numbers(question_every=20, start_gold=2000, start_experience=9)
    ann = person().sign_up("Ann")
    ann.start("quest")
    ann.check_access()
    for signpost, way_out in (
        ({"kind": "event", "event": "well"}, "safe"),
        ({"kind": "pedlar"}, "leave"),
        ({"kind": "campfire"}, "story"),
        ({"kind": "event", "event": "sphinx"}, "safe"),
    ):
        site.sql(f"UPDATE game_player SET journey = '{json.dumps({'signposts': [signpost] * 4})}'")
        ann.choose("north")
        ann.check_access()
        ann.choose(way_out)
    ann.sees("Choose a perk")
    ann.check_access()
    for url in ("/me/", "/worlds/quest/rules/"):
        ann.page.goto(url)
        ann.check_access()
    assert ann.faults == []
