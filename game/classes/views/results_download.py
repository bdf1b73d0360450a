"""Downloading a class's scores."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation

from game import languages
from game.classes import results
from game.files.downloads import sheet_response
from game.files.writing import FORMATS
from game.models import Classroom, Season
from game.web.lanes import lane
from game.web.teacher_access import any_class_view


@lane("chores")
@any_class_view
def download(request: HttpRequest, classroom: Classroom, ending: str) -> HttpResponse:
    wanted, by_run = request.GET.get("season", ""), request.GET.get("rows") == "runs"
    seasons = _chosen(list(results.seasons_of(classroom)), wanted)
    if ending not in FORMATS or (wanted and not seasons):
        raise Http404
    with translation.override(languages.ENGLISH):
        which = "all" if wanted == "all" else " ".join(dict.fromkeys(map(str, seasons)))
        rows = results.by_run(classroom, seasons) if by_run else results.by_pupil(classroom, seasons)
        return sheet_response(f"{'runs' if by_run else 'results'} {classroom.name} {which}", ending, rows)


def _chosen(seasons: list[Season], wanted: str) -> list[Season]:
    if wanted == "current":
        return [each for each in seasons if not each.ended_at and not each.is_contest]
    return [each for each in seasons if wanted in ("all", str(each.pk))] if wanted else results.latest(seasons)
