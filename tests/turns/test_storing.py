from datetime import timedelta
from functools import reduce
from importlib import import_module
from operator import getitem

import pytest
from django.apps import apps
from django.utils import timezone

from game.balance.bots import POLICIES
from game.dice import QuickDice
from game.models import Invitation, Player, Roll, Standing, Turn, World
from game.rules.options import Move, Reason, Refused
from game.turns import storing, taking
from tests.factories import PlayerFactory
from tests.turns.conftest import Saved

NORTH = Move("main", "north")


def test_a_second_try_gets_a_new_roll(saved):
    World.objects.update(monster_percent=500, flee_chance=0, steal_chance=0)
    saved.play("descend", "defend", "defend", "defend")
    assert saved.load().player.roll_counts["dungeon"]["rolled"]["intent"] >= 3


def test_a_turn_loaded_before_a_rename_is_played_and_keeps_the_new_name(saved):
    run = saved.load()
    storing.rename(saved.player, "New Name")
    taking.take_turn(run, NORTH, taking.Seen(0))
    assert Player.objects.values_list("name", "steps", "turn").get() == ("New Name", 1, 1)


def test_a_turn_loaded_before_its_run_was_ended_is_stale(saved):
    run = saved.load()
    storing.end_runs(Player.objects.all(), "season")
    before = Player.objects.values().get()
    with pytest.raises(storing.StaleTurn):
        taking.take_turn(run, NORTH)
    assert Player.objects.values().get() == before
    assert (Turn.objects.count(), Roll.objects.count()) == (1, 0)


def test_ending_runs_leaves_finished_ones_as_they_are(saved):
    taking.take_turn(saved.load(), Move("quit", "yes"))
    storing.end_runs(Player.objects.all(), "season")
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
    taking.take_turn(saved.load(), Move("quit", "yes"))
    again = Saved(PlayerFactory(world=worlds["adventure"], account=saved.player.account))
    again.play("north")
    assert set(Standing.objects.values_list("player", "score")) == {(saved.player.pk, 1)}
    again.play("north")
    assert set(Standing.objects.values_list("player", "score")) == {(again.player.pk, 2)}


@pytest.mark.parametrize(
    ("field", "path"), [("waiting", ["robbed"]), ("foe", ["numbers", "steal_chance"]), ("roll_counts", ["road"])]
)
def test_json_that_is_changed_in_place_is_stored(saved, field, path):
    Player.objects.update(waiting={"creature": None, "robbed": False})
    saved.play("descend")
    run = saved.load()
    *outer, last = path
    reduce(getitem, outer, getattr(run.player, field))[last] = 77
    taking.take_turn(run, Move("quit", "yes"))
    assert reduce(getitem, path, getattr(Player.objects.get(), field)) == 77


def test_a_foe_is_changed_through_the_run_or_the_row_alike(saved):
    saved.play("descend")
    run = saved.load()
    run.facing.gold, run.player.foe["score"] = 71, 72
    taking.take_turn(run, Move("quit", "yes"))
    assert (saved.load().facing.gold, saved.load().facing.score) == (71, 72)


def test_rows_of_any_kind_are_added_with_their_turn_and_only_once(saved):
    run, late = saved.load(), saved.load()
    for each, digest in ((run, "in time"), (late, "too late")):
        each.new_rows.append(Invitation(digest=digest, expires_at=timezone.now()))
    taking.take_turn(run, Move("buy", "buy", run.catalogue.shop[0].pk))
    taking.take_turn(run, Move("sell", "sell", run.catalogue.shop[0].pk))
    with pytest.raises(storing.StaleTurn):
        taking.take_turn(late, NORTH)
    assert list(Invitation.objects.values_list("digest", flat=True)) == ["in time"]
    assert (Turn.objects.count(), saved.load().bag) == (3, {})


def test_a_row_that_cannot_be_stored_takes_its_whole_turn_with_it(saved):
    run = saved.load()
    run.new_rows.append(Turn(player=saved.player, number=0, events=[]))
    with pytest.raises(storing.StaleTurn):
        taking.take_turn(run, NORTH)
    assert Player.objects.get().turn == 0


@pytest.mark.parametrize(
    ("seen", "reason"),
    [
        (taking.Seen(None), Reason("stale")),
        (taking.Seen(1), Reason("stale")),
        (taking.Seen(0, price="49"), Reason("price_changed", 50)),
        (taking.Seen(0, shelf="0badf00d"), Reason("shop_changed")),
    ],
)
def test_take_turn_checks_what_the_page_showed(saved, seen, reason):
    run = saved.load()
    move = Move("buy", "buy", run.catalogue.items_by_key["hp potion"].pk)
    with pytest.raises(Refused) as refusal:
        taking.take_turn(run, move, seen)
    assert (refusal.value.reason, run.stored.changes()) == (reason, {})
    taking.take_turn(run, move, taking.Seen(0, "50", taking.wares_checksum(run, "buy")))
    assert Player.objects.get().gold == 9950


def test_take_turn_itself_holds_a_closed_world(saved):
    World.objects.update(visible=False)
    with pytest.raises(Refused, match="paused"):
        taking.take_turn(saved.load(), NORTH)


def test_a_turn_notes_its_time_on_the_run_and_the_board(saved):
    World.objects.update(ambush_chance=0)
    long_ago = timezone.now() - timedelta(days=1)
    Player.objects.update(played_at=long_ago)
    played_at = saved.play("north").played_at
    assert played_at > long_ago
    assert set(Standing.objects.values_list("reached_at", flat=True)) == {played_at}


def test_the_run_keeps_a_copy_of_its_last_five_turns_only(saved):
    World.objects.update(ambush_chance=0)
    recent = saved.play(*["north", "east"] * 4).recent
    assert recent == list(Turn.objects.order_by("-number").values("events", "changes")[:5])


def test_only_a_contests_rolls_are_marked_as_shared(saved):
    World.objects.update(ambush_chance=0)
    saved.play("north")
    Player.objects.update(attempt=1)
    saved.play("north")
    assert [roll.shared is None for roll in Roll.objects.order_by("pk")] == [True, False]


def test_the_upgrade_reads_from_a_journal_just_what_play_now_counts(saved):
    bot = QuickDice("bot")
    while not (run := saved.load()).player.ending and run.player.turn < 150:
        taking.take_turn(run, next(iter(POLICIES["random"](run, bot, ""))))
    counted = Player.objects.values_list("deeds", "met").get()
    Player.objects.update(deeds={}, met=[])
    import_module("game.migrations.0005_deeds_of_old_runs").count_deeds(apps, None)
    assert Player.objects.values_list("deeds", "met").get() == counted
    assert min(map(len, counted)) >= 3
