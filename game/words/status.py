"""A run's figures, limited to those that its world's areas use."""

from collections.abc import Iterator
from typing import NamedTuple

from game.roles import Attributes
from game.rules.run import Run, experience_for
from game.words.narration import signed


class Stat(NamedTuple):
    key: str
    label: str
    value: int
    most: int = 0
    is_past: bool = False

    def is_low(self) -> bool:
        return self.key in ("health", "companion_hp") and self.value * 10 <= self.most * 3


def bars(run: Run) -> Iterator[Stat]:
    player, world = run.player, run.world
    if run.uses_role:
        yield Stat("health", "Health", player.health, run.attributes.health)
    if run.uses_gear:
        yield Stat("mana", "Mana", player.mana, run.attributes.mana)
    if "wilds" in run.areas:
        yield Stat("companion_hp", companion_name(run), player.companion_hp, world.companion_hp)


def foe_bar(run: Run) -> Iterator[Stat]:
    if run.foe and run.foe.max_hp:
        is_past = bool(run.player.ending)
        label = f"Last foe: {run.foe.name}" if is_past else run.foe.name
        yield Stat("foe_hp", label, run.foe.hp, run.foe.max_hp, is_past)


def counters(run: Run) -> Iterator[Stat]:
    player = run.player
    yield Stat("score", "Score", player.score)
    if run.steps_left is not None:
        yield Stat("steps_left", "Steps left", run.steps_left)
    if run.uses_gear:
        yield Stat("gold", "Gold", player.gold)
        yield Stat("level", "Level", run.level)
        yield Stat("experience", "Exp.", player.experience)
    if "wilds" in run.areas:
        yield Stat("potions", "Potions", player.potions)


def companion_name(run: Run) -> str:
    return run.companion.name if run.companion else "Companion"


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
    if "dungeon" in run.areas:
        rows.append(("Floor", str(player.floor)))
    if "wilds" in run.areas:
        rows += [
            ("Companion", f"{companion_name(run)}, {player.companion_hp} of {world.companion_hp} HP"),
            ("Potions", str(player.potions)),
        ]
    return rows


def effects(amounts: Attributes, is_gear: bool = True) -> list[tuple[str, bool]]:
    """Each effect in words, and whether it is a gain."""
    names = ["max " * (is_gear and name in ("health", "mana")) + name.capitalize() for name in amounts._fields]
    return [(f"{signed(amount)} {name}", amount > 0) for name, amount in zip(names, amounts, strict=True) if amount]
