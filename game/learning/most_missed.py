"""The questions missed most in a raid or a starter, for the class to review. The list shows no names and no answers."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from game.models import Answer
from game.questions.attachments import SOUND
from game.words.sums import wording


class MissedQuestion(NamedTuple):
    text: str
    answer_id: int  # the id of any one answer to the question, used to identify the question
    pupils: int


def most_missed_among(given: QuerySet[Answer], shown: int = 3) -> list[MissedQuestion]:
    """Ranked by how many different pupils missed each question, so that one pupil cannot fill the list.

    Generated sums seldom come twice, so a tie goes to the topic and level that was missed most.
    """
    answers = given.filter(right=False, account__is_staff=False).order_by("pk")
    misses, by_level = defaultdict(list), Counter[tuple[int, int]]()
    for each in answers.values_list(
        "pk", "account_id", "question_id", "recipe", "text", "topic_id", "level", named=True
    ):
        misses[each.question_id or repr(each.recipe)].append(each)
        by_level[each.topic_id, each.level] += 1
    ranked = sorted(
        misses.values(),
        key=lambda rows: (
            -len({row.account_id for row in rows}),
            -len(rows),
            -by_level[rows[0].topic_id, rows[0].level],
        ),
    )
    return [
        MissedQuestion(
            wording(rows[-1].recipe) if rows[-1].recipe else SOUND.sub("♪", rows[-1].text),  # a poll would cut it off
            rows[-1].pk,
            len({row.account_id for row in rows}),
        )
        for rows in ranked[:shown]
    ]
