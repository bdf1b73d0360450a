"""The controls beside topics. Each posts its initial value too, so a stale tab does not undo another's change."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.dice import QuickDice
from game.library.topics import generated_topics, own_topics
from game.models import Topic, World
from game.models.topic import EXACT_SWITCHES
from game.questions.generators import GENERATORS
from game.words.sums import in_words
from game.worlds.describing import label_of


class Switches(NamedTuple):
    topic: Topic
    world: World

    @property
    def ref(self) -> str:
        return self.topic.ref

    def shown(self) -> dict[str, str]:
        topic = self.topic
        own = (
            {"levels": f"{topic.lowest_level}-{topic.highest_level}"}
            if topic.generator
            else {switch: "yes" if getattr(topic, switch) else "" for switch in EXACT_SWITCHES}
        )
        return {"on": "" if topic.retired else "yes", **own}

    def exact(self) -> list[tuple[str, str, str]]:
        """Each switch for what counts in a typed answer: its name, label and value."""
        return [(switch, label_of(Topic, switch), self.shown()[switch]) for switch in EXACT_SWITCHES]

    def ranges(self) -> dict[str, str]:
        pairs = combinations_with_replacement(range(1, len(GENERATORS[self.topic.generator].levels) + 1), 2)
        return {
            f"{low}-{high}": (_("Level {low} only") if low == high else _("Levels {low} to {high}")).format(
                low=low, high=high
            )
            for low, high in pairs
        }

    def examples(self) -> list[str]:
        generator, dice = GENERATORS[self.topic.generator], QuickDice("examples")
        return [
            in_words(generator.ask(level, dice, self.world.odds)).text for level in range(1, len(generator.levels) + 1)
        ]

    def wanted(self, data: QueryDict, only: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for switch in self.shown():
            name = f"{switch}-{self.ref}"
            posted = data.get(name, "")
            is_meant = name == only if only else posted != data.get(f"was-{name}", "")
            if is_meant and switch == "on":
                values["retired"] = not posted
            elif is_meant and switch in EXACT_SWITCHES:
                values[switch] = bool(posted)
            elif is_meant and posted in self.ranges():
                values["lowest_level"], values["highest_level"] = map(int, posted.split("-"))
        return values


def own_switches(world: World) -> list[Switches]:
    return [Switches(topic, world) for topic in own_topics(world)]


def generated_switches(world: World) -> list[Switches]:
    return [Switches(topic, world) for topic in generated_topics(world)]


def switched(world: World, data: QueryDict, only: str = "") -> Iterator[tuple[Topic, dict[str, Any]]]:
    """Each changed topic, with its new values. If htmx posts a single control, `only` is that control's name."""
    for each in (*own_switches(world), *generated_switches(world)):
        if values := each.wanted(data, only):
            yield each.topic, values
