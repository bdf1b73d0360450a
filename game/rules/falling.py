"""What happens when the player runs out of Health."""

from game.rules import perks
from game.rules.run import Run


def get_up_if_able(run: Run) -> None:
    """Called after any damage. Revives a player who falls early, since so short a run would teach nothing."""
    player, before = run.player, run.world.get_up_before
    if player.health:
        return
    if before and run.memory.asked + run.memory.skipped < before:
        run.tell("got_up", health=run.heal(max(1, run.attributes.health // 2)), before=before)
    else:
        perks.trigger(run, "fall")
