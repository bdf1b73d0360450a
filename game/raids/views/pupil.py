"""A pupil's side of a raid."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap, retarget

from game.achievements.raid_badges import announced_after
from game.art import heroes
from game.learning.most_missed import most_missed_among
from game.models import Answer, Raid, World
from game.play.views import bell
from game.play.views.run_page import hidden_fields
from game.questions.asked import Asked
from game.raids.forms import RaiderForm
from game.rules.options import Reason, Refused
from game.turns import homework
from game.turns.lessons import Today, invitations_to, lessons_of
from game.turns.raiding import StoredRaid, take_raid_turn
from game.turns.storing import StaleTurn
from game.web.access import Request, account_of, refuse_former_pupil
from game.web.lanes import lane
from game.web.language import follow_class
from game.web.responses import render_part
from game.words import raid as words
from game.words.raid_bosses import look_of
from game.words.sums import in_words

Context = dict[str, Any]


@lane("turns")
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def raid_page(request: Request, raid_id: int) -> HttpResponse:
    stored = _raid_or_404(request, raid_id)
    if request.method != "POST":
        if today := _next_world(request, stored):
            return bell.send_to(request, today)
        return _catch_up(request, stored) if request.htmx and "showing" in request.GET else _show(request, stored)
    move, seen = RaiderForm(request.POST, stored.raider).posted()
    try:
        take_raid_turn(stored, move, seen.turn)
    except Refused as refusal:
        return _show(request, stored, refusal.reason, kept=move.answer)
    except StaleTurn:
        stored = _raid_or_404(request, raid_id)
        return _show(
            request,
            stored,
            Reason("raid_over" if stored.raid.ending else "raid_paused" if stored.is_paused else "stale"),
        )
    return _show(request, stored) if request.htmx else HttpResponseRedirect(stored.raid.get_absolute_url())


def _raid_or_404(request: Request, raid_id: int) -> StoredRaid:
    try:
        stored = StoredRaid(raid_id, account_of(request))
    except Raid.DoesNotExist:
        refuse_former_pupil(request, raids=raid_id)
        raise Http404 from None
    if not stored.viewer_teaches:
        follow_class(request, stored.class_language)
    return stored


def _next_world(request: Request, stored: StoredRaid) -> Today | None:
    """The Today's world to send a raider to, once the teacher has closed the raid or dismissed its ending."""
    raid = stored.raid
    if not (raid.ending == "closed" or raid.put_away):
        return None
    lessons = lessons_of(account_of(request))
    own = [each for each in lessons if each.classroom.pk == raid.classroom_id]
    return None if invitations_to(account_of(request), lessons) else bell.unannounced_today(request, own)


def _showing(stored: StoredRaid) -> str:
    """A key that changes when the pupil's menu does. Only the "raid" menu depends on what classmates have done."""
    battle, raider = stored.battle, stored.raider
    if raider.menu == "raid":
        return f"{raider.turn}-{stored.raid.blows}-{words.is_special_needed(battle, raider):d}"
    return str(raider.turn)


def _catch_up(request: Request, stored: StoredRaid) -> HttpResponse:
    """Answers an idle page's poll. The menu is replaced only if it must be, so that a half-typed answer is kept."""
    showing = request.GET["showing"]
    if stored.raid.ending and showing == bell.state_of(lessons_of(account_of(request))):
        return HttpResponse(status=204)
    if stored.raid.ending or not (stored.is_paused or showing == _showing(stored)):
        return reswap(retarget(_show(request, stored), "#play"), "innerHTML")
    return HttpResponse(render_part("raids/front.jinja", _front(stored) | {"showing": showing}))


def _show(
    request: Request, stored: StoredRaid, refusal: Reason | None = None, kept: tuple[str, ...] = ()
) -> HttpResponse:
    context = _front(stored) | {"notice": refusal and words.refusal(refusal)}
    if stored.raid.ending:
        template, context = "raids/end.html", context | _ending(request, stored)
    elif stored.is_paused:
        template = "raids/paused.jinja"
    else:
        template, context = "raids/turn.jinja", context | _menu(request, stored) | {"kept": kept}
    play_area = render_part(template, context)
    if request.htmx:
        return HttpResponse(play_area)
    return render(request, "raids/page.html", context | {"play_area": play_area, "title": _("Raid")})


def _front(stored: StoredRaid) -> Context:
    battle, raider = stored.battle, stored.raider
    return {
        "url": stored.raid.get_absolute_url(),
        "raid": stored.raid,
        "raider": raider,
        "look": look_of(stored.raid),
        "hero": heroes.picture_of(stored.viewer.look, raider.role),
        "coming": words.coming(battle),
        "advice": words.advice(battle, raider) if raider.pk else "",
        "is_paused": stored.is_paused,
    }


def _menu(request: Request, stored: StoredRaid) -> Context:
    raider, latest = stored.raider, stored.raider.latest
    verdict = words.VERDICTS.get(latest.get("type"), "")
    context = {
        "menu": raider.menu,
        "showing": _showing(stored),
        "hidden": hidden_fields(request, raider.turn),
        "latest": latest and words.told(latest),
        "verdict": verdict,
        "spelling": raider.memory.get("spelling") if verdict == "right" else "",
    }
    if verdict == "right" and not stored.viewer_teaches:
        context["towards"] = homework.towards(stored.catalogue, raider.memory.get("homework", []))
    if raider.menu != "question":
        picked = {} if raider.pk else dict(stored.raid.raiders.values_list("role").annotate(Count("pk")))
        context["buttons"] = words.buttons(stored.battle, raider, picked, stored.viewer.look)
    if raider.menu in ("question", "review") and raider.asked:
        context |= {"asked": in_words(Asked(**raider.asked)), "asker": _("The boss asks"), "given": raider.given}
    return context


def _ending(request: Request, stored: StoredRaid) -> Context:
    account, raider = account_of(request), stored.raider
    lessons = lessons_of(account)
    lesson = next((each for each in lessons if each.classroom.pk == stored.raid.classroom_id), None)
    runs = account.players.filter(ending="", world__in=World.objects.open_to(account))
    came_late = raider.pk and raider.active_at > stored.raid.played_at
    return {
        "headline": _(words.ENDINGS[stored.raid.ending]),
        "badges": announced_after(raider) if raider.pk else [],
        "missed": most_missed_among(Answer.objects.filter(raider__raid=stored.raid)),
        "last_verdict": (verdict := words.VERDICTS.get(raider.latest["type"], "") if came_late else ""),
        "last_answer": verdict and _(words.LAST_ANSWERS[verdict]),
        "run": runs.select_related("world").order_by("-played_at").first(),
        "next_world": World.objects.filter(pk=lesson.world_id).first() if lesson and lesson.world_id else None,
        "lesson": lesson,
        "rematch": bell.invitation(invitations_to(account, lessons)),
        "showing": bell.state_of(lessons),
    }
