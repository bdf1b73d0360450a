"""Marking past answers again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game.achievements.awarding import award_before_marking_again
from game.goals.filling import keep_reached
from game.i18n.formats import number
from game.learning import marking_again
from game.library.announcing import announce
from game.library.corrections import answers_in, corrections, worlds_taught_by
from game.models import Classroom, Topic
from game.text import is_id
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import is_post, long_work
from game.web.responses import page_of
from game.web.teacher_access import answer_or_404, any_class_view, teachers_only
from game.worlds.changes import Conflict


def _report_changed(request: HttpRequest, changed: int) -> None:
    text = ngettext(
        "{count} past answer is marked again. Scores are as they were.",
        "{count} past answers are marked again. Scores are as they were.",
        changed,
    )
    messages.success(request, text.format(count=number(changed)) if changed else _("No mark was changed."))


@long_work(is_post)
@teachers_only
def mark_again(request: HttpRequest) -> HttpResponse:
    question_id, class_id = (
        int(text) if is_id(text := request.GET.get(name, "")) else None for name in ("question", "class")
    )
    worlds = worlds_taught_by(account_of(request), class_id)
    pending = corrections(worlds, [question_id] if question_id else None)
    if request.method == "POST":
        # Each checkbox's value includes the new mark, so a stale form cannot reverse a later correction.
        ticked = set(request.POST.getlist("answer"))
        wanted = [each for each in pending if f"{each.answer_id}-{each.now_right}" in ticked]
        award_before_marking_again(answers_in(worlds).filter(question_id__in={each.question.pk for each in wanted}))
        keep_reached(Classroom.objects.filter(worlds__in=worlds))
        _report_changed(request, marking_again.mark_again(worlds, wanted))
        return redirect(request.get_full_path())
    return render(request, "learning/mark_again.html", {"page": page_of(request, pending)})


@lane("chores")
@any_class_view
@require_POST
def accept(request: HttpRequest, classroom: Classroom, answer_id: int) -> HttpResponse:
    answer, teacher = answer_or_404(classroom, answer_id), account_of(request)
    worlds = worlds_taught_by(teacher, classroom.pk)
    try:
        if not Topic.objects.editable_by(teacher).filter(questions=answer.question_id or 0).exists():
            raise Conflict(_("Only those who edit its topic can change this question."))
        award_before_marking_again(answers_in(worlds).filter(question_id=answer.question_id))
        part = int(text) if is_id(text := request.POST.get("part", "")) else 0
        change_set, changed = marking_again.accept(answer, part, teacher, worlds)
    except Conflict as conflict:
        messages.error(request, str(conflict))
    else:
        announce(request, change_set)
        _report_changed(request, changed)
    return redirect(request.get_full_path().replace("/accept/", "/", 1))
