from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.i18n.formats import percent
from game.rules import sparks, wilds
from game.rules.options import Option
from game.rules.run import Event, Run
from game.words.amounts import change
from game.words.vocabulary import Aftermath, Card, Words, damage, foe_card, odds_with_spark, register

ELEMENTS = {
    "fire": ("flame", gettext_noop("Fire kind")),
    "water": ("water-drop", gettext_noop("Water kind")),
    "leaf": ("oak-leaf", gettext_noop("Leaf kind")),
    "": ("paw-print", gettext_noop("No kind")),
}


def _companion_hit(event: Event) -> str:
    if event["strong"]:
        return _("Your companion hits for {damage}. A strong match!")
    return _("Your companion hits for {damage}.")


def _caught(event: Event) -> str:
    if event["new"]:
        return _("You roll {roll}, and catch {foe}! A new species!")
    return _("You roll {roll}, and catch {foe}!")


def _missed(event: Event) -> str:
    if event["faces"]:
        return _("You roll {roll}, and needed {faces} or less. The orb bounces off.")
    return _("The orb bounces off. At full HP, nothing can be caught.")


@register
class Wild(Words):
    menu = "wild"
    labels = {
        "search": gettext_noop("Search"),
        "fight": gettext_noop("Fight"),
        "catch": gettext_noop("Catch"),
        "potion": gettext_noop("Potion"),
        "flee": gettext_noop("Flee"),
    }
    reasons = {"no_potions": gettext_noop("No potions left"), "companion_full": gettext_noop("At full HP already")}
    sentences = {
        "found_nothing": gettext_noop("You roll {roll}, and needed less than {below}. You find nothing."),
        "found": gettext_noop("You roll {roll}, and find a wild {foe} with {hp} HP!"),
        "found_surely": gettext_noop("You creep closer, and find a wild {foe} with {hp} HP!"),
        "companion_rests": gettext_noop("Your companion faints, and will rest until the next campfire."),
        "companion_hit": _companion_hit,
        "wild_hit": gettext_noop("{foe} hits back for {damage}."),
        "knocked_out": gettext_noop("{foe} faints, and will wake up wondering what happened."),
        "caught": _caught,
        "missed": _missed,
        "potion": gettext_noop("Your companion drinks a potion, and regains {hp} HP."),
        "left_wild": gettext_noop("You back away from {foe}."),
    }
    aftermaths = {
        "found_nothing": Aftermath(
            "wilds", "place-grass", gettext_noop("Only grass"), gettext_noop("Something rustles. It is more grass.")
        ),
        "knocked_out": Aftermath(
            "wilds", "", gettext_noop("Knocked out"), gettext_noop("A catch would have scored more."), "beaten"
        ),
        "caught": Aftermath(
            "wilds",
            "",
            gettext_noop("Caught!"),
            gettext_noop("It joins your collection, and asks about snacks."),
            "caught",
        ),
        "companion_rests": Aftermath(
            "wilds",
            "moment-nap",
            gettext_noop("Nap time"),
            gettext_noop("It rides in your hood, and snores in your ear."),
            "thought",
        ),
        "left_wild": Aftermath(
            "wilds",
            "place-grass",
            gettext_noop("Another time"),
            gettext_noop("You both pretend that this never happened."),
        ),
        "potion": Aftermath(
            "wilds",
            "moment-potion",
            gettext_noop("Much better"),
            gettext_noop("Your companion burps bravely."),
            "thought",
        ),
    }
    chances = {"search": gettext_noop("Finding a creature"), "catch": gettext_noop("Catching")}

    def hint(self, run: Run, option: Option) -> str:
        match option.choice:
            case "search":
                return _("{odds} to find").format(odds=percent(option.odds or 0))
            case "fight":
                low, high = run.number("companion_damage_min"), run.number("companion_damage_max")
                return damage(run, wilds.companion_damage(run, low), wilds.companion_damage(run, high))
            case "catch":
                odds = odds_with_spark(100 * wilds.catching_faces(run) / run.number("catch_die"), option)
                return _("{odds} chance, {gain}").format(odds=odds, gain=change("score", wilds.catch_worth(run)))
            case "potion":
                hint = _("companion +{hp} HP, {count} left") if run.journey else _("companion +{hp} HP")
                return hint.format(hp=wilds.potion_heals(run), count=run.player.potions)
        return super().hint(run, option)

    def spends_spark(self, run: Run, option: Option) -> bool:
        return sparks.is_spent_on_roll(run, option.odds or 0) if option.choice == "catch" else option.choice == "fight"

    def card(self, run: Run) -> Card:
        mine, theirs = wilds.companion_element(run), run.facing.element
        verdict = _("An even match.")
        if wilds.STRONG_AGAINST.get(mine) == theirs:
            verdict = _("Your companion is strong against it.")
        elif wilds.STRONG_AGAINST.get(theirs) == mine:
            verdict = _("It is strong against your companion.")
        picture, kind = ELEMENTS[theirs]
        caption = _("New species!") if run.facing.new_species else _("Wild creature")
        return foe_card(run, "wilds", caption, (picture, _(kind), verdict))
