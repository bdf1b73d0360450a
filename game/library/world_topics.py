"""Puts the topics of a world's file into a library and a plan. No stored question is changed."""

from game.library import editing
from game.library.destination import usual_spelling
from game.library.planning import Plan
from game.library.sharing import twin_of
from game.models import Account, ChangeSet, PlanEntry, Topic, World
from game.models.plan import ASKED, NOW
from game.models.summaries import Summary, counted, excerpt
from game.models.topic import free_topic_name
from game.worlds.changes import Edit
from game.worlds.dumps import Draft


def add_topics(draft: Draft, world: World, owner: Account | None, author: Account | None) -> ChangeSet | None:
    """They go into a folder named after the world, unless the library has the very same topic. Raises Conflict."""
    with editing.locked():
        owner_id, questions = owner.pk if owner else None, draft.questions_by_topic()
        folder = usual_spelling(world.name, owner_id)
        taken = set(Topic.objects.filter(owner=owner_id, folder=folder).values_list("key", flat=True))
        plan, added, placed = Plan(world.classroom_id), dict[object, Topic](), []
        for entry in draft.plan:
            topic, own = entry.topic, questions[entry.topic.key]
            stored = Topic.objects.get(generator=topic.generator) if topic.generator else twin_of(topic, own, owner_id)
            if not stored:
                topic.owner_id, topic.folder, topic.shared = owner_id, folder, not owner_id
                topic.name = free_topic_name(topic.name, "", taken)
                topic.normalise()
                taken.add(topic.key)
                added[topic.identity] = topic
            placed.append((stored or topic, entry))
        new = [each for each in draft.questions if each.topic.identity in added]
        _place(placed, plan)
        imported = Summary("imported_questions", file=excerpt(world.name))
        summary = Summary("tallied", summary=imported, tally=counted([("new", len(new))]))
        return editing.commit(
            author, summary, [*map(Edit, [*added.values(), *new]), *plan.edits()], library_id=owner_id
        )


def _place(placed: list[tuple[Topic, PlanEntry]], plan: Plan) -> None:
    """A topic that a teacher has placed stays where it is. A file that brings nothing new changes nothing."""
    lacking = [(topic, entry) for topic, entry in placed if plan.lacks(topic)]
    if any(entry.state in ASKED for _topic, entry in lacking):
        plan.receive([topic for topic, entry in lacking if entry.state == NOW])
        lacking += [(topic, entry) for topic, entry in placed if plan.entry(topic).provisional]
    for topic, entry in lacking:
        plan.put(topic, state=entry.state, lowest_level=entry.lowest_level, highest_level=entry.highest_level)
    if any(entry.state in ASKED for _topic, entry in lacking):
        plan.step_aside()
