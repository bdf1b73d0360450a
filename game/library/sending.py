"""Sends a topic to other worlds, and sends it again after a correction."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.files.grid import SheetError
from game.library.formats.parsed import ParsedFile, ParsedQuestion, Place, located
from game.library.import_plan import QuestionPlan
from game.models import Account, Change, ChangeSet, Topic, World
from game.models.summaries import Summary, counted, world_named
from game.worlds.changes import DELETE, Edit, commit, values_of


@transaction.atomic
def send(topic: Topic, worlds: Iterable[World], author: Account) -> list[tuple[World, ChangeSet | None]]:
    """Sends to every world or to none. Raises SheetError or Conflict. Questions written in a target world are kept."""
    parsed = ParsedFile()
    for number, question in enumerate(topic.questions.all(), 1):
        values = {name: value for name, value in values_of(question).items() if name != "topic_id"}
        parsed.found.append(ParsedQuestion(Place(number), values, exact=(topic.exact_accents, topic.exact_capitals)))
    deletions = Change.objects.filter(change_set__world=topic.world_id, model="question", after__isnull=True)
    deleted = {before["lineage"] for before in deletions.values_list("before", flat=True) if before}
    deleted -= set(topic.world.questions.values_list("lineage", flat=True))
    now, made = timezone.now(), []
    for world in sorted(worlds, key=lambda each: each.pk):
        plan = _plan(topic, parsed, world)
        (copy,) = plan.topics.values()
        kept = {outcome.question.pk for outcome in plan.outcomes}
        gone = (
            [each for each in copy.questions.all() if each.lineage in deleted and each.pk not in kept]
            if copy.pk
            else []
        )
        # The summary omits the source world, since this world's other teachers may have no access to that class.
        sent = Summary("sent", topic=topic.name, world=world_named(world))
        summary = Summary("tallied", summary=sent, tally=[*plan.counts(), *counted([("deleted", len(gone))])])
        edits = [*plan.edits, *(Edit(each, DELETE) for each in gone)]
        made.append((world, commit(world.pk, author, summary, edits, made_at=now)))
    return made


def _plan(topic: Topic, parsed: ParsedFile, world: World) -> QuestionPlan:
    """Finds an earlier copy by its lineage, since the topic may have been renamed in either world."""
    earlier = world.topics.filter(lineage=topic.lineage).first()
    try:
        plan = QuestionPlan(world, parsed, (earlier or topic).name)
    except SheetError as error:
        raise SheetError(located(world, error)) from error
    if refusals := plan.refusals():
        raise SheetError(refusals[0].text)
    if not plan.topics:
        raise SheetError(_("The topic has no questions to send."))
    (copy,) = plan.topics.values()
    if copy.pk:
        plan.edits.append(Edit(copy, {"lineage": topic.lineage}))
    else:
        copy.lineage = topic.lineage
    return plan
