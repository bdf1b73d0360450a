import csv
import io
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest
from django.apps import apps
from django.utils import timezone

from game.classes import deleting, seasons
from game.db import batches
from game.models import Account, Catch, Player, Season, Turn, World
from game.turns import storing
from game.worlds import adding
from tests.admin.pages import address, bulk
from tests.factories import ClassroomFactory, MembershipFactory, PlayerFactory
from tests.learning.conftest import download_from


def row_counts():
    models = apps.get_app_config("game").get_models(include_auto_created=True)
    return {model.__name__: model.objects.count() for model in models if model.__name__ not in ("Tally", "AuditEntry")}


def play_everywhere(pupil, class_world):
    pupil.start(class_world).choose("buy").item("HP Potion").link("Back to the game").choose("north")
    Catch.objects.create(player=pupil.run, creature=class_world.creatures.last(), hp=50)
    pupil.start("road").choose("north")


def scores(class_page, **choices):
    return download_from(class_page.link("Results"), **{"what": "scores", "ending": "csv", **choices})


@pytest.mark.slow
def test_results_have_a_row_for_each_pupil_and_world(teacher, desk, classroom, class_world, worlds, new_pupil):
    adding.add_world(classroom, worlds["road"])
    ann, _ = new_pupil(username="+Ann"), new_pupil(username="Bo")
    PlayerFactory(account=ann.account, world=class_world, name="=1+1", score=30, ending="quit")
    PlayerFactory(account=ann.account, world=class_world, score=10)
    PlayerFactory(account=teacher.account, world=class_world, score=99)
    rows = list(csv.reader(io.StringIO(scores(teacher.get(desk)).content.decode("utf-8-sig"))))
    assert rows[1] == ["'+Ann", "The Adventure", "Season 1", "1", "30", "'=1+1", "knight", "0", "2", "1", "", "0"]
    assert [row[:2] for row in rows[2:]] == [
        ["Bo", "The Adventure"],
        ["'+Ann", "The Open Road"],
        ["Bo", "The Open Road"],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(scores(teacher.get(desk), ending="xlsx").content)).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "E2", "F2")] == [
        ("+Ann", "s"),
        (30, "n"),
        ("=1+1", "s"),
    ]


@pytest.mark.slow
def test_a_new_season(teacher, desk, pupil, class_world):
    public, play = pupil.start("road"), pupil.start(class_world, name="Pip")
    after = teacher.get(desk + "season/").submit()
    assert play.choose("north").ended == "season"
    assert public.choose("north").turn == 1
    board = f"/worlds/{class_world.slug}/leaderboard/"
    assert not pupil.get(board).values("data-rank")
    assert "Pip" in pupil.get(board).link("Season 1").text
    assert "Pip" in scores(after, season=class_world.seasons.get(number=1).pk).html
    pupil.start(class_world)
    assert pupil.run.season.number == 2


def rows_of(download, *columns):
    return [tuple(map(row.get, columns)) for row in csv.DictReader(io.StringIO(download.content.decode("utf-8-sig")))]


@pytest.mark.slow
def test_results_lead_with_the_contest_just_closed_and_say_so(teacher, desk, classroom, class_world, pupil):
    def offered():
        page = teacher.get(desk)
        download = scores(page)
        ((season,),) = rows_of(download, "season")
        assert page.link("Results").texts("[name=season] option")[0] == f"The latest: {season}"
        assert season.lower().replace(" ", "-") in download.headers["Content-Disposition"].lower()
        return season

    assert offered() == "Season 1"
    seasons.close_contest(seasons.start_contest(classroom, class_world, 5, 1))
    pupil.start(class_world)
    assert offered() == "Contest 1"
    assert rows_of(scores(teacher.get(desk), season="current"), "season") == [("Season 1",)]
    Season.objects.contests().update(ended_at=timezone.now() - timedelta(days=7))
    assert offered() == "Season 1"
    seasons.close_contest(seasons.start_contest(classroom, class_world, 5, 1))
    seasons.start_season(classroom)
    assert offered() == "Season 2"
    every = scores(teacher.get(desk), season="all")
    assert rows_of(every, "season") == [("Season 1",), ("Contest 1",), ("Contest 2",), ("Season 2",)]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_row_for_every_run(teacher, desk, class_world, new_pupil, settings, ending):
    settings.TIME_ZONE = "Asia/Tokyo"
    ann = new_pupil(username="Ann")
    for account, score in ((ann.account, 30), (ann.account, 10), (teacher.account, 99)):
        PlayerFactory(account=account, world=class_world, score=score, ending="quit")
    Player.objects.update(started_at=datetime(2030, 1, 1, 0, 5, tzinfo=UTC))
    download = download_from(teacher.get(desk).link("Results"), what="runs", ending=ending)
    if ending == "xlsx":
        assert openpyxl.load_workbook(io.BytesIO(download.content)).active["J2"].value == datetime(2030, 1, 1, 9, 5)
    else:
        assert rows_of(download, "pupil", "score", "started", "time_zone") == [
            ("Ann", score, "2030-01-01 09:05:00", "Asia/Tokyo") for score in ("30", "10")
        ]


def test_the_owner_can_delete_a_pupil_from_one_class_alone(owner, desk, pupil, class_world):
    play_everywhere(pupil, class_world)
    elsewhere = MembershipFactory(account=pupil.account)
    question = owner.get(f"{desk}pupils/{pupil.account.pk}/delete/")
    assert [button["value"] for button in question.all("main [name=scope]")] == ["class", "account"]
    question.submit(scope="class")
    assert list(pupil.account.memberships.all()) == [elsewhere]
    assert list(pupil.account.players.values_list("world__slug", flat=True)) == ["road"]
    assert Account.objects.get(pk=pupil.account.pk).managed_by is None


def test_a_new_season_is_all_or_nothing(classroom, pupil, class_world, worlds, monkeypatch):
    second = adding.add_world(classroom, worlds["road"])
    pupil.start(class_world)
    end_runs = storing.end_runs

    def fail_in_the_second_world(players, ending):
        if not players.exists():
            raise OSError
        end_runs(players, ending)

    monkeypatch.setattr(storing, "end_runs", fail_in_the_second_world)
    with pytest.raises(OSError):
        seasons.start_season(classroom)
    assert not pupil.run.ending
    assert Season.objects.filter(world__in=[class_world, second]).count() == 2


def test_deleting_a_pupil_leaves_nothing_to_inherit(teacher, desk, new_pupil, class_world, visitor):
    before, pupil = row_counts(), new_pupil(username="Sam")
    play_everywhere(pupil, class_world)
    old_run = pupil.run.get_absolute_url()
    confirmation = teacher.get(f"{desk}pupils/{pupil.account.pk}/delete/")
    assert "2 runs in all" in confirmation.text
    assert confirmation.submit().status == 403  # it does not say how much to delete
    confirmation.submit(scope="account")
    assert row_counts() == before
    visitor.sign_up("Sam")
    assert visitor.get(old_run).status == visitor.get(class_world.get_absolute_url()).status == 404
    assert pupil.get("/accounts/").url.startswith("/accounts/login/")


def test_deleting_a_class_leaves_nothing_of_it(worlds, owner, visitor):
    before = row_counts()
    page = owner.get("/teach/classes/new/").submit(name="7B", world="adventure")
    visitor.sign_up("Sam", url=f"/join/{page.values('data-join-code')[0]}/")
    visitor.account, class_world = Account.objects.get(username="Sam"), World.objects.latest("pk")
    page.submit("[data-contest]")
    owner.get(f"/admin/game/item/{class_world.items.first().pk}/change/").submit(price=1)
    play_everywhere(visitor, class_world)
    confirmation = page.link("Settings").link("Delete the class")
    assert "1 account that this class made" in confirmation.text
    confirmation.submit()
    assert row_counts() == before


def test_a_pupil_in_two_of_a_teachers_classes_stays_in_that_teachers_care(teacher, desk, pupil):
    next_year = MembershipFactory(account=pupil.account, classroom=ClassroomFactory(teacher=teacher.account)).classroom
    teacher.get(desk + "delete/").submit()
    assert Account.objects.get(pk=pupil.account.pk).managed_by == next_year


@pytest.mark.parametrize("removed", [False, True])
def test_deleting_a_class_spares_an_account_that_another_teacher_has(teacher, desk, pupil, removed):
    MembershipFactory(account=pupil.account, removed=removed)
    teacher.get(desk + "delete/").submit()
    assert Account.objects.get(pk=pupil.account.pk).managed_by is None


def test_deleting_a_class_spares_an_account_of_its_that_has_become_a_teacher(teacher, desk, pupil):
    Account.objects.filter(pk=pupil.account.pk).update(is_staff=True)
    teacher.get(desk + "delete/").submit()
    assert Account.objects.get(pk=pupil.account.pk).is_active


@pytest.mark.parametrize("runs", [1, 2])
def test_only_a_big_class_is_said_to_take_a_while(teacher, desk, class_world, monkeypatch, runs):
    monkeypatch.setattr("game.classes.views.deletion.MANY_RUNS", 1)
    PlayerFactory.create_batch(runs, world=class_world)
    assert ("a minute or more" in teacher.get(desk + "delete/").text) == (runs == 2)


def test_deleting_one_world(teacher, desk, pupil, class_world):
    play_everywhere(pupil, class_world)
    after = teacher.get(desk).link("Game").link("Delete").submit()
    assert (after.values("data-world"), Player.objects.count()) == ([], 1)
    assert after.link("Today").link("Projector").status == 200


@pytest.mark.parametrize("what", ["class", "world"])
def test_a_deletion_goes_a_little_at_a_time_and_can_be_finished_if_it_is_cut_short(
    teacher, desk, pupil, classroom, class_world, monkeypatch, what
):
    play_everywhere(pupil, class_world)
    journal, left = Turn.objects.filter(player__world=class_world), []

    def between_transactions():
        left.append(journal.count())
        if not left[-1]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(batches, "ROWS_AT_ONCE", 1)
        patch.setattr(batches, "checkpoint_if_due", between_transactions)
        deleting.delete_class(classroom) if what == "class" else deleting.delete_world(class_world)
    assert left == [2, 1, 0]
    assert pupil.get(class_world.players.get().get_absolute_url()).values("data-paused")
    teacher.get(desk + "delete/").submit()
    assert not Player.objects.exists()


@pytest.mark.parametrize("how", ["one", "several"])
def test_the_owner_deletes_an_account_in_the_admin(owner, new_pupil, class_world, how):
    before, pupil = row_counts(), new_pupil()
    play_everywhere(pupil, class_world)
    if how == "one":
        owner.get(address(pupil.account, "delete")).submit()
    else:
        bulk(owner, "delete_selected", [pupil.account], post="yes")
    assert row_counts() == before
