"""Who may see a change to a library or a plan, and taking one back."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.library import editing
from game.library.sharing import in_use
from game.media.access import usable
from game.models import Account, Change, ChangeSet, Classroom, Homework, PlanEntry, Question, Topic, World
from game.models.question import LISTS
from game.questions.attachments import NAME, PICTURE
from game.text import fold
from game.worlds.changes import DELETE, Edit, Row
from game.worlds.undo import Outcome, Reversal


def change_sets_of(teacher: Account) -> QuerySet[ChangeSet]:
    """Those of their library, of topics that they edit, and of their classes' plans."""
    change_sets = ChangeSet.objects.filter(world=None)
    if teacher.is_superuser:
        return change_sets
    edited = Change.objects.filter(topic_id__in=Topic.objects.editable_by(teacher).values("pk")).values("change_set")
    return change_sets.filter(
        Q(library=teacher) | Q(classroom__in=Classroom.objects.taught_by(teacher)) | Q(pk__in=edited)
    )


def changes_for(teacher: Account, change_set: ChangeSet) -> list[Change]:
    """One import can change several topics and plans. A teacher sees and undoes only what they could have done."""
    changes = list(change_set.changes.all())
    if teacher.is_superuser:
        return changes
    topic_ids = {each.topic_id for each in changes}
    allowed: set[Any] = set(Topic.objects.editable_by(teacher).filter(pk__in=topic_ids).values_list("pk", flat=True))
    if change_set.library_id == teacher.pk:  # and those that have been deleted
        allowed |= topic_ids - set(Topic.objects.filter(pk__in=topic_ids).values_list("pk", flat=True))
    taught = set(Classroom.objects.taught_by(teacher).values_list("pk", flat=True))
    class_ids = classes_of(changes)
    return [each for each in changes if (each.topic_id in allowed if each.topic_id else class_ids.get(each) in taught)]


def classes_of(changes: list[Change]) -> dict[Change, int | None]:
    """For each change to a plan or a world, its class's id."""
    found: dict[Change, int | None] = {}
    for name, model in (("planentry", PlanEntry), ("world", World)):
        own = [each for each in changes if each.model == name]
        stored = dict(model.objects.filter(pk__in=[each.row_id for each in own]).values_list("pk", "classroom_id"))
        found |= {each: stored.get(each.row_id, (each.before or each.after or {}).get("classroom_id")) for each in own}
    return found


def undo(change_set: ChangeSet, author: Account) -> Outcome:
    with editing.locked():
        reversal = LibraryReversal(change_set, changes_for(author, change_set), author)
        place = {"library_id": change_set.library_id, "classroom_id": change_set.classroom_id}
        made = editing.commit(author, reversal.summary(), reversal.edits, undoes=change_set, **place)
    return Outcome(made, reversal.notes, reversal.blocked_by_later_edits)


class LibraryReversal(Reversal):
    def rows_around(self, model: str) -> Iterable[Row]:
        changes = [each for each in self.changes if each.model == model]
        changed = Q(pk__in=[each.row_id for each in changes])
        if model == "topic":
            names = {fold((each.before or {}).get("name", each.name)) for each in changes}
            return Topic.objects.filter(changed | Q(key__in=names))
        if model == "world":
            return World.objects.filter(changed)
        topic_ids = {pk for each in changes for pk in (each.topic_id, (each.before or {}).get("topic_id"))}
        rows = Question.objects if model == "question" else PlanEntry.objects.select_related("topic")
        return rows.filter(changed | Q(topic__in=topic_ids))

    def prepare(self, added: list[tuple[Change, Row]]) -> None:
        self.editable = set(Topic.objects.editable_by(self.author).values_list("pk", flat=True))
        named = {name for each in self.changes for name in re.findall(NAME, str(each.before))}
        self.lost_files = named - usable(None, named)
        self.plannable = set(Topic.objects.values_list("pk", flat=True))
        self.class_ids = {None, *Classroom.objects.values_list("pk", flat=True)}
        new_topics = [row.pk for _change, row in added if isinstance(row, Topic)]
        new_entries = [row.pk for _change, row in added if isinstance(row, PlanEntry)]
        others = PlanEntry.objects.filter(topic__in=new_topics).exclude(pk__in=new_entries)
        set_on = {pk for homework in Homework.objects.naming(new_topics) for pk in homework.topics}
        self.needed = {each.topic_id for each in in_use(others)} | set_on.intersection(new_topics)
        going = {row.pk for change, row in added if isinstance(row, Question) and not self.was_edited(change, row)}
        held = Question.objects.filter(topic__in=new_topics).values_list("pk", "topic_id")
        self.not_emptied = {topic_id for pk, topic_id in held if pk not in going}

    def bring_back(self, change: Change, row: Any) -> bool:
        if isinstance(row, PlanEntry) and not (row.topic_id in self.plannable and row.classroom_id in self.class_ids):
            return False
        if isinstance(row, Question) and row.topic_id not in self.editable:
            self.keep(_("“{name}” was not brought back: its topic has been deleted.").format(name=change.name))
            return False
        if isinstance(row, Question) and self.lost_files.intersection(row.file_names()):
            _take_files_off(row, self.lost_files)
            note = _("“{name}” is back, but is not asked, because its picture or sound has been deleted since.")
            self.notes.append(note.format(name=change.name))
        if (is_back := super().bring_back(change, row)) and isinstance(row, Topic):
            self.editable.add(row.pk)
            self.plannable.add(row.pk)
        return is_back

    def take_out(self, change: Change, row: Any) -> None:
        if isinstance(row, PlanEntry):  # moving a topic along is part of any term, and does not stand in the way
            self.edits.append(Edit(row, DELETE))
        elif isinstance(row, Topic) and row.pk in self.needed:
            why = _(
                "The topic “{name}” was kept, because another plan or some homework uses it. "
                "You can delete it on its page."
            )
            self.keep(why.format(name=row.name))
        elif isinstance(row, Topic) and row.pk in self.not_emptied and not self.was_edited(change, row):
            self.keep(_("The topic “{name}” was kept, because it still has questions.").format(name=row.name))
        elif isinstance(row, Topic) and not row.is_owned_by(self.author):
            self.keep(_("The topic “{name}” was kept, because only its owner can delete it.").format(name=row.name))
        elif change.topic_id not in self.needed:
            super().take_out(change, row)

    def why_kept(self, row: Row, name: str, old: Any, edited: bool) -> str:
        is_out_of_reach = isinstance(row, Question) and row.topic_id not in self.editable
        if not edited and name == "topic_id" and old not in self.editable:
            return _("“{name}”: {field} was kept, because the old topic has been deleted.")
        if not edited and any(each in str(old) for each in self.lost_files):
            return _("“{name}”: {field} was kept, because the old picture or sound has been deleted.")
        return super().why_kept(row, name, old, edited or is_out_of_reach)


def _take_files_off(question: Question, lost: set[str]) -> None:
    def without(text: str) -> str:
        return PICTURE.sub(lambda found: f"[{found[1] or found[2][:4]}]" if found[2] in lost else found[0], text)

    question.text, question.explanation = without(question.text), without(question.explanation)
    for name in LISTS:
        setattr(question, name, list(map(without, getattr(question, name))))
    question.text = question.text or f"[{question.picture_description or question.pk}]"
    question.picture, question.sound = (each * (each not in lost) for each in (question.picture, question.sound))
    question.retired = True
