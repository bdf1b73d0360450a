"""Gold, creatures and wins come home once, and stay."""

import pytest

from game.camp import ledger
from game.classes import deleting
from game.models import Account, Achievements, Camp, Catch, Player, World
from tests.achievements.test_keeping import DELETIONS
from tests.camp.conftest import answer, gold_of, run_of
from tests.factories import CreatureFactory, PlayerFactory
from tests.statements import statements_run

PAGES = ("/me/", "/me/hero/", "/me/companions/", "/me/shop/")


@pytest.mark.parametrize(
    ("gold", "steps", "start_gold", "banked"),
    [
        (2428, 21, 100, 2428),
        (40, 21, 100, 40),
        (900, 4, 100, 0),
        (10_000, 5, 10_000, 25),
        (1700, 60, 10_000, 300),
        (10_700, 60, 10_000, 1000),
        (10_000, 900, 10_000, 500),
        (10_000, 5, 100, 2500),
        (10**9, 21, 100, 10_000),
    ],
)
def test_a_run_banks_what_it_earned_and_little_of_a_loan(gold, steps, start_gold, banked):
    assert ledger.banked_by(gold, steps, start_gold) == banked


def test_finished_runs_are_banked_once_and_one_in_progress_waits(player, worlds):
    for gold in (300, 2428):
        run_of(player, worlds["quest"], gold=gold)
    playing = run_of(player, worlds["quest"], gold=50, ending="")
    PlayerFactory(world=worlds["quest"], gold=999, steps=20, ending="won")
    assert [gold_of(player), gold_of(player)] == [2728, 2728]
    Player.objects.filter(pk=playing.pk).update(ending="quit")
    assert gold_of(player) == 2778


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["quest", "adventure"])
def test_starting_and_quitting_earns_nothing(player, worlds, slug):
    assert player.start(slug).go_to("quit").choose("yes").ended == "quit"
    assert gold_of(player) == 0


def test_wins_and_finished_runs_are_counted(player, worlds):
    for figures in ({}, {"ending": "won", "rank": 2}, {"ending": "won"}, {"ending": "quit", "steps": 1}):
        run_of(player, worlds["quest"], **figures)
    assert player.get("/me/").values("data-camp-trophies") == ["1"]
    assert Camp.objects.get().stories == {"": {"finished": 3, "ranks": 3}}


def test_what_outlived_runs_that_were_deleted_before_there_were_camps_moves_in(player, worlds):
    newt = {"key": "newt", "kind": "wild", "name": "Newt", "picture": "paw-print", "element": "water"}
    rat = newt | {"key": "rat", "kind": "monster", "name": "Rat"}
    Achievements.objects.create(account=player.account, creatures=[newt, rat], badges={"winner": 0})
    camp = ledger.camp_of(player.account.pk)
    assert camp.companions == {"newt": {"name": "Newt", "picture": "paw-print", "element": "water"}}
    assert (camp.met, camp.stories[""]["ranks"]) == (["creature:newt", "creature:rat"], 1)


@pytest.mark.parametrize("what", DELETIONS)
def test_gold_and_catches_that_were_never_seen_outlive_a_deletion(ann, class_world, what):
    World.objects.filter(pk=class_world.pk).update(start_gold=100)
    run_of(ann, class_world, gold=700)
    playing = run_of(ann, class_world, gold=50, ending="")
    Catch.objects.create(player=playing, creature=CreatureFactory(world=class_world, name="Newt", kind="wild"), hp=5)
    DELETIONS[what](class_world)
    assert not Player.objects.exists()
    assert (gold_of(ann), ann.get("/me/companions/").values("data-companion")) == (750, ["Newt"])


def test_a_deletion_that_is_cut_short_banks_nothing_twice(ann, class_world, monkeypatch):
    World.objects.filter(pk=class_world.pk).update(start_gold=100)
    run_of(ann, class_world, gold=700, ending="")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(deleting, "_after_answers_go", lambda account_id: 1 / 0)
        deleting.delete_world(class_world)
    assert gold_of(ann) == 0
    deleting.delete_world(class_world)
    assert gold_of(ann) == 700


def test_a_camp_goes_with_its_account(player, worlds):
    run_of(player, worlds["quest"], gold=300)
    assert gold_of(player) == 300
    deleting.delete_accounts(Account.objects.filter(pk=player.account.pk))
    assert not Camp.objects.exists()


def writes_by(action):
    with statements_run() as run:
        action()
    return [sql for sql in run if sql.startswith(("INSERT", "UPDATE", "DELETE"))]


@pytest.mark.slow
def test_looking_writes_nothing(player, worlds):
    assert writes_by(lambda: list(map(player.get, PAGES))) == []
    player.start("quest")
    answer(player.run, [1, 2])
    for slug, picture in (("wilds", "paw-print"), ("town", "bandit")):
        newt = CreatureFactory(world=worlds[slug], name="Newt", kind="wild", picture=picture)
        Catch.objects.create(player=run_of(player, worlds[slug], ending=""), creature=newt, hp=5)
    assert writes_by(lambda: player.get("/me/"))
    assert writes_by(lambda: list(map(player.get, PAGES))) == []
