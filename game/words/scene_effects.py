"""Adds to the scene the hero's picture, and the numbers and banners that show what the last turn did."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from game.i18n.formats import signed
from game.rules.areas import uses_role
from game.rules.run import Event, Run
from game.words import amounts
from game.words.crossroads import backdrop
from game.words.vocabulary import Card, Moment

BLOWS_DEALT = {"attacked", "special_hit", "perk_hit", "companion_hit"}
BLOWS_TAKEN = {"monster_hit", "wild_hit"}
VICTORIES = {"won", "battle_won", "knocked_out"}


def staged(run: Run, card: Card, portrait: str) -> Card:
    latest = run.player.recent[0]
    in_the_grass = card.area == "wilds" or not uses_role(run)
    hero = run.companion.shown_picture if in_the_grass and run.companion else portrait or run.role.picture
    # Damage to a foe is shown only while that foe is pictured, and not over the next boss's door.
    moments = (each for each in _moments(**latest) if card.pose or each.where == "hero" or each.kind == "level")
    return card._replace(backdrop=backdrop(run), hero=hero, moments=tuple(moments))


def _moments(events: list[Event], changes: dict[str, int]) -> Iterator[Moment]:
    by_type = {event["type"]: event for event in events}
    if dealt := [event["damage"] for event in events if event["type"] in BLOWS_DEALT]:
        yield Moment("foe", "sparked" if "spark_in_blow" in by_type else "struck", signed(-sum(dealt)))
    elif "spark_in_roll" in by_type:
        yield Moment("foe", "sparked", "")
    if taken := [event["damage"] for event in events if event["type"] in BLOWS_TAKEN]:
        yield Moment("hero", "hurt", signed(-sum(taken)) if any(taken) else "0")
    elif changes.get("sparks", 0) > 0:
        yield Moment("hero", "lit", amounts.change("sparks", 1))
    elif change := changes.get("health") or changes.get("companion_hp"):
        yield Moment("hero", "healed" if change > 0 else "hurt", signed(change))
    score = signed(changes["score"]) if "score" in changes else ""
    if by_type.get("ended", {}).get("ending") == "won":
        yield Moment("banner", "victory", _("Home time!"))
    elif "caught" in by_type:
        yield Moment("banner", "catch", _("Caught! {score}").format(score=score))
    elif "levelled" in by_type:
        yield Moment("banner", "level", _("Level {level}!").format(level=by_type["levelled"]["level"]))
    elif VICTORIES & by_type.keys():
        yield Moment("banner", "victory", _("Won! {score}").format(score=score))
