"""Each menu's text, found by its name. Tables hold English marked with `gettext_noop`, translated when shown."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from game import pictures
from game.i18n.formats import percent
from game.languages import built_in
from game.models.world import AREAS
from game.roles import ROLES
from game.rules import encounters, sparks
from game.rules.options import Option
from game.rules.run import Event, Run
from game.words.foe_names import foe_title
from game.words.meeting import creature_key, rarity_of

T = TypeVar("T")
Sentence = str | Callable[[Event], str]  # a function chooses a sentence, and translates it


def pictured(event: Event) -> str:
    """The picture of the foe or scene that an event names."""
    return pictures.shown(event.get("foe") or event.get("scene", ""), event["picture"])


class Card(NamedTuple):
    """The scene: where the player is, and who is there. `staging.py` adds the hero and the backdrop."""

    area: str
    caption: str
    picture: str
    title: str
    line: str
    hp: int = 0
    max_hp: int = 0
    sign: tuple[str, str, str] | None = None  # picture, heading, detail
    # A foe is "waiting", "facing", "beaten" or "caught". A picture that could not stand on the ground is a "thought".
    pose: str = ""
    meets: str = ""  # the key of the foe, creature or event that is being met
    rarity: str = ""
    trick: str = ""  # only a boss has one


class Aftermath(NamedTuple):
    """The scene at the main menu, after an event."""

    area: str
    picture: str  # blank for the event's own
    title: str
    line: str
    pose: str = ""

    def card(self, event: Event, caption: str) -> Card:
        return Card(self.area, caption, self.picture or pictured(event), _(self.title), _(self.line), pose=self.pose)


class Offer(NamedTuple):
    """The picture and extra text of a large button."""

    picture: str
    title: str = ""  # if the label is only a direction
    line: str = ""
    leads_to: str = ""


class Words:
    menu: ClassVar[str]
    labels: ClassVar[Mapping[str, str]] = {}  # by choice, its entrances included
    reasons: ClassVar[Mapping[str, str]] = {}  # by a refusal's key
    sentences: ClassVar[Mapping[str, Sentence]] = {}  # by an event's type. Journals need them, so never drop one
    aftermaths: ClassVar[Mapping[str, Aftermath]] = {}  # by an event's type
    chances: ClassVar[Mapping[str, str]] = {}  # the dice report's titles, by a roll's kind

    def label(self, run: Run, option: Option) -> str:
        return _(self.labels[option.choice])

    def hint(self, run: Run, option: Option) -> str:
        return "" if option.odds is None else _("{odds} chance").format(odds=percent(option.odds))

    def offer(self, run: Run, option: Option) -> Offer | None:
        return None

    def spends_spark(self, run: Run, option: Option) -> bool:
        """Whether a spark, if the player has one, would go into this choice."""
        return False

    def card(self, run: Run) -> Card:
        raise NotImplementedError(f"A run can wait at {self.menu!r} only if its words have a card.")


WORDS: dict[str, Words] = {}
REASONS: dict[str, str] = {}
SENTENCES: dict[str, Sentence] = {}
AFTERMATHS: dict[str, Aftermath] = {}


def register(kind: type[Words]) -> type[Words]:
    _add(WORDS, {kind.menu: kind()})
    _add(REASONS, kind.reasons)
    _add(SENTENCES, kind.sentences)
    _add(AFTERMATHS, kind.aftermaths)
    return kind


def _add(table: dict[str, T], entries: Mapping[str, T]) -> None:
    if taken := table.keys() & entries.keys():
        raise ValueError(f"These have words already: {', '.join(sorted(taken))}.")
    table.update(entries)


def chance_titles() -> dict[str, str]:
    """Every kind of yes-or-no roll, area by area, and then the roles' own."""
    tables = [WORDS[each.name].chances for area in (*AREAS, "") for each in encounters.in_area(area)]
    tables += [role.chances for role in ROLES.values()]
    return {kind: _(title) for table in tables for kind, title in table.items()}


def scene(run: Run) -> Card:
    return WORDS[run.player.menu].card(run)


def foe_card(run: Run, area: str, caption: str, sign: tuple[str, str, str] | None = None) -> Card:
    foe = run.facing
    title, line = foe_title(foe.name), built_in("creature", foe.description)
    creature = run.catalogue.creatures.get(foe.creature)  # None if a teacher has just deleted it
    meets, rarity = creature_key(foe.name), rarity_of(creature) if creature else ""
    return Card(area, caption, foe.shown_picture, title, line, foe.hp, foe.max_hp, sign, "facing", meets, rarity)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def damage(run: Run, low: int, high: int, dealt: Callable[[Run, int, bool], int] = sparks.dealt) -> str:
    """The damage range of the player's next blow, as text. With a spark, it shows the range before and after."""
    plain, sparked = (span(dealt(run, low, each), dealt(run, high, each)) for each in (False, True))
    amount = f"{plain} → {sparked}" if run.player.sparks and sparked != plain else plain
    return _("{amount} damage").format(amount=amount)


def odds_with_spark(plain: float, option: Option) -> str:
    """The odds as text. If a spark changes them, it shows the odds before and after."""
    return percent(plain) if option.odds == plain else f"{percent(plain)} → {percent(option.odds or 0, None)}"
