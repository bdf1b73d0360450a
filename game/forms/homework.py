from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.editing.topics import generated_topics, own_topics
from game.forms.classes import ClassWorldField
from game.forms.fields import DayField, PageForm
from game.models import Homework, Topic, World
from game.models.homework import MOST_TARGET
from game.turns.catalogues import catalogue_of

USUAL_TARGET = 20  # about one quest
NO_TARGET = format_lazy(gettext_lazy("Give a whole number from 1 to {most}."), most=MOST_TARGET)
USUAL_TIME, LONGEST_TIME = timedelta(days=7), timedelta(days=366)


class TermsForm(PageForm, forms.Form):
    """How much, and by when: what can be changed afterwards."""

    target = forms.IntegerField(
        label=gettext_lazy("Right answers"),
        min_value=1,
        max_value=MOST_TARGET,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), NO_TARGET),
    )
    due = DayField(label=gettext_lazy("Due"))

    def __init__(self, data: Any, homework: Homework | None = None) -> None:
        usual = Homework(target=USUAL_TARGET, due=timezone.localdate() + USUAL_TIME)
        shown = homework or usual
        super().__init__(data, auto_id="homework_%s", initial={"target": shown.target, "due": shown.due})

    def clean_due(self) -> date:
        due, today = self.cleaned_data["due"], timezone.localdate()
        if due < today and due != self.initial["due"]:
            raise forms.ValidationError(_("That day is over. Choose today, or a later one."))
        if due > today + LONGEST_TIME:
            raise forms.ValidationError(_("Choose a day within a year from now."))
        return due


class HomeworkForm(TermsForm):
    world = ClassWorldField()
    only_these = forms.BooleanField(
        label=gettext_lazy("Switch off its other topics, so that every question counts"), required=False, initial=True
    )

    def __init__(self, data: Any, worlds: Any, world: World | None = None) -> None:
        """`worlds` is a queryset, with their topics fetched."""
        super().__init__(data)
        self.initial["world"] = world and world.slug
        self.worlds = worlds
        self.fields["world"].queryset = worlds  # type: ignore[attr-defined]

    def ticks(self, world: World) -> Iterator[tuple[Topic, bool]]:
        posted = self.data.getlist(f"topics-{world.slug}") if self.is_bound else []  # type: ignore[attr-defined]
        for topic in (*own_topics(world), *generated_topics(world)):
            yield topic, topic.ref in posted

    def ticks_by_world(self) -> list[tuple[World, list[tuple[Topic, bool]]]]:
        return [(world, list(self.ticks(world))) for world in self.worlds]

    def clean(self) -> dict[str, Any]:
        if not (world := self.cleaned_data.get("world")):
            return self.cleaned_data
        topics = [topic for topic, is_ticked in self.ticks(world) if is_ticked]
        if len(topics) < len(set(self.data.getlist(f"topics-{world.slug}"))):  # type: ignore[attr-defined]
            raise forms.ValidationError(_("One of those topics has been deleted. Check the ticks, and set it again."))
        if not topics and not catalogue_of(world).bank.topics:
            raise forms.ValidationError(_("{world} asks no questions yet. Tick a topic.").format(world=world.name))
        for topic in topics:
            if not topic.generator and not topic.questions.filter(retired=False).exists():
                raise forms.ValidationError(_("“{topic}” has no questions to ask.").format(topic=topic.name))
        return {**self.cleaned_data, "topics": topics}
