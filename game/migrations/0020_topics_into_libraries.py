"""Moves each world's topics to its lead's library, and gives each class a plan of what its worlds were asking.

Copies that are the same, under one lead, become one topic, and so do all the topics of one generator. The oldest is
kept, and everything that named the others is renumbered: answers, homework, runs, raids and the history of changes.
"""

import hashlib
import re
from collections import defaultdict
from datetime import timedelta
from itertools import chain, count, islice
from typing import Any

from django.db import migrations
from django.db.models import Case, Q, When
from django.utils import timezone

from game.text import fold, loose

QUESTION_FIELDS = ("text", "kind", "right", "wrong", "tolerance", "unit", "explanation", "replies", "fixed_letter")
LEVELS = ("lowest_level", "highest_level")
QUESTS_OWN = {("times", 1, 4), ("chance", 1, 4)}  # the topics that The Quest came with, and their levels
LONGEST_NAME, LATE_FOR, CASES_AT_ONCE = 60, timedelta(days=7), 200


class Upgrade:
    def __init__(self, apps: Any) -> None:
        self.table = lambda name: apps.get_model("game", name).objects
        self.worlds = self.table("World").select_related("classroom").in_bulk()
        self.topic_ids: dict[int, int] = {}  # of the kept topic, by that of each copy
        self.question_ids: dict[int, int] = {}
        self.entry_ids: dict[int, int] = {}  # by the id of the topic that the plan entry stands for
        self.generated: dict[str, int] = {}  # the kept topic's id, by generator

    def run(self) -> None:
        # An unfinished copy for next year's class has no class yet, and must not pass for a public world.
        for name in ("Question", "Topic"):
            self.table(name).filter(world__copy_begun_at__isnull=False).delete()
        self.topics = self.table("Topic").in_bulk()
        self.asking = set(self.table("Question").filter(retired=False).values_list("topic_id", flat=True).distinct())
        self.asking = {
            pk for pk, each in self.topics.items() if not each.retired and (each.generator or pk in self.asking)
        }
        groups = self.join_copies()
        self.put_into_libraries(groups)
        self.make_plans()
        self.mend_homework()
        for world_id in {self.topics[pk].world_id for pk in self.topic_ids}:
            self.renumber_answers(world_id)
        self.renumber_play()
        self.move_history()
        self.table("Question").filter(topic__in=list(self.topic_ids)).delete()
        self.table("Topic").filter(pk__in=list(self.topic_ids)).delete()
        self.index_questions()

    def lead_of(self, world_id: int) -> int | None:
        classroom = self.worlds[world_id].classroom
        return classroom and classroom.teacher_id

    def join_copies(self) -> list[list[Any]]:
        """Gives the groups of topics that become one, each with the kept one first."""
        groups, kept_questions = defaultdict[Any, list[Any]](list), dict[Any, list[int]]()
        for pk, topic in sorted(self.topics.items()):
            questions = list(
                self.table("Question").filter(topic=pk).order_by("key").values_list("pk", "retired", *QUESTION_FIELDS)
            )
            contents = hashlib.sha256(ascii([each[1:] for each in questions]).encode()).digest()
            same = topic.generator or (
                self.lead_of(topic.world_id),
                topic.key,
                topic.exact_accents,
                topic.exact_capitals,
                contents,
            )
            kept = kept_questions.setdefault(same, [each[0] for each in questions])
            if groups[same]:
                self.topic_ids[pk] = groups[same][0].pk
                self.question_ids |= {each[0]: new for each, new in zip(questions, kept, strict=True)}
            groups[same].append(topic)
        self.generated = {same: group[0].pk for same, group in groups.items() if isinstance(same, str)}
        return list(groups.values())

    def put_into_libraries(self, groups: list[list[Any]]) -> None:
        """Of several topics of one name, one that several worlds had keeps the name, if it is the only such."""
        namesakes, taken = defaultdict(list), defaultdict(set)
        for group in groups:
            if not group[0].generator:
                namesakes[self.lead_of(group[0].world_id), group[0].key].append(group)
                taken[self.lead_of(group[0].world_id)].add(group[0].key)
        for (lead_id, _key), rivals in namesakes.items():
            widespread = [group for group in rivals if len(group) > 1 or len(rivals) == 1]
            for group in rivals:
                worlds, name = [self.worlds[each.world_id] for each in group], group[0].name
                if widespread != [group]:
                    places = dict.fromkeys((each.classroom or each).name for each in worlds)
                    name = _named_after(name, ", ".join(places), taken[lead_id])
                    taken[lead_id].add(fold(name))
                is_public = lead_id is None and any(each.visible or each.built_in for each in worlds)
                self.table("Topic").filter(pk=group[0].pk).update(
                    owner=lead_id, shared=is_public, name=name, key=fold(name)
                )
                co_teachers = self.table("Account").filter(shared_classrooms__in=[each.classroom_id for each in worlds])
                group[0].editors.set(co_teachers.exclude(pk=lead_id).distinct())

    def make_plans(self) -> None:
        """A topic that any of a class's worlds had on is now. A closed public world's own topics are not yet."""
        plans: dict[int | None, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for pk, topic in sorted(self.topics.items()):
            plans[self.worlds[topic.world_id].classroom_id][self.topic_ids.get(pk, pk)].append(topic)
        for class_id, plan in plans.items():
            on = {pk: [each for each in topics if self.is_now(each)] for pk, topics in plan.items()}
            settings = {(each.generator, each.lowest_level, each.highest_level) for each in chain(*on.values())}
            for pk, topics in plan.items():
                entry = self.table("PlanEntry").create(
                    classroom_id=class_id,
                    topic_id=pk,
                    state=_state(topics[0].generator, is_off=not on[pk]),
                    lowest_level=min(each.lowest_level for each in on[pk] or topics),
                    highest_level=max(each.highest_level for each in on[pk] or topics),
                    provisional=bool(on[pk]) and settings == QUESTS_OWN,
                )
                self.entry_ids |= {each.pk: entry.pk for each in topics}
        self.table("World").filter(pk__in={self.topics[pk].world_id for pk in self.asking}).update(asks_questions=True)

    def is_now(self, topic: Any) -> bool:
        world = self.worlds[topic.world_id]
        return not topic.retired and bool(world.classroom_id or world.visible or topic.generator)

    def mend_homework(self) -> None:
        """Homework on a topic that was deleted goes over to one of the same name, or else to any topic."""
        deletions = self.table("Change").filter(model="topic", after__isnull=True)
        deleted = {pk: fold(name) for pk, name in deletions.values_list("row_id", "name")}
        by_world = defaultdict(list)
        for topic in self.topics.values():
            by_world[topic.world_id].append(topic)
        for homework in self.table("Homework").all():
            ids, own = homework.topics, by_world[homework.world_id]
            if homework.due >= timezone.localdate() - LATE_FOR:
                lost = {deleted.get(pk) for pk in ids if pk not in self.topics}
                ids = ids + [each.pk for each in own if fold(each.name) in lost and each.pk not in ids]
                ids = ids if self.topics.keys() & ids else []
            spare = [] if ids else [each.pk for each in own if each.pk in self.asking]
            homework.topics, homework.spare_topics = (
                [self.topic_ids.get(pk, pk) for pk in each] for each in (ids, spare)
            )
            homework.save(update_fields=["topics", "spare_topics"])

    def renumber_answers(self, world_id: int) -> None:
        answers = self.table("Answer").filter(world=world_id)
        for field, new_ids in (("topic_id", self.topic_ids), ("question_id", self.question_ids)):
            used = (pk for pk in list(answers.values_list(field, flat=True).distinct()) if pk in new_ids)
            while ids := list(islice(used, CASES_AT_ONCE)):
                new_id = Case(*(When(Q((field, pk)), then=new_ids[pk]) for pk in ids))
                answers.filter(Q((f"{field}__in", ids))).update(**{field: new_id})

    def renumber_play(self) -> None:
        """A finished run needs none of this: its end page reads the answers."""
        players, raiders = self.table("Player"), self.table("Raider")
        for pk, memory, interruptions in list(
            players.filter(ending="", memory__isnull=False).values_list("pk", "memory", "interruptions")
        ):
            for each in interruptions:
                self.renumber_asked(each["notes"].get("asked", {}))
            players.filter(pk=pk).update(memory=self.renumbered_memory(memory), interruptions=interruptions)
        for pk, memory, asked in list(
            raiders.filter(Q(raid__ending="") | Q(menu="question")).values_list("pk", "memory", "asked")
        ):
            self.renumber_asked(asked)
            raiders.filter(pk=pk).update(memory=self.renumbered_memory(memory), asked=asked)

    def renumber_asked(self, asked: dict[str, Any]) -> None:
        for name, new_ids in (("id", self.question_ids), ("topic_id", self.topic_ids)):
            if asked.get(name) in new_ids:
                asked[name] = new_ids[asked[name]]

    def renumbered_memory(self, memory: dict[str, Any]) -> dict[str, Any]:
        def new(key: str, ids: dict[int, int] = self.question_ids) -> str:
            return str(ids.get(int(key), key)) if key.isdecimal() else key

        last_topic = memory.get("last_topic", 0)
        return memory | {
            "order": "".join(f" {new(key)}" for key in memory.get("order", "").split()),
            "waiting": {new(key): value for key, value in memory.get("waiting", {}).items()},
            "levels": {new(key, self.topic_ids): value for key, value in memory.get("levels", {}).items()},
            "last": new(memory.get("last", "")),
            "last_topic": self.topic_ids.get(last_topic, last_topic),
        }

    def move_history(self) -> None:
        """What a change did to a topic's switch or levels becomes a change to a plan."""
        changes = self.table("Change").filter(model__in=("topic", "question"))
        self.topic_of = dict(self.table("Question").values_list("pk", "topic_id"))
        self.generator_of = {pk: topic.generator for pk, topic in self.topics.items()}
        for model, pk, *values in changes.filter(after__isnull=True).values_list("model", "row_id", "before"):
            if model == "topic":
                self.generator_of.setdefault(pk, values[0]["generator"])
            else:
                self.topic_of.setdefault(pk, values[0]["topic_id"])
        for change_set in list(self.table("ChangeSet").filter(pk__in=changes.values("change_set")).order_by("pk")):
            world, own = self.worlds[change_set.world_id], changes.filter(change_set=change_set)
            made = [new for old in own.order_by("pk") for new in self.converted(old, world)]
            # Making a copy that has now been joined to another comes to no more than adding that one to a plan.
            whole = own.filter(Q(before__isnull=True) | Q(after__isnull=True), model="topic")
            joined = {self.topic_ids.get(pk, 0) for pk in whole.values_list("row_id", flat=True)}
            # To undo a sending would now take questions from the class that sent them, whose own history has them.
            if re.match("(Undid[a-z ]*: )*Sent “", change_set.summary):
                joined |= set(self.topic_ids.values())
            made = [each for each in made if each.topic_id not in joined]
            own.delete()
            self.table("Change").bulk_create(made, batch_size=500)
            is_of_a_plan = all(each.model == "planentry" for each in made)
            place = {"classroom": world.classroom_id} if is_of_a_plan else {"library": self.lead_of(world.pk)}
            self.table("ChangeSet").filter(pk=change_set.pk).update(world=None, **place)

    def converted(self, old: Any, world: Any) -> list[Any]:
        if old.model == "question":
            topic_id = (old.after or old.before).get("topic_id") or self.topic_of.get(old.row_id, 0)
            parts = [("question", self.question_ids.get(old.row_id, old.row_id), topic_id, self.of_question)]
        else:
            generator = self.generator_of.get(old.row_id, "")
            parts = (
                [] if generator else [("topic", self.topic_ids.get(old.row_id, old.row_id), old.row_id, self.of_topic)]
            )
            parts.append(("planentry", self.entry_id(old.row_id, world), 0, self.of_entry))
        made = []
        for model, row_id, topic_id, convert in parts:
            before, after = (values and convert(values, old, world) for values in (old.before, old.after))
            if before or after:
                fields = {"change_set_id": old.change_set_id, "name": old.name, "before": before, "after": after}
                topic = self.topic_ids.get(topic_id, topic_id) or None
                made.append(type(old)(model=model, row_id=row_id, topic_id=topic, **fields))
        return made

    def of_question(self, values: dict[str, Any], old: Any, world: Any) -> dict[str, Any]:
        kept = {name: value for name, value in values.items() if name != "lineage"}
        return kept | {name: self.topic_ids.get(kept[name], kept[name]) for name in kept.keys() & {"topic_id"}}

    def of_topic(self, values: dict[str, Any], old: Any, world: Any) -> dict[str, Any]:
        kept = {name: value for name, value in values.items() if name not in ("lineage", "retired", *LEVELS)}
        stored = self.table("Topic").filter(pk=self.topic_ids.get(old.row_id, old.row_id)).first()
        if stored and old.row_id in self.topics and kept.get("name") == self.topics[old.row_id].name:
            kept["name"] = stored.name  # so that being named after its class does not count as an edit
        return kept if old.before and old.after else kept | {"owner_id": self.lead_of(world.pk), "folder": ""}

    def of_entry(self, values: dict[str, Any], old: Any, world: Any) -> dict[str, Any]:
        generator = self.generator_of.get(old.row_id, "")
        kept = {name: values[name] for name in LEVELS if name in values}
        if "retired" in values:
            kept["state"] = _state(generator, is_off=values["retired"])
        topic_id = self.generated.get(generator) or self.topic_ids.get(old.row_id, old.row_id)
        return kept if old.before and old.after else kept | {"classroom_id": world.classroom_id, "topic_id": topic_id}

    def entry_id(self, topic_id: int, world: Any) -> int:
        """A deleted topic has no entry, so an id is set aside for the one that an undo would bring back."""
        if topic_id not in self.entry_ids:
            entry = self.table("PlanEntry").create(classroom_id=world.classroom_id, topic_id=topic_id)
            self.entry_ids[topic_id] = entry.pk
            entry.delete()
        return self.entry_ids[topic_id]

    def index_questions(self) -> None:
        rows = self.table("Question").order_by("pk")
        last = 0
        while questions := list(rows.filter(pk__gt=last)[:1000]):
            for each in questions:
                each.search_text = loose(f"{each.text} {each.right} {each.wrong} {each.explanation}")
            rows.bulk_create(questions, update_conflicts=True, unique_fields=["pk"], update_fields=["search_text"])
            last = questions[-1].pk


def _state(generator: str, is_off: bool) -> str:
    return "now" if not is_off else "off" if generator else "later"


def _named_after(name: str, place: str, taken: set[str]) -> str:
    endings = (f" ({place[:30].strip()}{number})" for number in chain([""], map(", {}".format, count(2))))
    names = (name[: LONGEST_NAME - len(ending)].strip() + ending for ending in endings)
    return next(each for each in names if fold(each) not in taken)


def move_topics(apps: Any, schema_editor: Any) -> None:
    Upgrade(apps).run()


class Migration(migrations.Migration):
    dependencies = [("game", "0019_library")]
    # Only an empty library can be taken back, as tests do to make an old release's tables.
    operations = [migrations.RunPython(move_topics, migrations.RunPython.noop)]
