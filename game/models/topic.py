from collections.abc import Collection, Hashable, Iterable
from itertools import chain, count
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.models.account import Account
from game.models.classroom import Classroom
from game.models.content import Cached, CachedQuerySet
from game.models.world import World, new_revision
from game.questions import spoken
from game.questions.generators import GENERATORS
from game.text import fold, tidy, validate_printable

LONGEST_NAME = 60
MOST_TOPICS = 300  # in one file
EXACT_SWITCHES = ("exact_accents", "exact_capitals")
SPEECH_FIELDS = ("question_language", "answer_language", "is_heard")
SETTINGS = (*EXACT_SWITCHES, *SPEECH_FIELDS)  # all that changes how its questions are asked
# Sheets and world files give both switches as one value, called “exact”.
EXACTNESS = {False: (False, False), "accents": (True, False), "capitals": (False, True), True: (True, True)}


def exactness(accents: bool, capitals: bool) -> object:
    return next(value for value, switches in EXACTNESS.items() if switches == (accents, capitals))


def new_lineage() -> str:
    """A released migration names this, as the default of a column that a later one drops."""
    return ""


def generator_choices() -> list[tuple[str, str]]:
    return [(key, _(generator.name)) for key, generator in GENERATORS.items()]


class TopicQuerySet(CachedQuerySet["Topic"]):
    def written(self) -> Self:
        return self.filter(generator="")

    def generated(self) -> Self:
        return self.exclude(generator="")

    def editable_by(self, teacher: Account) -> Self:
        return self.written() if teacher.is_superuser else self.filter(_edited_by(teacher))

    def on_offer_to(self, teacher: Account) -> Self:
        """What a teacher can add to a plan. Even the site's owner is not offered colleagues' private ones."""
        the_sites = Q(owner=None) if teacher.is_superuser else Q()
        return self.written().filter(_edited_by(teacher) | Q(shared=True) | the_sites)

    def readable_by(self, teacher: Account) -> Self:
        """Those on offer, and those that a colleague has brought to a class that this teacher teaches too."""
        if teacher.is_superuser:
            return self.written()
        planned = Topic.objects.filter(entries__classroom__in=Classroom.objects.taught_by(teacher)).values("pk")
        return self.written().filter(_edited_by(teacher) | Q(shared=True) | Q(pk__in=planned))


def _edited_by(teacher: Account) -> Q:
    return Q(owner=teacher) | Q(pk__in=teacher.topics_to_edit.values("pk"))


class Topic(Cached):
    """Holds questions, in a teacher's library or the site's. The site also has one topic for each generator."""

    CACHED_BY, DERIVED, RETIRED = "pk", ("key", "revision"), {}

    owner = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="topics")
    folder = models.CharField(
        gettext_lazy("folder"), max_length=LONGEST_NAME, blank=True, validators=[validate_printable]
    )
    name = models.CharField(gettext_lazy("name"), max_length=LONGEST_NAME, validators=[validate_printable])
    key = models.TextField(editable=False)
    exact_accents = models.BooleanField(gettext_lazy("accents count"), default=False)
    exact_capitals = models.BooleanField(gettext_lazy("capitals count"), default=False)
    question_language = models.CharField(
        gettext_lazy("language of the questions"), max_length=3, choices=spoken.choices, blank=True
    )
    answer_language = models.CharField(
        gettext_lazy("language of the answers"), max_length=3, choices=spoken.choices, blank=True
    )
    is_heard = models.BooleanField(gettext_lazy("heard instead of seen"), default=False)
    generator = models.CharField(gettext_lazy("generator"), max_length=20, choices=generator_choices, blank=True)
    # Neither is part of a change set, so that no undo can let a colleague in or shut one out.
    shared = models.BooleanField(default=False, editable=False)
    editors = models.ManyToManyField(Account, blank=True, related_name="topics_to_edit")
    revision = models.CharField(max_length=16, default=new_revision, editable=False)

    objects: ClassVar[Any] = TopicQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("topic")
        verbose_name_plural = gettext_lazy("topics")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "folder", "key"], name="one_topic_in_a_folder"),
            models.UniqueConstraint(fields=["folder", "key"], condition=Q(owner=None), name="one_topic_of_the_site"),
        ]

    def get_absolute_url(self) -> str:
        return f"/teach/library/topics/{self.pk}/"  # a fixed route, and reverse() is slow in a list of thousands

    def is_owned_by(self, teacher: Account) -> bool:
        """The site's owner owns the site's topics, and counts as owning anybody's."""
        return teacher.is_superuser or self.owner_id == teacher.pk

    @classmethod
    def touch(cls, ids: Collection[Any]) -> None:
        """A world caches its class's plan, so those whose plans name these topics are touched too."""
        topics = cls.objects.filter(pk__in=ids)
        class_ids = topics.filter(entries__isnull=False).values_list("entries__classroom", flat=True)
        World.objects.sharing_plans(set(class_ids)).touch_in_order()
        models.QuerySet.update(topics, revision=new_revision())

    @property
    def shown_name(self) -> str:
        return _(self.name) if self.generator else self.name

    @property
    def identity(self) -> Hashable:
        return self.owner_id, self.folder, self.key

    @property
    def level_count(self) -> int:
        return len(GENERATORS[self.generator].levels) if self.generator in GENERATORS else 1

    def normalise(self) -> None:
        self.name, self.folder, self.revision = tidy(self.name), tidy(self.folder), new_revision()
        # No folded name has capitals, so the site's own "Fractions" can stand beside the generated one.
        self.key = self.generator.upper() or fold(self.name)


def suffixed(name: str, suffix: str) -> str:
    """As in “Unit 1 (8C)”, cut to fit."""
    ending = f" ({suffix[: LONGEST_NAME // 2].strip()})"
    return name[: LONGEST_NAME - len(ending)].strip() + ending


def free_topic_name(name: str, suffix: str, taken: Collection[str]) -> str:
    """`name`, or if its key is taken, `name` with the suffix or a number after it."""
    suffixes = filter(None, chain([suffix], map(str, count(2))))
    return next(each for each in chain([name], (suffixed(name, end) for end in suffixes)) if fold(each) not in taken)


def distinct_names(topics: Iterable[Topic]) -> dict[int, str]:
    """By id. A file knows its topics by name alone, so those of one name are told apart by their folders."""
    listed = list(topics)
    first = {topic.key: topic for topic in reversed(listed)}
    names, taken = {}, set(first)
    for topic in listed:
        names[topic.pk] = topic.name if first[topic.key] is topic else free_topic_name(topic.name, topic.folder, taken)
        taken.add(fold(names[topic.pk]))
    return names
