"""The teacher's form that starts a raid, and a raider's menus."""

from functools import partial
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from game.forms.asking import TopicsForm
from game.forms.classes import ClassWorldField
from game.forms.fields import PageForm
from game.forms.menus import TurnForm, answer_in, choice_among
from game.models import Raider, Topic, World
from game.roles import ROLES
from game.rules.options import Move
from game.rules.raid import part
from game.rules.raid.bosses import LENGTHS
from game.words.raid import label
from game.words.raid_bosses import PORTRAYALS

LENGTH_NAMES = {
    "short": gettext_lazy("Short: about {count} answers each"),
    "medium": gettext_lazy("Medium: about {count} answers each"),
    "long": gettext_lazy("Long: about {count} answers each"),
}


class StartRaidForm(PageForm, TopicsForm):
    world = ClassWorldField(label=gettext_lazy("Questions from"))
    length = forms.ChoiceField(
        label=gettext_lazy("Length"),
        choices=[(key, format_lazy(LENGTH_NAMES[key], count=count)) for key, count in LENGTHS.items()],
        initial="medium",
        required=False,
    )
    boss = forms.ChoiceField(
        label=gettext_lazy("Boss"),
        choices=[
            ("", gettext_lazy("A different one each time")),
            *(
                (key, format_lazy("{}: {}", gettext_lazy(each.name), gettext_lazy(each.calls_for)))
                for key, each in PORTRAYALS.items()
            ),
        ],
        required=False,
    )

    def __init__(self, data: Any, worlds: Any, world: World | None = None) -> None:
        super().__init__(data, auto_id="raid_%s")
        self.offer(worlds, world)

    def ticks_by_world(self) -> list[tuple[World, list[tuple[Topic, bool]]]]:
        """Only for worlds with nothing to ask, so that the rest start in one step."""
        refused = self.data.get("world") if self.non_field_errors() else None
        return [
            (world, ticks)
            for world, ticks in super().ticks_by_world()
            if world.slug == refused or all(topic.retired for topic, _is_ticked in ticks)
        ]

    def clean_world(self) -> World:
        if not (world := self.cleaned_data["world"]).visible:
            raise forms.ValidationError(gettext_lazy("The site’s owner has closed that world."))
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
        if menu == "review":  # any key, or none
            return Move(menu, part.CONTINUE.choice)
        return Move(
            menu, choice_among(part.options(self.raider), ROLES[typed].key if typed in ROLES else typed, label_of)
        )
