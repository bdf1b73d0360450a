"""On a journey, each idea is explained in a line when it first matters, and never two in one turn."""

from collections.abc import Callable

from game.rules import dungeon, intents, outfits, wilds
from game.rules.run import Run


def _in_duel(run: Run) -> bool:
    return run.player.menu == "duel"


def _has_mana_to_spend(run: Run) -> bool:
    return _in_duel(run) and run.facing.rounds > 0 and run.player.mana >= dungeon.special_cost(run)


def _is_hurt(run: Run) -> bool:
    return run.player.health * 2 <= run.attributes.health


def _has_a_cure(run: Run) -> bool:
    return any(item.health > 0 and not item.is_gear for item in run.owned())


def _could_use_a_pedlar(run: Run) -> bool:
    if run.player.menu != "main" or all(each["kind"] != "pedlar" for each in run.travels.signposts):
        return False
    return any(2 * item.price <= run.player.gold for item in outfits.upgrades(run))


IDEAS: dict[str, Callable[[Run], bool]] = {
    "signposts": lambda run: run.player.menu == "main",
    "questions": lambda run: run.player.menu == "question",
    "intents": _in_duel,
    "stamps": lambda run: run.story.rule == "stamps" and run.player.menu == "main",
    "tides": lambda run: run.story.rule == "tides" and _in_duel(run),
    "momentum": lambda run: run.story.rule == "momentum" and _in_duel(run),
    "heavy": lambda run: _in_duel(run) and intents.is_heavy(run.facing),
    "mana": _has_mana_to_spend,
    "catching": lambda run: run.player.menu == "wild" and not wilds.catching_faces(run),
    "ambush": lambda run: run.player.menu == "ambush",
    "gambles": lambda run: run.player.menu == "event",
    "bosses": lambda run: run.player.menu == "lair" and run.world.unsparked_percent < 100,
    "gold": _could_use_a_pedlar,
    "bag": lambda run: run.player.menu in ("main", "lair") and _is_hurt(run) and _has_a_cure(run),
    "health": lambda run: run.player.menu == "main" and _is_hurt(run) and not _has_a_cure(run),
}


def explain_something_new(run: Run) -> None:
    if not run.journey:
        return
    explained = run.journey.explained
    for idea, matters in IDEAS.items():
        if idea not in explained and matters(run):
            explained.append(idea)
            run.tell("explained", idea=idea, percent=run.world.unsparked_percent)
            return
