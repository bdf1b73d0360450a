"""What a pupil has earned outlives the world, the class and the marks that earned it."""

from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps

from game.achievements import awarding, badge_progress
from game.classes import deleting
from game.models import Account, Achievements, Answer, Catch, Membership, Player, Question, World
from game.roles import ROLES
from game.rules.perks import PERKS
from tests.factories import AnswerFactory, CreatureFactory, PlayerFactory, QuestionFactory, RaidFactory

MONDAY = datetime(2025, 1, 6, 12, tzinfo=UTC)
UPGRADE = import_module("game.migrations.0017_achievements")


@pytest.fixture
def ann(new_pupil):
    """Her account was made elsewhere, so it outlasts the class."""
    return new_pupil(managed_by=None)


def run_of(pupil, world, **figures):
    return PlayerFactory(account=pupil.account, world=world, **{"steps": 5, "ending": "died", **figures})


def answer(run, count, right=True):
    fields = {"account": run.account, "world": run.world, "player": run, "topic_id": 1, "right": right}
    Answer.objects.bulk_create(Answer(**fields) for _ in range(count))


def counts(pupil):
    return {each.key: each.so_far for each in badge_progress.progress(*awarding.award(pupil.account.pk))}


def earned(pupil):
    return set(pupil.get("/me/").values("data-badge"))


def announced(pupil, run):
    return set(pupil.get(run.get_absolute_url()).values("data-badge"))


DELETIONS = {
    "world": lambda world: deleting.delete_world(world),
    "class": lambda world: deleting.delete_class(world.classroom),
    "membership": lambda world: deleting.delete_from_class(Membership.objects.get()),
}


@pytest.mark.parametrize("what", DELETIONS)
def test_badges_progress_looks_and_creatures_outlive_a_deletion(ann, class_world, what):
    monster, wild = (CreatureFactory(world=class_world, name=kind, kind=kind) for kind in ("monster", "wild"))
    Catch.objects.create(player=run_of(ann, class_world, deeds={"won": 7}, met=[monster.pk]), creature=wild, hp=50)
    DELETIONS[what](class_world)
    page = ann.get("/me/")
    assert not Player.objects.exists()
    assert page.values("data-badge") == ["out_the_door", "first_monster", "first_catch"]
    assert page.values("data-found") == ["wild", "monster"]
    assert "Beat 100 monsters. 7 of 100." in page.text
    page.submit("[data-looks]", title="out_the_door", portrait="first_catch")
    assert Account.objects.filter(title="out_the_door", portrait="first_catch").exists()


def random_career(pupil, worlds, random):
    for _ in range(random.randrange(4, 9)):
        run = run_of(
            pupil,
            random.choice(worlds),
            role=random.choice(list(ROLES)),
            ending=random.choice(["died", "won", "quit"]),
            score=random.randrange(50),
            steps=random.randrange(3, 40),
            started_at=MONDAY + timedelta(days=random.randrange(5)),
            deeds={"won": random.randrange(9), "stole": random.randrange(2)},
            growth={"perks": random.sample(list(PERKS), 2)},
        )
        answer(run, random.randrange(4, 9))
        answer(run, random.randrange(4, 9), right=False)


@pytest.mark.parametrize("seed", range(3))
def test_no_count_moves_however_a_deletion_is_cut_short_and_begun_again(ann, class_world, worlds, monkeypatch, seed):
    random_career(ann, [class_world, class_world, worlds["road"]], Random(seed))
    before, calls = counts(ann), []

    def killed_every_other_time(*args, **kwargs):
        awarding.carry_over(*args, **kwargs)
        calls.append(args)
        if len(calls) % 2 == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(deleting, "RUNS_AT_ONCE", 1)
    monkeypatch.setattr(deleting, "carry_over", killed_every_other_time)
    while World.objects.filter(pk=class_world.pk).exists():
        try:
            deleting.delete_world(class_world)
        except KeyboardInterrupt:
            assert counts(ann) == before
    assert len(calls) > 2
    assert counts(ann) == before


def test_progress_goes_on_and_counts_no_day_or_role_twice(ann, class_world, worlds):
    run_of(ann, class_world, role="knight", deeds={"stole": 6}, started_at=MONDAY)
    run_of(ann, class_world, role="thief", started_at=MONDAY + timedelta(days=1))
    deleting.delete_world(class_world)
    later = run_of(ann, worlds["town"], role="thief", deeds={"stole": 4}, started_at=MONDAY)
    assert announced(ann, later) == {"light_fingers"}
    assert [counts(ann)[key] for key in ("regular", "five_days", "all_roles")] == [3, 2, 2]


def test_answers_in_a_raid_are_kept_too(ann, class_world):
    QuestionFactory(topic__world=class_world, right="yes")
    ann.get(RaidFactory(world=class_world).get_absolute_url()).choose("k").choose("answer", answer="yes")
    deleting.delete_class(class_world.classroom)
    assert (Answer.objects.count(), counts(ann)["have_a_go"], counts(ann)["ten_right"]) == (0, 1, 1)


def test_it_holds_nothing_that_it_need_not_and_goes_with_the_account(ann, class_world, worlds):
    for world in (class_world, worlds["town"]):
        rat = CreatureFactory(world=world, name="Rat")
        run_of(ann, world, steps=1, deeds={"won": 1}, met=[rat.pk], started_at=MONDAY)
    deleting.delete_world(class_world)
    assert Achievements.objects.values("badges", "progress", "creatures").get() == {
        "badges": {"out_the_door": 0, "first_monster": 0},
        "progress": {"long_walk": 1, "many_monsters": 1},
        "creatures": [],
    }
    deleting.delete_accounts(Account.objects.filter(pk=ann.account.pk))
    assert not Achievements.objects.exists()


def test_marking_again_takes_away_no_badge_even_one_not_yet_seen(ann, teacher, class_world):
    question = QuestionFactory(topic__world=class_world, right="Lyon")
    AnswerFactory.create_batch(10, player=run_of(ann, class_world), question=question, given="Lyon")
    Question.objects.filter(pk=question.pk).update(right=["Paris"])
    teacher.get("/teach/library/marks/").submit()
    assert not Answer.objects.filter(right=True).exists()
    assert "ten_right" in earned(ann)


def test_moving_a_worlds_bosses_neither_takes_nor_gives_a_badge(ann, class_world):
    def beat(floor):
        page = ann.get(class_world.get_absolute_url())
        Player.objects.update(floor=floor, health=10)
        page = page.choose("descend")
        Player.objects.update(foe=ann.run.foe | {"hp": 1, "intent": "strike"})
        page.choose("attack")

    ann.start(class_world)
    beat(floor=3)
    World.objects.update(boss_every=2)
    assert "first_boss" not in earned(ann)
    beat(floor=4)
    World.objects.update(boss_every=20)
    assert "first_boss" in earned(ann)


@pytest.mark.slow
def test_runs_that_overlap_announce_a_badge_once(ann, worlds):
    older = run_of(ann, worlds["town"], ending="", steps=0)
    newer = run_of(ann, worlds["adventure"], deeds={"won": 1}, played_at=MONDAY)
    assert announced(ann, newer) == {"out_the_door", "first_monster"}
    Player.objects.filter(pk=older.pk).update(ending="quit", steps=9, deeds={"won": 1, "stole": 10})
    assert announced(ann, older) == {"light_fingers"}
    assert announced(ann, newer) == {"out_the_door", "first_monster"}


def test_a_badge_is_announced_once_though_its_count_falls_and_rises(ann, worlds):
    first = run_of(ann, worlds["road"], played_at=MONDAY)
    answer(first, 10)
    assert "ten_right" in announced(ann, first)
    Answer.objects.update(right=False)
    answer(second := run_of(ann, worlds["road"]), 10)
    assert "ten_right" not in announced(ann, second)


@pytest.mark.slow
def test_an_old_end_page_announces_nothing_that_was_earned_later(ann, class_world, worlds):
    old = run_of(ann, worlds["town"], played_at=MONDAY)
    answer(old, 9)
    run_of(ann, worlds["town"], ending="", deeds={"won": 1})
    QuestionFactory(topic__world=class_world, right="yes")
    ann.get(RaidFactory(world=class_world).get_absolute_url()).choose("k").choose("answer", answer="yes")
    assert {"ten_right", "first_monster"} <= earned(ann)
    assert announced(ann, old) == {"out_the_door"}


def test_the_upgrade_keeps_bosses_beaten_and_whatever_is_worn(ann, worlds):
    for floor in (5, 6, 11):
        run_of(ann, worlds["town"], floor=floor, deeds={"won": 4})
    Account.objects.filter(pk=ann.account.pk).update(title="winner")
    UPGRADE.count_bosses(apps, None)
    UPGRADE.award_what_is_worn(apps, None)
    deeds = Player.objects.order_by("pk").values_list("deeds", flat=True)
    assert list(deeds) == [{"won": 4}, {"won": 4, "boss": 1}, {"won": 4, "boss": 2}]
    assert earned(ann) == {"out_the_door", "first_monster", "first_boss", "winner"}
