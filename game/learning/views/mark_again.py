"""Marking past answers again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game.achievements.awarding import award_before_marking_again
from game.i18n.formats import number
from game.learning import marking_again
from game.library import corrections
from game.library.corrections import announce_with_corrections
from game.models import Classroom, World
from game.text import is_id
from game.web.access import account_of
from game.web.lanes import lane
from game.web.responses import page_of
from game.web.teacher_access import answer_or_404, any_class_view, world_view
from game.worlds.changes import Conflict


def _report_changed(request: HttpRequest, changed: int) -> None:
    text = ngettext(
        "{count} past answer is marked again. Scores are as they were.",
        "{count} past answers are marked again. Scores are as they were.",
        changed,
    )
    messages.success(request, text.format(count=number(changed)) if changed else _("No mark was changed."))


@lane("chores")
@world_view
def mark_again(request: HttpRequest, world: World) -> HttpResponse:
    only = [int(text)] if is_id(text := request.GET.get("question", "")) else None
    pending = corrections.corrections(world.pk, only)
    if request.method == "POST":
        # Each checkbox's value includes the new mark, so a stale form cannot reverse a later correction.
        ticked = set(request.POST.getlist("answer"))
        award_before_marking_again(world.pk, {each.question.pk for each in pending})
        _report_changed(
            request,
            marking_again.mark_again(each for each in pending if f"{each.answer_id}-{each.now_right}" in ticked),
        )
        return redirect(request.get_full_path())
    context = {"world": world, "page": page_of(request, pending), "keep": f"question={only[0]}&" if only else ""}
    return render(request, "learning/mark_again.html", context)


@lane("chores")
@any_class_view
@require_POST
def accept(request: HttpRequest, classroom: Classroom, answer_id: int) -> HttpResponse:
    answer = answer_or_404(classroom, answer_id)
    award_before_marking_again(answer.world_id, [answer.question_id or 0])
    try:
        change_set, changed = marking_again.accept(answer.question_id or 0, answer.given, account_of(request))
    except Conflict as conflict:
        messages.error(request, str(conflict))
    else:
        announce_with_corrections(request, change_set)
        _report_changed(request, changed)
    return redirect(request.get_full_path().replace("/accept/", "/", 1))
