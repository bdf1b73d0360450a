"""A raid on the projector."""

import zlib
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from game.learning import projected_question
from game.learning.most_missed import most_missed_among
from game.models import Answer, Classroom
from game.raids import controls
from game.rules.raid.battle import Battle
from game.rules.raid.bosses import STAGES
from game.turns.catalogues import catalogue_of
from game.turns.lessons import Lesson, lesson_in
from game.web.access import Request
from game.web.language import use_class_language
from game.web.teacher_access import class_view
from game.words import raid as words
from game.words.raid_bosses import look_of, picture_of

FANFARE_WITHIN = timedelta(seconds=20)  # of the win, so that returning from a question does not replay it
MOST_NAMES = 60  # the most raiders' names that fit on the ending screen


@class_view
@require_safe
def poll(request: Request, classroom: Classroom) -> HttpResponse:
    """The projector polls this every second. `showing` identifies the screen that it has now."""
    use_class_language(classroom)
    lesson = lesson_in(classroom.pk)
    battle = None if projected_question.stored(classroom) else controls.raid_to_show(classroom)
    showing = _showing(lesson, battle) if battle else ""
    if showing != request.GET.get("showing", ""):
        return HttpResponseClientRefresh()
    if not battle or battle.raid.ending:
        return HttpResponse(status=204)
    context = _fight(lesson, battle)
    if context["figures"] == (was := request.GET.get("figures", "")):
        return HttpResponse(status=204)
    # Animate only the figures that have changed since the last poll.
    pairs = zip(("is-struck", "is-landing", "is-changing"), context["figures"].split("-"), was.split("-"), strict=False)
    return render(
        request, "raids/projector/fight.html", context | {"motions": [name for name, a, b in pairs if a != b]}
    )


def screen(lesson: Lesson, battle: Battle) -> tuple[str, dict[str, Any]]:
    """The template and context of the raid's projector screen."""
    raid = battle.raid
    if not raid.ending:
        return "raids/projector/screen.html", _fight(lesson, battle)
    names = sorted(raid.raiders.values_list("name", flat=True))
    return "raids/projector/ending.html", {
        "raid": raid,
        "look": look_of(raid),
        "raid_showing": _showing(lesson, battle),
        "headline": _(words.ENDINGS[raid.ending]),
        "has_fanfare": raid.ending == "won"
        and not lesson.is_paused
        and timezone.now() - raid.played_at < FANFARE_WITHIN,
        "last_stand": picture_of(raid.boss, STAGES - 1),
        "raiders": len(names),
        "names": names if len(names) <= MOST_NAMES else [],
        "missed": most_missed_among(Answer.objects.filter(raider__raid=raid)),
        "since": timezone.localdate(raid.started_at),
    }


def _showing(lesson: Lesson, battle: Battle) -> str:
    raid = battle.raid
    return f"{raid.pk}-{raid.ending}-{lesson.is_paused or raid.is_held(raid.world, lesson.is_paused):d}"


def _fight(lesson: Lesson, battle: Battle) -> dict[str, Any]:
    raid, look = battle.raid, look_of(battle.raid)
    has_topics = bool(catalogue_of(raid.world).plan.topics)
    dealt = raid.boss_max_hp - raid.boss_hp
    figures = (dealt, raid.blows, look.stage, raid.moves, raid.charge, battle.present, int(has_topics))
    feed = zlib.crc32(repr(raid.feed).encode())  # a checksum, so that deleting a pupil changes it too
    return {
        "classroom": lesson.classroom,
        "raid": raid,
        "battle": battle,
        "look": look,
        "coming": words.coming(battle),
        "last_blow": words.last_blow(raid),
        "orders": words.orders(battle),
        "feed": words.feed(raid),
        "has_topics": has_topics,
        "is_paused": raid.is_held(raid.world, lesson.is_paused),
        "raid_showing": _showing(lesson, battle),
        "figures": "-".join(map(str, (*figures, raid.size, feed))),
    }
