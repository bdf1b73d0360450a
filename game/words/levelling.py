from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.roles import ROLES
from game.rules.options import Option
from game.rules.perks import PERKS
from game.rules.run import Event, Run
from game.words.amounts import gains
from game.words.perk_list import PERK_WORDS
from game.words.vocabulary import WORDS, Card, Offer, Words, register


def perk_card(key: str) -> Card:
    words = PERK_WORDS[key]
    return Card("road", _("New perk"), PERKS[key].picture, _(words.name), _(words.joke), pose="thought")


def perks_held(run: Run) -> list[tuple[str, str, str]]:
    """The picture, name and rule of each perk that the run holds."""
    return [
        (
            PERKS[key].picture,
            _(PERK_WORDS[key].name),
            _("Used up.") if key in run.growth.used_up else _(PERK_WORDS[key].rule),
        )
        for key in run.perks
    ]


def all_perks() -> list[tuple[str, str, str]]:
    def name(key: str) -> str:
        role = PERKS[key].role
        return f"{_(PERK_WORDS[key].name)} ({_(ROLES[role].title)})" if role else _(PERK_WORDS[key].name)

    return [(perk.picture, name(key), _(PERK_WORDS[key].rule)) for key, perk in PERKS.items()]


def _restored(event: Event) -> str:
    if event["health"] and event["mana"]:
        return _("{perk}: you regain {health} Health and {mana} Mana.")
    return _("{perk}: you regain {health} Health.") if event["health"] else _("{perk}: you regain {mana} Mana.")


@register
class ChoosingAPerk(Words):
    menu = "perk"
    sentences = {
        "chose_perk": gettext_noop("You take {perk}."),
        "boosted": lambda event: _("You gain {gains}, for good.").format(gains=gains(event["gains"])),
        "perk_hit": gettext_noop("{perk} hits for {damage}."),
        "perk_restored": _restored,
        "fetched": gettext_noop("Your companion fetches {gold} gold."),
        "perk_lit": gettext_noop("{perk}: a spark lights."),
        "perk_interrupted": gettext_noop("{perk}: the heavy blow never lands."),
        "perk_saved": gettext_noop("{perk}: you fall, and get up with {health} Health!"),
    }

    def label(self, run: Run, option: Option) -> str:
        return _(PERK_WORDS[option.choice].name)

    def hint(self, run: Run, option: Option) -> str:
        return _(PERK_WORDS[option.choice].rule)

    def offer(self, run: Run, option: Option) -> Offer:
        return Offer(PERKS[option.choice].picture, line=_(PERK_WORDS[option.choice].joke))

    def card(self, run: Run) -> Card:
        caption, line = _("Level {level}").format(level=run.level), _("It is yours for the rest of this run.")
        return WORDS["main"].card(run)._replace(caption=caption, title=_("Choose a perk"), line=line, sign=None)
