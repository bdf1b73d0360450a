"""The numbers, banners and sounds that show what the last turn did."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.i18n.formats import signed
from game.rules.run import Event, Run
from game.words import amounts
from game.words.asking import is_aside, verdict
from game.words.vocabulary import Card

BLOWS_DEALT = {"attacked", "special_hit", "perk_hit", "companion_hit"}
BLOWS_TAKEN = {"monster_hit", "wild_hit"}
FIGURES = {"hero": "health", "companion": "companion_hp"}  # each member of the party, and what keeps it going
VICTORIES = {"won", "battle_won", "knocked_out"}
FIGHT_BEGINS = {"confronted", "descended", "returned"}
FOE_POSES = ("facing", "beaten", "caught")
# By a moment's kind. `sounds.js` makes them.
SOUNDS = {
    "struck": "blow",
    "sparked": "spark",
    "hurt": "hurt",
    "blocked": "block",
    "catch": "catch",
    "level": "level",
    "entrance": "boss",
    "victory": "win",
    "home": "bell",
}


class Moment(NamedTuple):
    """Something that moves on the stage, and the number or word that it leaves there."""

    where: str  # "hero", "companion", "foe" or "banner"
    kind: str
    text: str = ""


def moments_of(run: Run, card: Card) -> tuple[Moment, ...]:
    latest = run.player.recent[0]
    # Damage to a foe is shown only while that foe is pictured, and not over the next boss's door.
    shows_foe = card.pose in FOE_POSES
    moments = [each for each in _moments(**latest) if shows_foe or each.where in FIGURES or each.kind == "level"]
    if card.pose == "waiting" and not is_aside(latest["events"]):
        moments.append(Moment("foe", "entrance"))
    elif card.trick and any(event["type"] in FIGHT_BEGINS for event in latest["events"]):
        moments.append(Moment("banner", "entrance", _("Boss fight!")))
    return tuple(moments)


def sounds_of(run: Run, moments: tuple[Moment, ...]) -> list[str]:
    """Every answer makes the same sound, or the whole room would know who was wrong."""
    if verdict(run.player.recent[0]["events"]):
        return ["answer"]
    return [SOUNDS[each.kind] for each in moments if each.kind in SOUNDS]


def _moments(events: list[Event], changes: dict[str, int]) -> Iterator[Moment]:
    by_type = {event["type"]: event for event in events}
    if dealt := [event["damage"] for event in events if event["type"] in BLOWS_DEALT]:
        yield Moment("foe", "sparked" if "spark_in_blow" in by_type else "struck", signed(-sum(dealt)))
    elif "spark_in_roll" in by_type:
        yield Moment("foe", "sparked")
    if "missed" in by_type:
        yield Moment("foe", "missed")
    if taken := [event["damage"] for event in events if event["type"] in BLOWS_TAKEN]:
        kind = "blocked" if by_type.get("monster_hit", {}).get("share", 1) > 1 else "hurt"
        yield Moment("companion" if "wild_hit" in by_type else "hero", kind, signed(-sum(taken)) if any(taken) else "0")
    elif changes.get("sparks", 0) > 0:
        yield Moment("hero", "lit", amounts.change("sparks", 1))
    else:
        for who, figure in FIGURES.items():
            if change := changes.get(figure):
                yield Moment(who, "healed" if change > 0 else "hurt", signed(change))
    score = signed(changes["score"]) if "score" in changes else ""
    if "caught" in by_type:
        yield Moment("banner", "catch", _("Caught! {score}").format(score=score))
    elif "levelled" in by_type:
        yield Moment("banner", "level", _("Level {level}!").format(level=by_type["levelled"]["level"]))
    elif VICTORIES & by_type.keys():
        yield Moment("banner", "victory", _("Won! {score}").format(score=score))
