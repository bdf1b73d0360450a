"""Form fields that several features use."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.formats import sanitize_separators
from django.utils.translation import gettext_lazy, ngettext_lazy

from game.files.encodings import NAMED_ENCODINGS
from game.files.grid import MOST_BYTES
from game.models import Account, World
from game.questions.asked import LONGEST_ANSWER, MOST_PARTS
from game.text import is_far_too_long, is_id, tidy, validate_legible, validate_printable

MINUS_SIGNS = str.maketrans("−–", "--")  # pages show a true minus sign, and people copy what they see


class TidiedField(forms.CharField):
    """A base for fields that normalise their text. Far too long a text is refused first, since that is slow."""

    default_error_messages = {
        "max_length": ngettext_lazy(
            "Use at most %(limit_value)d character.", "Use at most %(limit_value)d characters.", "limit_value"
        )
    }

    def text_within(self, value: Any, most: int) -> str:
        text = super().to_python(value) or ""
        if is_far_too_long(text, most):
            raise forms.ValidationError(self.error_messages["max_length"], "max_length", {"limit_value": most})
        return text


class NameField(TidiedField):
    """One line of any printable text. It needs a `max_length`."""

    default_validators = [validate_printable]
    max_length: int

    def to_python(self, value: Any) -> str:
        return tidy(self.text_within(value, self.max_length))


class ColleagueField(NameField):
    def __init__(self, label: Any) -> None:
        super().__init__(
            label=label,
            max_length=40,
            help_text=gettext_lazy("Their account name on this site."),
            error_messages={"required": gettext_lazy("Type their account name.")},
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
        )

    def clean(self, value: Any) -> Account:
        colleague = Account.objects.named(super().clean(value))
        if colleague is None or not (colleague.is_staff and colleague.is_active):
            raise forms.ValidationError(
                gettext_lazy("No teacher has that account name. The site’s owner invites new teachers.")
            )
        return colleague


class PublicNameField(NameField):
    """A name that a pupil chooses and others see."""

    default_validators = [validate_printable, validate_legible]


class WholeNumberField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and str(value).translate(MINUS_SIGNS))


class PercentField(forms.DecimalField):
    widget = forms.TextInput  # a number box would drop a real minus sign before the server saw it

    def to_python(self, value: Any) -> Any:
        text = value and "".join(str(value).translate(MINUS_SIGNS).split()).removesuffix("%")
        return super().to_python(sanitize_separators(text))  # the reader's decimal comma will do as well as a point


class DayField(forms.DateField):
    """Accepts only YYYY-MM-DD, as a date input sends it, since 03/04 is a different day in different countries."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {
        "required": gettext_lazy("Choose a day."),
        "invalid": gettext_lazy("Give a real day, written year first, as in 2030-01-31."),
    }


class CarriedFileField(forms.CharField):
    """A file that a preview's form carries, so that no server has to keep it. It cleans to bytes."""

    widget = forms.HiddenInput
    default_error_messages = {"damaged": gettext_lazy("The file was damaged on its way back. Upload it again.")}

    def clean(self, value: Any) -> bytes:
        try:
            return b64decode(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(self.error_messages["damaged"]) from error


def bytes_in(file: UploadedFile) -> bytes:
    """Reads one byte past the limit, so that the caller can tell that the file is too large."""
    return file.read(MOST_BYTES + 1)


def encode_carried_file(content: bytes | str) -> str:
    """The value for a `CarriedFileField`. Pasted text comes back as bytes, which the caller decodes as UTF-8."""
    return b64encode(content.encode() if isinstance(content, str) else content).decode()


class EncodingField(forms.ChoiceField):
    def __init__(self) -> None:
        label = gettext_lazy("If letters look wrong, choose the file’s alphabet")
        named = [(name, gettext_lazy(title)) for name, title in NAMED_ENCODINGS.items()]
        super().__init__(label=label, required=False, choices=[("", gettext_lazy("Work it out")), *named])


class PageForm(forms.BaseForm):
    """Shows errors at the top and by each field. Browsers' own `required` check is off, so all show the same."""

    template_name = "web/forms/form.html"
    use_required_attribute = False


class IdsField(forms.ModelMultipleChoiceField):
    """Rows that are ticked by their ids."""

    def clean(self, value: Any) -> Any:
        if not all(is_id(str(each)) for each in value or ()):  # Django would put them into a query unchecked
            raise forms.ValidationError(self.error_messages["invalid_pk_value"], params={"pk": "?"})
        return super().clean(value)


class ClassWorldField(forms.ModelChoiceField):
    """One of a class's worlds. The form gives it their queryset."""

    default_error_messages = {"invalid_choice": gettext_lazy("Choose one of this class’s worlds.")}

    def __init__(self, **options: Any) -> None:
        usual: dict[str, Any] = {"label": gettext_lazy("World"), "to_field_name": "slug", "empty_label": None}
        super().__init__(World.objects.none(), **usual | options)

    def label_from_instance(self, obj: Any) -> str:
        return obj.shown_name


def offer_worlds(form: forms.BaseForm, worlds: Sequence[World]) -> None:
    """Fills a form's `ClassWorldField`, with the first chosen. With no choice to make, the field is hidden."""
    field: Any = form.fields["world"]
    field.queryset = World.objects.filter(pk__in=[each.pk for each in worlds])
    field.choices = [(each.slug, each.shown_name) for each in worlds]
    form.initial["world"] = worlds[0].slug if worlds else None
    if len(worlds) < 2:
        field.widget = forms.HiddenInput()


def posted_answer(data: Any) -> tuple[str, ...]:
    """The values of a question's form: those named `part-1`, `part-2` and so on, or else those named `answer`."""
    last = max((at for at in range(1, MOST_PARTS + 1) if f"part-{at}" in data), default=0)
    values = [data.get(f"part-{at}", "") for at in range(1, last + 1)] or data.getlist("answer")[: 2 * MOST_PARTS]
    # One character too many is kept, so that the rules can refuse it.
    return tuple(" ".join(each.split())[: LONGEST_ANSWER + 1] for each in values)
