import hashlib
import re
from collections.abc import Collection, Hashable
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.models import question_checks
from game.models.content import Cached
from game.models.question_checks import LONGEST_UNIT
from game.models.topic import Topic
from game.questions import kinds, numbers
from game.questions.asked import LETTERS, Asked
from game.questions.attachments import LONGEST_DESCRIPTION, Picture, pictures_in, title_of, with_pictures_described
from game.questions.kinds import KINDS, Kind
from game.questions.lines import REPLY_SIGN, from_lines
from game.text import loose, tidy, tidy_lines

MOST_QUESTIONS = 5000  # in a topic: as many as one sheet can hold
LISTS = ("right", "wrong", "replies")
PICTURE_FIELDS = ("picture_description", "picture", "picture_letters")  # in the order of a `Picture`


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.name, _(kind.label)) for kind in kinds.in_order()]


class Question(Cached):
    CACHED_BY, DERIVED = "topic_id", ("key", "search_text", "files")

    topic = models.ForeignKey(
        Topic, models.CASCADE, related_name="questions", db_index=False, verbose_name=gettext_lazy("topic")
    )
    key = models.TextField(editable=False)
    # The words, with no capitals or accents, since SQLite ignores the case of English letters only.
    search_text = models.TextField(editable=False, default="")
    files = models.TextField(editable=False, default="")  # the names of all its pictures and its sound
    text = models.TextField(gettext_lazy("question"), blank=True)
    kind = models.CharField(pgettext_lazy("field", "kind"), max_length=12, choices=kind_choices, blank=True)
    right = models.JSONField(gettext_lazy("right answers"), default=list, blank=True)
    wrong = models.JSONField(gettext_lazy("wrong answers"), default=list, blank=True)
    tolerance = models.CharField(gettext_lazy("tolerance"), max_length=numbers.LONGEST, blank=True)
    unit = models.CharField(gettext_lazy("unit"), max_length=LONGEST_UNIT, blank=True)
    asks_unit = models.BooleanField(
        gettext_lazy("ask for the unit"),
        default=False,
        help_text=gettext_lazy("The unit is not shown, and pupils must type it after the number."),
    )
    explanation = models.TextField(gettext_lazy("explanation"), blank=True)
    replies = models.JSONField(gettext_lazy("replies to wrong answers"), default=list, blank=True)
    fixed_letter = models.CharField(
        gettext_lazy("fixed letter"),
        max_length=len(LETTERS),
        blank=True,
        help_text=gettext_lazy("To keep the choices in their order, give the right answer’s letter."),
    )
    picture = models.CharField(gettext_lazy("picture"), max_length=60, blank=True)
    picture_description = models.CharField(
        gettext_lazy("picture description"), max_length=LONGEST_DESCRIPTION, blank=True
    )
    picture_letters = models.CharField(gettext_lazy("picture letters"), max_length=100, blank=True)
    sound = models.CharField(pgettext_lazy("of a question", "sound"), max_length=60, blank=True)
    is_reversed = models.BooleanField(
        gettext_lazy("languages swapped"),
        default=False,
        help_text=gettext_lazy("For a card that is asked from its back, in the language of the topic’s answers."),
    )
    retired = models.BooleanField(
        pgettext_lazy("field", "retired"), default=False, help_text=gettext_lazy("No longer asked.")
    )

    class Meta:
        verbose_name = gettext_lazy("question")
        verbose_name_plural = gettext_lazy("questions")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic", "key"], name="one_question_of_a_wording")]
        indexes = [models.Index(fields=["topic"], condition=~Q(files=""), name="questions_with_files")]

    def get_absolute_url(self) -> str:
        return f"/teach/library/topics/{self.topic_id}/questions/{self.pk}/"

    @classmethod
    def touch(cls, ids: Collection[Any]) -> None:
        Topic.touch(ids)

    @classmethod
    def touch_rows(cls, rows: Collection[Self]) -> None:
        """A question may be moving, so the topic where it is stored is touched too."""
        stored = cls.objects.filter(pk__in=[row.pk for row in rows if row.pk]).values_list("topic_id", flat=True)
        if rows:
            cls.touch({*stored, *(row.topic_id for row in rows)})

    @property
    def strategy(self) -> Kind:
        return KINDS.get(self.kind) or kinds.usual_kind(self)

    @property
    def name(self) -> str:
        name = with_pictures_described(self.wording or self.title)
        return name if len(name) <= 60 else name[:59] + "…"

    @property
    def wording(self) -> str:
        """On one line, and with no answer in it."""
        return tidy(self.strategy.shown_text(self.text))

    @property
    def title(self) -> str:
        return title_of(self.wording, self.own_picture, self.sound)

    @property
    def own_picture(self) -> Picture | None:
        return Picture(*(getattr(self, name) for name in PICTURE_FIELDS)) if self.picture else None

    @property
    def identity(self) -> Hashable:
        return self.topic_id, self.key

    def texts(self) -> list[str]:
        return [self.text, *self.right, *self.wrong, self.explanation, *self.replies]

    def normalise(self) -> None:
        self.text, self.explanation = tidy_lines(self.text), tidy_lines(self.explanation)
        self.tolerance, self.unit = tidy(self.tolerance), tidy(self.unit)
        self.fixed_letter = "".join(filter(str.isalnum, self.fixed_letter.lower()))
        self.picture_description = tidy(self.picture_description) if self.picture else ""
        self.picture_letters = re.sub(" ?, ?", ",", tidy(self.picture_letters)) if self.picture else ""
        self.right, wrong, replies = (_tidied(getattr(self, name)) for name in LISTS)
        self.wrong, self.replies = list(dict.fromkeys(wrong)), list(dict.fromkeys(replies))
        self.kind = self.kind or self.strategy.name
        self.right = self.strategy.tidied(self.right)
        # A question is identified by what pupils are shown together with its right answers.
        parts = [self.wording, *self.strategy.identity(self), *filter(None, (self.picture, self.sound))]
        self.key = hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:32]
        words = [self.text, *self.right, *self.wrong, self.explanation, self.picture_description]
        self.search_text = loose(with_pictures_described(" ".join(words)))
        self.files = " ".join(self.file_names())

    def file_names(self) -> list[str]:
        in_texts = (picture.name for text in self.texts() for picture in pictures_in(text))
        return list(dict.fromkeys(filter(None, (self.picture, self.sound, *in_texts))))

    def asked(self, topic: Topic) -> Asked:
        kind, languages = self.strategy, (topic.question_language, topic.answer_language)
        asked = Asked(
            kind.name,
            self.right,
            kind.shown_text(self.text),
            tolerance=self.tolerance,
            unit=self.unit,
            explanation=self.explanation,
            accents=topic.exact_accents,
            capitals=topic.exact_capitals,
            id=self.pk,
            topic_id=topic.pk,
            topic=topic.name,
            replies=tuple(map(self._split_reply, self.replies)),
            asks_unit=self.asks_unit,
            picture=self.own_picture or (),
            sound=self.sound,
            languages=languages[::-1] if self.is_reversed else languages,
            is_heard=topic.is_heard,
        )
        return kind.present(self, asked)

    def _split_reply(self, line: str) -> tuple[str, str]:
        """A choice may hold the sign itself, so the choices are tried first."""
        fitting = (choice for choice in self.wrong if line.startswith(choice + REPLY_SIGN))
        wrong = max(fitting, key=len, default=line.partition(REPLY_SIGN)[0])
        return wrong, line[len(wrong) + len(REPLY_SIGN) :]

    def field_errors(self) -> dict[str, str]:
        mistakes, limits = question_checks.faults_of(self)
        return mistakes or limits


def _tidied(answers: str | list[str]) -> list[str]:
    """A sheet's cell and a world's file may give them as one text."""
    return list(filter(None, map(tidy_lines, from_lines(answers) if isinstance(answers, str) else answers)))
