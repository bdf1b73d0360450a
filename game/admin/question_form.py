from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.admin.forms import EditForm
from game.models import Question, Topic
from game.models.question import LONGEST_ANSWER, LONGEST_TEXT, MOST_RIGHT
from game.text import fold, tidy_lines
from game.web.fields import NameField, TidiedField
from game.worlds.changes import Edit, values_of


class LinesField(TidiedField):
    longest = LONGEST_TEXT  # not `max_length`, with which a browser would cut a paste short and say nothing

    def to_python(self, value: Any) -> str:
        return tidy_lines(self.text_within(value, self.longest))


class AnswersField(LinesField):
    longest = MOST_RIGHT * LONGEST_ANSWER


def lines_field(
    label: Any, rows: int, help_text: Any = "", required: bool = False, kind: type[LinesField] = LinesField
) -> LinesField:
    widget = forms.Textarea({"rows": rows, "dir": "auto", "class": "vLargeTextField"})
    return kind(label=label, help_text=help_text, required=required, widget=widget)


class QuestionForm(EditForm):
    """The topic is typed, so that a new one needs no page of its own."""

    topic_name = NameField(
        label=gettext_lazy("Topic"),
        max_length=60,
        help_text=gettext_lazy("One of this world’s topics, or the name of a new one."),
        widget=forms.TextInput({"list": "topics", "class": "vTextField"}),
    )
    text = lines_field(
        gettext_lazy("Question"),
        3,
        format_lazy(gettext_lazy(r"Maths goes between \( and \), as in {example}."), example=r"\(\frac{1}{2}\)"),
        required=True,
    )
    right = lines_field(
        gettext_lazy("Right answers"),
        2,
        gettext_lazy("One to a line. Any of them counts."),
        required=True,
        kind=AnswersField,
    )
    wrong = lines_field(
        gettext_lazy("Wrong answers"),
        3,
        gettext_lazy("One to a line. With none, pupils type the answer."),
        kind=AnswersField,
    )
    explanation = lines_field(gettext_lazy("Explanation"), 2, gettext_lazy("Shown after a wrong answer."))
    replies = lines_field(
        gettext_lazy("Replies to wrong answers"),
        2,
        gettext_lazy("One to a line, as in “8 => No, 8 is 2 × 4.” A reply is shown in place of the explanation."),
        kind=AnswersField,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        question = self.instance
        self.before = values_of(question)
        self.kind_was_usual = question.kind == question.usual_kind()
        self.fields["kind"].choices = [("", _("Go by the answers")), *Question.Kind.choices]  # type: ignore[attr-defined]
        if question.pk:
            self.initial["topic_name"] = question.topic_name
        elif not self.is_bound:
            self.fields["text" if self.initial.get("topic_name") else "topic_name"].widget.attrs["autofocus"] = True

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.errors:
            return
        question, name = self.instance, self.cleaned_data["topic_name"]
        topics = Topic.objects.filter(world_id=question.world_id)
        question.topic = topics.filter(key=fold(name)).first() or Topic(world_id=question.world_id, name=name)
        if self.kind_was_usual and "kind" not in self.changed_data and question.pk:
            question.kind = ""  # infer the kind again, so that adding wrong answers makes it multiple choice
        question.normalise()
        errors = question.field_errors()
        if Question.objects.filter(topic_id=question.topic_id, key=question.key).exclude(pk=question.pk).exists():
            errors["text"] = _("This topic has this question already, with the same right answers. It may be retired.")
        for field, cause in errors.items():
            self.add_error(field, cause)

    def edits(self) -> list[Edit]:
        question = self.instance
        edits = [] if question.topic.pk else [Edit(question.topic)]
        if not question.pk:
            return [*edits, Edit(question)]
        values = {name: value for name, value in values_of(question).items() if value != self.before[name]}
        if "topic_id" in values:
            values["topic_id"] = question.topic
        return [*edits, Edit(question, values, self.before)]
