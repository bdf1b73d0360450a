from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules import campfire
from game.rules.options import Option
from game.rules.run import Run
from game.words.amounts import change, gains
from game.words.vocabulary import Card, Offer, Words, register

PICTURES = {"rest": "moment-nap", "train": "emoji-flexed-biceps", "story": "emoji-open-book"}


@register
class Campfire(Words):
    menu = "campfire"
    labels = {"rest": gettext_noop("Rest"), "train": gettext_noop("Train"), "story": gettext_noop("Tell a story")}
    sentences = {
        "made_camp": gettext_noop("You sit down by the fire. There is time for one thing."),
        "companion_recovered": gettext_noop("Your companion warms up, and is as good as new."),
        "rested": gettext_noop("You sleep like a log, and narrowly avoid being used as one."),
        "trained": gettext_noop("You lift a dictionary, and then read it."),
        "told_story": gettext_noop("In your version, there were twice as many of them."),
    }

    def hint(self, run: Run, option: Option) -> str:
        match option.choice:
            case "rest":
                gained = {"health": campfire.rest_heals(run), "mana": run.attributes.mana - run.player.mana}
                parts = [change(name, amount) for name, amount in gained.items() if amount]
                return ", ".join(parts) or _("You are not tired")
            case "train":
                return _("{gains}, for good").format(gains=gains(campfire.TRAINING))
        return change("score", campfire.story_score(run))

    def offer(self, run: Run, option: Option) -> Offer:
        return Offer(PICTURES[option.choice])

    def card(self, run: Run) -> Card:
        line = _("The smoke follows you round, whichever side you sit.")
        return Card("campfire", _("A safe place"), "place-campfire", _("A Campfire"), line)
