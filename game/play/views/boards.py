"""The leaderboards' pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.accounts.strangers import admits_strangers
from game.models import Classroom, World
from game.play.board_courses import board_query, course_name, course_on_show, pills
from game.play.leaderboard import PAGE_SIZE, TOP, Board, board_mode, season_on_show
from game.roles import ROLES
from game.web.access import world_or_404
from game.web.responses import page_of
from game.worlds import listing


def not_for_strangers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not (request.user.is_authenticated or admits_strangers(request)):
            return redirect_to_login(request.get_full_path())
        return view(request, **kwargs)

    return guarded


@require_safe
@not_for_strangers
def all_boards(request: HttpRequest) -> HttpResponse:
    def summary(world: World) -> dict[str, Any]:
        season = season_on_show(world)
        if (mode := board_mode(world, request.user)) == Classroom.Board.HIDDEN:
            return {"world": world, "season": season, "hidden": True}
        course = course_on_show(world, season, {}, request.user.pk)
        board = Board(world, season.pk, viewer_id=request.user.pk, course=course)
        rows, apart = board.with_own_row(board.rows(0, TOP if mode == Classroom.Board.FULL else board.top_size))
        return {"world": world, "season": season, "rows": rows, "apart": apart, "course": course_name(world, course)}

    page = listing.all_worlds(request)
    return render(request, "play/boards/all.html", {"page": page, "boards": [summary(world) for world in page]})


@require_safe
@not_for_strangers
def world_board(request: HttpRequest, slug: str) -> HttpResponse:
    world = world_or_404(request, slug)
    seasons = {str(season.number): season for season in world.seasons.all()}
    season = seasons.get(request.GET.get("season", "")) or season_on_show(world, next(iter(seasons.values()), None))
    mode = board_mode(world, request.user)
    # Only a full board can be filtered by role: the top five of every role would reveal most of a class.
    roles = ROLES if world.uses_role and mode == Classroom.Board.FULL else {}
    role = roles.get(request.GET.get("role", ""))
    course = course_on_show(world, season, request.GET.dict(), request.user.pk)
    board = Board(world, season.pk, role.name if role else "", request.user.pk, course)
    context: dict[str, Any] = {
        "world": world,
        "season": season,
        "seasons": seasons.values(),
        "roles": roles.values(),
        "role": role,
        "course": course_name(world, course),
        "query": board_query(world, season, course),
        "course_pills": [] if mode == Classroom.Board.HIDDEN else pills(world, season, course),
        "hidden": mode == Classroom.Board.HIDDEN,
    }
    if mode == Classroom.Board.TOP:
        context["rows"], context["apart"] = board.top_and_neighbours()
    elif mode == Classroom.Board.FULL:
        page = context["page"] = page_of(request, range(board.count()), PAGE_SIZE)
        start = (page.number - 1) * PAGE_SIZE
        context["rows"], context["apart"] = board.with_own_row(board.rows(start, start + PAGE_SIZE))
    return render(request, "play/boards/world.html", context)
