"""A topic's own page: its questions, and the form that writes or corrects one."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.library import editing, exporting, listing, sharing
from game.library.announcing import announce
from game.library.file_slots import with_uploads
from game.library.question_form import QuestionForm
from game.library.views.access import can_edit, only_if, require, topic_view
from game.library.views.confirming import confirmation, emptying_warnings
from game.media.cleaning import too_large
from game.media.storing import Uploader
from game.models import Question, Topic
from game.text import is_id
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work, posts
from game.web.responses import page_of
from game.worlds.changes import DELETE, Conflict, Edit, summary_of_edits

QUESTIONS_A_PAGE = 100
ACTIONS = {"retired": {"retired": True}, "restored": {"retired": False}, "deleted": DELETE}


@long_work(posts(lambda request: request.FILES))
@topic_view
def topic_page(request: HttpRequest, topic: Topic) -> HttpResponse:
    """`?write` puts the cursor in the editor, and may name the kind that was written last."""
    return _write(request, topic, Question(topic=topic, kind=request.GET.get("write", "")))


@long_work(posts(lambda request: request.FILES))
@topic_view
def edit_question(request: HttpRequest, topic: Topic, question_id: int) -> HttpResponse:
    """It follows a question that has been moved, and keeps what was typed for one that has been deleted."""
    teacher = account_of(request)
    questions = Question.objects.filter(topic__in=Topic.objects.readable_by(teacher)).select_related("topic")
    if question := questions.filter(pk=question_id).first():
        if request.method != "POST" and not can_edit(teacher, question.topic):
            return redirect("question_try", question.topic_id, question.pk)
        return _write(request, question.topic, question)
    if request.method != "POST":
        raise Http404
    form = _form(request, Question(topic=topic))
    form.add_error(None, _("Somebody deleted this question while you were editing. You can add yours as a new one."))
    return _page(request, topic, form)


def _form(request: HttpRequest, question: Question) -> QuestionForm:
    teacher = account_of(request)
    if request.method != "POST":
        return QuestionForm(None, question, teacher)
    require(can_edit(teacher, question.topic))
    data, refused = with_uploads(request, Uploader(teacher, question.topic.owner_id))
    return QuestionForm(data, question, teacher, refused)


def _write(request: HttpRequest, topic: Topic, question: Question) -> HttpResponse:
    teacher, is_new = account_of(request), not question.pk
    form = _form(request, question)
    if not form.is_valid():
        return _page(request, topic, form)
    summary = partial(summary_of_edits, "added" if is_new else "edited")
    try:
        announce(request, editing.commit(teacher, summary, [form.edit()], library_id=topic.owner_id))
    except Conflict as conflict:
        form.add_error(None, str(conflict))
        return _page(request, topic, form)
    if "try" in request.POST:
        return redirect("question_try", topic.pk, question.pk)
    next_kind = f"={question.kind}" if form.cleaned_data["kind"] and question.strategy.has_parts else ""
    return redirect(_address_of_page_with(question) + (f"&write{next_kind}" if is_new else ""))


def _address_of_page_with(question: Question) -> str:
    earlier = question.topic.questions.filter(pk__lt=question.pk).count()
    return f"{question.topic.get_absolute_url()}?page={earlier // QUESTIONS_A_PAGE + 1}"


def _page(request: HttpRequest, topic: Topic, form: QuestionForm) -> HttpResponse:
    teacher, search = account_of(request), listing.search_in(request.GET)
    page = page_of(request, listing.matching(topic.questions.all(), search), QUESTIONS_A_PAGE)
    results, is_editor = listing.results_for(teacher, [topic], "question_id"), can_edit(teacher, topic)
    if not form.is_bound and (form.instance.pk or "write" in request.GET):
        form.fields["text"].widget.attrs["autofocus"] = True
    context = {
        "topic": topic,
        "line": listing.lines_for(teacher, [topic])[0],
        "can_edit": is_editor,
        "is_on_offer": Topic.objects.on_offer_to(teacher).filter(pk=topic.pk).exists(),
        "form": form,
        "too_large": too_large(),
        "downloads": exporting.DOWNLOADS,
        "search": search,
        "page": page,
        "questions": [(each, results[each.pk]) for each in page],
        "other_topics": listing.in_order(_places_to_move_to(request, topic)) if is_editor else [],
    }
    return render(request, "library/topic.html", context)


def _places_to_move_to(request: HttpRequest, topic: Topic) -> QuerySet[Topic]:
    return Topic.objects.editable_by(account_of(request)).filter(owner=topic.owner_id).exclude(pk=topic.pk)


@lane("chores")
@topic_view
@only_if(can_edit)
@require_POST
def act_on_questions(request: HttpRequest, topic: Topic) -> HttpResponse:
    """Moves, retires, restores or deletes the ticked questions."""
    ticked = list(topic.questions.filter(pk__in=list(filter(is_id, request.POST.getlist("question")))))
    teacher, action = account_of(request), request.POST.get("action", "")
    try:
        edits, figures = _edits(request, topic, ticked, action)
        going = [each.pk for each in ticked]
        empties = action != "restored" and not editing.have_questions([topic.pk], going)
        if empties and "confirmed" not in request.POST and (facts := [*emptying_warnings(teacher, topic, going)]):
            return confirmation(request, topic, _("Take away the last questions?"), _("Go ahead"), facts)
        summary = partial(summary_of_edits, action, **figures)
        with editing.locked():
            if empties:
                sharing.give_copies(sharing.others_entries(topic))
            change_set = editing.commit(teacher, summary, edits, library_id=topic.owner_id)
        announce(request, change_set)
        if not change_set:
            messages.info(request, _("Nothing needed changing."))
    except Conflict as conflict:
        messages.error(request, str(conflict))
    return redirect(f"{topic.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))


def _edits(
    request: HttpRequest, topic: Topic, ticked: list[Question], action: str
) -> tuple[list[Edit], dict[str, Any]]:
    if not ticked or action not in (*ACTIONS, "moved"):
        raise Conflict(_("Tick some questions first."))
    if action in ACTIONS:
        return [Edit(each, ACTIONS[action]) for each in ticked], {}
    chosen = request.POST.get("to", "")
    if not (place := _places_to_move_to(request, topic).filter(pk=chosen if is_id(chosen) else 0).first()):
        raise Conflict(_("Choose the topic to move them to."))
    if twin := place.questions.filter(key__in=[each.key for each in ticked]).first():
        cause = _("Nothing was moved: “{topic}” has “{name}” already.")
        raise Conflict(cause.format(topic=place.name, name=twin.name))
    return [Edit(each, {"topic_id": place.pk}, {"topic_id": topic.pk}) for each in ticked], {"place": place.name}
