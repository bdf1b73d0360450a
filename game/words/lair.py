from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.languages import built_in
from game.rules import lair
from game.rules.options import Option
from game.rules.run import Run
from game.words.foe_names import foe_title
from game.words.meeting import creature_key
from game.words.vocabulary import Card, Offer, Words, register

PICTURES = {"knock": "place-door", "barge": "moment-fled", "taunt": "emoji-megaphone"}
# By fighting style.
BOSS_TRICKS = {
    "steady": gettext_noop("It does a bit of everything."),
    "brute": gettext_noop("Many of its blows are heavy."),
    "warden": gettext_noop("It is armoured, and guards a lot."),
    "swift": gettext_noop("It never lets up."),
    "leech": gettext_noop("It drains your Mana."),
    "mender": gettext_noop("It heals itself."),
    "charger": gettext_noop("It charges every third round."),
    "biter": gettext_noop("Its bites heal it, unless you defend."),
    "napper": gettext_noop("It dozes for two rounds, then rages for four."),
    "spiky": gettext_noop("Do not hit it while it bristles."),
    "copycat": gettext_noop("It copies your last move, even a special one."),
    "phantom": gettext_noop("When it fades, no blow can touch it."),
    "rager": gettext_noop("Below half HP, it hits far harder."),
    "snuffer": gettext_noop("It sucks up sparks and Mana, unless you defend."),
    "grower": gettext_noop("The longer it goes on, the harder it hits."),
}


@register
class Lair(Words):
    menu = "lair"
    labels = {
        "knock": gettext_noop("Knock, and wait"),
        "barge": gettext_noop("Barge in"),
        "taunt": gettext_noop("Shout something rude"),
    }
    sentences = {
        "knocked": gettext_noop("It took its time, so you got your breath back."),
        "barged": gettext_noop("It was behind the door."),
        "taunted": gettext_noop("It heard that."),
    }

    def hint(self, run: Run, option: Option) -> str:
        match option.choice:
            case "knock":
                health = lair.breather(run)
                return (
                    _("+{health} Health first").format(health=health) if health else _("Polite, but you need no rest")
                )
            case "barge":
                return _("It starts off balance, and loses a round")
        boss = lair.boss_within(run)
        hint = _("It gains {hp} HP, but scores {doubled} in place of {score}")
        return hint.format(hp=lair.taunted_hp(boss) - boss.hp, doubled=2 * boss.score, score=boss.score)

    def offer(self, run: Run, option: Option) -> Offer:
        return Offer(PICTURES[option.choice])

    def card(self, run: Run) -> Card:
        boss = lair.boss_within(run)
        sign = ("crowned-skull", _("{hp} HP").format(hp=boss.hp), _("There is no way round."))
        caption = _("Boss of chapter {chapter}").format(chapter=run.chapter)
        return Card(
            "dungeon",
            caption,
            boss.shown_picture,
            foe_title(boss.name),
            built_in("creature", boss.description),
            sign=sign,
            pose="waiting",
            meets=creature_key(boss.name),
            trick=_(BOSS_TRICKS[boss.style]),
        )
