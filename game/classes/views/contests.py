"""Starting and closing a contest, and admitting latecomers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game.classes import projector, seasons
from game.classes.forms import ContestForm
from game.classes.views.class_page import class_page_response
from game.i18n.formats import number
from game.models import Classroom, Season
from game.play.leaderboard import Board
from game.raids import controls
from game.turns.courses import Course
from game.turns.lessons import lesson_in
from game.web.access import Request
from game.web.responses import confirmation, done, link
from game.web.teacher_access import class_view


def _contest(classroom: Classroom, season_id: int) -> Season:
    return get_object_or_404(Season.objects.contests(), world__classroom=classroom, pk=season_id)


@class_view
@require_POST
def start(request: Request, classroom: Classroom) -> HttpResponse:
    form = ContestForm(request.POST, list(classroom.worlds.all()))
    if not form.is_valid():
        return class_page_response(request, classroom, contest_form=form)
    count = seasons.start_contest(classroom, **form.cleaned_data).entrants.count()
    text = ngettext(
        "The contest has begun, with {count} entrant.", "The contest has begun, with {count} entrants.", count
    )
    projector.clear_screen(classroom)
    response, lesson = done(request, classroom, text.format(count=number(count))), lesson_in(classroom.pk)
    if lesson.raid_id:
        messages.warning(request, _("A raid is on. The projector shows the contest after it, when you press Finish."))
    if lesson.is_paused:
        messages.warning(request, _("The class is paused. Pupils can begin when you press Resume."))
    return response


@class_view
@require_POST
def admit(request: HttpRequest, classroom: Classroom, season_id: int) -> HttpResponse:
    contest = _contest(classroom, season_id)
    chosen = set(request.POST.getlist("pupil"))
    late = classroom.memberships.filter(removed=False).exclude(account__contests=contest).select_related("account")
    accounts = [each.account for each in late if chosen & {"all", str(each.account_id)}]
    seasons.admit(contest, accounts)
    text = ngettext("{count} pupil admitted.", "{count} pupils admitted.", len(accounts))
    return done(request, classroom, text.format(count=number(len(accounts))))


@class_view
def close(request: HttpRequest, classroom: Classroom, season_id: int) -> HttpResponse:
    contest = _contest(classroom, season_id)
    if request.method != "POST":
        return (
            done(request, classroom, _("The contest is closed."))
            if contest.ended_at
            else _ask(request, classroom, contest)
        )
    seasons.close_contest(contest)
    projector.clear_screen(classroom)
    podium = f"{reverse('projector', args=[classroom.pk])}?world={contest.world.slug}&season={contest.number}"
    if battle := controls.raid_to_show(classroom):
        podium += f"&over_raid={battle.raid.pk}"
    if not Board(contest.world, contest.pk, course=Course.of(contest)).count():
        message = _("The contest is closed. No pupil played, so there is no podium.")
    elif classroom.board == Classroom.Board.HIDDEN:
        told = _("The contest is closed. Your leaderboard is hidden, so the projector shows no podium.")
        message = link(podium, _("Show it anyway"), after=told)
    elif battle:
        told = _("The contest is closed. The projector is showing the raid, and not the podium.")
        message = link(podium, _("Show it anyway"), after=told)
    else:
        message = _("The contest is closed. The podium is on the projector.")
    return done(request, classroom, message)


def _ask(request: HttpRequest, classroom: Classroom, contest: Season) -> HttpResponse:
    in_progress = contest.players.filter(ending="").count()
    return confirmation(
        request,
        classroom,
        _("Close the contest?"),
        _("Close the contest"),
        ngettext(
            "{count} run in progress will end, keeping its score.",
            "{count} runs in progress will end, keeping their scores.",
            in_progress,
        ).format(count=number(in_progress)),
        _("This cannot be undone."),
    )
