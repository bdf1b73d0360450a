"""The forms that set homework and narrow a report."""

from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.learning.scope import Scope
from game.library.topic_picker import TopicsForm
from game.models import Classroom, Homework, World
from game.models.homework import MOST_TARGET
from game.web.fields import ClassWorldField, DayField, PageForm

CHECK_THE_YEAR = gettext_lazy("Check the year.")
LIKELY_YEAR = [MinValueValidator(date(2000, 1, 1), CHECK_THE_YEAR), MaxValueValidator(date(2999, 1, 1), CHECK_THE_YEAR)]

USUAL_TARGET = 20  # about one quest
NO_TARGET = format_lazy(gettext_lazy("Give a whole number from 1 to {most}."), most=MOST_TARGET)
USUAL_TIME, LONGEST_TIME = timedelta(days=7), timedelta(days=366)


class TermsForm(PageForm, forms.Form):
    """The target and the due date, which can be changed after the homework is set."""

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


class ScopeForm(PageForm, forms.Form):
    """Filters a report. An invalid field is ignored, and the page shows its error."""

    world = ClassWorldField(required=False, empty_label=gettext_lazy("All worlds"))
    since = DayField(label=pgettext_lazy("first day", "From"), required=False, validators=LIKELY_YEAR)
    until = DayField(label=pgettext_lazy("last day", "To"), required=False, validators=LIKELY_YEAR)

    def __init__(self, data: Any, classroom: Classroom) -> None:
        super().__init__(data)
        self.classroom = classroom
        self.fields["world"].queryset = classroom.worlds.all()  # type: ignore[attr-defined]
        self.full_clean()

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day cannot be before the first."))
        return self.cleaned_data

    def scope(self) -> Scope:
        return Scope.of(self.classroom, **self.cleaned_data)

    def query(self) -> str:
        """The query string for links that keep the same filters."""
        return urlencode({name: getattr(value, "slug", value) for name, value in self.cleaned_data.items() if value})
