from typing import Any

from django import forms

from game.text import tidy, validate_printable


class NameField(forms.CharField):
    """One line of any printable text."""

    default_validators = [validate_printable]
    default_error_messages = {"max_length": "Use at most %(limit_value)d characters."}

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class PageForm(forms.BaseForm):
    """Errors at the top and by each field, checked by the server so that every browser says the same."""

    template_name = "forms/form.html"
    use_required_attribute = False
