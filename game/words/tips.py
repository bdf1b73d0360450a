"""One thing to try next time. Each tip is given only if what it says happened in that run."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.i18n.formats import number
from game.models.item import SLOTS
from game.rules.deeds import deeds_in
from game.rules.run import Run

OFTEN = 3
WORTH_DRINKING = 6  # a cure for less than full Health divided by this would have changed nothing
PLENTY_OF_GOLD = 1000


def tip(run: Run) -> str:
    return next(_about_the_ending(run), "") or next(_about_the_whole_run(run), "")


def _about_the_ending(run: Run) -> Iterator[str]:
    player = run.player
    if player.ending == "died" and player.menu == "duel":
        could_spend = run.world.has_town and player.gold >= PLENTY_OF_GOLD
        if could_spend and run.journey and player.gold >= PLENTY_OF_GOLD * run.chapter:
            yield _("You fell with {gold} gold unspent. A pedlar turns it into gear.").format(gold=number(player.gold))
        if could_spend and not run.journey and len(run.worn) < len(SLOTS) - 1:
            text = _("You fell with {gold} gold, and gear in only {worn} of {slots} places. Gold scores nothing.")
            yield text.format(gold=number(player.gold), worn=len(run.worn), slots=len(SLOTS))
        if "took_heavy" in deeds_in(player.recent[0]["events"]):
            yield _("The last blow was a big one, and the monster showed it first. Defending would have blunted it.")
        for item in run.owned():
            if item.health * WORTH_DRINKING >= run.attributes.health and not item.is_gear:
                yield _("You fell with {item} still in your bag. Use supplies sooner.").format(item=item.shown_name)
    if player.ending == "fainted":
        if player.potions:
            yield ngettext(
                "Your companion fainted with {count} potion left. Heal it before you search.",
                "Your companion fainted with {count} potions left. Heal it before you search.",
                player.potions,
            ).format(count=player.potions)
        yield _("Your companion fainted in a fight, but fleeing from a wild creature always works.")


def _about_the_whole_run(run: Run) -> Iterator[str]:
    player = run.player

    def times(deed: str) -> int:
        return player.deeds.get(deed, 0)

    if times("took_heavy") >= OFTEN:
        text = _("You took {count} big blows without defending. The monster always shows them first.")
        yield text.format(count=times("took_heavy"))
    if times("won") >= OFTEN and not (times("special") or times("sneaked")):
        yield _("You never tried {move}. That is what Mana is for.").format(move=_(run.role.special_move))
    if run.journey and player.ending == "died" and max(1, times("won") * OFTEN) < player.steps:
        text = _(
            "Only {count} of your {steps} steps ended with a monster beaten. That is how you gain levels and perks."
        )
        yield text.format(count=times("won"), steps=player.steps)
    if times("knocked_out") >= OFTEN:
        yield _("You knocked out {count} wild creatures. Stop sooner, and catch them.").format(
            count=times("knocked_out")
        )
    if times("missed") >= OFTEN * max(1, times("caught")):
        yield _("{count} of your throws missed. Tire a creature out before you throw.").format(count=times("missed"))
    if times("battle_lost") >= OFTEN:
        text = _("You lost {count} battles on the road. Which lasts longer, fighting or running?")
        yield text.format(count=times("battle_lost"))
    if player.ending == "steps" and run.world.has_dungeon and player.moves * 2 > player.steps > 1:
        text = _("You spent {moves} of your {steps} steps on the road. Monsters score more.")
        yield text.format(moves=player.moves, steps=player.steps)
