"""The projector: the class code, a leaderboard, questions, a starter or a raid."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.classes import joining, projector
from game.goals.showing import goal_of
from game.learning import projected_question
from game.learning.forms import ScopeForm
from game.models import Classroom, World
from game.play.board_courses import course_name, course_on_show, pills
from game.play.leaderboard import TOP, Board
from game.practice import starters
from game.practice.views import six_questions
from game.raids import controls
from game.raids.views import screen
from game.turns.lessons import lesson_in
from game.web import addresses, language, limits
from game.web.access import Request
from game.web.teacher_access import answer_or_404, class_view

MOST_ROWS = 10
MOST_TYPED = 6
MOST_IN_LARGE_TYPE = 6  # choices
LONG_QUESTION = 200  # characters, with its explanation


@class_view
def projector_page(request: Request, classroom: Classroom) -> HttpResponse:
    language.use_class_language(classroom)
    lesson = lesson_in(classroom.pk)
    if showing := projected_question.on_screen(classroom):
        return _question(request, classroom, showing)
    if six := six_questions.on_screen(classroom):
        return _screen(request, "practice/six_on_screen.html", six)
    if projected_question.stored(classroom):  # what was put there has since been deleted, or has left the plan
        classroom.take_off_screen()
    battle = controls.raid_to_show(classroom)
    if battle and request.GET.get("over_raid") != str(battle.raid.pk):  # a podium's link can override the raid
        template, context = screen.screen(lesson, battle)
        return _screen(request, template, context | _joining(request, classroom) | {"lesson": lesson})
    if not {"world", "season"} & request.GET.keys() and (progress := starters.progress(classroom)):
        context = _joining(request, classroom) | starters.screen(progress) | {"lesson": lesson}
        return _screen(request, "practice/starter_on_screen.html", context)
    worlds = list(classroom.worlds.all())
    asked = next((world for world in worlds if world.slug == request.GET.get("world")), None)
    world = asked or projector.world_to_show(lesson, worlds)
    context = _joining(request, classroom) | {
        "lesson": lesson,
        "goal": goal_of(classroom),
        "is_over_raid": bool(battle),
        "worlds": worlds,
        "world": world,
        "is_pinned": asked or "season" in request.GET,
        "codes_blocked_for": limits.minutes_of_code_block(),
    }
    return _screen(
        request, "classes/projector_board.html", context | (_board(request, classroom, world) if world else {})
    )


def _joining(request: Request, classroom: Classroom) -> dict[str, Any]:
    address = addresses.site_address(request)
    return {
        "classroom": classroom,
        "address": address.removeprefix("http://").removeprefix("https://"),
        "link": address + joining.link_to(classroom),
    }


def _board(request: Request, classroom: Classroom, world: World) -> dict[str, Any]:
    number = request.GET.get("season", "")
    asked = next((each for each in world.seasons.all() if str(each.number) == number), None) if number else None
    season = asked or projector.season_to_show(world, request.GET.get("seen", ""))
    course = course_on_show(world, season, request.GET.dict())
    board = Board(world, season.pk, course=course)
    shown = MOST_ROWS if classroom.board == Classroom.Board.FULL else 0
    if classroom.board == Classroom.Board.TOP:
        shown = board.top_size
    if not shown and asked and season.is_contest:  # the teacher asked for this podium, so show it anyway
        shown = TOP
    podium = projector.podium(board) if shown and season.is_contest and season.ended_at else []
    return {
        "season": season,
        "course": course_name(world, course),
        "course_pills": pills(world, season, course) if shown and not request.htmx else [],  # a poll has no footer
        "hidden": not shown,
        "rows": board.rows(0, shown),
        "podium": podium,
    }


def _question(request: Request, classroom: Classroom, showing: projected_question.Showing) -> HttpResponse:
    study = showing.study(classroom)
    asked = study.asked
    is_crowded = len(asked.text + asked.explanation) > LONG_QUESTION or len(asked.choices) > MOST_IN_LARGE_TYPE
    context = {
        "classroom": classroom,
        "showing": showing,
        "study": study,
        "asked": asked,
        "is_long": asked.has_long_choices() or is_crowded,
        "counts": study.counts() if showing.with_answer else None,
        "typed": study.wrong[:MOST_TYPED] if showing.with_typed and study.is_typed else [],
    }
    return _screen(request, "learning/on_screen.html", context)


def _screen(request: Request, template: str, context: dict[str, Any]) -> HttpResponse:
    context |= {"screen": template, "still": "still" in request.GET}
    return render(request, template if request.htmx else "classes/projector.html", context)


@class_view
@require_POST
def show_question(request: Request, classroom: Classroom, answer_id: int) -> HttpResponse:
    answer = answer_or_404(classroom, answer_id)
    if "finish" in request.POST:
        classroom.take_off_screen()
    else:
        scope = ScopeForm(request.POST, classroom).scope()
        with_typed, with_answer = (bool(request.POST.get(name)) for name in ("typed", "revealed"))
        projected_question.show(
            classroom, projected_question.Showing(answer, scope.since, scope.until, with_typed, with_answer)
        )
    return redirect("projector", classroom.pk)
