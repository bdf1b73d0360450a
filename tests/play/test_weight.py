"""A turn's reply is not compressed, and thirty of them cross a school's Wi-Fi at once."""

import random
from collections import defaultdict
from statistics import mean

import pytest

from game.models import Account, World
from tests.visitors import IN_PAGE

# The mean and the largest reply in bytes, by menu, over three quests on the stage of one-colour icons.
PLAIN_STAGE = {
    "ambush": (5093, 5350),
    "battle": (4713, 4805),
    "campfire": (5697, 5809),
    "duel": (6830, 7176),
    "event": (5366, 5748),
    "lair": (5962, 6144),
    "main": (6491, 6864),
    "pedlar": (6421, 6509),
    "perk": (6377, 6694),
    "question": (5706, 6298),
    "review": (5388, 5641),
    "wild": (6073, 6331),
}
ALLOWANCE = 1.2


def next_move(player, page, chooser):
    if page.menu != "question":
        ways = [each for each in page.choices if each not in ("quit", "item")]
        return {"choice": "attack" if page.menu == "duel" else chooser.choice(ways)}
    (right, *_) = player.run.interruptions[-1]["notes"]["asked"]["right"]
    if chooser.random() < 0.2:
        return {"choice": "pass"}
    if "answer" in page.choices:
        return {"choice": "answer", "answer": right}
    return {"choice": page.one(f'[data-answer="{right}"]')["value"]}


@pytest.mark.slow
@pytest.mark.usefixtures("worlds")
def test_a_reply_is_at_most_a_fifth_heavier_than_on_the_plain_stage(player):
    World.objects.update(start_health=30, monster_percent=40)
    Account.objects.update(sounds=True)
    sizes, chooser = defaultdict(list), random.Random(1)
    for _quest in range(3):
        page = player.start("quest")
        while not page.ended:
            page = page.choose(**next_move(player, page, chooser), headers=IN_PAGE)
            sizes[page.menu].append(len(page.content))
    found = {menu: (round(mean(sizes[menu])), max(sizes[menu])) for menu in PLAIN_STAGE if menu in sizes}
    assert {"duel", "lair", "main", "perk", "question"} <= found.keys()
    assert {
        menu: figures
        for menu, figures in found.items()
        if any(now > ALLOWANCE * before for now, before in zip(figures, PLAIN_STAGE[menu], strict=True))
    } == {}
