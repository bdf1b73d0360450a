from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from game import pictures
from game.models import Item
from game.roles import Attributes
from game.rules.monsters import usual_figures

# Left blank, these take their defaults: an item needs no effects, and a monster only a name and a level.
BLANK_MEANS_DEFAULT = {*Attributes._fields, "style", "drop_chance"}


class PicturePicker(forms.RadioSelect):
    template_name = "admin/game/picture_picker.html"

    def __init__(self, optional: bool) -> None:
        choices = [(name, name.replace("-", " ")) for name in pictures.artists()]
        super().__init__(choices=[("", "the usual one")] * optional + choices)


class MergingForm(forms.ModelForm):
    """Saves only what this editor changed, and objects if a colleague changed the same value meanwhile.

    Each field is posted with the value that the page first showed, which is Django's `show_hidden_initial`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            was_shown = not self.is_bound or self.add_initial_prefix(name) in self.data
            field.show_hidden_initial = was_shown and not self.instance._state.adding
            field.required = field.required and name not in BLANK_MEANS_DEFAULT

    def clean(self) -> dict[str, Any]:
        for name in BLANK_MEANS_DEFAULT & self.cleaned_data.keys():
            if self.cleaned_data[name] in ("", None):
                self.cleaned_data[name] = self.instance._meta.get_field(name).get_default()
        for name, field in self.fields.items():
            if not field.show_hidden_initial or name not in self.cleaned_data:
                continue
            stored = getattr(self.instance, name)
            if name not in self.changed_data:
                self.cleaned_data[name] = stored
            elif self.cleaned_data[name] != stored and self._colleague_changed(name):
                self._accept_next_time(name)
                self.add_error(
                    name,
                    f"Somebody changed this to “{stored}” while you were editing. Save again to use yours.",
                )
        return super().clean() or self.cleaned_data

    def _colleague_changed(self, name: str) -> bool:
        first_shown = self.data[self.add_initial_prefix(name)]
        return self.fields[name].has_changed(self.initial.get(name), first_shown)

    def _accept_next_time(self, name: str) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        data[self.add_initial_prefix(name)] = "" if self.initial.get(name) is None else str(self.initial[name])
        self.data = data

    def _update_errors(self, errors: ValidationError) -> None:
        # A list page shows few fields, and Django crashes on an error in one that it leaves out.
        for name in set(getattr(errors, "error_dict", ())) - set(self.fields) - {"__all__"}:
            errors.error_dict.setdefault("__all__", []).extend(errors.error_dict.pop(name))
        super()._update_errors(errors)  # type: ignore[misc]


class RowForm(MergingForm):
    """One row of an editable list, whose cells have no labels of their own."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{field.label}: {self.instance.name}"


class CreatureForm(MergingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        creature = self.instance
        if creature.pk and creature.in_dungeon:
            usual = usual_figures(creature.level, creature.style, creature.kind == "boss")
            for name, figure in usual._asdict().items():
                self.fields[name].widget.attrs["placeholder"] = figure
        drop, world = self.fields.get("drop"), self.fields.get("world")
        if isinstance(drop, forms.ModelChoiceField):
            if isinstance(world, forms.ModelChoiceField):
                items = Item.objects.filter(world__in=world.queryset).select_related("world__classroom")
                drop.queryset = items.order_by("world", "name")
                drop.label_from_instance = lambda obj: f"{obj.name} — {obj.world}"  # type: ignore[method-assign]
            else:
                drop.queryset = Item.objects.filter(world_id=creature.world_id).order_by("name")


class PercentForm(forms.Form):
    percent = forms.DecimalField(
        label="Change prices by (%)",
        min_value=-100,
        max_value=1000,
        decimal_places=2,
        help_text="10 makes them a tenth dearer; −25 takes a quarter off. Prices are rounded to whole gold.",
    )
