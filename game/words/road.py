from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.i18n.formats import percent
from game.rules import sparks
from game.rules.options import Option
from game.rules.run import Event, Run
from game.words.vocabulary import Aftermath, Card, Words, foe_card, odds_with_spark, register

TO_BATTLE = ("special", "continue")

WALKS = {
    "north": gettext_noop("You walk north."),
    "south": gettext_noop("You walk south."),
    "east": gettext_noop("You walk east."),
    "west": gettext_noop("You walk west."),
}


def _walked(event: Event) -> str:
    return _(WALKS[event["direction"]]) + " {scene}"


def _ambushed(event: Event) -> str:
    # Translators: {a_foe} is such as "A bandit", with its capital, so it must begin a sentence.
    return _(WALKS[event["direction"]]) + " " + _("Ambush! {a_foe} blocks the way.")


class RoadWords(Words):
    def hint(self, run: Run, option: Option) -> str:
        if option.choice in TO_BATTLE:
            return _("{odds} to win").format(odds=odds_with_spark(run.number("battle_chance"), option))
        if option.choice == "run":
            return super().hint(run, option)
        return _("{odds} ambush").format(odds=percent(option.odds or 0))

    def spends_spark(self, run: Run, option: Option) -> bool:
        return option.choice in TO_BATTLE and sparks.is_spent_on_roll(run, option.odds or 0)

    def card(self, run: Run) -> Card:
        return foe_card(run, "road", _("Ambush!"))


@register
class Ambush(RoadWords):
    menu = "ambush"
    labels = {
        "north": gettext_noop("North"),
        "south": gettext_noop("South"),
        "east": gettext_noop("East"),
        "west": gettext_noop("West"),
        "run": gettext_noop("Run"),
    }
    sentences = {
        "quiet": _walked,
        "ambushed": _ambushed,
        "ran_away": gettext_noop("You outrun {foe}."),
        "run_failed": gettext_noop("You try to run, but {foe} is faster."),
        "called_to_battle": gettext_noop("Prepare for battle!"),
    }
    aftermaths = {
        "ran_away": Aftermath(
            "road",
            "moment-fled",
            gettext_noop("You got away"),
            gettext_noop("Heroes call this a tactical stroll."),
            "thought",
        )
    }
    chances = {"ambush": gettext_noop("Being ambushed"), "run": gettext_noop("Running away")}

    def label(self, run: Run, option: Option) -> str:
        return _(run.role.special_move) if option.choice == "special" else super().label(run, option)


@register
class Battle(RoadWords):
    menu = "battle"
    labels = {"continue": gettext_noop("Continue")}
    sentences = {
        "battle_won": gettext_noop("{move}! You beat {foe}."),
        "battle_lost": gettext_noop("{move}! It is not enough: {foe} wins this one."),
        "status": gettext_noop("You have {health} Health and a score of {score}."),
    }
    aftermaths = {
        "battle_won": Aftermath(
            "road", "", gettext_noop("Victory!"), gettext_noop("The way is clear again."), "beaten"
        ),
        "battle_lost": Aftermath(
            "road",
            "moment-ouch",
            gettext_noop("Ouch"),
            gettext_noop("You pick yourself up, and most of your dignity."),
            "thought",
        ),
    }
    chances = {"battle": gettext_noop("Winning a battle")}
