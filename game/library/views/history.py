"""The list of changes to a library and its plans, and the page that undoes one."""

from collections.abc import Iterator

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.library import undo
from game.library.announcing import announce
from game.library.views.access import id_in, plans_named
from game.models import Account, Change, ChangeSet, Classroom, PlanEntry, Topic
from game.models.summaries import shown_name
from game.web.access import account_of
from game.web.lanes import lane
from game.web.responses import page_of
from game.web.teacher_access import teachers_only
from game.worlds.announcing import announce_what_was_kept
from game.worlds.changes import Conflict
from game.worlds.describing import what_changed
from game.worlds.history import how_undone

CHANGE_SETS_A_PAGE = 30


@lane("chores")
@teachers_only
def change_list(request: HttpRequest) -> HttpResponse:
    teacher, plans, topic_id = account_of(request), plans_named(request), id_in(request, "topic")
    change_sets = undo.change_sets_of(teacher)
    if topic_id is not None:
        change_sets = change_sets.filter(pk__in=Change.objects.filter(topic_id=topic_id).values("change_set"))
    elif plans:
        entries = PlanEntry.objects.filter(classroom=plans[0]).values("pk")
        planned = Change.objects.filter(model="planentry", row_id__in=entries)
        change_sets = change_sets.filter(pk__in=planned.values("change_set"))
    elif teacher.is_superuser:  # colleagues' changes are on their topics' and plans' pages
        own = Q(library=teacher) | Q(classroom__in=Classroom.objects.led_or_shared_by(teacher))
        change_sets = change_sets.filter(own | Q(library=None, classroom=None) | Q(author=teacher))
    page = page_of(request, change_sets.select_related("author", "classroom"), CHANGE_SETS_A_PAGE)
    return render(request, "library/changes.html", {"page": page, "rows": [(each, how_undone(each)) for each in page]})


@lane("chores")
@teachers_only
def change_page(request: HttpRequest, change_set_id: int) -> HttpResponse:
    teacher = account_of(request)
    change_set = get_object_or_404(undo.change_sets_of(teacher), pk=change_set_id)
    if request.method == "POST":
        try:
            undone = undo.undo(change_set, teacher)
        except Conflict as conflict:
            messages.error(request, str(conflict))
        else:
            announce(request, undone.change_set)
            announce_what_was_kept(request, undone)
        return redirect(_way_back(teacher, change_set))
    page = page_of(request, undo.changes_for(teacher, change_set))
    context = {
        "change_set": change_set,
        "page": page,
        "lines": _told(teacher, list(page)),
        "undone": how_undone(change_set),
    }
    return render(request, "library/change.html", context)


def _way_back(teacher: Account, change_set: ChangeSet) -> str:
    if change_set.classroom_id:
        return reverse("class_plan", args=[change_set.classroom_id])
    topics = Topic.objects.readable_by(teacher).filter(pk__in=change_set.changes.values("topic_id"))[:2]
    return topics[0].get_absolute_url() if len(topics) == 1 else reverse("library")


def _told(teacher: Account, changes: list[Change]) -> Iterator[tuple[str, str]]:
    topic_ids = {values.get("topic_id") for each in changes for values in (each.before, each.after) if values}
    names = dict(Topic.objects.readable_by(teacher).filter(pk__in=topic_ids).values_list("pk", "name"))
    class_ids = undo.classes_of(changes)
    classes = Classroom.objects.in_bulk(set(class_ids.values()))
    entries = PlanEntry.objects.select_related("topic").in_bulk(
        [each.row_id for each in class_ids if each.model == "planentry"]
    )
    for change in changes:
        entry = entries.get(change.row_id) if change.model == "planentry" else None
        name = entry.shown_name if entry else shown_name(change.model, change.name)
        if change in class_ids:
            classroom = classes.get(class_ids[change] or 0)
            name = f"{name} ({classroom.name if classroom else _('The site’s plan')})"
        yield name, what_changed(change, {"topic_id": names})
