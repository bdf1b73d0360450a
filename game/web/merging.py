"""A model form that merges simultaneous edits to one row."""

from typing import Any

from django import forms
from django.utils.formats import localize
from django.utils.translation import gettext as _

from game.models import Content


class MergingForm(forms.ModelForm):
    """Saves only what this editor changed, and objects if a colleague changed the same value meanwhile.

    Each field is posted with the value that the page first showed, which is Django's `show_hidden_initial`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            was_shown = not self.is_bound or self.add_initial_prefix(name) in self.data
            field.show_hidden_initial = was_shown and not self.instance._state.adding
            # Otherwise, after Back, the browser refills old values by position, and they look like new edits.
            field.widget.attrs["autocomplete"] = "off"

    def clean(self) -> dict[str, Any]:
        for name, field in self.fields.items():
            if not field.show_hidden_initial or name not in self.cleaned_data:
                continue
            stored = getattr(self.instance, name)
            if name not in self.changed_data:
                self.cleaned_data[name] = stored
            elif self.cleaned_data[name] != stored and self._colleague_changed(name):
                self._accept_next_time(name)
                self.add_error(name, _clash(field, stored))
        return super().clean() or self.cleaned_data

    def _colleague_changed(self, name: str) -> bool:
        first_shown = self.data[self.add_initial_prefix(name)]
        return self.fields[name].has_changed(self.initial.get(name), first_shown)

    def _accept_next_time(self, name: str) -> None:
        stored = self.initial.get(name)
        data = self.data.copy()  # type: ignore[attr-defined]
        data[self.add_initial_prefix(name)] = "" if stored is None else str(self.fields[name].prepare_value(stored))
        self.data = data

    def add_error(self, field: str | None, error: Any) -> None:
        # A list page shows few fields, and Django crashes on an error in one that it leaves out.
        for name in set(getattr(error, "error_dict", ())) - set(self.fields) - {"__all__"}:
            error.error_dict.setdefault("__all__", []).extend(error.error_dict.pop(name))
        super().add_error(field, error)


def _clash(field: forms.Field, stored: Any) -> str:
    if stored in field.empty_values:
        return _("Somebody cleared this while you were editing. Save again to use yours.")
    text = _("Somebody changed this to “{value}” while you were editing. Save again to use yours.")
    return text.format(value=_in_words(field, stored))


def _in_words(field: forms.Field, value: Any) -> Any:
    """The value as the editor sees it. A choice is shown by its label, since its key is not translated."""
    if isinstance(value, list):
        return " | ".join(value)
    if isinstance(value, str):
        return dict(getattr(field, "choices", ())).get(value, value)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return value.shown_name if isinstance(value, Content) else localize(value)
