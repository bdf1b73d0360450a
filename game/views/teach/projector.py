from datetime import timedelta
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from game.accounts import limits
from game.classes import going_through, joining
from game.forms.learning import ScopeForm
from game.models import Classroom, Player, Season, World
from game.reports.leaderboard import TOP, Board, season_on_show
from game.views.access import Request
from game.views.teach.common import answer_or_404, class_view, site_address

ROWS = {Classroom.Board.FULL.value: 10, Classroom.Board.TOP.value: TOP, Classroom.Board.HIDDEN.value: 0}
MOST_TYPED = 6
LONG_QUESTION = 200  # characters, with its explanation
PODIUM_PLACES = 3
PODIUM_STAYS = timedelta(minutes=15)  # even when pupils start new runs


def _world_on_show(request: HttpRequest, classroom: Classroom, worlds: list[World]) -> World | None:
    """The one asked for, or else the one with a contest, or today's, or the one where a run began last."""
    by_id = {world.pk: world for world in worlds}
    if asked := next((world for world in worlds if world.slug == request.GET.get("world")), None):
        return asked
    contests = Season.objects.filter(world__classroom=classroom).contests().order_by("-pk")
    latest = contests.open().first() or next(filter(_is_on_the_podium, contests[:1]), None)
    if not latest and classroom.today_until and classroom.today_id in by_id:
        return by_id[classroom.today_id]
    shown = latest or Player.objects.filter(world__classroom=classroom).order_by("pk").last()
    return by_id.get(shown.world_id) if shown else next(iter(worlds), None)


def _is_on_the_podium(season: Season) -> bool:
    return bool(season.is_contest and season.ended_at and timezone.now() - season.ended_at < PODIUM_STAYS)


def _season_on_show(request: HttpRequest, world: World) -> tuple[Season, bool]:
    """The season, and whether the teacher asked for it by number."""
    seasons = {str(season.number): season for season in world.seasons.all()}
    if pinned := seasons.get(request.GET.get("season", "")):
        return pinned, True
    newest = next(iter(seasons.values()), None) or world.seasons.latest("number")  # raises, if just deleted
    return newest if _is_on_the_podium(newest) else season_on_show(world, newest), False


@class_view
def projector(request: Request, classroom: Classroom) -> HttpResponse:
    if showing := going_through.on_screen(classroom):
        return _question(request, classroom, showing)
    worlds = list(classroom.worlds.all())
    world = _world_on_show(request, classroom, worlds)
    address = site_address(request)
    code = segno.make(address + joining.link_to(classroom), micro=False)
    context = {
        "classroom": classroom,
        "worlds": worlds,
        "world": world,
        "address": address.removeprefix("http://").removeprefix("https://"),
        # segno's own markup, which holds no text: only the squares.
        "qr": mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3)),
        "still": "still" in request.GET,
        "codes_blocked_for": limits.minutes_of_code_block(),
    }
    if world:
        season, pinned = _season_on_show(request, world)
        board = Board(world, season.pk)
        shown = ROWS[classroom.board]
        if not shown and pinned and season.is_contest:  # a podium is the teacher's own choice
            shown = TOP
        context |= {"season": season, "hidden": not shown, "rows": board.rows(0, shown)}
        if shown and season.is_contest and season.ended_at:
            winners = [row for row in board.rows(0, board.count()) if row.rank <= PODIUM_PLACES]
            context["current"] = world.seasons.current()
            context["podium"] = [
                (rank, sharing)
                for rank in range(1, PODIUM_PLACES + 1)
                if (sharing := [row for row in winners if row.rank == rank])
            ]
    return _screen(request, "teach/screen.html", context)


def _question(request: Request, classroom: Classroom, showing: going_through.Showing) -> HttpResponse:
    study = showing.study(classroom)
    context = {
        "classroom": classroom,
        "showing": showing,
        "study": study,
        "asked": study.asked,
        "is_long": study.asked.has_long_choices() or len(study.asked.text + study.asked.explanation) > LONG_QUESTION,
        "typed": study.wrong[:MOST_TYPED] if showing.with_typed and study.is_typed else [],
        "still": "still" in request.GET,
    }
    return _screen(request, "teach/learning/on_screen.html", context)


def _screen(request: Request, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template if request.htmx else "teach/projector.html", {**context, "screen": template})


@class_view
@require_POST
def show_question(request: Request, classroom: Classroom, answer_id: int) -> HttpResponse:
    answer = answer_or_404(classroom, answer_id)
    if "finish" in request.POST:
        Classroom.objects.filter(pk=classroom.pk).update(on_screen=None)
    else:
        scope = ScopeForm(request.POST, classroom).scope()
        with_typed, with_answer = (bool(request.POST.get(name)) for name in ("typed", "revealed"))
        going_through.show(classroom, going_through.Showing(answer, scope.since, scope.until, with_typed, with_answer))
    return redirect("projector", classroom.pk)
