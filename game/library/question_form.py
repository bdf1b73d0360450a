"""The form that writes or corrects one question."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from django import forms
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.library.file_slots import AnswersBox, ExplanationBox, Slot
from game.media.access import usable
from game.models import Account, Question
from game.models.question import PICTURE_FIELDS, kind_choices
from game.models.question_checks import BAD_LETTERS, LONGEST_TEXT, MOST_RIGHT
from game.questions import kinds
from game.questions.asked import LONGEST_ANSWER
from game.questions.attachments import MOST_LETTERS, PLACES
from game.questions.lines import as_lines, from_lines
from game.text import tidy_lines
from game.web.fields import NameField, PageForm, TidiedField
from game.web.merging import MergingForm
from game.worlds.changes import Edit, edit_of, values_of

RARE = ("tolerance", "unit", "asks_unit", "replies", "fixed_letter", "is_reversed")
IN_SLOTS = (*PICTURE_FIELDS, "sound")
SPARE_SLOTS = {"right": 1, "wrong": 3}


class LinesField(TidiedField):
    longest = LONGEST_TEXT  # not `max_length`, with which a browser would cut a paste short and say nothing

    def to_python(self, value: Any) -> Any:
        return tidy_lines(self.text_within(value, self.longest))


class AnswersField(LinesField):
    """It cleans to a list."""

    longest = MOST_RIGHT * LONGEST_ANSWER

    def to_python(self, value: Any) -> Any:
        return from_lines(super().to_python(self.prepare_value(value)))

    def prepare_value(self, value: Any) -> Any:
        return as_lines(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True


def lines_field(
    label: Any, help_text: Any, kind: type[LinesField] = LinesField, box: type[forms.Textarea] = forms.Textarea
) -> LinesField:
    return kind(label=label, help_text=help_text, required=False, widget=box({"rows": 1, "dir": "auto"}))


class QuestionForm(PageForm, MergingForm):
    text = lines_field(
        gettext_lazy("Question"),
        format_lazy(gettext_lazy(r"Maths goes between \( and \), as in {example}."), example=r"\(\frac{1}{2}\)"),
    )
    right = lines_field(gettext_lazy("Right answers"), gettext_lazy("One to a line."), AnswersField, AnswersBox)
    wrong = lines_field(gettext_lazy("Wrong answers"), gettext_lazy("One to a line."), AnswersField, AnswersBox)
    explanation = lines_field(
        gettext_lazy("Explanation"), gettext_lazy("Shown after a wrong answer."), box=ExplanationBox
    )
    replies = lines_field(
        gettext_lazy("Replies to wrong answers"),
        gettext_lazy("One to a line, as in “8 => No, 8 is 2 × 4.” A reply is shown in place of the explanation."),
        AnswersField,
    )

    class Meta:
        model = Question
        fields = ["kind", "text", "right", "wrong", "explanation", *RARE, *IN_SLOTS]
        field_classes = dict.fromkeys(("tolerance", "unit", "fixed_letter", *IN_SLOTS), NameField)

    def __init__(self, data: Any, question: Question, teacher: Account, refused: dict[str, str] | None = None) -> None:
        """`refused` says why a chosen file could not be stored, by its slot's prefix."""
        super().__init__(data, instance=question)
        self.teacher, self.refused = teacher, dict(refused or {})
        self.before, self.files_before = values_of(question), set(question.files.split())
        self.kind_was_usual = question.kind == kinds.usual_kind(question).name and not question.strategy.has_parts
        self.fields["kind"].choices = [("", _("Go by the answers")), *kind_choices()]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.label = capfirst(field.label)

    def kinds(self) -> list[tuple[kinds.Kind, str]]:
        """Each, with the boxes that it uses."""
        return [(kind, " ".join(sorted(kind.fields))) for kind in kinds.in_order()]

    def rare_fields(self) -> list[forms.BoundField]:
        is_in_two_languages = self.instance.topic.question_language != self.instance.topic.answer_language
        return [self[name] for name in RARE if name != "is_reversed" or is_in_two_languages or self[name].value()]

    def uses_rare_fields(self) -> bool:
        return any(field.errors or field.value() for field in self.rare_fields())

    def first_values(self) -> Iterator[str]:
        """Those of the fields that slots draw, as Django would write them for `MergingForm`."""
        return (self[name].as_hidden(only_initial=True) for name in IN_SLOTS if self.fields[name].show_hidden_initial)

    def slots(self) -> dict[str, Any]:
        data = self.data if self.is_bound else None
        description, name, letters, sound = (self[each].value() or "" for each in IN_SLOTS)
        box: Any = self.fields["explanation"].widget
        single = {
            "picture": Slot("picture", name, description, letters) if data is None else Slot.posted("picture", data),
            "sound": Slot("sound", sound) if data is None else Slot.posted("sound", data),
            "explanation": box.slot("explanation", self.instance.explanation, data),
        }
        lists = {side: self._answers_slots(side) for side in SPARE_SLOTS}
        every = [*single.values(), *lists["right"], *lists["wrong"]]
        for slot in every:
            slot.error = self.refused.get(slot.prefix, "")
        has_errors = any(name in self.errors for name in IN_SLOTS)
        return {**single, **lists, "are_used": has_errors or any(each.name or each.error for each in every)}

    def _answers_slots(self, side: str) -> list[Slot]:
        box: Any = self.fields[side].widget
        filled = box.slots(side, as_lines(self.before[side]), self.data if self.is_bound else None)
        taken = {each.prefix for each in filled}
        free = (prefix for number in count() if (prefix := f"{side}_picture_{number}") not in taken)
        return filled + [Slot(prefix) for prefix in islice(free, SPARE_SLOTS[side])]

    def clean(self) -> dict[str, Any]:
        for prefix in (key.removesuffix("_letters") for key in self.data if "_picture" in key):
            if not re.fullmatch(f"({PLACES})?", Slot.posted(prefix, self.data).letters):
                self.refused.setdefault(prefix, _(BAD_LETTERS).format(most=MOST_LETTERS))
        for cause in self.refused.values():
            self.add_error(None, cause)
        return super().clean()

    def full_clean(self) -> None:
        """Checks the question as a whole, once Django has put the cleaned values in it."""
        super().full_clean()
        if not self.is_bound or self.errors:
            return
        question = self.instance
        if self.kind_was_usual and "kind" not in self.changed_data and question.pk:
            question.kind = ""  # infer the kind again, so that adding wrong answers makes it multiple choice
        question.normalise()
        errors = question.field_errors()
        if Question.objects.filter(topic_id=question.topic_id, key=question.key).exclude(pk=question.pk).exists():
            errors["text"] = _("This topic has this question already, with the same right answers. It may be retired.")
        for field, cause in errors.items():
            self.add_error(field, cause)
        if (added := set(question.files.split()) - self.files_before) != usable(self.teacher, added):
            self.add_error(None, _("One of its pictures or sounds is no longer here. Choose its file again."))

    def edit(self) -> Edit:
        return edit_of(self.instance, self.before) if self.instance.pk else Edit(self.instance)
