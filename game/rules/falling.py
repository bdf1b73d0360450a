from game.rules import perks
from game.rules.run import Run


def get_up_if_able(run: Run) -> None:
    """Called after any harm. A run that ends in its first minutes would have taught nothing."""
    player, before = run.player, run.world.get_up_before
    if player.health:
        return
    if before and run.memory.asked + run.memory.skipped < before:
        run.tell("got_up", health=run.heal(max(1, run.attributes.health // 2)), before=before)
    else:
        perks.trigger(run, "fall")
