"""What a pupil learnt in one run, and their progress in each topic over all runs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from game.languages import ENGLISH
from game.models import Answer, PlanEntry, Player, World
from game.questions.memory import Memory, Past
from game.turns.catalogues import catalogue_of
from game.turns.memories import memory_of
from game.words.sums import wording


class RunSummary(NamedTuple):
    """A run's summary. It omits the answers, since the page may still be open when a missed question returns."""

    asked: int
    right: int
    mastered: list[str]
    to_revisit: list[str]
    levels: list[tuple[str, int, int]]  # a generated topic, the level reached, and the highest


def run_summary_of(player: Player) -> RunSummary | None:
    answers = list(Answer.objects.filter(player=player).order_by("pk")) if player.memory else []
    if not answers:
        return None
    memory = memory_of(player.account_id, player.world_id, until_answer=answers[-1].pk)
    texts = {str(each.question_id): each.text for each in answers if each.question_id}
    with translation.override(ENGLISH):  # so that the same sums count as one in every language
        missed_sums = {wording(each.recipe): each.recipe for each in answers if each.recipe and not each.right}
    practised = {each.topic_id for each in answers if each.recipe and not player.attempt}
    entries = PlanEntry.objects.of(player.world.classroom_id).filter(topic__in=practised) if practised else ()
    return RunSummary(
        len(answers),
        sum(each.right for each in answers),
        [text for key, text in texts.items() if key not in memory.waiting],
        [*(text for key, text in texts.items() if key in memory.waiting), *map(wording, missed_sums.values())],
        [(each.shown_name, memory.level_in(each.source()), each.highest_level) for each in entries],
    )


class TopicProgress(NamedTuple):
    world: World
    name: str
    is_generated: bool
    reached: int  # a level, or questions mastered
    most: int
    is_mastered: bool


def topics_of(account_id: int) -> Iterator[TopicProgress]:
    """Progress in each topic that is asked, and that the pupil has been asked about."""
    answers = Answer.objects.filter(account_id=account_id)
    practised = set(answers.values_list("topic_id", flat=True).distinct())
    for world in World.objects.filter(pk__in=answers.values("world_id")).select_related("classroom"):
        pasts = list(map(Past._make, answers.filter(world=world).pasts()))
        memory, passed = Memory.of(pasts), _levels_passed(pasts)
        mastered = set(memory.order.split()) - memory.waiting.keys()
        for topic in catalogue_of(world).plan.topics:
            if topic.id in practised and topic.generator:
                level, highest = memory.level_in(topic), topic.levels[1]
                yield TopicProgress(world, _(topic.name), True, level, highest, level == highest <= passed[topic.id])
            elif topic.id in practised:
                known = len(mastered.intersection(topic.deck.ids))
                yield TopicProgress(world, topic.name, False, known, len(topic.deck.ids), known == len(topic.deck.ids))


def _levels_passed(pasts: list[Past]) -> Counter[int]:
    """For each generated topic, the highest level passed: one with enough right answers in a row to move up."""
    memory, passed = Memory(), Counter[int]()
    for past in pasts:
        memory.learn(past, due=0)
        if past.question_id is None and past.level and memory.levels[str(past.topic_id)][0] > past.level:
            passed[past.topic_id] = max(passed[past.topic_id], past.level)
    return passed
