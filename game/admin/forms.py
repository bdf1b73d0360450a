from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.admin.picture_picker import PicturePicker, keep_colour_picture
from game.balance.bots import USUAL_ACCURACY
from game.models import Entry, Item, Story
from game.roles import Attributes
from game.rules.monsters import usual_figures
from game.text import loose
from game.web.fields import PercentField
from game.web.merging import MergingForm

QUEST_NUMBERS = (
    "win_score",
    "get_up_before",
    "campfire_percent",
    "unsparked_percent",
    "monster_extra_hp",
    "monster_extra_power",
    "monster_gold_percent",
)
# Left blank, these take their defaults: an item needs no effects, and a monster only a name and a level.
BLANK_MEANS_DEFAULT = {*Attributes._fields, "style", "drop_chance", *QUEST_NUMBERS}


class EditForm(MergingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in BLANK_MEANS_DEFAULT & self.fields.keys():
            self.fields[name].required = False
        for name in {"name", "description", "opening", "ending"} & self.fields.keys():
            self._say_what_players_see(name)
        if "picture" in self.fields:
            self.fields["picture"].widget = PicturePicker(self.instance)
        for name, model in (("drop", Item), ("story", Story)):
            if isinstance(field := self.fields.get(name), forms.ModelChoiceField):
                self._offer_own(field, model)

    def _offer_own(self, field: forms.ModelChoiceField, model: type[Item] | type[Story]) -> None:
        """Offers the entry's own world's rows or, for a new entry, those of every world that it may be put in."""
        world = self.fields.get("world")
        worlds = world.queryset if isinstance(world, forms.ModelChoiceField) else [self.instance.world_id]
        field.queryset = rows = model.objects.filter(world__in=worlds).select_related("world__classroom")
        field.choices = lambda: [("", field.empty_label), *_named(rows, with_worlds=bool(world))]

    def _say_what_players_see(self, name: str) -> None:
        """Puts the translation in the help text. The input keeps the English, so saving never stores a translation."""
        field, shown = self.fields[name], getattr(self.instance, f"shown_{name}")
        if getattr(self.instance, name) not in (shown, ""):
            note = _("In your language, players see “{text}”. Change it, and your words are shown in every language.")
            field.help_text = format_html("{} {}", field.help_text, note.format(text=shown))

    def clean(self) -> dict[str, Any]:
        for name in BLANK_MEANS_DEFAULT & self.cleaned_data.keys():
            if self.cleaned_data[name] in ("", None):
                self.cleaned_data[name] = self.instance._meta.get_field(name).get_default()
        cleaned = super().clean()
        keep_colour_picture(self)
        return cleaned

    def full_clean(self) -> None:
        super().full_clean()
        # Autofocus makes the browser scroll to the first field with an error, however long the page is.
        for name in self.errors.keys() & self.fields.keys():
            self.fields[name].widget.attrs["autofocus"] = True


class RowForm(EditForm):
    """One row of an editable list, whose cells have no labels of their own."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = _("{label}: {name}").format(
                label=field.label, name=self.instance.shown_name
            )


class CreatureForm(EditForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        creature = self.instance
        if creature.pk and creature.in_dungeon:
            usual = usual_figures(creature.level, creature.style, creature.kind == "boss")
            for name, figure in usual._asdict().items():
                self.fields[name].widget.attrs["placeholder"] = figure


def _named(entries: Iterable[Entry], with_worlds: bool) -> Iterator[tuple[int, str]]:
    for entry in sorted(entries, key=lambda each: (each.world_id, loose(each.shown_name))):
        yield entry.pk, f"{entry.shown_name} — {entry.world}" if with_worlds else entry.shown_name


class PercentForm(forms.Form):
    percent = PercentField(
        label=gettext_lazy("Change prices by (%)"),
        min_value=-100,
        max_value=1000,
        decimal_places=2,
        help_text=gettext_lazy(
            "10 makes them a tenth dearer; −25 takes a quarter off. Prices are rounded to whole gold."
        ),
    )


class AccuracyForm(forms.Form):
    accuracy = PercentField(
        label=gettext_lazy("Bots’ right answers (%)"),
        initial=USUAL_ACCURACY,
        required=False,
        min_value=0,
        max_value=100,
        widget=forms.TextInput({"size": 4, "inputmode": "numeric", "autocomplete": "off"}),
    )

    def percent(self) -> int:
        given = self.cleaned_data["accuracy"] if self.is_bound else None
        return USUAL_ACCURACY if given is None else round(given)
