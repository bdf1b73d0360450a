"""The attention list: the pupils who may need the teacher during a lesson."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.learning.activity import LESSON, PLAYING_FOR, PupilRow
from game.models import Account, Answer, Player, Practice, Raider, Season
from game.turns.lessons import Lesson

STOPPED_AFTER = timedelta(minutes=3)
IN_A_ROW = 3
MANY_MISSES, LATEST = 6, 10  # 6 misses in the last 10 count too, so a lucky guess hides nobody
KINDS = ["missing", "elsewhere", "stopped", "not_in"]  # the most pressing first


class Concern(NamedTuple):
    pupil: Account
    kind: str
    text: str = ""
    misses: int = 0  # among the latest answers


class Recent(NamedTuple):
    right: bool
    given: str
    topic: str
    recipe: Any

    @property
    def shown_topic(self) -> str:
        """Only generated topics have translated names."""
        return _(self.topic) if self.recipe else self.topic


def concerns(lesson: Lesson, rows: list[PupilRow]) -> list[Concern]:
    classroom = lesson.classroom
    rows = [row for row in rows if not row.membership.removed and not row.account.is_staff]
    now = timezone.now()
    pupils = [row.account for row in rows]
    lately = Player.objects.filter(account__in=pupils, played_at__gt=now - PLAYING_FOR)
    outside = lately.exclude(world__classroom=classroom).order_by("played_at")
    elsewhere = dict(outside.values_list("account_id", "played_at"))
    answers = defaultdict(list)
    in_this_class = Answer.objects.filter(world__in=list(classroom.worlds.all()), account__in=pupils)
    given = in_this_class.filter(given_at__gt=now - LESSON).order_by("-pk")
    for account_id, *answer in given.values_list("account_id", *Recent._fields):
        answers[account_id].append(Recent._make(answer))
    # If nobody is playing, the lesson has stopped, so nobody is reported as idle.
    is_on = not lesson.is_paused and bool(lesson.activity != "playing" or any(row.playing for row in rows))
    joined = _joined(lesson)
    contest = (
        Season.objects.open().contests().filter(world=lesson.contest_world_id).first()
        if lesson.contest_world_id
        else None
    )
    found = []
    for row in rows:
        pupil, was_elsewhere = row.account, elsewhere.get(row.account.pk)
        latest = answers[pupil.pk][:LATEST]
        if text := " ".join(_misses(latest)):
            found.append(Concern(pupil, "missing", text, sum(not each.right for each in latest)))
        was_here = row.raider.active_at if row.raider else (last := row.practice or row.run) and last.played_at
        if was_elsewhere and not (was_here and was_here > was_elsewhere):
            found.append(Concern(pupil, "elsewhere", _("Playing outside this class.")))
        elif joined is not None and pupil.pk not in joined:
            found.append(Concern(pupil, "not_in"))
        elif is_on and (concern := _idle_concern(lesson, contest, row, now)):
            found.append(concern)
    return sorted(found, key=lambda each: (KINDS.index(each.kind), -each.misses))


def _joined(lesson: Lesson) -> set[int] | None:
    """The accounts in the raid or the starter, if one is on."""
    if lesson.activity == "raid":
        return set(Raider.objects.filter(raid=lesson.raid_id).values_list("account_id", flat=True))
    if lesson.activity == "starter":
        return set(Practice.objects.filter(starter=lesson.starter_id).values_list("account_id", flat=True))
    return None


def _misses(latest_first: list[Recent]) -> Iterator[str]:
    missed = list(takewhile(lambda each: not each.right, latest_first))
    if len(missed) >= IN_A_ROW:
        text = _("Missed the last {count}, in {topics}.")
    elif len(missed := [each for each in latest_first if not each.right]) >= MANY_MISSES:
        text = _("Missed {count} of the last {asked}, in {topics}.")
    else:
        return
    topics = ", ".join(dict.fromkeys(each.shown_topic for each in missed))
    yield text.format(count=len(missed), asked=len(latest_first), topics=topics)
    if passed := sum(not each.given for each in missed):
        yield ngettext("{count} was “I don’t know”.", "{count} were “I don’t know”.", passed).format(count=passed)


def _idle_concern(lesson: Lesson, contest: Season | None, row: PupilRow, now: datetime) -> Concern | None:
    classroom, practice = lesson.classroom, row.practice
    if lesson.activity == "starter" and practice and practice.is_won:
        return None  # they are waiting for the others
    run = row.run if row.run and row.run.played_at > now - LESSON else None
    is_last_attempt = run and contest and (run.season_id, run.attempt) == (contest.pk, contest.attempts)
    if run and run.ending and is_last_attempt and lesson.activity == "contest":
        return None  # there is nothing more that they can do
    starts = (classroom.today_since if lesson.today else None, contest.started_at if contest else None)
    began = max(filter(None, starts), default=None)
    if not (run or row.raider or practice or (began and began > now - LESSON)):
        return None
    raided = _last_raided(row.raider, now) if row.raider else None
    # Time spent paused, or before the class was sent to the world, does not count as idle.
    played = (run.stopped_at or run.played_at) if run else None
    still_for = now - max(
        filter(None, [played, raided, practice.played_at if practice else None, classroom.pause_pressed_at, began])
    )
    if still_for < STOPPED_AFTER:
        return None
    if not (run or row.raider or practice):
        return Concern(row.account, "not_in")
    text = _where_stopped(None if row.raider else practice or run)
    return Concern(row.account, "stopped", text.format(minutes=still_for // timedelta(minutes=1)))


def _where_stopped(run: Player | Practice | None) -> str:
    if isinstance(run, Player) and run.ending:
        return _("Has not started again, {minutes} min after their run ended.")
    if run and run.menu == "question":
        return _("On the same question for {minutes} min.")
    return _("No move for {minutes} min.")


def _last_raided(raider: Raider, now: datetime) -> datetime:
    """A raider is not idle while the raid is paused, or until they have had time to leave one that has ended."""
    raid = raider.raid
    return raid.played_at if raid.ending else now if raid.paused_at else raider.active_at
