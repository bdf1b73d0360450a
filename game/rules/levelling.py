"""Growing stronger: levels, the perks that they offer, and attributes gained for good."""

from functools import partial

from game.dice import Dice
from game.rules.encounters import Action, Encounter, register
from game.rules.options import Move, Option
from game.rules.perks import PERKS
from game.rules.run import Run, level_for

KEYS = "xyz"  # unused in duels, so that a repeated key press cannot choose a perk


def gain_experience(run: Run, amount: int) -> None:
    run.player.experience += amount
    if levels := level_for(run.player.experience) - run.level:
        _grow(run)
        run.tell("levelled", level=run.level)
        if run.world.offers_perks:
            run.growth.owed += levels


def boost(run: Run, **gains: int) -> None:
    for name, amount in gains.items():
        run.growth.boosts[name] = run.growth.boosts.get(name, 0) + amount
    _grow(run)
    run.tell("boosted", gains=gains)


def _grow(run: Run) -> None:
    """Recomputes the attributes. A rise in maximum Health or Mana raises the current value by as much."""
    before = run.attributes
    run.refit()
    run.heal(run.attributes.health - before.health)
    run.restore_mana(max(0, run.attributes.mana - before.mana))


def open_perks(run: Run) -> list[str]:
    switches = {"crossroads": run.journey, "sparks": run.uses_sparks, "questions": run.has_topics}
    has = {*run.world.areas, *(name for name, is_on in switches.items() if is_on)}
    return [
        key
        for key, perk in PERKS.items()
        if key not in run.perks and perk.role in ("", run.role.name) and has.issuperset(perk.needs)
    ]


def choose(run: Run, dice: Dice, key: str) -> None:
    run.growth.perks.append(key)
    run.resume()
    run.tell("chose_perk", perk=key)


@register
class ChoosingAPerk(Encounter):
    name = "perk"
    stream = "perks"

    def serial(self, run: Run) -> int:
        return len(run.perks)

    def options(self, run: Run) -> list[Option]:
        return list(map(Option, run.notes["offered"], KEYS))

    def action_for(self, run: Run, move: Move) -> Action:
        return partial(choose, key=move.choice)

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        if not (run.player.growth and run.growth.owed) or run.player.interruptions:
            return
        run.growth.owed -= 1
        dice.enter(self.stream, self.serial(run))
        if offered := dice.sample("perk", open_perks(run), len(KEYS)):
            run.interrupt(self.name, offered=offered)
