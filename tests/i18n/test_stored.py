"""What is stored must serve a reader of any language."""

import re

import pytest

from game.roles import ROLES
from game.words.narration import line
from tests.rules.table import built_in
from tests.rules.test_properties import states


def texts_in(value):
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("policy", ["careful", "random"])
def test_events_hold_only_keys_figures_and_the_names_of_things(policy):
    catalogue, seen = built_in("adventure"), set()
    names = {each.name for each in (*catalogue.items.values(), *catalogue.creatures.values(), *catalogue.scenes)}
    for seed in range(12):
        for run in states(catalogue, policy, seed, 400):
            seen |= set(texts_in(run.events))
    assert [text for text in seen - names if not re.fullmatch("[a-z_-]+", text)] == []
    assert seen >= {"strength", "power", *ROLES}


@pytest.mark.parametrize(
    ("event", "told"),
    [
        ({"type": "special_failed", "move": "Sneak By", "foe": "Imp"}, ("You try to Sneak By, but Imp spots you.", "")),
        ({"type": "special_failed", "role": "thief", "foe": "Imp"}, ("You try to Sneak By, but Imp spots you.", "")),
        (
            {"type": "special_hit", "move": "Cast a Spell", "blow": ["Intellect", 4, 1, 2, 0], "damage": 10},
            ("Cast a Spell! You hit for 10.", "(Intellect 4 + roll 1) × 2 = 10"),
        ),
    ],
)
def test_old_and_new_events_are_told_alike(event, told):
    assert line(event)[:2] == told
