"""The part of the homework and raid forms that picks a world and its topics."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.library.topics import generated_topics, own_topics
from game.models import Topic, World
from game.turns.catalogues import catalogue_of


class TopicsForm(forms.Form):
    """A subclass supplies the `world` field. The cleaned data has that world's ticked `topics`, to be switched on."""

    def offer(self, worlds: Any, chosen: World | None) -> None:
        """`worlds` is a queryset, with their topics fetched."""
        self.initial["world"] = chosen and chosen.slug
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
            raise forms.ValidationError(_("One of those topics has been deleted. Check the ticks, and try again."))
        if not topics and not catalogue_of(world).bank.topics:
            raise forms.ValidationError(
                _("{world} asks no questions yet. Tick a topic.").format(world=world.shown_name)
            )
        for topic in topics:
            if not topic.generator and not topic.questions.filter(retired=False).exists():
                raise forms.ValidationError(_("“{topic}” has no questions to ask.").format(topic=topic.shown_name))
        return {**self.cleaned_data, "topics": topics}
