"""A run's figures, limited to those that its world's areas use."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.roles import Attributes
from game.rules import sparks
from game.rules.run import Run, as_attributes, experience_for
from game.words.narration import signed

LABELS = {
    "health": gettext_noop("Health"),
    "mana": gettext_noop("Mana"),
    "companion_hp": gettext_noop("Companion"),
    "score": gettext_noop("Score"),
    "steps_left": gettext_noop("Steps left"),
    "gold": gettext_noop("Gold"),
    "level": gettext_noop("Level"),
    "experience": gettext_noop("Exp."),
    "potions": gettext_noop("Pet potions"),
    "sparks": gettext_noop("Sparks"),
}
GEAR_EFFECTS = {"health": gettext_noop("max Health"), "mana": gettext_noop("max Mana")}


class Stat(NamedTuple):
    key: str
    value: int
    most: int = 0
    name: str = ""  # of the creature whose figure it is
    is_past: bool = False
    is_hidden: bool = False  # for scripts only: a journey keeps its strip short

    def label(self) -> str:
        return _("Last foe: {name}").format(name=self.name) if self.is_past else self.name or _(LABELS[self.key])

    def pips(self) -> list[bool]:
        return [at < self.value for at in range(self.most)]

    def is_low(self) -> bool:
        return self.key in ("health", "companion_hp") and self.value * 10 <= self.most * 3


def bars(run: Run) -> Iterator[Stat]:
    player = run.player
    if run.uses_role:
        yield Stat("health", player.health, run.attributes.health)
    if run.uses_gear:
        yield Stat("mana", player.mana, run.attributes.mana)
    if "wilds" in run.areas:
        yield Stat(
            "companion_hp", player.companion_hp, run.world.companion_hp, run.companion.name if run.companion else ""
        )


def foe_bar(run: Run) -> Iterator[Stat]:
    if run.foe and run.foe.max_hp:
        yield Stat("foe_hp", run.foe.hp, run.foe.max_hp, run.foe.name, is_past=bool(run.player.ending))


def counters(run: Run) -> Iterator[Stat]:
    player = run.player
    if run.uses_sparks:
        yield Stat("sparks", player.sparks, sparks.most(run))
    yield Stat("score", player.score)
    if run.steps_left is not None:
        yield Stat("steps_left", run.steps_left)
    if run.uses_gear:
        yield Stat("gold", player.gold)
        yield Stat("level", run.level)
        yield Stat("experience", player.experience, is_hidden=bool(run.journey))
    if "wilds" in run.areas:
        yield Stat("potions", player.potions, is_hidden=bool(run.journey))


def companion_name(run: Run) -> str:
    return run.companion.name if run.companion else _("Companion")


def report(run: Run) -> list[tuple[str, str]]:
    """The status report, as headings and values."""
    player, world, me = run.player, run.world, run.attributes
    rows = [("Name", player.name)]
    if run.uses_role:
        rows += [
            ("Role", run.role.title),
            ("Special move", run.role.special_move),
            ("Health", f"{player.health} of {me.health}"),
        ]
    rows += [("Score", f"{player.score:,}"), ("Steps taken", f"{player.steps:,}")]
    if run.uses_gear:
        rows += [
            ("Gold", f"{player.gold:,}"),
            ("Level", str(run.level)),
            ("Experience", f"{player.experience:,} (next level at {experience_for(run.level + 1):,})"),
            ("Mana", f"{player.mana} of {me.mana}"),
            *((name.capitalize(), str(getattr(me, name))) for name in Attributes._fields[2:]),
        ]
    if run.journey:
        rows.append((_("Chapter"), str(run.chapter)))
    elif "dungeon" in run.areas:
        rows.append(("Floor", str(player.floor)))
    if "wilds" in run.areas:
        rows += [
            ("Companion", f"{companion_name(run)}, {player.companion_hp} of {world.companion_hp} HP"),
            ("Pet potions", str(player.potions)),
        ]
    return rows


def effects(amounts: Attributes, is_gear: bool = True) -> list[tuple[str, bool]]:
    """Each effect in words, and whether it is a gain."""
    names = [_(GEAR_EFFECTS[n] if is_gear and n in GEAR_EFFECTS else n.capitalize()) for n in amounts._fields]
    return [(f"{signed(amount)} {name}", amount > 0) for name, amount in zip(names, amounts, strict=True) if amount]


def gains(amounts: Mapping[str, int]) -> str:
    """Attributes raised for good."""
    return ", ".join(text for text, _good in effects(as_attributes(amounts)))
