"""What happened, in words."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.roles import ROLES, Blow
from game.rules.run import Event
from game.words.perk_list import PERK_WORDS
from game.words.vocabulary import SENTENCES

FIGURE_NAMES = {
    "health": gettext_noop("Health"),
    "mana": gettext_noop("Mana"),
    "companion_hp": gettext_noop("companion HP"),
    "score": gettext_noop("score"),
    "gold": gettext_noop("gold"),
    "experience": gettext_noop("experience"),
    "sparks": gettext_noop("spark"),
}


class Line(NamedTuple):
    text: str
    working: str = ""  # the sum behind a blow
    is_tip: bool = False


class Change(NamedTuple):
    text: str
    good: bool


class Passage(NamedTuple):
    """One turn, told."""

    lines: tuple[Line, ...]
    changes: tuple[Change, ...]


def passage(events: list[Event], changes: dict[str, int]) -> Passage:
    # In a fixed order, because PostgreSQL does not keep the order of JSON keys.
    told = [
        Change(f"{signed(changes[k])} {_(name)}", changes[k] > 0) for k, name in FIGURE_NAMES.items() if k in changes
    ]
    return Passage(tuple(map(line, events)), tuple(told))


def in_brief(events: list[Event]) -> str:
    """Without the sums, the changes or any explanation."""
    return " ".join(_told(event) for event in events if event["type"] != "explained")


def line(event: Event) -> Line:
    return Line(_told(event), working(event) if "blow" in event else "", event["type"] == "explained")


def _told(event: Event) -> str:
    sentence = SENTENCES[event["type"]]
    figures: dict[str, Any] = dict(event)
    if "role" in event:  # release 1.0 stored the move's name itself
        figures["move"] = _(ROLES[event["role"]].special_move) if event["role"] in ROLES else _("Special move")
    if "perk" in event:
        figures["perk"] = _(PERK_WORDS[event["perk"]].name)
    if foe := event.get("foe"):
        # A name in lower case is a kind of person, such as "bandit", and needs an article.
        common = foe[0].islower()
        figures["foe"] = f"the {foe}" if common else foe
        figures["a_foe"] = f"{'An' if foe[0] in 'aeiou' else 'A'} {foe}" if common else foe
    text = (_(sentence) if isinstance(sentence, str) else sentence(event)).format_map(figures)
    return text[0].upper() + text[1:]


def working(event: Event) -> str:
    blow = Blow(*event["blow"])
    text = f"{_(blow.attribute[:1].upper() + blow.attribute[1:])} {blow.power} + roll {blow.roll}"
    if blow.times > 1:
        text = f"({text}) × {blow.times}"
    if blow.armour:
        text += f" − armour {blow.armour}"
    floored = (blow.power + blow.roll) * blow.times - blow.armour < blow.damage
    text += ", but at least 1" if floored else f" = {blow.damage}"
    share, so_far = event.get("share", 1), event.get("bent", blow.damage)
    if so_far != blow.damage:
        text += _("; with perks, {damage}").format(damage=so_far)
    if event["damage"] > so_far:
        return text + _("; with a spark, {damage}").format(damage=event["damage"])
    if share == 1:
        return text + (
            _("; with no spark, {damage}").format(damage=event["damage"]) if event["damage"] < so_far else ""
        )
    rounding = ", rounded down," if so_far % share else ""
    return f"{text}; then ÷ {share}{rounding} = {event['damage']}"


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")
