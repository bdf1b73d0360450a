"""One turn: checked, played in memory, and stored whole or not at all."""

import zlib
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone

from game.dice import Chance, SeededDice
from game.models import Player, Roll, Turn
from game.rules import menus, outfits, pedlar
from game.rules.deeds import deeds_in
from game.rules.options import Move, Reason, Refused
from game.rules.run import Run
from game.rules.town import ITEM_MENUS
from game.turns import standings
from game.turns.loading import StoredRun
from game.turns.storing import StaleTurn, store

RECENT_TURNS = 5
TRACKED_FIGURES = ("health", "mana", "companion_hp", "score", "gold", "experience", "sparks")


class Seen(NamedTuple):
    """What the player's page showed. A teacher's edit leaves the turn number alone, so trades also send prices."""

    turn: int | None
    price: str = ""
    shelf: str = ""


def wares_checksum(run: Run, menu: str) -> str:
    """A checksum of the items on offer and their prices, for a post that does not name one item and its price."""
    if menu in ITEM_MENUS:
        wares = [(item.pk, ITEM_MENUS[menu].price(run, item)) for item in ITEM_MENUS[menu].items(run)]
    else:
        wares = [(item.pk, item.price) for item in pedlar.wares(run).values()]
    return f"{zlib.crc32(repr(wares).encode()):08x}"


def check(run: StoredRun, move: Move, seen: Seen | None) -> None:
    """Raises Refused if the run is on hold, or the move was chosen from an out-of-date page."""
    if run.hold:
        raise Refused(Reason(run.hold.reason))
    if seen is None:
        return
    if seen.turn != run.player.turn:
        raise Refused(Reason("stale"))
    if seen.shelf and seen.shelf != wares_checksum(run, move.menu):
        raise Refused(Reason("shop_changed"))
    if seen.price and move == outfits.BUY_KIT and seen.price != str(outfits.price_of(outfits.suggested_kit(run))):
        raise Refused(Reason("shop_changed"))
    if seen.price and move.menu in ITEM_MENUS and (item := run.catalogue.items.get(move.item)):
        price = ITEM_MENUS[move.menu].price(run, item)
        if price is not None and seen.price != str(price):
            raise Refused(Reason("price_changed", price))


def take_turn(run: StoredRun, move: Move, seen: Seen | None = None) -> None:
    """Play a move and store it. Raises Refused or StaleTurn, and then nothing has been stored."""
    check(run, move, seen)
    player = run.player
    if player.menu == "question" and run.has_homework:
        run.catch_up()  # for the count of homework that is shown with the verdict
    before = {name: getattr(player, name) for name in TRACKED_FIGURES}
    against_boss = bool(run.foe and run.foe.boss)
    dice = SeededDice(player.seed, player.roll_counts)
    menus.play(run, move, dice)
    changes = {name: getattr(player, name) - was for name, was in before.items() if getattr(player, name) != was}
    player.recent = [{"events": run.events, "changes": changes}, *player.recent[: RECENT_TURNS - 1]]
    for deed in deeds_in(run.events, against_boss):
        player.deeds[deed] = player.deeds.get(deed, 0) + 1
    player.played_at = timezone.now()
    run.new_rows += [
        Turn(player_id=player.pk, number=player.turn, choice=move.choice, events=run.events, changes=changes),
        *(_roll(player, chance) for chance in dice.chances),
    ]
    try:
        with transaction.atomic():
            store(run)
            if "score" in changes:
                standings.raise_to(player)
    except IntegrityError as error:  # a teacher deleted the item or creature this very moment
        raise StaleTurn from error
    run.mark_stored()


def _roll(player: Player, chance: Chance) -> Roll:
    return Roll(
        player_id=player.pk,
        turn=player.turn,
        kind=chance.kind,
        encounter=chance.encounter,
        odds=chance.odds,
        hit=chance.hit,
        shared=chance.identity if player.attempt else None,
    )
