"""Long requests, handed from the middleware to a job. Here the test plays the part of the runner."""

import os
import shutil
import time
from types import SimpleNamespace

import pytest
from django.core import signals
from django.db import close_old_connections

from game.jobs import folders, progress
from game.jobs.folders import Progress
from game.models import Question
from game.upkeep.erasing import erase_deleted
from game.web import long_work
from game.web.reach import Reach
from rpgsite import runner
from tests.factories import AnswerFactory, PlayerFactory, QuestionFactory
from tests.visitors import IN_PAGE, TestVisitor

BROWSER, IMPORT = {"Sec-Fetch-Mode": "navigate"}, "/teach/library/import/"


@pytest.fixture(autouse=True)
def queue(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.REACH = tmp_path, Reach("switch", port=8000)
    monkeypatch.setattr(long_work, "PATIENCE", -1)
    monkeypatch.setattr(runner, "connections", SimpleNamespace(close_all=lambda: None))
    folders.open_queue()


def do_the_jobs():
    for entry, job in folders.queued():
        entry.unlink()
        ends = (signals.request_started, signals.request_finished)
        for signal in ends:  # or they would close the test's transaction
            signal.disconnect(close_old_connections)
        try:
            runner.answer(job.name)
        finally:
            for signal in ends:
                signal.connect(close_old_connections)


def address_in(page):
    assert page.status == 303
    return page.headers["Location"]


def files_left():
    return [each for each in folders.own_folder().rglob("*") if each.is_file()]


@pytest.fixture
def answers(desk, class_world, pupil):
    AnswerFactory(
        player=PlayerFactory(account=pupil.account, world=class_world), question=QuestionFactory(), given="Mitochondria"
    )
    return f"{desk}answers.csv?since=2001-01-01"


def test_a_download_shows_its_progress_and_survives_reloads(teacher, answers):
    waiting = address_in(teacher.get(answers, BROWSER))
    assert address_in(teacher.get(answers, BROWSER)) == waiting
    assert "Waiting for other work" in teacher.get(waiting).text
    ((_entry, job),) = folders.queued()
    job.show(Progress("Writing the answers…", 1200, 5000))
    news = teacher.get(waiting, IN_PAGE)
    assert (news.text, news.one("progress")["value"]) == ("Writing the answers… 1,200 of 5,000", "1200")
    do_the_jobs()
    assert teacher.get(waiting, IN_PAGE).headers["HX-Refresh"] == "true"
    ready = teacher.get(waiting)
    assert ready.headers["Refresh"] == f"0; url={ready.href('Download')}"
    for _ in range(2):
        file = ready.link("Download")
        assert (b"Mitochondria" in file.content, file.headers["Content-Disposition"][-5:]) == (True, '.csv"')
    assert "Refresh" not in teacher.get(waiting).headers


def test_a_script_waits_for_the_reply_itself_and_nothing_is_left(teacher, answers, monkeypatch):
    monkeypatch.setattr(long_work, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: do_the_jobs()))
    file = teacher.get(answers)
    assert (file.headers["Content-Type"], b"Mitochondria" in file.content) == ("text/csv; charset=utf-8", True)
    assert files_left() == []


def test_an_import_is_previewed_and_done_once_however_often_it_is_sent(teacher):
    waiting = address_in(teacher.get(IMPORT).submit(text="dog - chien\ncat - chat", headers=BROWSER))
    do_the_jobs()
    preview = teacher.get(waiting)
    assert (preview.text, Question.objects.count()) == (teacher.get(waiting).text, 0)
    clicks = [address_in(preview.submit("[data-preview]", headers=BROWSER, **{"import": "yes"})) for _ in range(2)]
    assert (len(folders.queued()), clicks[0].count("job=")) == (1, 1)
    do_the_jobs()
    assert (teacher.get(clicks[1]).url.startswith("/teach/library/topics/"), Question.objects.count()) == (True, 2)


def test_a_large_upload_reaches_its_job_whole_and_does_not_stay_on_the_disk(teacher):
    file = ("big.csv", b"question,right" + b"\n" * 70_000 + b"Last?,Yes")
    sent = teacher.get(IMPORT).submit(file=file, headers={"Prefer": "respond-async"})
    do_the_jobs()
    assert (sent.status, {"body", "environ"} & {each.name for each in files_left()}) == (202, set())
    assert "That is no longer here" not in teacher.get(sent.headers["Location"]).text
    assert "encoded" in teacher.get(sent.headers["Location"]).html


def test_only_the_login_that_began_a_job_gets_its_reply(teacher, answers, owner, pupil, visitor):
    waiting = address_in(teacher.get(answers, BROWSER))
    do_the_jobs()
    others = (owner, pupil, TestVisitor(teacher.account))
    assert [each.get(waiting + "&job-file").status for each in others] == [410] * 3
    assert visitor.get(waiting).url.startswith("/accounts/login/")
    assert teacher.get(f"{answers}&job=../../../secret-key").status == 410


def test_a_job_makes_every_check_itself(teacher, pupil, answers, desk):
    refused = address_in(pupil.get(answers, BROWSER))
    forged = address_in(teacher.post(f"{desk}delete/", {"csrfmiddlewaretoken": "x" * 32}, BROWSER))
    do_the_jobs()
    assert (pupil.get(refused).status, teacher.get(forged).status, teacher.get(desk).status) == (404, 403, 200)


def test_a_visitor_starts_no_job_and_an_account_only_so_many(visitor, teacher, answers):
    visitor.get(answers, BROWSER)
    statuses = [teacher.get(f"{answers}&{number}", BROWSER).status for number in range(11)]
    assert (statuses, len(folders.queued())) == ([303] * 10 + [429], 10)


def test_a_reply_goes_after_ten_minutes_or_when_anything_is_deleted(teacher, answers, monkeypatch):
    def finished(minutes_ago):
        waiting = address_in(teacher.get(answers, BROWSER))
        ((_entry, job),) = folders.queued()
        do_the_jobs()
        os.utime(job.folder / "reply", (0, time.time() - 60 * minutes_ago))
        return waiting

    waiting = [finished(11), finished(9), address_in(teacher.get(answers, BROWSER))]
    folders.delete_old()
    assert [teacher.get(each).values("data-job") for each in waiting] == [["gone"], ["ready"], ["working"]]
    monkeypatch.setattr("game.upkeep.erasing.transaction.on_commit", lambda work: work())
    monkeypatch.setattr("game.upkeep.erasing.finish_erasing", lambda: None)
    erase_deleted()
    assert [teacher.get(each).values("data-job") for each in waiting[1:]] == [["gone"], ["working"]]


def test_where_no_job_can_be_stored_the_view_runs_in_place(teacher, answers):
    folders.close_queue()
    assert b"Mitochondria" in teacher.get(answers, BROWSER).content


def test_work_is_counted_out_loud(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_APART", -1)
    told = []
    with progress.told_to(told.append):
        assert list(progress.counting("ab", "Reading", 2)) == ["a", "b"]
    progress.show("Nobody hears this")
    assert told == [("Reading", 0, 2), ("Reading", 1, 2)]


class Child:
    def __init__(self, module):
        self.is_over = False

    def begin(self, function, *arguments):
        pass

    def has_ended(self):
        return self.is_over

    def result(self, seconds):
        raise ChildProcessError

    def close(self):
        pass


def test_the_runner_shares_its_places_and_forgets_a_job_that_died(monkeypatch):
    monkeypatch.setattr(runner, "Child", Child)
    for name in ("1-a", "1-b", "1-c", "2-a", "3-a"):
        (job := folders.Job(name)).create()
        job.submit({}, SimpleNamespace(read=lambda size: b""))
    running = runner.Runner()
    for _ in range(5):
        running.follow()
    assert [job.name for job in running.running] == ["1-a", "2-a", "3-a"]
    for child in list(running.running.values())[1:]:
        child.is_over = True
    for _ in range(5):
        running.follow()
    assert ([job.name for job in running.running], folders.Job("2-a").exists()) == (["1-a", "1-b"], False)


def test_the_daily_jobs_are_not_started_while_they_are_running(monkeypatch):
    monkeypatch.setattr(runner, "Child", Child)
    running = runner.Runner()
    running.timetable = SimpleNamespace(is_due=lambda: True)
    running.follow()
    first = running.daily
    running.follow()
    assert running.daily is first
    first.is_over = True
    running.follow()
    assert running.daily not in (None, first)


@pytest.mark.parametrize("looking", ["release", "queued", "unfinished", "delete_finished_files"])
def test_a_folder_may_vanish_just_as_it_is_read(monkeypatch, looking):
    """A double click's other request deletes the job's folder, and a server that stops deletes its own."""
    (job := folders.Job("1-key")).create()
    claim, scandir = job.claim(), os.scandir

    def too_late(path):
        if str(path).startswith(str(folders.own_folder())):
            monkeypatch.setattr(os, "scandir", scandir)
            shutil.rmtree(folders.own_folder())
        return scandir(path)

    monkeypatch.setattr(os, "scandir", too_late)
    ways = {"release": lambda: job.release(claim), "unfinished": lambda: folders.unfinished("1-")}
    assert not (ways.get(looking) or getattr(folders, looking))()
    assert not job.exists()
