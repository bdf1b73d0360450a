import hashlib
from collections.abc import Collection, Hashable, Iterable, Iterator
from decimal import Decimal
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from game.i18n.formats import number
from game.models.content import Cached
from game.models.topic import Topic
from game.questions import numbers
from game.questions.asked import CHOICE, LETTERS, NUMBER, TYPED, Asked
from game.text import has_unprintable, loose, quoted, tidy, tidy_lines

MOST_QUESTIONS = 5000  # in a topic: as many as one sheet can hold
LONGEST_TEXT, LONGEST_ANSWER, LONGEST_UNIT = 2000, 500, 30
MOST_RIGHT, MOST_REPLIES = 20, 20
LINE_BREAK = "␤"  # stands for a line break inside an answer, since real line breaks separate the answers
REPLY_SIGN = " => "  # between a wrong answer and the reply to it


def packed(answers: Iterable[str]) -> str:
    return "\n".join(answer.replace("\n", LINE_BREAK) for answer in answers)


def unpacked(lines: str) -> list[str]:
    return [line.replace(LINE_BREAK, "\n") for line in lines.split("\n") if line]


class Question(Cached):
    CACHED_BY, DERIVED = "topic_id", ("key", "search_text")

    class Kind(models.TextChoices):
        CHOICE = "choice", gettext_lazy("Choice")
        TYPED = "typed", gettext_lazy("Typed")
        NUMBER = "number", gettext_lazy("Number")

    topic = models.ForeignKey(
        Topic, models.CASCADE, related_name="questions", db_index=False, verbose_name=gettext_lazy("topic")
    )
    key = models.TextField(editable=False)
    # The words, with no capitals or accents, since SQLite ignores the case of English letters only.
    search_text = models.TextField(editable=False, default="")
    text = models.TextField(gettext_lazy("question"))
    kind = models.CharField(pgettext_lazy("field", "kind"), max_length=12, choices=Kind, blank=True)
    right = models.TextField(gettext_lazy("right answers"))
    wrong = models.TextField(gettext_lazy("wrong answers"), blank=True)
    tolerance = models.CharField(gettext_lazy("tolerance"), max_length=numbers.LONGEST, blank=True)
    unit = models.CharField(gettext_lazy("unit"), max_length=LONGEST_UNIT, blank=True)
    explanation = models.TextField(gettext_lazy("explanation"), blank=True)
    replies = models.TextField(gettext_lazy("replies to wrong answers"), blank=True)
    fixed_letter = models.CharField(
        gettext_lazy("fixed letter"),
        max_length=len(LETTERS),
        blank=True,
        help_text=gettext_lazy("To keep the choices in their order, give the right answer’s letter."),
    )
    retired = models.BooleanField(
        pgettext_lazy("field", "retired"), default=False, help_text=gettext_lazy("No longer asked.")
    )

    class Meta:
        verbose_name = gettext_lazy("question")
        verbose_name_plural = gettext_lazy("questions")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic", "key"], name="one_question_of_a_wording")]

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
    def name(self) -> str:
        return self.wording if len(self.wording) <= 60 else self.wording[:59] + "…"

    @property
    def wording(self) -> str:
        return tidy(self.text)

    @property
    def right_answers(self) -> list[str]:
        return unpacked(self.right)

    @property
    def wrong_answers(self) -> list[str]:
        return unpacked(self.wrong)

    @property
    def identity(self) -> Hashable:
        return self.topic_id, self.key

    def normalise(self) -> None:
        self.text, self.explanation = tidy_lines(self.text), tidy_lines(self.explanation)
        self.tolerance, self.unit = tidy(self.tolerance), tidy(self.unit)
        self.fixed_letter = "".join(filter(str.isalnum, self.fixed_letter.lower()))
        self.right, self.wrong, self.replies = (
            packed(dict.fromkeys(filter(None, map(tidy_lines, unpacked(tidy_lines(lines))))))
            for lines in (self.right, self.wrong, self.replies)
        )
        self.kind = self.kind or self.usual_kind()
        # A question is identified by its wording together with its right answers.
        parts = [self.wording, *sorted(unpacked(self.right))]
        self.key = hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:32]
        self.search_text = loose(f"{self.text} {self.right} {self.wrong} {self.explanation}")

    def usual_kind(self) -> str:
        if self.wrong:
            return CHOICE
        return NUMBER if self.tolerance or self.unit or all(map(numbers.is_plain, unpacked(self.right))) else TYPED

    def asked(self, topic: Topic) -> Asked:
        right = unpacked(self.right)
        return Asked(
            self.kind,
            right,
            self.text,
            right + unpacked(self.wrong) if self.kind == CHOICE else (),
            self.tolerance,
            self.unit,
            self.explanation,
            topic.exact_accents,
            topic.exact_capitals,
            self.pk,
            topic.pk,
            topic.name,
            fixed_letter=self.fixed_letter if self.kind == CHOICE else "",
            replies=tuple(map(self._split_reply, unpacked(self.replies))),
        )

    def _split_reply(self, line: str) -> tuple[str, str]:
        """A choice may hold the sign itself, so the choices are tried first."""
        fitting = (choice for choice in unpacked(self.wrong) if line.startswith(choice + REPLY_SIGN))
        wrong = max(fitting, key=len, default=line.partition(REPLY_SIGN)[0])
        return wrong, line[len(wrong) + len(REPLY_SIGN) :]

    def field_errors(self) -> dict[str, str]:
        return self.mistakes() or self.unsupported_errors()

    def mistakes(self) -> dict[str, str]:
        """The first mistake in each field, by field name."""
        return dict(reversed([*self._mistakes_of_size()] or [*self._mistakes_of_sense()]))

    def unsupported_errors(self) -> dict[str, str]:
        """Errors for a question that is well formed, but that the game cannot ask."""
        count = len(unpacked(self.right)) + len(unpacked(self.wrong))
        if self.kind == CHOICE and not self.wrong:
            return {"wrong": _("It has no wrong answer, so there is nothing to choose between.")}
        if self.kind == CHOICE and count > len(LETTERS):
            cause = ngettext(
                "It has {count} choice, and the most is six.", "It has {count} choices, and the most is six.", count
            )
            return {"wrong": cause.format(count=count)}
        return {}

    def _mistakes_of_size(self) -> Iterator[tuple[str, str]]:
        limits = {"text": LONGEST_TEXT, "explanation": LONGEST_TEXT, "unit": LONGEST_UNIT}
        texts = [(name, getattr(self, name), most) for name, most in limits.items()]
        texts += [(name, each, LONGEST_ANSWER) for name in ("right", "wrong") for each in unpacked(getattr(self, name))]
        texts += [("replies", each, LONGEST_ANSWER + LONGEST_TEXT) for each in unpacked(self.replies)]
        for name, text, most in texts:
            if len(text) > most:
                cause = ngettext(
                    "{text} has {length} character, and the most is {most}.",
                    "{text} has {length} characters, and the most is {most}.",
                    len(text),
                )
                yield name, cause.format(text=quoted(text), length=number(len(text)), most=number(most))
            elif has_unprintable(text):
                yield name, _("{text} has a control character in it. Type it again.").format(text=quoted(text))
        if len(unpacked(self.replies)) > MOST_REPLIES:
            yield "replies", _("There are more than {most} replies.").format(most=MOST_REPLIES)
        if len(unpacked(self.right)) > MOST_RIGHT:
            cause = ngettext(
                "There can be {most} right answer at most.", "There can be {most} right answers at most.", MOST_RIGHT
            )
            yield "right", cause.format(most=MOST_RIGHT)

    def _mistakes_of_sense(self) -> Iterator[tuple[str, str]]:
        right = unpacked(self.right)
        if not self.text:
            yield "text", _("The question is empty.")
        if not right:
            yield "right", _("It has no right answer.")
        for answer in filter(right.__contains__, unpacked(self.wrong)):
            yield "wrong", _("{answer} is both a right answer and a wrong one.").format(answer=quoted(answer))
        if self.wrong and self.kind != CHOICE:
            yield "wrong", _("Only a choice has wrong answers. Remove them, or make it a choice.")
        if any(REPLY_SIGN not in line for line in unpacked(self.replies)):
            yield "replies", _("Write each reply on a line of its own: the wrong answer, then =>, then the reply.")
        letters = LETTERS[: len(right) + len(unpacked(self.wrong))]
        if self.fixed_letter and self.kind == CHOICE and not _are_letters_of(self.fixed_letter, right, letters):
            cause = _("The fixed letter must be one of {letters}. Give one for each right answer, in order.")
            yield "fixed_letter", cause.format(letters=", ".join(letters))
        if self.kind == NUMBER:
            yield from _number_errors("right", right)
            yield from _number_errors("tolerance", filter(None, [self.tolerance]))
            if (numbers.stated(self.tolerance) or 0) < 0:
                yield "tolerance", _("A tolerance cannot be less than 0.")
        elif self.tolerance or self.unit:
            yield "unit" if self.unit else "tolerance", _("Only a number question has a tolerance or a unit.")


def _are_letters_of(given: str, right: list[str], letters: str) -> bool:
    return len(given) == len(right) and list(given) == sorted(set(given) & set(letters))


def _number_errors(name: str, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    for text in texts:
        if numbers.stated(text) is None:
            yield name, why_no_number(text)


def why_no_number(text: str) -> str:
    if len(values := sorted(set(numbers.readings(text).values()), key=abs)) < 2:
        return _("{text} is not a number. Write it in figures, with no unit.").format(text=quoted(text))
    small, large = f"{Decimal(numbers.in_decimals(values[0])):.4f}", numbers.in_decimals(values[1])
    cause = _("{text} could be read in two ways. Write {large} if it is thousands, or {small} if it is a decimal.")
    return cause.format(text=quoted(text), large=large, small=small)
