"""Sharing topics between teachers, and the copy that a class keeps when it can use a topic no longer.

A class can use a topic that is shared, or that one of its teachers owns or edits.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.library import editing
from game.library.relinking import relink
from game.models import Account, ChangeSet, Homework, PlanEntry, Question, Topic
from game.models.plan import OFF
from game.models.summaries import Summary
from game.models.topic import SETTINGS, free_topic_name
from game.worlds.changes import DELETE, Edit, values_of, with_values


def set_shared(topics: Collection[Topic], shared: bool) -> int:
    """Returns how many classes were given a copy."""
    with editing.locked():
        Topic.objects.filter(pk__in=[each.pk for each in topics]).update(shared=shared)
        return keep_copies(topic__in=topics)


def remove_editor(topic: Topic, editor_id: int) -> int:
    """Returns how many classes were given a copy."""
    with editing.locked():
        topic.editors.remove(editor_id)
        return keep_copies(topic=topic)


def keep_copies(**which_entries: object) -> int:
    """Gives a copy to each of these plans that can use its topic no longer. Returns how many classes got one."""
    teachers = Account.objects.filter(
        Q(classrooms=OuterRef("classroom")) | Q(shared_classrooms=OuterRef("classroom"))
    ).filter(Q(pk=OuterRef("topic__owner")) | Q(topics_to_edit=OuterRef("topic")))
    # The site's topics and the site's plan both belong to its owners.
    the_sites = Q(topic__owner=None) | Q(topic__owner__is_superuser=True)
    the_owners = Q(classroom=None) | Q(classroom__teacher__is_superuser=True, topic__owner=None)
    private = PlanEntry.objects.filter(topic__shared=False, topic__generator="", **which_entries)
    with editing.locked():
        return give_copies(private.exclude(Exists(teachers)).exclude(the_sites & the_owners))


def others_entries(topic: Topic) -> QuerySet[PlanEntry]:
    """Its places in the plans that its owner does not lead."""
    if topic.owner_id:
        return topic.entries.exclude(classroom__teacher=topic.owner_id)
    return topic.entries.exclude(classroom=None)


def in_use(entries: QuerySet[PlanEntry]) -> list[PlanEntry]:
    """Those that are in their plan, or that homework still asks."""
    found = list(entries.select_related("topic", "classroom"))
    homework = Homework.objects.naming({each.topic_id for each in found if each.state == OFF})
    set_on = {(each.world.classroom_id, pk) for each in homework for pk in each.topics}
    return [each for each in found if each.state != OFF or (each.classroom_id, each.topic_id) in set_on]


def delete_topic(topic: Topic, author: Account) -> ChangeSet | None:
    with editing.locked():
        give_copies(others_entries(topic))
        questions = list(topic.questions.all())
        edits = [Edit(row, DELETE) for row in (topic, *questions, *topic.entries.all())]
        summary = Summary("deleted_topic_and_questions", name=topic.name, count=len(questions))
        return editing.commit(author, summary, edits, library_id=topic.owner_id)


def before_teachers_go(teachers: QuerySet[Account]) -> None:
    """Their libraries go with them, so every class that depends on them gets copies first."""
    for teacher in teachers.filter(Q(is_staff=True) | Q(topics__isnull=False)).distinct():
        with editing.locked():
            give_copies(PlanEntry.objects.filter(topic__owner=teacher))
            edited = list(teacher.topics_to_edit.all())
            teacher.topics_to_edit.clear()
            keep_copies(topic__in=edited)


def make_own_copy(topic: Topic, teacher: Account) -> tuple[Topic, int]:
    """The classes that the teacher leads go over to the copy. Returns it, and how many of them did."""
    with editing.locked():
        own = topic.entries.filter(classroom__teacher=teacher)
        entries = [] if topic.owner_id == teacher.pk else in_use(own)
        copy = _copy(topic, teacher.pk, entries)
        editing.check_room([copy.pk])
    return copy, len(entries)


def give_copies(entries: QuerySet[PlanEntry]) -> int:
    """One copy for each lead. A library's limits do not apply, since no class may lose its questions."""
    by_lead = defaultdict(list)
    for entry in in_use(entries):
        by_lead[entry.topic, entry.classroom.teacher_id if entry.classroom else None].append(entry)
    for (topic, lead_id), own in by_lead.items():
        twin = twin_of(topic, topic.questions.all(), lead_id)  # such as the copy that another class was given
        if twin and not any(PlanEntry.objects.of(each.classroom_id).filter(topic=twin).exists() for each in own):
            old, new = (_contents(each.questions.all()) for each in (topic, twin))
            _go_over(own, topic, twin, {pk: new[values] for values, pk in old.items()})
        else:
            _copy(topic, lead_id, own)
    entries.delete()
    return len({entry.classroom_id for own in by_lead.values() for entry in own})


def _copy(topic: Topic, owner_id: int | None, entries: list[PlanEntry]) -> Topic:
    taken = set(Topic.objects.filter(owner=owner_id, folder=topic.folder).values_list("key", flat=True))
    name = free_topic_name(topic.name, "", taken)
    copy = Topic.objects.create(**values_of(topic) | {"owner_id": owner_id, "name": name})
    originals = list(topic.questions.all())
    copies = Question.objects.bulk_create(with_values(each, {"pk": None, "topic_id": copy.pk}) for each in originals)
    if entries:
        _go_over(entries, topic, copy, {old.pk: new.pk for old, new in zip(originals, copies, strict=True)})
    return copy


def _go_over(entries: list[PlanEntry], topic: Topic, copy: Topic, question_ids: dict[int, int]) -> None:
    PlanEntry.objects.filter(pk__in=[each.pk for each in entries]).update(topic=copy)
    relink({each.classroom_id for each in entries}, {topic.pk: copy.pk}, question_ids)


def twin_of(topic: Topic, questions: Iterable[Question], owner_id: int | None) -> Topic | None:
    """Another topic in that library, with the very same name and questions."""
    switches = {name: getattr(topic, name) for name in SETTINGS}
    namesakes = Topic.objects.filter(owner=owner_id, key=topic.key, **switches).exclude(pk=topic.pk)
    wanted = _contents(questions).keys()
    return next((each for each in namesakes if _contents(each.questions.all()).keys() == wanted), None)


def _contents(questions: Iterable[Question]) -> dict[str, int]:
    """Each question's id, by its values."""
    return {repr(values_of(each) | {"topic_id": None}): each.pk for each in questions}
