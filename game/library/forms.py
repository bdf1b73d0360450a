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
from game.library.uploads import unpack
from game.media.packages import too_large
from game.media.storing import Stored, Uploader
from game.web.fields import CarriedFileField, EncodingField, NameField, PageForm, encode_carried_file


class ImportForm(PageForm, forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste them"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "spellcheck": "false"}),
    )
    file = forms.FileField(label=gettext_lazy("Or choose a file"), required=False)

    example, chatbot_prompt = staticmethod(example), staticmethod(chatbot_prompt)
    too_large = staticmethod(too_large)

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["text"].strip()) == bool(self.cleaned_data["file"]):
            both = _("There is both a pasted text and a file. Bring them in one at a time.")
            raise ValidationError(both if self.cleaned_data["file"] else _("Paste some questions, or choose a file."))
        return self.cleaned_data

    def carried(self, uploader: Uploader) -> dict[str, str]:
        """The first values of a `PreviewForm`. Raises SheetError."""
        file = self.cleaned_data["file"]
        content, stored = unpack(file, uploader) if file else (self.cleaned_data["text"], {})
        name, files = file.name if file else "", msgspec.json.encode(stored).decode()
        return {"encoded": encode_carried_file(content), "filename": name, "stored": files}


class CarriedField(forms.CharField):
    """JSON of one shape, which a preview's form carries."""

    widget = forms.HiddenInput

    def __init__(self, shape: Any) -> None:
        super().__init__(required=False)
        self.shape = shape

    def clean(self, value: Any) -> Any:
        try:
            return msgspec.json.decode(super().clean(value) or "{}", type=self.shape)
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
    revisions = CarriedField(Revisions)
    stored = CarriedField(Stored)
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
