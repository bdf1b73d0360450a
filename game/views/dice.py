"""The dice report of a class, and what it shares with that of a run."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.models import Classroom, Player, Roll, Season
from game.reports import charts
from game.reports.luck import Finding, findings
from game.sheets.downloads import sheet_response
from game.views.access import account_of


def charted(rolls: QuerySet[Roll]) -> list[tuple[Finding, dict[str, Any]]]:
    return [(finding, charts.running_rate(finding.points)) for finding in findings(rolls)]


def rolls_file(rolls: QuerySet[Roll]) -> HttpResponse:
    """Runs are numbered from 1, so the file names nobody."""

    def rows() -> Iterator[list[Any]]:
        yield ["run", "turn", "kind", "encounter", "chance_percent", "happened", "counted"]
        runs: dict[int, int] = {}
        seen = set()
        columns = rolls.order_by("pk").values_list("player_id", "turn", "kind", "encounter", "odds", "hit", "shared")
        for player, turn, kind, encounter, odds, hit, shared in columns.iterator(chunk_size=5000):
            counted = shared is None or shared not in seen
            seen.add(shared)
            run = runs.setdefault(player, len(runs) + 1)
            yield [run, turn, kind, encounter, round(odds, 4), int(hit), int(counted)]

    return sheet_response("rolls", "csv", rows())


def _class_rolls(request: HttpRequest, class_id: int) -> tuple[Classroom, QuerySet[Roll], bool]:
    """The class, the rolls that the viewer may see, and whether an open contest's are held back."""
    account = account_of(request)
    mine = Classroom.objects.taught_by(account) | Classroom.objects.attended_by(account)
    classroom = get_object_or_404(mine.distinct(), pk=class_id)
    seasons = Season.objects.filter(world__classroom=classroom)
    if "current" in request.GET:
        seasons = seasons.open()
    secret = seasons.none() if classroom.is_taught_by(account) else seasons.open().contests()
    players = Player.objects.filter(season__in=seasons).exclude(season__in=secret)
    return classroom, Roll.objects.filter(player__in=players), secret.exists()


@login_required
@require_safe
def class_dice(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom, rolls, held_back = _class_rolls(request, class_id)
    csv_url, current = reverse("class_dice_file", args=[class_id]), "current" in request.GET
    context = {
        "classroom": classroom,
        "findings": charted(rolls),
        "held_back": held_back,
        "teaches": classroom.is_taught_by(account_of(request)),
        "csv_url": f"{csv_url}?current" if current else csv_url,
        "current": current,
    }
    return render(request, "classes/dice.html", context)


@login_required
@require_safe
def class_dice_file(request: HttpRequest, class_id: int) -> HttpResponse:
    return rolls_file(_class_rolls(request, class_id)[1])
