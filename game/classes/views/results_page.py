"""A class's results page, and its downloads."""

from operator import attrgetter

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation

from game import languages
from game.classes import results
from game.classes.forms import DownloadForm
from game.files.downloads import sheet_response
from game.files.writing import FORMATS
from game.models import AuditEntry, Classroom, Homework, Season
from game.web.access import account_of
from game.web.long_work import long_work
from game.web.teacher_access import any_class_view


@any_class_view
def results_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """The learning page links here with its own filters, which the chooser starts from."""
    seasons = _seasons(classroom)
    form = DownloadForm(None, classroom, seasons)
    form.initial = request.GET.dict()
    return _page(request, classroom, seasons, form)


@any_class_view
def choose_download(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    seasons = _seasons(classroom)
    form = DownloadForm(request.GET, classroom, seasons)
    if not form.is_valid():
        return _page(request, classroom, seasons, form)
    what, season, ending = (form.cleaned_data[name] for name in ("what", "season", "ending"))
    if what in ("learning", "answers"):
        return redirect(f"{reverse(f'{what}_file', args=[classroom.pk, ending])}?{form.query()}")
    query = {"season": season, "rows": what if what == "runs" else ""}
    return redirect(reverse("class_results", args=[classroom.pk, ending], query={k: v for k, v in query.items() if v}))


def _seasons(classroom: Classroom) -> list[Season]:
    return list(results.seasons_of(classroom).annotate(runs=Count("players")))


def _page(request: HttpRequest, classroom: Classroom, seasons: list[Season], form: DownloadForm) -> HttpResponse:
    context = {
        "classroom": classroom,
        "form": form,
        "latest_seasons": results.latest(seasons),
        "past_seasons": sorted((each for each in seasons if each.ended_at), key=attrgetter("ended_at"), reverse=True),
        "has_had_homework": Homework.objects.filter(world__classroom=classroom).exists(),
    }
    return render(request, "classes/results.html", context)


@long_work()
@any_class_view
def download(request: HttpRequest, classroom: Classroom, ending: str) -> HttpResponse:
    wanted, by_run = request.GET.get("season", ""), request.GET.get("rows") == "runs"
    seasons = _chosen(list(results.seasons_of(classroom)), wanted)
    if ending not in FORMATS or (wanted and not seasons):
        raise Http404
    AuditEntry.objects.record(account_of(request), AuditEntry.Action.RESULTS, classroom=classroom)
    with translation.override(languages.ENGLISH):
        which = "all" if wanted == "all" else " ".join(dict.fromkeys(map(str, seasons)))
        rows = results.by_run(classroom, seasons) if by_run else results.by_pupil(classroom, seasons)
        return sheet_response(f"{'runs' if by_run else 'results'} {classroom.name} {which}", ending, rows)


def _chosen(seasons: list[Season], wanted: str) -> list[Season]:
    if wanted == "current":
        return [each for each in seasons if not each.ended_at and not each.is_contest]
    return [each for each in seasons if wanted in ("all", str(each.pk))] if wanted else results.latest(seasons)
