"""Uploading a world's file, and confirming it."""

from django import forms
from django.utils.translation import gettext_lazy

from game.web.fields import CarriedFileField, PageForm


class UploadForm(PageForm, forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The world’s file"),
        help_text=gettext_lazy("Its name ends in .toml, and it can be up to 5 MB, or 100 MB with pictures and sounds."),
        error_messages={"required": gettext_lazy("Choose a file."), "empty": gettext_lazy("The file is empty.")},
    )


class ConfirmForm(PageForm, forms.Form):
    encoded = CarriedFileField()
