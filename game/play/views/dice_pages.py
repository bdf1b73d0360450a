"""A class's dice report, and the helpers that a single run's dice report also uses."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.files.downloads import sheet_response
from game.models import Classroom, Player, Roll, Season, World
from game.play import charts
from game.play.dice_report import Finding, findings
from game.web.access import account_of, refuse_former_pupil
from game.web.lanes import lane
from game.web.language import follow_class


def charted(rolls: QuerySet[Roll]) -> list[tuple[Finding, dict[str, Any]]]:
    return [(finding, charts.running_rate(finding.points)) for finding in findings(rolls)]


def rolls_file(rolls: QuerySet[Roll]) -> HttpResponse:
    """The rolls as a CSV download. Runs are renumbered from 1, so that the file identifies nobody."""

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


class ClassRolls:
    """The class's rolls that the viewer may see, filtered by the query's `world` (a slug) and `season` (a number)."""

    def __init__(self, request: HttpRequest, class_id: int) -> None:
        account, asked = account_of(request), request.GET
        mine = Classroom.objects.taught_by(account) | Classroom.objects.attended_by(account)
        if not (classroom := mine.filter(pk=class_id).first()):
            refuse_former_pupil(request, pk=class_id)
            raise Http404
        self.classroom = classroom
        self.teaches = self.classroom.is_taught_by(account)
        self.worlds = list(World.objects.open_to(account).filter(classroom=self.classroom))
        worlds = [each for each in self.worlds if asked.get("world", "") in ("", each.slug)]
        self.world = worlds[0] if len(worlds) == 1 else None
        self.seasons = list(Season.objects.filter(world__in=worlds))
        seasons = [each for each in self.seasons if asked.get("season", "") in ("", str(each.number))]
        if not seasons and (asked.get("world") or asked.get("season")):
            raise Http404
        if "current" in asked:
            seasons = [each for each in seasons if not each.ended_at]
        shown = [each for each in seasons if self.teaches or each.ended_at or not each.is_contest]
        self.held_back = len(shown) < len(seasons)
        runs = Player.objects.filter(season__in=shown, account__in=self.classroom.pupils())
        self.pruned = runs.exclude(pruned_at=None).count()
        self.rolls = Roll.objects.filter(player__in=runs.filter(pruned_at=None))


@lane("reports")
@login_required
@require_safe
def class_dice(request: HttpRequest, class_id: int) -> HttpResponse:
    chosen = ClassRolls(request, class_id)
    if not chosen.teaches:
        follow_class(request, chosen.classroom.language)
    csv_url = f"{reverse('class_dice_file', args=[class_id])}?{request.GET.urlencode()}".removesuffix("?")
    return render(
        request, "play/class_dice.html", vars(chosen) | {"findings": charted(chosen.rolls), "csv_url": csv_url}
    )


@lane("reports")
@login_required
@require_safe
def class_dice_file(request: HttpRequest, class_id: int) -> HttpResponse:
    return rolls_file(ClassRolls(request, class_id).rolls)
