"""Every unit's chart for one class, and for all of a teacher's classes."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.learning import units
from game.library.listing import in_natural_order
from game.models import Classroom
from game.web.access import account_of
from game.web.lanes import lane
from game.web.responses import page_of
from game.web.teacher_access import class_view, teachers_only

CHARTS_A_PAGE = 60


@lane("chores")
@class_view
@require_safe
def class_term(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    found = units.units_of(classroom, classroom.pupils())
    context = {
        "classroom": classroom,
        "page": page_of(request, found, CHARTS_A_PAGE),
        "fading": units.most_fading(found),
    }
    return render(request, "learning/term/class.html", context)


@lane("chores")
@teachers_only
@require_safe
def all_classes(request: HttpRequest) -> HttpResponse:
    classes = Classroom.objects.led_or_shared_by(account_of(request)).live()
    by_topic, fading = defaultdict(list), list[units.Unit]()
    for classroom in sorted(classes, key=lambda each: in_natural_order(each.name)):
        found = units.units_of(classroom, classroom.pupils())
        fading += filter(None, [units.most_fading(found)])
        for unit in found:
            by_topic[unit.topic.id].append(unit)
    rows = sorted(
        by_topic.values(), key=lambda row: (not any(each.best for each in row), in_natural_order(row[0].name))
    )
    page = page_of(request, rows, max(1, CHARTS_A_PAGE // max(map(len, rows), default=1)))
    return render(request, "learning/term/all_classes.html", {"page": page, "fading": fading})
