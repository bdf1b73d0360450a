import re
from pathlib import Path

import pytest

from game.art.gallery import drawing
from game.art.icons import icons
from game.balance import warnings
from game.models.item import SLOTS
from game.play.views.run_page import TABS
from game.roles import ROLES
from game.words import dungeon, vocabulary, wilds
from tests.rules.table import built_in

WORLDS = ["quest", "adventure", "road", "town", "wilds"]


def test_there_is_enough_to_play_with():
    adventure, road = built_in("adventure"), built_in("road")
    assert len(adventure.shop) >= 24
    assert len(adventure.cast.monsters) >= 15
    assert len({boss.style for boss in adventure.cast.bosses}) >= 3
    assert len(adventure.cast.wild) >= 12
    for kind in ("scenes", "foes"):
        assert {each.name for each in getattr(road.cast, kind)} < {each.name for each in getattr(adventure.cast, kind)}


@pytest.mark.parametrize("world", WORLDS)
def test_every_entry_is_valid_and_has_a_picture_and_a_line(world):
    catalogue = built_in(world)
    for entry in [*catalogue.items.values(), *catalogue.creatures.values(), *filter(lambda s: s.pk, catalogue.scenes)]:
        entry.clean_fields(exclude=["world", "drop", "story"])
        assert entry.picture
        assert entry.description


@pytest.mark.parametrize("world", WORLDS)
def test_no_built_in_world_earns_a_warning(world):
    catalogue = built_in(world)
    assert [*warnings.shop_warnings(catalogue), *warnings.farming_warnings(catalogue)] == []


def test_starting_gold_cannot_buy_the_best_of_everything():
    shop = built_in("town").shop
    assert sum(max(item.price for item in shop if item.kind == slot) for slot in SLOTS) > 10_000


def test_every_picture_that_pages_name_exists():
    templates = "".join(path.read_text() for path in (Path(__file__).parents[2] / "templates").rglob("*.html"))
    named = {
        *re.findall(r'{% picture "([^"]+)"', templates),
        *(role.picture for role in ROLES.values()),
        *(sign[0] for sign in dungeon.INTENTS.values()),
        *(card.picture for card in vocabulary.AFTERMATHS.values() if card.picture),
        *(picture for picture, _ in wilds.ELEMENTS.values()),
        *(picture for _, picture in TABS.values()),
    }
    assert [name for name in named if name not in icons() and not drawing(name)] == []
