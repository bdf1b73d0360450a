from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.classes.forms import ClassWorldField
from game.learning.scope import Scope
from game.models import Classroom
from game.web.fields import DayField, PageForm

CHECK_THE_YEAR = gettext_lazy("Check the year.")
LIKELY = [MinValueValidator(date(2000, 1, 1), CHECK_THE_YEAR), MaxValueValidator(date(2999, 1, 1), CHECK_THE_YEAR)]


class ScopeForm(PageForm, forms.Form):
    """Narrows a report. A field with a mistake in it narrows nothing, and the page says so."""

    world = ClassWorldField(required=False, empty_label=gettext_lazy("All worlds"))
    since = DayField(label=pgettext_lazy("first day", "From"), required=False, validators=LIKELY)
    until = DayField(label=pgettext_lazy("last day", "To"), required=False, validators=LIKELY)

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
        """For links that keep to the same answers."""
        return urlencode({name: getattr(value, "slug", value) for name, value in self.cleaned_data.items() if value})
