"""Which topic imported questions belong in. A name alone never merges them into another class's topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _

from game.models import Account, Classroom, PlanEntry, Question, Topic
from game.models.topic import free_topic_name, suffixed
from game.text import fold, tidy_lines

SUFFIX = re.compile(r" \(([^()]*)\)$")  # as `free_topic_name` adds


class Destination:
    def __init__(
        self, owner: Account | None, classes: Sequence[Classroom | None], folder: str = "", into: Topic | None = None
    ) -> None:
        """None stands for the site's library, or its plan. `into` is the topic whose page the import began on."""
        self.owner_id, self.classes, self.into = owner.pk if owner else None, classes, into
        self.class_ids = [each.pk if each else None for each in classes]
        in_plans = Q(classroom__in=self.class_ids) | (Q(classroom=None) if None in self.class_ids else Q())
        self._entries = PlanEntry.objects.planned().filter(in_plans)
        self._planned = set(self._entries.values_list("topic_id", flat=True))
        edited = Q(pk__in=owner.topics_to_edit.filter(entries__in=self._entries)) if owner else Q()
        self._topics = Topic.objects.written().filter(Q(owner=owner) | edited | Q(pk=into.pk if into else None))
        self.folder = usual_spelling(folder, self.owner_id)
        self._taken = {
            each.key for each in self._listed if (each.owner_id, each.folder) == (self.owner_id, self.folder)
        }

    @cached_property
    def _listed(self) -> list[Topic]:
        return list(self._topics)

    @cached_property
    def _by_stem(self) -> dict[str, list[Topic]]:
        topics = defaultdict(list)
        for topic in self._listed:
            topics[_split(topic.key)[0]].append(topic)
        return topics

    def topic_for(self, name: str, question_keys: Collection[str], chosen: Collection[Topic]) -> Topic:
        """A stored topic that is not among those `chosen` already, or else a new, unsaved one."""
        key = fold(name)
        if self.into and self.into.key == key:
            return self.into
        stem, suffix = _split(key)
        alike = [each for each in self._by_stem[stem] if _may_be_called(each, stem, suffix)]
        alike = [each for each in alike + (self._by_stem[key] if suffix else []) if each not in chosen]
        ranked = [(self._fit(each, key, question_keys), each) for each in alike]
        fit, best = max(ranked, key=lambda each: each[0], default=((), None))
        if best and fit[0]:
            return best
        class_name = self.classes[0].name if self.classes and self.classes[0] else ""
        topic = Topic(owner_id=self.owner_id, folder=self.folder, shared=not self.owner_id)
        topic.name = free_topic_name(name, class_name, self._taken)
        topic.normalise()
        self._taken.add(topic.key)
        return topic

    def _fit(self, topic: Topic, key: str, question_keys: Collection[str]) -> tuple[bool, ...]:
        """Whether the questions belong in the topic, and then how well, to choose between several."""
        stored = set(topic.questions.values_list("key", flat=True))
        is_related = 2 * len(stored.intersection(question_keys)) >= max(1, min(len(stored), len(question_keys)))
        is_planned, has_the_name = topic.pk in self._planned, topic.key == key
        is_in_the_folder = topic.folder == self.folder
        if is_planned:
            is_named = has_the_name or self._is_named_after_a_class(topic, key)
            fits = is_related or (is_named and (is_in_the_folder or not self.folder))
        else:
            fits = has_the_name and (is_related or (is_in_the_folder and not (self.classes and stored)))
        return fits, is_planned, is_related, has_the_name, is_in_the_folder

    def _is_named_after_a_class(self, topic: Topic, key: str) -> bool:
        stem, suffix = _split(topic.key)
        return stem == key and any(fold(each.name) in suffix.split(", ") for each in self.classes if each)

    def replaced_by(self, name: str, wordings: Collection[str]) -> list[Topic]:
        """Colleagues' topics in these plans, of which a new topic with these questions is another version."""
        planned = Topic.objects.filter(key=fold(name), pk__in=self._entries.values("topic"))
        return [
            topic
            for topic in planned.exclude(pk__in=self._topics)
            if (held := [each.wording in wordings for each in topic.questions.all()]) and 2 * sum(held) >= len(held)
        ]

    def name_for_paste(self, texts: Collection[str]) -> str:
        """The topic that has at least half of these questions, so that pasting again updates it, or a new name."""
        if self.into:
            return self.into.name
        wordings = set(map(tidy_lines, texts))
        held = Question.objects.filter(topic__in=self._topics, text__in=[each for each in wordings if "\0" not in each])
        counts = Counter(held.values_list("topic_id", "topic__name"))
        if holders := [
            (pk in self._planned, count, name) for (pk, name), count in counts.items() if 2 * count >= len(wordings)
        ]:
            return max(holders)[-1]
        taken = {each.key for each in self._listed}
        names = (_("Questions {number}").format(number=each) for each in range(1, len(taken) + 2))
        return next(name for name in names if fold(name) not in taken)


def _split(key: str) -> tuple[str, str]:
    """The name, and what is in brackets after it."""
    return (key[: found.start()], found[1]) if (found := SUFFIX.search(key)) else (key, "")


def _may_be_called(topic: Topic, stem: str, suffix: str) -> bool:
    """An export tells namesakes apart by folder or number. Any other ending, as in “Cells (Higher)”, is a new name."""
    if not suffix or topic.key != stem:
        return suffix in ("", _split(topic.key)[1])
    return suffix.isdecimal() or _split(fold(suffixed(topic.name, topic.folder)))[1] == suffix


def folders_of(owner_id: int | None) -> list[str]:
    return list(
        Topic.objects.filter(owner=owner_id).exclude(folder="").order_by().values_list("folder", flat=True).distinct()
    )


def usual_spelling(folder: str, owner_id: int | None, but_for: Collection[Topic] = ()) -> str:
    """So that “year 7” goes into the folder “Year 7”. The topics in `but_for` are moving, and do not count."""
    others = Topic.objects.filter(owner=owner_id).exclude(pk__in=[each.pk for each in but_for])
    stored = others.order_by().values_list("folder", flat=True).distinct() if folder else ()
    return next((each for each in stored if fold(each) == fold(folder)), folder)
