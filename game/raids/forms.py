"""The teacher's form that starts a raid, and a raider's menus."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from game.models import Raider, World
from game.play.menu_forms import TurnForm, answer_in, choice_among
from game.roles import ROLES
from game.rules.options import Move
from game.rules.raid import raider_turn
from game.rules.raid.bosses import LENGTHS, open_after
from game.turns.catalogues import catalogue_of
from game.web.fields import ClassWorldField, PageForm, offer_worlds
from game.words.raid import label
from game.words.raid_bosses import PORTRAYALS

LENGTH_NAMES = {
    "short": ngettext_lazy("Short: about {count} answer each", "Short: about {count} answers each", "count"),
    "medium": ngettext_lazy("Medium: about {count} answer each", "Medium: about {count} answers each", "count"),
    "long": ngettext_lazy("Long: about {count} answer each", "Long: about {count} answers each", "count"),
}


def length_choices() -> list[tuple[str, str]]:
    return [(key, LENGTH_NAMES[key].format(count=count)) for key, count in LENGTHS.items()]


def boss_choices(goals: int) -> list[tuple[str, str]]:
    # Translators: as in "The Homework Hydra: stings, for Healers to mend".
    text = _("{boss}: {calls_for}")
    portrayals = {key: PORTRAYALS[key] for key in open_after(goals)}
    bosses = ((key, text.format(boss=_(each.name), calls_for=_(each.calls_for))) for key, each in portrayals.items())
    return [("", _("A different one each time")), *bosses]


class StartRaidForm(PageForm, forms.Form):
    world = ClassWorldField(widget=forms.HiddenInput)  # where the answers are kept. Every world has the same plan
    length = forms.ChoiceField(label=gettext_lazy("Length"), choices=length_choices, initial="medium", required=False)
    boss = forms.ChoiceField(label=gettext_lazy("Boss"), required=False)

    def __init__(self, data: Any, worlds: Sequence[World]) -> None:
        super().__init__(data, auto_id="raid_%s")
        offer_worlds(self, worlds)
        goals = max((each.classroom.goals_reached for each in worlds if each.classroom), default=0)
        self.fields["boss"].choices = boss_choices(goals)  # type: ignore[attr-defined]

    def clean_world(self) -> World:
        if not (world := self.cleaned_data["world"]).visible:
            raise forms.ValidationError(_("The site’s owner has closed that world."))
        if not catalogue_of(world).plan.topics:
            raise forms.ValidationError(_("The plan has nothing to ask yet. Add a topic to it first."))
        return world

    def clean_length(self) -> str:
        return self.cleaned_data["length"] or "medium"


class RaiderForm(TurnForm):
    def __init__(self, data: Any, raider: Raider) -> None:
        super().__init__(data)
        self.raider = raider

    def read(self, typed: str) -> Move:
        menu, label_of = self.raider.menu, partial(label, self.raider)
        if menu == "question":
            return answer_in(self.data, typed)
        if menu == "review":  # any input continues, even a blank one
            return Move(menu, raider_turn.CONTINUE.choice)
        return Move(
            menu,
            choice_among(raider_turn.options(self.raider), ROLES[typed].key if typed in ROLES else typed, label_of),
        )
