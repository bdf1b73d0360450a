from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules.run import Run
from game.words.vocabulary import Aftermath, Card, Words, register


@register
class Troll(Words):
    menu = "troll"
    labels = {"bridge": gettext_noop("Cross over"), "toss": gettext_noop("Call heads"), "pay": gettext_noop("Pay")}
    reasons = {"toss_first": gettext_noop("He wants his game first")}
    sentences = {
        "troll_met": gettext_noop("A troll holds up a coin."),
        "troll_won": gettext_noop("Tails."),
        "troll_beaten": gettext_noop("Heads! Tosses lost: {losses}."),
        "troll_paid": gettext_noop("You pay {gold} gold."),
    }
    aftermaths = {"troll_beaten": Aftermath("road", "two-coins", gettext_noop("Across"), gettext_noop("He sulks."))}
    chances = {"toss": gettext_noop("Beating the troll")}

    def card(self, run: Run) -> Card:
        return Card("road", _("The bridge"), "two-coins", _("A troll"), _("He has had no visitors since the goats."))
