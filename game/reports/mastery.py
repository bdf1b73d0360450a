"""What a pupil learnt in one run."""

from typing import NamedTuple

from game.models import Answer, Player, Topic
from game.words.sums import wording


class Lesson(NamedTuple):
    """It holds no answers: a missed question comes back, and this page can still be open then."""

    asked: int
    right: int
    mastered: list[str]
    to_revisit: list[str]
    levels: list[tuple[str, int, int]]  # a generated topic, the level reached, and the highest


def lesson_of(player: Player) -> Lesson | None:
    answers = list(player.answers.order_by("pk")) if player.memory else []
    if not answers:
        return None
    so_far = Answer.objects.filter(account_id=player.account_id, world_id=player.world_id, pk__lte=answers[-1].pk)
    memory = so_far.memory()
    texts = {str(each.question_id): each.text for each in answers if each.question_id}
    missed_sums = dict.fromkeys(wording(each.recipe) for each in answers if each.recipe and not each.right)
    practised = Topic.objects.filter(pk__in={each.topic_id for each in answers if each.recipe and not player.attempt})
    return Lesson(
        len(answers),
        sum(each.right for each in answers),
        [text for key, text in texts.items() if key not in memory.waiting],
        [*(text for key, text in texts.items() if key in memory.waiting), *missed_sums],
        [(topic.shown_name, memory.level_in(topic.source()), topic.highest_level) for topic in practised],
    )
