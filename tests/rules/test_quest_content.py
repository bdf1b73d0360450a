from collections import Counter

from game.achievements.badges import BADGES
from game.art import figures
from game.art.icons import icons
from game.content.sceneries import GAMBLES
from game.models import Creature
from game.rules import monsters
from game.rules.guidance import IDEAS
from game.rules.perks import PERKS
from game.rules.tricks import TRICKS
from game.words import campfire, crossroads, dungeon, gambles, lair
from game.words.perk_list import PERK_WORDS
from tests.rules.table import built_in


def test_there_is_enough_for_a_fifth_run():
    quest = built_in("quest")
    assert len(PERKS) >= 20
    assert len(GAMBLES) >= 15
    assert Counter(boss.level for boss in quest.cast.bosses) == {7: 3, 14: 3, 21: 3}
    assert len({boss.style for boss in quest.cast.bosses}) == 9
    assert set(quest.cast.bosses) <= set(monsters.dwellers(quest))


def test_everything_has_its_words_and_a_joke_of_its_own():
    assert (PERK_WORDS.keys(), crossroads.IDEAS.keys()) == (PERKS.keys(), IDEAS.keys())
    jokes = {each.joke for each in [*PERK_WORDS.values(), *GAMBLES.values()]}
    assert len(jokes - {""}) == len(PERKS) + len(GAMBLES)
    assert all(bool(bet.lost) == (bet.odds < 100) for each in GAMBLES.values() for bet in each.bets.values())
    assert lair.BOSS_TRICKS.keys() == monsters.STYLES.keys() == set(Creature.Style.values)
    assert {intent for style in monsters.STYLES.values() for intent in style.intents} <= dungeon.INTENTS.keys()


def test_every_picture_exists():
    named = {
        *(each.picture for each in [*PERKS.values(), *GAMBLES.values(), *BADGES.values(), *TRICKS.values()]),
        *(badge.portrait for badge in BADGES.values() if badge.portrait),
        *(picture for picture, _ in crossroads.PLACES.values()),
        *(picture for module in (campfire, gambles, lair) for picture in module.PICTURES.values()),
    }
    assert [name for name in named if name not in icons() and not figures.exists(name)] == []
