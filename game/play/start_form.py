from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import languages
from game.camp.ledger import known_tips
from game.content import character_names
from game.models import Camp, Creature, Player
from game.play import stories
from game.play.companion_choices import CompanionChoice, companion_choices
from game.play.menu_forms import find_by_name
from game.roles import ROLES, role_choices
from game.rules import tricks
from game.rules.catalogue import Catalogue
from game.turns.courses import Course
from game.turns.starting import Departure
from game.web.fields import PageForm, PublicNameField
from game.words.nicknames import NICKNAMES
from game.words.ranks import rank_name, twists_of


def _with_choice_values(data: Any, companions: list[CompanionChoice]) -> dict[str, str]:
    """Replaces a role or starter that was posted by its name or key with the value that the field expects."""
    spellings: dict[str, Callable[[], list[tuple[str, str]]]] = {
        "role": lambda: [(name, role.name) for role in ROLES.values() for name in (role.name, role.key, _(role.title))],
        "starter": lambda: [
            (each.species.shown_name, each.value) for each in companions if not each.species.key.isdecimal()
        ],
    }
    return {name: find_by_name(value, spellings.get(name, list)) or value for name, value in data.items()}


@cache
def _nicknames(language: str) -> dict[str, str]:
    names = {key: str(name) for key, name in NICKNAMES.items()}
    return {"": _("Keep its name"), **dict(sorted(names.items(), key=lambda each: each[1]))}


class NicknameSelect(forms.Select):
    """Django renders two templates for each option, which took a third of the start page's time."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return _nickname_select(
            name, value if value in NICKNAMES else "", tuple((attrs or {}).items()), languages.current()
        )


@lru_cache(maxsize=32)
def _nickname_select(name: str, value: Any, attrs: tuple[tuple[str, Any], ...], language: str) -> SafeString:
    return forms.Select(choices=_nicknames(language).items()).render(name, value, dict(attrs))


class StartForm(PageForm, forms.Form):
    """Has only the fields that the world uses. With no story or rank, as from a script, a run has the first."""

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
    starter = forms.ChoiceField(
        label=gettext_lazy("Companion"),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), gettext_lazy("Choose a companion.")),
    )
    nickname = forms.ChoiceField(label=gettext_lazy("Companion’s name"), required=False, widget=NicknameSelect)
    story = forms.TypedChoiceField(
        label=gettext_lazy("Story"),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("That story is not open yet. Choose another.")},
    )
    rank = forms.TypedChoiceField(
        label=gettext_lazy("Challenge rank"),
        coerce=int,
        required=False,
        initial=0,
        error_messages={"invalid_choice": gettext_lazy("Win at the rank below to open that one.")},
    )

    def __init__(
        self, data: Any, catalogue: Catalogue, camp: Camp, generated_names: bool, is_contest: bool, is_teacher: bool
    ) -> None:
        self.companions = companion_choices(catalogue, camp)
        super().__init__(data and _with_choice_values(data, self.companions))
        self.camp = camp
        self.generated_names = generated_names
        self.has_tricks = tricks.has_tricks(catalogue.world)
        self.chooses_trick = self.has_tricks and not is_contest
        self.stories = [] if is_contest else stories.offers(catalogue, camp, is_teacher)
        self.top_rank = 0 if is_contest else stories.top_rank(catalogue, camp, is_teacher)
        if generated_names:
            names = sorted({character_names.generate() for _ in range(8)})
            self.fields["name"].widget = forms.Select({"translate": "no"}, choices=[(name, name) for name in names])
            self.fields["name"].help_text = _("Your class uses made-up names. Pick one.")
        if not catalogue.world.uses_role:
            del self.fields["role"]
        self._offer("starter", {each.value: each.species.shown_name for each in self.companions})
        nicknames = _nicknames(languages.current())
        self._offer("nickname", nicknames if self.companions and catalogue.world.crossroads else {})
        self._offer("story", {each.id: each.story.shown_name for each in self.stories if not each.opened_by})
        self._offer("rank", {} if is_contest else {rank: rank_name(rank) for rank in range(self.top_rank + 1)})
        if self.stories:
            self.initial["story"] = stories.suggested(self.stories).id

    def _offer(self, name: str, choices: dict[Any, Any]) -> None:
        """The first is chosen. With nothing to offer, the field goes."""
        if choices:
            self.fields[name].choices = choices  # type: ignore[attr-defined]
            self.initial[name] = next(iter(choices))
        else:
            del self.fields[name]

    def ranks(self) -> list[tuple[int, str, str]]:
        """Each open rank above the first, with its name and the twist that it adds."""
        return [(rank, rank_name(rank), twist) for rank, twist in enumerate(twists_of(self.top_rank), 1)]

    def companion_cards(self) -> list[tuple[CompanionChoice, bool, str]]:
        """Each companion, whether it is chosen, and its trick: the one posted, or else the one last used."""
        chosen, cards = self["starter"].value(), []
        runs = Player.objects.filter(account_id=self.camp.pk, attempt=None).exclude(trick="").order_by("-pk")
        has_choice = self.chooses_trick and any(each.pet.form > 1 for each in self.companions)
        last = runs.values_list("trick", flat=True).first() if has_choice else None
        for each in self.companions:
            wanted = self.data.get(f"trick-{each.value}", last)
            known = tricks.tricks_of(each.pet.element, each.pet.form)
            cards.append((each, each.value == chosen, wanted if wanted in known else tricks.FIRST))
        return cards

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.generated_names and not character_names.is_generated(name):
            raise forms.ValidationError(_("Pick one of the names in the list."))
        return name

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if (companion := self.companion()) and self.has_tricks:
            data["trick"] = (self.chooses_trick and self.data.get(f"trick-{companion.value}")) or tricks.FIRST
            if data["trick"] not in tricks.tricks_of(companion.pet.element, companion.pet.form):
                self.add_error("starter", _("That companion has not learnt that trick yet."))
        return data

    def companion(self) -> CompanionChoice | None:
        return next((each for each in self.companions if each.value == self.cleaned_data.get("starter")), None)

    def character(self) -> tuple[str, str, Creature | None, Departure]:
        data, companion = self.cleaned_data, self.companion()
        pet = companion and companion.pet._replace(nickname=data.get("nickname") or companion.pet.nickname)
        course = Course(data.get("story") or 0, data.get("rank") or 0)
        departure = Departure(course, pet, data.get("trick", ""), known_tips(self.camp))
        return data["name"], data.get("role", ""), companion and companion.species, departure
