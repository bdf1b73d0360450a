"""The forms that import questions."""

from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.library.example import chatbot_prompt, example
from game.library.formats.registry import FORMATS
from game.library.revisions import Revisions
from game.library.topic_forms import ArrivalField, PlansField, folder_field
from game.web.fields import CarriedFileField, EncodingField, NameField, PageForm, bytes_in, encode_carried_file


class ImportForm(PageForm, forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste them"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "spellcheck": "false"}),
    )
    file = forms.FileField(label=gettext_lazy("Or choose a file"), required=False)

    example, chatbot_prompt = staticmethod(example), staticmethod(chatbot_prompt)

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["text"].strip()) == bool(self.cleaned_data["file"]):
            both = _("There is both a pasted text and a file. Bring them in one at a time.")
            raise ValidationError(both if self.cleaned_data["file"] else _("Paste some questions, or choose a file."))
        return self.cleaned_data

    def carried(self) -> dict[str, str]:
        """The first values of a `PreviewForm`."""
        file = self.cleaned_data["file"]
        content = bytes_in(file) if file else self.cleaned_data["text"]
        return {"encoded": encode_carried_file(content), "filename": file.name if file else ""}


class RevisionsField(forms.CharField):
    widget = forms.HiddenInput

    def clean(self, value: Any) -> Revisions:
        try:
            return msgspec.json.decode(super().clean(value) or "{}", type=Revisions)
        except msgspec.DecodeError as error:
            raise ValidationError(_("Your edits were damaged on their way back. Check them.")) from error


class PreviewForm(PageForm, forms.Form):
    encoded = CarriedFileField()
    filename = forms.CharField(required=False, max_length=255, widget=forms.HiddenInput)
    swap = forms.BooleanField(required=False, widget=forms.HiddenInput)
    choices = forms.BooleanField(required=False, widget=forms.HiddenInput)
    suggested = forms.CharField(required=False, widget=forms.HiddenInput)
    fingerprint = forms.CharField(required=False)
    topic = NameField(label=gettext_lazy("Topic"), required=False, max_length=60)
    folder = folder_field()
    classes = PlansField(label=gettext_lazy("Add to the plan of"), required=False)
    arrival = ArrivalField()
    both_ways = forms.BooleanField(label=gettext_lazy("Ask each card both ways"), required=False)
    format = forms.ChoiceField(
        label=gettext_lazy("Read it as"),
        required=False,
        choices=[("", gettext_lazy("Work it out")), *((key, each.name) for key, each in FORMATS.items())],
    )
    separator = NameField(label=gettext_lazy("Split cards at"), required=False, max_length=10)
    revisions = RevisionsField(required=False)
    previewed = forms.CharField(required=False)  # the `reading` that the page showed
    encoding = EncodingField()

    def content(self) -> bytes | str:
        """A file's bytes, or the pasted text."""
        data = self.cleaned_data.get("encoded", b"")
        return data if self.cleaned_data.get("filename") else data.decode(errors="replace")

    def reading(self) -> list[str]:
        """The arguments of `read_questions` that follow the content."""
        return [self.cleaned_data.get(name, "") for name in ("encoding", "format", "separator")]

    def sides(self) -> str:
        return "both" if self.cleaned_data["both_ways"] else "back" if self.cleaned_data["swap"] else "front"

    def own_topic(self) -> str:
        """Blank if the box still holds our suggestion, which swapping the sides may change."""
        topic = self.cleaned_data.get("topic", "")
        return "" if topic == self.cleaned_data.get("suggested") else topic
