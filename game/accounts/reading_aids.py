"""The reading aids that an account has switched on, and the forms that set them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import languages
from game.models import Account
from game.web.fields import PageForm

AIDS = ("typeface", "larger", "contrast", "still", "aloud")


@transaction.atomic
def switch(account: Account, changes: Mapping[str, bool]) -> None:
    """Changes only the aids in `changes`, since a pupil and a teacher may both have the form open."""
    row = Account.objects.filter(pk=account.pk)
    stored = row.select_for_update().get().reading
    row.update(reading=[aid for aid in AIDS if changes.get(aid, aid in stored)])


class ReadingForm(PageForm, forms.Form):
    """Each field is posted with the value that the page first showed, and only the differences are saved."""

    typeface = forms.BooleanField(
        required=False,
        label=gettext_lazy("Plain, widely spaced letters"),
        help_text=gettext_lazy("More room between letters, words and lines."),
    )
    larger = forms.BooleanField(
        required=False, label=gettext_lazy("Larger text"), help_text=gettext_lazy("Everything is a quarter bigger.")
    )
    contrast = forms.BooleanField(
        required=False,
        label=gettext_lazy("High contrast"),
        help_text=gettext_lazy("Black on white, or white on black if the device is set to dark."),
    )
    still = forms.BooleanField(
        required=False, label=gettext_lazy("Less motion"), help_text=gettext_lazy("Pictures and numbers keep still.")
    )
    aloud = forms.BooleanField(
        required=False,
        label=gettext_lazy("A button that reads aloud"),
        help_text=gettext_lazy("It reads the scene, the question and the choices, if the device has a voice."),
    )

    def __init__(self, data: Any, account: Account) -> None:
        super().__init__(data, initial={aid: aid in account.reading for aid in AIDS})
        self.account = account
        for field in self.fields.values():
            field.show_hidden_initial = True
            field.widget.attrs["autocomplete"] = "off"

    def save(self) -> None:
        switch(self.account, {aid: self.cleaned_data[aid] for aid in AIDS if aid in self.changed_data})


def _languages() -> list[tuple[str, str]]:
    return [("", _("Follow the class")), *languages.choices()]


class PupilReadingForm(ReadingForm):
    """The teacher's form for a pupil. It adds the language, which pupils set with the switch on every page."""

    language = forms.ChoiceField(required=False, label=gettext_lazy("Language"), choices=_languages)

    def __init__(self, data: Any, account: Account) -> None:
        super().__init__(data, account)
        self.initial["language"] = languages.offered(account.language)

    def save(self) -> None:
        super().save()
        if "language" in self.changed_data:
            Account.objects.filter(pk=self.account.pk).update(language=self.cleaned_data["language"])
