from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.content import character_names
from game.models import Creature
from game.play.menu_forms import find_by_name
from game.roles import ROLES, role_choices
from game.rules.catalogue import Catalogue
from game.web.fields import PageForm, PublicNameField


def _with_choice_values(data: Any, catalogue: Catalogue) -> dict[str, str]:
    """Replaces a role or starter that was posted by its name or key with the value that the field expects."""
    spellings: dict[str, Callable[[], list[tuple[str, str]]]] = {
        "role": lambda: [(name, role.name) for role in ROLES.values() for name in (role.name, role.key, _(role.title))],
        "starter": lambda: [(each.shown_name, str(each.pk)) for each in catalogue.starters if not each.key.isdecimal()],
    }
    return {name: find_by_name(value, spellings.get(name, list)) or value for name, value in data.items()}


class StartForm(PageForm, forms.Form):
    """Has a role field and a starter field only if the world uses them."""

    name = PublicNameField(
        label=gettext_lazy("Character name"),
        max_length=40,
        initial=character_names.generate,
        help_text=gettext_lazy("It goes on the leaderboard, so do not use your real name."),
        error_messages={"required": gettext_lazy("Give your character a name.")},
        widget=forms.TextInput({"autocomplete": "off", "translate": "no"}),
    )
    role = forms.ChoiceField(
        label=gettext_lazy("Role"),
        choices=role_choices,
        initial=next(iter(ROLES)),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), gettext_lazy("Choose a role.")),
    )
    starter = forms.TypedChoiceField(
        label=gettext_lazy("Companion"),
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), gettext_lazy("Choose a companion.")),
    )

    def __init__(self, data: Any, catalogue: Catalogue, generated_names: bool) -> None:
        super().__init__(data and _with_choice_values(data, catalogue))
        self.catalogue = catalogue
        self.generated_names = generated_names
        self.starters = catalogue.starters if catalogue.world.has_wilds else []
        if generated_names:
            names = sorted({character_names.generate() for _ in range(8)})
            self.fields["name"].widget = forms.Select({"translate": "no"}, choices=[(name, name) for name in names])
            self.fields["name"].help_text = _("Your class uses made-up names. Pick one.")
        if not catalogue.world.uses_role:
            del self.fields["role"]
        if self.starters:
            self.fields["starter"].choices = [(each.pk, each.shown_name) for each in self.starters]  # type: ignore[attr-defined]
            self.fields["starter"].initial = self.starters[0].pk
        else:
            del self.fields["starter"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.generated_names and not character_names.is_generated(name):
            raise forms.ValidationError(_("Pick one of the names in the list."))
        return name

    def character(self) -> tuple[str, str, Creature | None]:
        data = self.cleaned_data
        return data["name"], data.get("role", ""), self.catalogue.creatures.get(data.get("starter"))
