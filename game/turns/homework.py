"""Keeps homework's topics asked of a pupil until they have finished it, whatever becomes of the plan."""

from game.db.prepared import Prepared
from game.models import Answer, Homework
from game.models.homework import earliest_due_that_counts
from game.questions.memory import Bank
from game.turns.catalogues import StoredCatalogue
from game.turns.lessons import lesson_in

_SET = Prepared(lambda class_id, day: Homework.objects.filter(world__classroom=class_id, due__gte=day))
_RIGHT_SINCE = Prepared(
    lambda account_id, class_id, since: Answer.objects.filter(
        account_id=account_id, world__classroom=class_id, right=True, given_at__gte=since
    ).values_list("topic_id", "given_at")
)


def bank_for(account_id: int, catalogue: StoredCatalogue, is_today: bool) -> Bank:
    """A world that asks no questions still asks homework's, if the homework or Today's world sends pupils to it."""
    world = catalogue.world
    assert world.classroom_id, "only classes have homework"
    homework = _SET.all(world.classroom_id, earliest_due_that_counts())
    if not world.asks_questions and not (is_today and lesson_in(world.classroom_id).today):
        homework = [each for each in homework if each.world_id == world.pk]
    if catalogue.bank.topics:  # then homework on any topic needs nothing more
        homework = [each for each in homework if each.topics]
    if not (owed := _unfinished(account_id, world.classroom_id, homework)):
        return catalogue.bank
    bank = catalogue.bank if all(each.topics for each in owed) else catalogue.plan
    topic_ids = {pk for each in owed for pk in each.topics or (() if bank.topics else each.spare_topics)}
    return bank.with_homework(catalogue.sources(topic_ids))


def _unfinished(account_id: int, class_id: int, homework: list[Homework]) -> list[Homework]:
    answers = _RIGHT_SINCE.all(account_id, class_id, min(each.set_at for each in homework)) if homework else []
    return [
        each
        for each in homework
        if sum(at >= each.set_at and (not each.topics or topic in each.topics) for topic, at in answers) < each.target
    ]
