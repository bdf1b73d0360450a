from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules import adopting
from game.rules.options import Option
from game.rules.run import Run
from game.words.meeting import creature_key, rarity_of
from game.words.status import companion_name, companion_picture
from game.words.vocabulary import Aftermath, Card, Offer, Words, register
from game.words.wilds import ELEMENTS


@register
class Adopt(Words):
    menu = "adopt"
    sentences = {
        "adopted": gettext_noop("{foe} is your companion now."),
        "sent_home": gettext_noop("{foe} trots off to your collection, and leaves you a pet potion."),
    }
    aftermaths = {
        "adopted": Aftermath(
            "wilds",
            "emoji-sparkling-heart",
            gettext_noop("A new friend"),
            gettext_noop("The old one says it is fine."),
            "thought",
        ),
        "sent_home": Aftermath("wilds", "", gettext_noop("See you at home"), gettext_noop("It has taken your key.")),
    }

    def label(self, run: Run, option: Option) -> str:
        if option.choice == "swap":
            return _("Take {name} along").format(name=adopting.newcomer(run).shown_name)
        return _("Keep {name}").format(name=companion_name(run))

    def hint(self, run: Run, option: Option) -> str:
        if option.choice == "swap":
            kind = _(ELEMENTS[adopting.newcomer(run).element][1])
            return _("{kind}, with all {hp} HP").format(kind=kind, hp=run.world.companion_hp)
        kind = _(ELEMENTS[run.companion.element if run.companion else ""][1])
        return _("{kind}, with {hp} HP. You gain a pet potion").format(kind=kind, hp=run.player.companion_hp)

    def offer(self, run: Run, option: Option) -> Offer:
        picture = adopting.newcomer(run).shown_picture if option.choice == "swap" else companion_picture(run)
        return Offer(picture or "emoji-paw-prints")

    def card(self, run: Run) -> Card:
        creature = adopting.newcomer(run)
        title, line = creature.shown_name, creature.shown_description
        card = Card("wilds", _("Caught!"), creature.shown_picture, title, line, pose="caught")
        return card._replace(meets=creature_key(creature.name), rarity=rarity_of(creature))
