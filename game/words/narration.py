"""What happened, in words."""

from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game import languages
from game.i18n.formats import number
from game.languages import built_in
from game.roles import ROLES, Blow
from game.rules.run import Event
from game.words.amounts import FIGURES, change
from game.words.foe_names import capitalised, foe_in_a_sentence
from game.words.perk_list import PERK_WORDS
from game.words.tricks import trick
from game.words.vocabulary import SENTENCES

# The fields of an event that hold a stored name, with the kind of thing that it names.
NAMED = {"item": "item", "worn": "item", "scene": "scene"}
POWER = gettext_noop("Power")  # marks the attribute named in a monster's blows, which `working` translates


class Line(NamedTuple):
    text: str
    working: str = ""  # the sum behind a blow
    is_tip: bool = False


class Change(NamedTuple):
    text: str
    good: bool


class Passage(NamedTuple):
    """One turn, in words."""

    lines: tuple[Line, ...]
    changes: tuple[Change, ...]


def passage(events: list[Event], changes: dict[str, int]) -> Passage:
    told = (Change(change(name, changes[name]), changes[name] > 0) for name in FIGURES if name in changes)
    return Passage(tuple(map(line, events)), tuple(told))


def in_brief(events: list[Event]) -> str:
    """A turn's text without the damage sums, the changes or the tips."""
    return _in_brief(msgspec.json.encode(events), languages.current())


@lru_cache(maxsize=4096)
def _in_brief(encoded: bytes, language: str) -> str:
    """Cached, since each turn is shown again below each of the next four."""
    return " ".join(_told(event) for event in msgspec.json.decode(encoded) if event["type"] != "explained")


def line(event: Event) -> Line:
    return Line(_told(event), working(event) if "blow" in event else "", event["type"] == "explained")


def _told(event: Event) -> str:
    sentence = SENTENCES[event["type"]]
    figures: dict[str, Any] = {name: number(value) if type(value) is int else value for name, value in event.items()}
    figures |= {name: built_in(NAMED[name], event[name]) for name in NAMED.keys() & event.keys()}
    if "role" in event:
        figures["move"] = _(ROLES[event["role"]].special_move) if event["role"] in ROLES else _("Special move")
    elif "move" in event:  # release 1.0 stored the move's name itself
        figures["move"] = _(event["move"])
    if "perk" in event:
        key = event["perk"]
        figures["perk"] = _(PERK_WORDS[key].name) if key in PERK_WORDS else trick(key).name
    if foe := event.get("foe"):
        figures["foe"], new = foe_in_a_sentence(foe)
        figures["a_foe"] = capitalised(new)
    text = _(sentence) if isinstance(sentence, str) else sentence(event)
    return capitalised(text.format_map(figures))


def working(event: Event) -> str:
    blow = Blow(*event["blow"])
    # Translators: the sum behind a blow, as in "Strength 5 + roll 2". Each later step wraps it as {sum}.
    text = _("{attribute} {power} + roll {roll}").format(
        attribute=_(capitalised(blow.attribute)), power=blow.power, roll=blow.roll
    )
    if blow.times > 1:
        text = f"({text}) × {blow.times}"
    if blow.armour:
        text = _("{sum} − armour {armour}").format(sum=text, armour=blow.armour)
    floored = (blow.power + blow.roll) * blow.times - blow.armour < blow.damage
    text = _("{sum}, but at least 1").format(sum=text) if floored else f"{text} = {blow.damage}"
    share, so_far = event.get("share", 1), event.get("bent", blow.damage)
    if so_far != blow.damage:
        text = _("{sum}; with effects, {damage}").format(sum=text, damage=so_far)
    return _last_step(event["damage"], so_far, share).format(sum=text, damage=event["damage"], share=share)


def _last_step(damage: int, so_far: int, share: int) -> str:
    if damage > so_far:
        return _("{sum}; with a spark, {damage}")
    if share == 1:
        return _("{sum}; with no spark, {damage}") if damage < so_far else "{sum}"
    if so_far % share:
        return _("{sum}; then ÷ {share}, rounded down, = {damage}")
    return _("{sum}; then ÷ {share} = {damage}")
