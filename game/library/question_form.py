"""The form that writes or corrects one question."""

from typing import Any

from django import forms
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.models import Question
from game.models.question import LONGEST_ANSWER, LONGEST_TEXT, MOST_RIGHT
from game.text import tidy_lines
from game.web.fields import NameField, PageForm, TidiedField
from game.web.merging import MergingForm
from game.worlds.changes import Edit, edit_of, values_of

RARE = ("kind", "tolerance", "unit", "replies", "fixed_letter")


class LinesField(TidiedField):
    longest = LONGEST_TEXT  # not `max_length`, with which a browser would cut a paste short and say nothing

    def to_python(self, value: Any) -> str:
        return tidy_lines(self.text_within(value, self.longest))


class AnswersField(LinesField):
    longest = MOST_RIGHT * LONGEST_ANSWER


def lines_field(
    label: Any, rows: int, help_text: Any = "", required: bool = False, kind: type[LinesField] = LinesField
) -> LinesField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return kind(label=label, help_text=help_text, required=required, widget=widget)


class QuestionForm(PageForm, MergingForm):
    text = lines_field(
        gettext_lazy("Question"),
        1,
        format_lazy(gettext_lazy(r"Maths goes between \( and \), as in {example}."), example=r"\(\frac{1}{2}\)"),
        required=True,
    )
    right = lines_field(
        gettext_lazy("Right answers"),
        1,
        gettext_lazy("One to a line. Any of them counts."),
        required=True,
        kind=AnswersField,
    )
    wrong = lines_field(
        gettext_lazy("Wrong answers"),
        1,
        gettext_lazy("One to a line. With none, pupils type the answer."),
        kind=AnswersField,
    )
    explanation = lines_field(gettext_lazy("Explanation"), 1, gettext_lazy("Shown after a wrong answer."))
    replies = lines_field(
        gettext_lazy("Replies to wrong answers"),
        2,
        gettext_lazy("One to a line, as in “8 => No, 8 is 2 × 4.” A reply is shown in place of the explanation."),
        kind=AnswersField,
    )

    class Meta:
        model = Question
        fields = ["text", "right", "wrong", "explanation", "kind", "tolerance", "unit", "replies", "fixed_letter"]
        field_classes = dict.fromkeys(("tolerance", "unit", "fixed_letter"), NameField)

    def __init__(self, data: Any, question: Question) -> None:
        super().__init__(data, instance=question)
        self.before = values_of(question)
        self.kind_was_usual = question.kind == question.usual_kind()
        self.fields["kind"].choices = [("", _("Go by the answers")), *Question.Kind.choices]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.label = capfirst(field.label)

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RARE]

    def uses_rare_fields(self) -> bool:
        return any(field.errors or (field.value() and field.name != "kind") for field in self.rare_fields())

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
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

    def edit(self) -> Edit:
        return edit_of(self.instance, self.before) if self.instance.pk else Edit(self.instance)
