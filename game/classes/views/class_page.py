"""The class page: before, during and after a lesson."""

import zlib
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from game import languages
from game.classes import results
from game.classes.forms import AddWorldForm, ContestForm, TodayForm
from game.learning import activity, attention, homework, projected_question
from game.learning.forms import HomeworkForm
from game.library.switches import generated_switches
from game.library.topics import own_topics
from game.models import Classroom, Homework, Season
from game.raids import controls
from game.raids.forms import StartRaidForm
from game.turns.catalogues import catalogue_of
from game.turns.lessons import Lesson, lesson_in
from game.web import addresses, limits
from game.web.access import Request, account_of
from game.web.teacher_access import any_class_view
from game.words.raid_bosses import look_of
from game.worlds import adding

Context = dict[str, Any]


@any_class_view
def class_page(request: Request, classroom: Classroom) -> HttpResponse:
    if classroom.archived_at:
        return HttpResponseClientRefresh() if request.htmx else _archived_page(request, classroom)
    return class_page_response(request, classroom)


def _archived_page(request: Request, classroom: Classroom) -> HttpResponse:
    context = {
        "classroom": classroom,
        "leads": classroom.is_led_by(account_of(request)),
        "members": classroom.memberships.select_related("account").order_by("removed", "account__key"),
        "has_had_homework": Homework.objects.filter(world__classroom=classroom).exists(),
    }
    return render(request, "classes/archived.html", context | _scores(_seasons(classroom)))


def class_page_response(request: Request, classroom: Classroom, **forms: Any) -> HttpResponse:
    """`forms` are bound forms with errors, to show in place of the blank ones."""
    lesson, raiders = lesson_in(classroom.pk), activity.raiders_of_the_lesson(classroom)
    seasons = list(results.seasons_of(classroom).filter(ended_at=None)) if request.htmx else _seasons(classroom)
    rows = activity.pupil_rows(classroom, raiders)
    concerns = attention.concerns(lesson, rows, raiders)
    pressing = [each for each in concerns if each.kind != "not_in"]
    live = {
        "classroom": classroom,
        "pupils": rows,
        "pupil_count": sum(not row.membership.removed for row in rows),
        "playing_count": sum(row.playing and not row.membership.removed for row in rows),
        "concerns": pressing,
        "not_in": [each.pupil for each in concerns if each.kind == "not_in"],
        "concern_count": len({each.pupil for each in pressing}),
        **_raid(lesson, rows),
        **_lesson_now(lesson, rows, seasons),
        "still": "still" in request.GET,
        "codes_blocked_for": limits.minutes_of_code_block(),
    }
    if request.htmx:
        is_news = request.GET.get("showing") != live["lesson_state"]  # else a button could be replaced mid-click
        return render(request, "classes/class_page/live.html", live | {"is_news": is_news})
    worlds = classroom.worlds.prefetch_related("topics")
    context = (
        live
        | _before(request, classroom, worlds)
        | _during(classroom, live["contests"], worlds)
        | _homework(classroom, worlds)
        | _scores(seasons)
        | forms
    )
    return render(request, "classes/class_page.html", context)


def _seasons(classroom: Classroom) -> list[Season]:
    return list(results.seasons_of(classroom).annotate(runs=Count("players")))


def _lesson_now(lesson: Lesson, rows: list[activity.PupilRow], seasons: list[Season]) -> Context:
    members = [row.account for row in rows if not row.membership.removed]
    contests = []
    for contest in (each for each in seasons if each.is_contest and not each.ended_at):
        entrants = set(contest.entrants.values_list("pk", flat=True))
        contests.append((contest, len(entrants), [each for each in members if each.pk not in entrants]))
    showing = projected_question.on_screen(lesson.classroom)
    shown = sorted((contest.pk, count, len(late)) for contest, count, late in contests)
    return {
        "lesson": lesson,
        "contests": contests,
        "question_on_screen": showing,
        "lesson_state": f"{zlib.crc32(repr((lesson.state, shown, bool(showing))).encode()):08x}",
    }


def _raid(lesson: Lesson, rows: list[activity.PupilRow]) -> Context:
    if not (battle := controls.latest_battle(lesson.classroom)):
        return {}
    raid = battle.raid
    return {
        "raid": raid,
        "raid_look": look_of(raid),
        "raiders": battle.present,
        "could_raid": max(battle.present, raid.size, sum(not row.membership.removed for row in rows)),
        "raid_is_paused": raid.is_held(raid.world, lesson.is_paused),
        "raid_has_topics": bool(raid.ending or catalogue_of(raid.world).bank.topics),
    }


def _before(request: Request, classroom: Classroom, worlds: Any) -> Context:
    address = addresses.site_address(request)
    return {
        "leads": classroom.is_led_by(account_of(request)),
        "language_name": dict(languages.choices()).get(classroom.language),
        "address": address,
        "addresses": addresses.on_offer(settings.REACH),
        "reach": addresses.scope_of_url(address),
        "today_form": TodayForm(None, classroom),
        "worlds": [
            (world, generated_switches(world), [topic for topic in own_topics(world) if not topic.retired])
            for world in sorted(worlds, key=lambda each: each.pk != classroom.today_id)
        ],
        "world_form": AddWorldForm(None, adding.worlds_to_copy(account_of(request))),
    }


def _during(classroom: Classroom, contests: Any, worlds: Any) -> Context:
    return {
        "contest_form": ContestForm(None, classroom, contests[-1][0].world if contests else classroom.today),
        "raid_form": StartRaidForm(None, worlds, classroom.today),
    }


def _homework(classroom: Classroom, worlds: Any) -> Context:
    pupils = classroom.pupils()
    ever_set = Homework.objects.filter(world__classroom=classroom).select_related("world")
    return {
        "homework": [
            (each, homework.by_state(each, pupils), homework.can_be_done(each)) for each in ever_set.still_counting()
        ],
        "has_had_homework": ever_set.exists(),
        "homework_form": HomeworkForm(None, worlds, classroom.today),
    }


def _scores(seasons: list[Season]) -> Context:
    latest = results.latest(seasons)
    return {
        "latest_seasons": latest,
        "leads_with_contest": any(each.is_contest for each in latest),
        "past_seasons": sorted((each for each in seasons if each.ended_at), key=attrgetter("ended_at"), reverse=True),
    }
