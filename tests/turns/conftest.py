import pytest

from game.rules.options import Move
from game.turns import loading, taking
from tests.factories import PlayerFactory


class Saved:
    """A run in the database, which each move loads afresh."""

    def __init__(self, player):
        self.player = player

    def load(self):
        return loading.StoredRun(self.player.pk, self.player.account)

    def play(self, *choices):
        for choice in choices:
            run = self.load()
            taking.take_turn(run, Move(run.player.menu, choice))
        return self.load().player


@pytest.fixture
def saved(worlds):
    """With Health enough for any test's fights."""
    return Saved(PlayerFactory(world=worlds["adventure"], seed="a seed", health=1000, base_health=1000))
