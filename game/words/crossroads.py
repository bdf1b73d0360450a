from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.content.sceneries import FIRST, GAMBLES, SCENERIES
from game.i18n.formats import percent
from game.rules import crossroads
from game.rules.options import Option
from game.rules.progress import Signpost
from game.rules.run import Event, Run
from game.rules.story_rules import earns_stamp
from game.words import story_rules
from game.words.amounts import change
from game.words.asking import last_scene
from game.words.gambles import event_card
from game.words.levelling import perk_card
from game.words.main import aftermath
from game.words.meeting import rarity_of
from game.words.road import Ambush
from game.words.vocabulary import Aftermath, Card, Offer, Words, pictured, register
from game.words.wilds import Wild

PLACES = {
    "pedlar": ("place-pedlar", gettext_noop("A pedlar")),
    "campfire": ("place-campfire", gettext_noop("A campfire")),
}
# These replace the dungeon's aftermaths, which mention stairs.
AFTER_A_FIGHT = {
    "sneaked": Aftermath(
        "dungeon", "", gettext_noop("Nobody saw a thing"), gettext_noop("It is still waiting for you.")
    ),
    "fled_onward": Aftermath(
        "dungeon", "moment-fled", gettext_noop("You got away"), gettext_noop("It was nearly tea time."), "thought"
    ),
}
# These are shown with the scenery's own picture, since not every story has grass.
EMPTY_HANDED = {
    "found_nothing": Aftermath(
        "wilds", "", gettext_noop("Nobody in"), gettext_noop("Something rustles. It is your own sleeve.")
    ),
    "left_wild": Wild.aftermaths["left_wild"],
}
EXCUSES = (
    gettext_noop("It says that it let you win."),
    gettext_noop("It says that it was not ready."),
    gettext_noop("It asks for a wet paper towel."),
    gettext_noop("It says that the sun was in its eyes."),
    gettext_noop("It is going to tell its big brother."),
    gettext_noop("It was lying down anyway."),
    gettext_noop("It would like this marked as a draw."),
    gettext_noop("It blames its shoes."),
)
IDEAS = {
    "signposts": gettext_noop("Each signpost says what lies that way. Fights bring gold and levels."),
    "questions": gettext_noop("A right answer lights a spark, which doubles a blow. Take your time."),
    "intents": gettext_noop("A monster shows its next move, under its name. You act first."),
    "heavy": gettext_noop("Defend against a heavy blow: it hurts far less, and the monster stumbles."),
    "mana": gettext_noop("Your special move spends Mana. Defending brings some back."),
    "catching": gettext_noop("Tire it out first: the lower its HP, the better your chance to catch it."),
    "ambush": gettext_noop("An ambush is one roll of the dice. Your role and gear do not count."),
    "gambles": gettext_noop("The odds are on the buttons. A gamble never takes your last Health."),
    "bosses": gettext_noop("A blow with no spark does a boss only {percent}% damage. There is no running away."),
    "gold": gettext_noop("Gold scores nothing, but a pedlar turns it into gear. You will need some."),
    "bag": gettext_noop("You are hurt, and there is something for that in your Bag."),
    "health": gettext_noop("Health does not come back by itself. Look for a campfire."),
    **story_rules.RULES,
}


def _next_place(event: Event) -> str:
    return _(SCENERIES[event.get("scenery", FIRST)].place_in(event["chapter"]).name)


def _new_chapter(event: Event) -> str:
    return _("You rest, and wake in {place}, fully healed.").format(place=_next_place(event))


def _new_chapter_hurt(event: Event) -> str:
    return _("You rest, and wake in {place}, a little better.").format(place=_next_place(event))


def _place_card(run: Run) -> Card:
    """The first crossroads tells how the story opens."""
    if run.player.steps:
        return Card("", "", "place-signpost", _("Which way?"), _(run.place.line))
    story = run.story
    return Card("", "", story.shown_picture, story.shown_name, story.shown_opening, pose="thought")


def _boss_countdown(run: Run) -> tuple[str, str, str] | None:
    if not run.world.has_dungeon:
        return None
    every = run.world.boss_every
    left = every - 1 - run.player.steps % every
    text = ngettext("{left} step, then a boss.", "{left} steps, then a boss.", left)
    return "crowned-skull", _(run.place.name), text.format(left=left)


def _last_step_card(run: Run) -> Card | None:
    for event in last_scene(run):
        if event["type"] == "won":
            excuse = EXCUSES[run.player.steps % len(EXCUSES)]
            return Card("dungeon", "", pictured(event), _("Victory!"), _(excuse), pose="beaten")
        if event["type"] in AFTER_A_FIGHT:
            return AFTER_A_FIGHT[event["type"]].card(event, "")
        if event["type"] in EMPTY_HANDED:
            picture = SCENERIES[run.story.scenery].ways["grass"].picture
            return EMPTY_HANDED[event["type"]]._replace(picture=picture).card(event, "")
        if event["type"] == "gambled":
            return event_card(event["event"])
        if event["type"] == "chose_perk":
            return perk_card(event["perk"])
    return aftermath(run)


def _rarity_on(run: Run, signpost: Signpost) -> str:
    if signpost["kind"] in crossroads.FIGHTS:
        return rarity_of(crossroads.creature_on(run, signpost))
    return rarity_of(GAMBLES[signpost["event"]]) if signpost["kind"] == "event" else ""


@register
class Crossroads(Words):
    menu = "crossroads"
    labels = Ambush.labels
    reasons = {"companion_resting": gettext_noop("Your companion is resting")}
    sentences = {
        "began_journey": gettext_noop("Your story begins. Which way first?"),
        "confronted": gettext_noop("{foe} is waiting."),
        "confronted_elite": gettext_noop("{foe} is waiting, and guards {item}."),
        "new_chapter": _new_chapter,
        "new_chapter_hurt": _new_chapter_hurt,
        "explained": lambda event: _(IDEAS[event["idea"]]),
    }

    def offer(self, run: Run, option: Option) -> Offer:
        signpost = crossroads.signpost_to(run, option.choice)
        kind = signpost["kind"]
        if kind in crossroads.FIGHTS:
            creature = crossroads.creature_on(run, signpost)
            return Offer(creature.shown_picture, creature.shown_name, leads_to="monster")
        if kind == "event":
            card = event_card(signpost["event"])
            return Offer(card.picture, card.title, leads_to=kind)
        if way := SCENERIES[run.story.scenery].ways.get(kind):
            return Offer(way.picture, _(way.name), leads_to=kind)
        return Offer(PLACES[kind][0], _(PLACES[kind][1]), leads_to=kind)

    def hint(self, run: Run, option: Option) -> str:
        signpost = crossroads.signpost_to(run, option.choice)
        notes = [_rarity_on(run, signpost), _("A stamp!") if earns_stamp(run, signpost["kind"]) else ""]
        return " ".join([*filter(None, notes), self._what_lies_there(run, option)])

    def _what_lies_there(self, run: Run, option: Option) -> str:
        signpost, odds = crossroads.signpost_to(run, option.choice), percent(option.odds or 0)
        match signpost["kind"]:
            case "monster" | "elite":
                foe = crossroads.foe_on(run, signpost)
                return (_("Tough fight: {hp} HP, a prize") if foe.elite else _("Fight: {hp} HP")).format(hp=foe.hp)
            case "grass":
                return _("A creature to catch") if option.odds == 100 else _("{odds} to find").format(odds=odds)
            case "road":
                return _("{odds} ambush, or {gain}").format(odds=odds, gain=change("score", run.world.quiet_score))
            case "event":
                return _("A gamble, if you like")
            case "pedlar":
                return _("Three things to buy")
        return _("Rest or train")

    def card(self, run: Run) -> Card:
        chapter, chapters = run.chapter, run.world.chapters
        caption = _("Chapter {chapter} of {chapters}") if chapters and chapter <= chapters else _("Chapter {chapter}")
        card = _last_step_card(run) or _place_card(run)
        return card._replace(
            area="crossroads", caption=caption.format(chapter=chapter, chapters=chapters), sign=_boss_countdown(run)
        )
