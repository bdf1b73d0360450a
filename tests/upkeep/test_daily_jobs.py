"""What is done once a day, and when `serve` looks."""

from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from game.models import DailyJob, Turn
from game.upkeep import daily_backups, pruning
from game.upkeep.daily_jobs import do_before_stopping, do_what_is_due
from rpgsite import timetable
from tests.factories import PlayerFactory


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def backups_made(monkeypatch):
    """How many turns there were at each."""
    made = []
    monkeypatch.setattr(daily_backups, "make_if_due", lambda at_once: made.append(Turn.objects.count()))
    return made


def test_sessions_are_cleared_once_a_day(db, clock, backups_made):
    for key, hours in (("soon", 1), ("later", 48)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(hours=hours))
    left = []
    for hours in (0, 2, 24):
        clock(hours=hours)
        do_what_is_due()
        left.append(Session.objects.count())
    assert left == [2, 2, 1]


def test_nothing_is_pruned_unless_the_setting_says_so(db, clock, settings, backups_made):
    PlayerFactory(ending="quit", played_at=timezone.now() - timedelta(days=4000))
    newer = PlayerFactory(ending="quit", played_at=timezone.now() - timedelta(days=29))
    do_what_is_due()
    assert Turn.objects.count() == 2
    settings.PRUNE_AFTER_DAYS = 30
    do_what_is_due()
    assert (Turn.objects.get().player, backups_made) == (newer, [2, 2])


def test_nothing_is_pruned_until_it_has_been_backed_up(db, settings, free_space):
    settings.PRUNE_AFTER_DAYS = 30
    PlayerFactory(ending="quit", played_at=timezone.now() - timedelta(days=31))
    free_space(1000)
    assert not do_what_is_due()
    with pytest.raises(CommandError, match=r"(?s)Nothing was dropped.*--no-backup"):
        call_command("prune", days=0)
    assert Turn.objects.count() == 1


@pytest.mark.sqlite
@pytest.mark.parametrize("prune", [do_what_is_due, partial(call_command, "prune", days=30)], ids=["daily", "command"])
def test_the_backup_from_before_a_pruning_outlasts_the_days_play(live, clock, settings, prune):
    settings.PRUNE_AFTER_DAYS = 30
    PlayerFactory(ending="quit", played_at=timezone.now())
    clock(days=4000)
    prune()
    for _ in range(2):
        clock(minutes=5)
        live.change()
        do_before_stopping()
    assert (Turn.objects.count(), [each.number for each in daily_backups.newest_first()]) == (0, [3, 1])


@pytest.mark.sqlite
def test_a_job_that_fails_is_noted_and_tried_again_and_the_backup_is_still_made(
    db, settings, monkeypatch, backups_made
):
    def locked(days):
        raise OperationalError("database is locked")

    settings.PRUNE_AFTER_DAYS = 30
    with monkeypatch.context() as patch:
        patch.setattr(pruning, "prune", locked)
        assert not do_what_is_due()
    assert (DailyJob.objects.get(name="prune").fault, len(backups_made)) == ("other", 1)
    do_what_is_due()
    assert DailyJob.objects.get(name="prune").fault == ""


@pytest.fixture
def starts_after(clock, monkeypatch):
    """Moves the wall clock, and says whether `serve` then starts the jobs."""
    monkeypatch.setattr(timetable, "time", SimpleNamespace(time=lambda: timezone.now().timestamp()))
    table = timetable.Timetable()

    def after(**length):
        clock(**length)
        return sum(table.is_due() for _ in range(3))

    return after


def test_it_looks_soon_after_the_start_and_then_every_five_minutes(starts_after):
    assert [starts_after(seconds=9), starts_after(seconds=1), starts_after(minutes=4)] == [0, 1, 0]
    assert [starts_after(minutes=1), starts_after(minutes=4), starts_after(minutes=1)] == [1, 0, 1]


def test_it_looks_after_a_sleep_and_after_the_clock_is_set_back(starts_after):
    assert [starts_after(seconds=10), starts_after(days=7), starts_after(days=-400)] == [1, 1, 1]
