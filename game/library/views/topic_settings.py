"""Making, renaming, sharing, copying and deleting a topic."""

from collections.abc import Iterator
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game.i18n.formats import number
from game.library import editing, sharing
from game.library.announcing import announce, announce_copies
from game.library.destination import folders_of
from game.library.planning import Plan
from game.library.topic_forms import EditorForm, NewTopicForm, TopicForm
from game.library.views.access import can_edit, library_for, only_if, owns, plans_named, topic_view
from game.library.views.confirming import confirmation, emptying_warnings
from game.models import Account, Topic
from game.models.plan import OFF
from game.models.summaries import Summary
from game.text import is_id
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import is_post, long_work
from game.web.responses import posted
from game.web.teacher_access import teachers_only
from game.web.tickets import only_once
from game.words.names import naming
from game.worlds.changes import Conflict, Edit, summary_of_edits


@lane("chores")
@teachers_only
def new_topic(request: HttpRequest) -> HttpResponse:
    """With a class in its address, the topic also becomes now in that class's plan."""
    teacher, plans = account_of(request), plans_named(request)
    owner = library_for(teacher, plans)
    topic = Topic(owner=owner, shared=not owner)
    form = NewTopicForm(posted(request), instance=topic)
    if form.is_valid():
        try:
            with editing.locked():
                edits = [Edit(topic)]
                for plan in (Plan(each.pk if each else None) for each in plans):
                    plan.receive([topic])
                    edits += plan.edits()
                made = editing.commit(teacher, Summary("added", name=topic.name), edits, library_id=topic.owner_id)
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            announce(request, made)
            return redirect(topic.get_absolute_url() + "?write")
    return render(request, "library/new_topic.html", {"form": form, "folders": folders_of(topic.owner_id)})


@lane("chores")
@topic_view
@only_if(can_edit)
def settings_page(request: HttpRequest, topic: Topic) -> HttpResponse:
    teacher = account_of(request)
    form = TopicForm(posted(request), instance=Topic.objects.get(pk=topic.pk))
    if form.is_valid():
        try:
            made = editing.commit(
                teacher, partial(summary_of_edits, "edited"), [form.edit()], library_id=topic.owner_id
            )
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            announce(request, made)
            return redirect(topic)
    return _settings(request, topic, form, EditorForm())


def _settings(request: HttpRequest, topic: Topic, form: TopicForm, editor_form: EditorForm) -> HttpResponse:
    is_owner = owns(account_of(request), topic)
    context = {
        "topic": topic,
        "form": form,
        "owns": is_owner,
        "folders": folders_of(topic.owner_id) if is_owner else [],
        "editors": topic.editors.order_by("key"),
        "editor_form": editor_form,
    }
    return render(request, "library/topic_settings.html", context)


@lane("chores")
@topic_view
@only_if(owns)
@require_POST
def change_sharing(request: HttpRequest, topic: Topic) -> HttpResponse:
    """Actions set a state rather than toggle it, so a double click is harmless."""
    if (shared := request.POST.get("shared")) in ("yes", "no"):
        copies = sharing.set_shared([topic], shared == "yes")
        is_shared = _("Every teacher on this site can now use this topic, or copy it.")
        messages.success(request, is_shared if shared == "yes" else _("This topic is private again."))
        announce_copies(request, copies)
    elif is_id(editor_id := request.POST.get("remove", "")):
        announce_copies(request, sharing.remove_editor(topic, int(editor_id)))
        messages.success(request, _("They no longer edit this topic."))
    elif (form := EditorForm(request.POST)).is_valid():
        if (colleague := form.cleaned_data["colleague"]) != topic.owner:
            topic.editors.add(colleague)
        messages.success(request, naming(_("{name} can edit this topic."), name=colleague.username))
    else:
        return _settings(request, topic, TopicForm(None, instance=topic), form)
    return redirect("topic_settings", topic.pk)


@long_work(is_post)
@topic_view
@require_POST
def copy_topic(request: HttpRequest, topic: Topic) -> HttpResponse:
    try:
        with only_once(request):
            copy, count = sharing.make_own_copy(topic, account_of(request))
    except Conflict as conflict:
        messages.error(request, str(conflict))
        return redirect(topic)
    messages.success(request, _("This is your own copy. Changes to the original will not reach it."))
    if count:
        text = ngettext(
            "{count} class of yours uses it in place of the original, and keeps its answers.",
            "{count} classes of yours use it in place of the original, and keep their answers.",
            count,
        )
        messages.info(request, text.format(count=number(count)))
    return redirect(copy)


@long_work(is_post)
@topic_view
@only_if(owns)
def delete_topic(request: HttpRequest, topic: Topic) -> HttpResponse:
    teacher = account_of(request)
    if request.method != "POST":
        title = _("Delete {name}?").format(name=topic.name)
        return confirmation(request, topic, title, _("Delete the topic"), _what_goes_with(topic, teacher))
    try:
        announce(request, sharing.delete_topic(topic, teacher))
    except Conflict as conflict:
        messages.error(request, str(conflict))
    return redirect("library")


def _what_goes_with(topic: Topic, teacher: Account) -> Iterator[str]:
    question_ids = list(topic.questions.values_list("pk", flat=True))
    count = len(question_ids)
    text = ngettext("Its {count} question goes too.", "Its {count} questions go too.", count)
    yield text.format(count=number(count))
    own = topic.entries.exclude(pk__in=sharing.others_entries(topic)).select_related("classroom")
    if names := [each.classroom.name for each in own if each.classroom and each.state != OFF]:
        yield _("It leaves the plan of: {names}.").format(names=", ".join(names))
    yield from emptying_warnings(teacher, topic, question_ids)
    yield _("The answers that pupils gave are kept, and you can undo this.")
    if topic.shared or topic.editors.exists():
        yield _("If you do, it comes back private, with no other editors.")
