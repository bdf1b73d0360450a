from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.classes.forms import ClassWorldField
from game.library.topic_picker import TopicsForm
from game.models import Homework, World
from game.models.homework import MOST_TARGET
from game.web.fields import DayField, PageForm

USUAL_TARGET = 20  # about one quest
NO_TARGET = format_lazy(gettext_lazy("Give a whole number from 1 to {most}."), most=MOST_TARGET)
USUAL_TIME, LONGEST_TIME = timedelta(days=7), timedelta(days=366)


class TermsForm(PageForm, forms.Form):
    """How much, and by when: what can be changed afterwards."""

    target = forms.IntegerField(
        label=gettext_lazy("Right answers"),
        min_value=1,
        max_value=MOST_TARGET,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), NO_TARGET),
    )
    due = DayField(label=pgettext_lazy("homework", "Due"))

    def __init__(self, data: Any, homework: Homework | None = None) -> None:
        usual = Homework(target=USUAL_TARGET, due=timezone.localdate() + USUAL_TIME)
        shown = homework or usual
        super().__init__(data, auto_id="homework_%s", initial={"target": shown.target, "due": shown.due})

    def clean_due(self) -> date:
        due, today = self.cleaned_data["due"], timezone.localdate()
        if due < today and due != self.initial["due"]:
            raise forms.ValidationError(_("That day is over. Choose today, or a later one."))
        if due > today + LONGEST_TIME:
            raise forms.ValidationError(_("Choose a day within a year from now."))
        return due


class HomeworkForm(TermsForm, TopicsForm):
    world = ClassWorldField()
    only_these = forms.BooleanField(
        label=gettext_lazy("Switch off its other topics, so that every question counts"), required=False, initial=True
    )

    def __init__(self, data: Any, worlds: Any, world: World | None = None) -> None:
        super().__init__(data)
        self.offer(worlds, world)
