import pytest

from game import turns
from game.models import Player, Roll, Standing, Turn, World
from game.rules.options import Move
from tests.factories import PlayerFactory
from tests.turns.conftest import Saved

NORTH = Move("main", "north")


def test_a_second_try_gets_a_new_roll(saved):
    World.objects.update(monster_percent=500, flee_chance=0, steal_chance=0)
    saved.play("descend", "defend", "defend", "defend")
    assert saved.load().player.roll_counts["dungeon"]["rolled"]["intent"] >= 3


@pytest.mark.parametrize(
    "meanwhile",
    [lambda player: turns.rename(player, "New Name"), lambda player: turns.end_runs(Player.objects.all(), "season")],
    ids=["renamed", "ended"],
)
def test_a_turn_loaded_before_a_teachers_change_is_stale(saved, meanwhile):
    run = saved.load()
    meanwhile(saved.player)
    before = Player.objects.values().get()
    with pytest.raises(turns.StaleTurn):
        turns.take_turn(run, NORTH)
    assert Player.objects.values().get() == before
    assert (Turn.objects.count(), Roll.objects.count()) == (1, 0)


def test_ending_runs_leaves_finished_ones_as_they_are(saved):
    turns.take_turn(saved.load(), Move("quit", "yes"))
    turns.end_runs(Player.objects.all(), "season")
    assert Player.objects.values_list("ending", "turn").get() == ("quit", 1)


def test_a_duels_dice_do_not_depend_on_the_turn(saved, worlds):
    World.objects.update(monster_percent=500)
    late = Saved(PlayerFactory(world=worlds["adventure"], seed="a seed", health=1000, base_health=1000, turn=50))
    for run in (saved, late):
        run.play("descend", *["attack"] * 5)
    first, second = ([turn.events for turn in run.player.turns.order_by("number")] for run in (saved, late))
    assert first == second


def test_a_score_that_is_only_equalled_keeps_its_place(saved, worlds):
    World.objects.update(ambush_chance=0)
    saved.play("north")
    turns.take_turn(saved.load(), Move("quit", "yes"))
    again = Saved(PlayerFactory(world=worlds["adventure"], account=saved.player.account))
    again.play("north")
    assert set(Standing.objects.values_list("player", "score")) == {(saved.player.pk, 1)}
    again.play("north")
    assert set(Standing.objects.values_list("player", "score")) == {(again.player.pk, 2)}
