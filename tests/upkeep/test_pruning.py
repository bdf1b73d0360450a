import re
from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.classes import seasons
from game.db import batches
from game.models import Homework, Player, Roll, Season, Turn, World
from game.upkeep import pruning
from tests.admin.pages import address
from tests.factories import AnswerFactory, PlayerFactory, QuestionFactory, RaidFactory
from tests.web.routes import stored

GONE = "journal has gone"


def prune(*arguments):
    said = StringIO()
    call_command("prune", "--no-backup", *map(str, arguments), stdout=said)
    return said.getvalue().strip()


def days_ago(days, **more):
    return timezone.now() - timedelta(days=days, **more)


@pytest.fixture
def ended(pupil, class_world):
    """A run of five turns and three rolls."""
    World.objects.update(ambush_chance=0)
    pupil.start(class_world).choose("north").choose("north").choose("north").go_to("quit").choose("yes")
    return pupil.run


def test_only_runs_that_ended_long_enough_ago_go(worlds, monkeypatch):
    monkeypatch.setattr(pruning, "RUNS_AT_ONCE", 1)
    road = worlds["road"]
    playing = PlayerFactory(world=road, played_at=days_ago(900))
    nearly = PlayerFactory(world=road, ending="died", played_at=days_ago(30, minutes=-1))
    PlayerFactory.create_batch(2, world=road, ending="died", played_at=days_ago(30))
    assert prune("--days", 30) == "Dropped 2 turns and 0 rolls of 2 runs."
    assert {each.player for each in Turn.objects.all()} == {playing, nearly}
    assert prune("--days", 0) == "Dropped 1 turn and 0 rolls of 1 run."
    assert prune("--days", 0) == "Dropped 0 turns and 0 rolls of 0 runs."
    assert Turn.objects.get().player == Player.objects.get(pruned_at=None) == playing


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
@pytest.mark.parametrize("ending", ["season", "contest_began", "contest_closed"])
def test_a_run_that_a_teacher_ended_counts_from_then(
    pupil, classroom, class_world, clock, ending, by_an_earlier_release
):
    contest = seasons.start_contest(classroom, class_world, 30, 1)
    if ending != "contest_closed":
        seasons.close_contest(contest)
    clock(days=1)
    PlayerFactory(account=pupil.account, world=class_world, played_at=timezone.now())
    clock(days=100)
    if ending == "season":
        seasons.start_season(classroom)
    elif ending == "contest_began":
        contest = seasons.start_contest(classroom, class_world, 30, 1)
        Season.objects.filter(pk=contest.pk).update(started_at=timezone.now())
    else:
        seasons.close_contest(contest)
    if by_an_earlier_release:
        Player.objects.update(stopped_at=None)
        import_module("game.migrations.0012_daily_jobs_and_pruning").date_the_stopped_runs(apps, None)
    clock(days=10)
    assert pupil.run.ending == ending
    assert ("of 0 runs" in prune("--days", 11), "of 1 run" in prune("--days", 10)) == (True, True)


def test_a_dry_run_counts_and_changes_nothing(ended):
    before = stored()
    assert prune("--days", 0, "--dry-run") == "Would drop 5 turns and 3 rolls of 1 run."
    assert stored() == before
    assert prune("--days", 0) == "Dropped 5 turns and 3 rolls of 1 run."


@pytest.mark.parametrize("arguments", [[], ["--days=-1"], ["--days", "1.5"], ["--days", "9" * 12]])
def test_it_needs_a_number_of_days(arguments):
    with pytest.raises(CommandError, match="--days"):
        prune(*arguments)


@pytest.mark.slow
def test_every_page_that_read_the_journal_says_that_it_has_gone(ended, pupil, teacher, classroom):
    url = ended.get_absolute_url()
    readers = [(pupil, url + below) for below in ("", "journal/", "transcript.txt", "dice/")]
    readers += [(teacher, address(ended)), (teacher, f"/classes/{classroom.pk}/dice/")]
    assert not any(GONE in visitor.get(page).text for visitor, page in readers)
    prune("--days", 0)
    for visitor, page in readers:
        text = visitor.get(page).text
        assert (page, GONE in text, re.search("has been rolled yet|no luck", text)) == (page, True, None)
    assert len(pupil.run.recent) == 1


def test_one_that_is_cut_short_shows_no_half_journal_and_is_finished_by_the_next(ended, pupil, classroom, monkeypatch):
    def between_transactions():
        if Turn.objects.count() < 5:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(CommandError, match="Run it again"):
        patch.setattr(batches, "ROWS_AT_ONCE", 2)
        patch.setattr(batches, "checkpoint_if_due", between_transactions)
        prune("--days", 0)
    url = ended.get_absolute_url()
    assert not re.search(r"Turn \d", pupil.get(url + "transcript.txt").html)
    for file in (url + "dice.csv", f"/classes/{classroom.pk}/dice.csv"):
        assert len(pupil.get(file).html.splitlines()) == 1
    assert prune("--days", 0) == "Dropped 3 turns and 3 rolls of 1 run."
    assert not Roll.objects.exists()


def test_everything_else_stays_exactly_as_it_was(teacher, pupil, classroom, class_world, worlds, clock):
    World.objects.update(step_limit=12)
    for world in (class_world, "wilds"):
        page = pupil.start(world)
        while not page.ended:
            page = page.play_on()
    question = QuestionFactory(topic__world=class_world)
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    run = class_world.players.get()
    AnswerFactory(player=run, question=question, given="yes indeed")
    raid = RaidFactory(world=class_world)
    pupil.get(raid.get_absolute_url()).choose("k").choose("pass")
    in_progress = pupil.start("road").choose("north").url
    desk = f"/teach/classes/{classroom.pk}/"
    urls = ["/", "/me/", "/leaderboard/", f"/worlds/{class_world.slug}/leaderboard/", raid.get_absolute_url()]
    urls += [in_progress + below for below in ("", "journal/", "dice.csv")]
    urls += [f"/runs/{run.pk}/{below}" for below in ("", "status/", "inventory/", "collection/")]
    pages = [(pupil, url) for url in urls]
    for below in ("", "results.csv", "results.csv?rows=runs", "answers.csv", "learning/", "learning.csv", "homework/"):
        pages.append((teacher, desk + below))
    pages += [(teacher, f"{desk}{below}pupils/{pupil.account.pk}/") for below in ("", "learning/")]

    def seen():
        for visitor, url in pages:
            page = visitor.get(url)
            assert page.status == 200
            for changed in page.tree.css("[data-luck], [data-pruned]"):
                changed.decompose()
            yield url, page.text

    before = dict(seen())
    assert "of 2 runs" in prune("--days", 0)
    assert dict(seen()) == before
    assert pupil.get("/me/").values("data-badge")
