"""A run's figures, limited to those that its world's areas use."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from game.i18n.formats import number
from game.languages import built_in
from game.rules import sparks
from game.rules.areas import areas_of, uses_gear, uses_role
from game.rules.run import Run, experience_for
from game.words.nicknames import NICKNAMES
from game.words.tricks import trick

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


class Row(NamedTuple):
    """A row of the status report."""

    heading: str
    value: str
    is_a_name: bool = False
    title: str = ""  # that follows the name


class Stat(NamedTuple):
    key: str
    value: int
    most: int = 0
    name: str = ""  # of the creature whose figure it is
    is_past: bool = False
    is_hidden: bool = False  # in the page for scripts, but hidden to keep a journey's status strip short

    def label(self) -> str:
        return _("Last foe: {name}").format(name=self.name) if self.is_past else self.name or _(LABELS[self.key])

    def pips(self) -> list[bool]:
        return [at < self.value for at in range(self.most)]

    def is_low(self) -> bool:
        return self.key in ("health", "companion_hp") and 0 < self.value * 10 <= self.most * 3


def bars(run: Run) -> Iterator[Stat]:
    player = run.player
    if uses_role(run):
        yield Stat("health", player.health, run.attributes.health)
    if uses_gear(run):
        yield Stat("mana", player.mana, run.attributes.mana)
    if "wilds" in areas_of(run):
        yield Stat(
            "companion_hp",
            player.companion_hp,
            run.world.companion_hp,
            companion_name(run) if run.companion else "",
        )


def foe_bar(run: Run) -> Iterator[Stat]:
    if run.foe and run.foe.max_hp:
        yield Stat(
            "foe_hp", run.foe.hp, run.foe.max_hp, built_in("creature", run.foe.name), is_past=bool(run.player.ending)
        )


def counters(run: Run) -> Iterator[Stat]:
    player = run.player
    if run.uses_sparks:
        yield Stat("sparks", player.sparks, sparks.most(run))
    yield Stat("score", player.score)
    if run.steps_left is not None:
        yield Stat("steps_left", run.steps_left)
    if uses_gear(run):
        yield Stat("gold", player.gold)
        yield Stat("level", run.level)
        yield Stat("experience", player.experience, is_hidden=bool(run.journey))
    if "wilds" in areas_of(run):
        yield Stat("potions", player.potions, is_hidden=bool(run.journey))


def companion_name(run: Run) -> str:
    if run.pet and run.pet.nickname:
        return str(NICKNAMES[run.pet.nickname])
    return run.companion.shown_name if run.companion else _("Companion")


def companion_picture(run: Run) -> str:
    """Blank if there is no companion."""
    companion = run.pet or run.companion
    return companion.shown_picture if companion else ""


def _out_of(value: int, most: int) -> str:
    return _("{value} of {most}").format(value=value, most=most)


def report(run: Run, title: str = "") -> list[Row]:
    player, world, me = run.player, run.world, run.attributes
    rows = [Row(_("Name"), player.name, is_a_name=True, title=title)]
    if uses_role(run):
        rows += [
            Row(_("Role"), _(run.role.title)),
            Row(_("Special move"), _(run.role.special_move)),
            Row(_("Health"), _out_of(player.health, me.health)),
        ]
    rows += [Row(_("Score"), number(player.score)), Row(_("Steps taken"), number(player.steps))]
    if uses_gear(run):
        experience = _("{experience} (next level at {needed})").format(
            experience=number(player.experience), needed=number(experience_for(run.level + 1))
        )
        rows += [
            Row(_("Gold"), number(player.gold)),
            Row(_("Level"), str(run.level)),
            Row(_("Experience"), experience),
            Row(_("Mana"), _out_of(player.mana, me.mana)),
            Row(_("Strength"), str(me.strength)),
            Row(_("Dexterity"), str(me.dexterity)),
            Row(_("Intellect"), str(me.intellect)),
            Row(_("Armour"), str(me.armour)),
        ]
    if run.journey:
        rows += [Row(_("Story"), run.story.shown_name), Row(_("Chapter"), str(run.chapter))]
    elif "dungeon" in areas_of(run):
        rows.append(Row(_("Floor"), str(player.floor)))
    if "wilds" in areas_of(run):
        companion = _("{name}, {hp} of {most} HP").format(
            name=companion_name(run), hp=player.companion_hp, most=world.companion_hp
        )
        rows += [
            Row(_("Companion"), companion),
            Row(pgettext("with room for all of it", "Pet potions"), str(player.potions)),
        ]
    if player.trick:
        chosen = trick(player.trick)
        rows.append(Row(pgettext("of a companion", "Trick"), chosen.name))
    if player.rank:
        rows.append(Row(_("Challenge rank"), str(player.rank)))
    return rows
