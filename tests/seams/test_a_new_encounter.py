"""Three new files, laid over a copy of the project, are all that an encounter needs."""

import json
from pathlib import Path

import pytest

from tests.seams.laying_over import site_with
from tests.servers import signed_up
from tests.visitors import IN_PAGE

TROLL = Path(__file__).parent / "troll"


@pytest.fixture(scope="module")
def site(tmp_path_factory, template_site):
    with site_with(TROLL, tmp_path_factory.mktemp("project"), template_site) as site:
        yield site


@pytest.mark.slow
def test_it_is_played_over_http(site):
    pupil = signed_up(site.serve())
    page = pupil.start("town")
    site.sql("UPDATE game_player SET seed = 'troll', health = 500, base_health = 500")
    site.set_numbers(monster_percent=500)
    assert page.choices[-2:] == ["bridge", "quit"]

    page = page.type("Cross over")
    assert (page.menu, page.choices, page.values("data-losses")) == ("troll", ["toss"], ["0"])
    assert page.texts("#scene-title, #choice-toss .hint") == ["A troll", "50% chance"]
    assert page.type("p").notice == "He wants his game first."
    assert page.go_to("buy").item("HP Potion").notice == "Not during an encounter."
    assert page.type("q").menu == "quit"
    page = page.choose("toss", headers=IN_PAGE)
    assert (page.values("data-losses"), pupil.get(page.url).values("data-losses")) == (["1"], ["1"])
    while page.menu == "troll":
        page = page.type("t")
    assert (page.menu, page.stat("score"), page.texts("#scene-title")) == ("main", 7, ["Across"])

    page = page.choose("descend")
    while page.menu == "duel":
        page = page.choose("attack")
    hp = json.loads(site.sql("SELECT CAST(foe AS text) FROM game_player")[0][0])["hp"]
    assert page.menu == "troll"
    while page.menu == "troll":
        page = page.choose(page.choices[-1])
    assert (page.menu, page.stat("foe_hp")) == ("duel", hp)
    assert "Heads! Tosses lost:" in page.link("Journal").text
    assert "Beating the troll" in page.link("Dice").text


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["random", "careful"])
def test_it_is_played_by_bots(site, policy):
    """No other choice scores in a town whose monsters are worth nothing."""
    site.sql("UPDATE game_creature SET score = 0, hp = 60, power = 0")
    site.set_numbers(monster_percent=100, step_limit=4)
    result = site.manage("simulate", "town", "--role", "knight", "--policy", policy, "--runs", 1, "--json")
    assert result.returncode == 0, result.stderr
    score = json.loads(result.stdout)[0]["mean_score"]
    assert score > 0
    assert score % 7 == 0
