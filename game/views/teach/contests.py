from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from game.classes import seasons
from game.forms.classes import ContestForm
from game.models import Classroom, Season
from game.views.teach.classroom import class_page_response
from game.views.teach.common import class_view, counted, done


def _contest(classroom: Classroom, season_id: int) -> Season:
    return get_object_or_404(Season.objects.contests(), world__classroom=classroom, pk=season_id)


@class_view
@require_POST
def start(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = ContestForm(request.POST, classroom)
    if not form.is_valid():
        return class_page_response(request, classroom, contest_form=form)
    contest = seasons.start_contest(classroom, **form.cleaned_data)
    return done(request, classroom, f"The contest has begun, with {counted(contest.entrants.count(), 'entrant')}.")


@class_view
@require_POST
def admit(request: HttpRequest, classroom: Classroom, season_id: int) -> HttpResponse:
    contest = _contest(classroom, season_id)
    chosen = set(request.POST.getlist("pupil"))
    late = classroom.memberships.filter(removed=False).exclude(account__contests=contest).select_related("account")
    accounts = [each.account for each in late if chosen & {"all", str(each.account_id)}]
    seasons.admit(contest, accounts)
    return done(request, classroom, f"{counted(len(accounts), 'pupil')} admitted.")


@class_view
@require_POST
def close(request: HttpRequest, classroom: Classroom, season_id: int) -> HttpResponse:
    seasons.close_contest(_contest(classroom, season_id))
    messages.success(request, "The contest is closed. The podium is on the projector.")
    return redirect("class", classroom.pk)
