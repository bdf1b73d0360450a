"""The teacher's form that starts a raid, and a raider's menus."""

from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from game.library.topic_picker import TopicsForm
from game.models import Raider, Topic, World
from game.play.menu_forms import TurnForm, answer_in, choice_among
from game.roles import ROLES
from game.rules.options import Move
from game.rules.raid import raider_turn
from game.rules.raid.bosses import LENGTHS
from game.web.fields import ClassWorldField, PageForm
from game.words.raid import label
from game.words.raid_bosses import PORTRAYALS

LENGTH_NAMES = {
    "short": ngettext_lazy("Short: about {count} answer each", "Short: about {count} answers each", "count"),
    "medium": ngettext_lazy("Medium: about {count} answer each", "Medium: about {count} answers each", "count"),
    "long": ngettext_lazy("Long: about {count} answer each", "Long: about {count} answers each", "count"),
}


def length_choices() -> list[tuple[str, str]]:
    return [(key, LENGTH_NAMES[key].format(count=count)) for key, count in LENGTHS.items()]


def boss_choices() -> list[tuple[str, str]]:
    # Translators: as in "The Homework Hydra: stings, for Healers to mend".
    text = _("{boss}: {calls_for}")
    bosses = ((key, text.format(boss=_(each.name), calls_for=_(each.calls_for))) for key, each in PORTRAYALS.items())
    return [("", _("A different one each time")), *bosses]


class StartRaidForm(PageForm, TopicsForm):
    world = ClassWorldField(label=gettext_lazy("Questions from"))
    length = forms.ChoiceField(label=gettext_lazy("Length"), choices=length_choices, initial="medium", required=False)
    boss = forms.ChoiceField(label=gettext_lazy("Boss"), choices=boss_choices, required=False)

    def __init__(self, data: Any, worlds: Any, world: World | None = None) -> None:
        super().__init__(data, auto_id="raid_%s")
        self.offer(worlds, world)

    def ticks_by_world(self) -> list[tuple[World, list[tuple[Topic, bool]]]]:
        """Offers topics only for worlds with nothing to ask, so that a raid in any other starts in one step."""
        refused = self.data.get("world") if self.non_field_errors() else None
        return [
            (world, ticks)
            for world, ticks in super().ticks_by_world()
            if world.slug == refused or all(topic.retired for topic, _is_ticked in ticks)
        ]

    def clean_world(self) -> World:
        if not (world := self.cleaned_data["world"]).visible:
            raise forms.ValidationError(_("The site’s owner has closed that world."))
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
