"""The forms that set homework and narrow a report."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.learning.scope import Scope
from game.library.listing import in_order, sizes_of
from game.models import Classroom, Homework, Topic, World
from game.models.homework import MOST_TARGET
from game.turns.catalogues import catalogue_of
from game.web.fields import ClassWorldField, DayField, IdsField, PageForm, offer_worlds

CHECK_THE_YEAR = gettext_lazy("Check the year.")
LIKELY_YEAR = [MinValueValidator(date(2000, 1, 1), CHECK_THE_YEAR), MaxValueValidator(date(2999, 1, 1), CHECK_THE_YEAR)]

USUAL_TARGET = 20  # about one quest
NO_TARGET = format_lazy(gettext_lazy("Give a whole number from 1 to {most}."), most=MOST_TARGET)
USUAL_TIME, LONGEST_TIME = timedelta(days=7), timedelta(days=366)


class TermsForm(PageForm, forms.Form):
    """The target, the due date and the topics, which can be changed after the homework is set."""

    target = forms.IntegerField(
        label=gettext_lazy("Right answers"),
        min_value=1,
        max_value=MOST_TARGET,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), NO_TARGET),
    )
    due = DayField(label=pgettext_lazy("homework", "Due"))
    topics = IdsField(
        Topic.objects.none(),
        label=gettext_lazy("Topics"),
        required=False,
        error_messages=dict.fromkeys(
            ("invalid_choice", "invalid_pk_value"),
            gettext_lazy("One of those topics has been deleted. Check the ticks, and try again."),
        ),
    )

    def __init__(self, data: Any, classroom: Classroom, homework: Homework | None = None) -> None:
        usual = Homework(target=USUAL_TARGET, due=timezone.localdate() + USUAL_TIME)
        shown = homework or usual
        initial = {"target": shown.target, "due": shown.due, "topics": shown.topics}
        super().__init__(data, auto_id="homework_%s", initial=initial)
        self.classroom, self.homework = classroom, homework
        planned = classroom.plan.planned().values("topic")
        offered = Topic.objects.filter(Q(pk__in=planned) | Q(pk__in=shown.topics) | ~Q(generator=""))
        self.fields["topics"].queryset = offered  # type: ignore[attr-defined]

    def ticks(self) -> list[tuple[Topic, bool]]:
        ticked = set(map(str, self["topics"].value() or ()))
        topics = sorted(in_order(self.fields["topics"].queryset), key=lambda each: bool(each.generator))  # type: ignore[attr-defined]
        return [(topic, str(topic.pk) in ticked) for topic in topics]

    def clean_topics(self) -> list[Topic]:
        topics = list(self.cleaned_data["topics"])
        sizes = sizes_of(topics)
        for topic in topics:
            if not topic.generator and not sizes[topic.pk]:
                raise forms.ValidationError(_("“{topic}” has no questions to ask.").format(topic=topic.name))
        return topics

    def clean_due(self) -> date:
        due, today = self.cleaned_data["due"], timezone.localdate()
        if due < today and due != self.initial["due"]:
            raise forms.ValidationError(_("That day is over. Choose today, or a later one."))
        if due > today + LONGEST_TIME:
            raise forms.ValidationError(_("Choose a day within a year from now."))
        return due


class HomeworkForm(TermsForm):
    world = ClassWorldField()

    def __init__(self, data: Any, classroom: Classroom, worlds: Sequence[World]) -> None:
        super().__init__(data, classroom)
        offer_worlds(self, worlds)

    def clean(self) -> dict[str, Any]:
        world = self.cleaned_data.get("world")
        if world and self.cleaned_data.get("topics") == [] and not catalogue_of(world).plan.topics:
            self.add_error("topics", _("The plan has nothing to ask yet. Tick a topic."))
        return self.cleaned_data


class ScopeForm(PageForm, forms.Form):
    """Filters a report. An invalid field is ignored, and the page shows its error."""

    world = ClassWorldField(required=False, empty_label=gettext_lazy("All worlds"))
    since = DayField(label=pgettext_lazy("first day", "From"), required=False, validators=LIKELY_YEAR)
    until = DayField(label=pgettext_lazy("last day", "To"), required=False, validators=LIKELY_YEAR)

    def __init__(self, data: Any, classroom: Classroom) -> None:
        super().__init__(data)
        self.classroom = classroom
        self.fields["world"].queryset = classroom.worlds.all()  # type: ignore[attr-defined]
        if classroom.worlds.count() < 2:
            self.fields["world"].widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day cannot be before the first."))
        return self.cleaned_data

    def scope(self) -> Scope:
        return Scope.of(self.classroom, **self._filters())

    def query(self) -> str:
        """The query string for links that keep the same filters."""
        return urlencode({name: getattr(value, "slug", value) for name, value in self._filters().items()})

    def _filters(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name in ScopeForm.base_fields if (value := self.cleaned_data.get(name))}
