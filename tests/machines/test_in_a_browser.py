"""What a pupil is told when a server dies under their turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import chromium  # noqa: F401 - a fixture
from tests.browser.people import Person

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def test_a_turn_that_is_sent_again_and_one_that_finds_no_server(chromium, pair, unlucky):  # noqa: F811
    nginx, lose_the_next_answer = unlucky
    pair.set_numbers(ambush_chance=0)
    ann = Person(chromium, nginx.url).sign_up("Ann")
    ann.start("road")
    lose_the_next_answer()
    ann.choose("north")
    ann.sees("nothing was done twice")
    ann.sees("You walk north")
    assert pair.sql("SELECT turn FROM game_player") == [(1,)]

    for server in pair.servers:
        server.kill()
    ann.page.click("#choice-east")
    expect(ann.page.locator("#trouble")).to_contain_text("Every turn that you have seen is safe")
    for server in pair.servers:
        server.start()
    while ann.page.request.get("/healthz").status == 502:  # nginx leaves a server that failed alone for a while
        ann.page.wait_for_timeout(200)
    ann.choose("east")
    expect(ann.page.locator("#trouble")).to_be_empty()
    assert (pair.sql("SELECT turn FROM game_player"), ann.faults) == ([(2,)], [])
