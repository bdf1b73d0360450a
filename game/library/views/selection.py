"""What can be done to several topics or folders at once. The address names them, so that Back and reload work."""

from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.files.downloads import file_response
from game.library import editing, exporting, listing, planning, sharing
from game.library.announcing import announce, announce_copies
from game.library.destination import folders_of, usual_spelling
from game.library.topic_forms import AddToClassesForm, OrganiseForm
from game.library.views.access import owns
from game.media.exporting import TooMuch
from game.models import Topic
from game.text import is_id
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work
from game.web.responses import posted
from game.web.teacher_access import View, teachers_only
from game.worlds.changes import Conflict, Edit, summary_of_edits


def selection_view(view: View) -> View:
    """Hands the view the topics that `topic` and `folder` name. A folder is named by the id of any topic in it."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        teacher = account_of(request)
        topic_ids, folder_ids = (list(filter(is_id, request.GET.getlist(name))) for name in ("topic", "folder"))
        on_offer, chosen = Topic.objects.on_offer_to(teacher), Q(pk__in=topic_ids)
        for owner_id, folder in set(on_offer.filter(pk__in=folder_ids).values_list("owner", "folder")):
            chosen |= Q(owner=owner_id, folder=folder)
        if not (topics := listing.in_order(on_offer.filter(chosen), teacher.pk)):
            messages.error(request, _("Tick some topics first."))
            return redirect("library")
        return view(request, topics, **kwargs)

    return teachers_only(guarded)


@lane("chores")
@selection_view
def add_to_classes(request: HttpRequest, topics: list[Topic]) -> HttpResponse:
    teacher = account_of(request)
    form = AddToClassesForm(posted(request), teacher)
    if form.is_valid():
        classes = form.cleaned_data["classes"]
        try:
            made = planning.add_to_plans(
                topics, [each.pk if each else None for each in classes], form.cleaned_data["arrival"], teacher
            )
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            for change_set in made:
                announce(request, change_set)
            if not made:
                messages.info(request, _("Those classes have these topics already. You can move them under Plan."))
            return redirect("library")
    return render(request, "library/add.html", {"topics": topics, "form": form})


@lane("chores")
@selection_view
def organise(request: HttpRequest, topics: list[Topic]) -> HttpResponse:
    teacher = account_of(request)
    if not all(owns(teacher, each) for each in topics):
        messages.error(request, _("You can move and share only your own topics."))
        return redirect("library")
    form = OrganiseForm(posted(request), topics)
    if form.is_valid():
        try:
            _organise(request, topics, form)
            return redirect("library")
        except Conflict as conflict:
            form.add_error(None, str(conflict))
    return render(
        request, "library/organise.html", {"topics": topics, "form": form, "folders": folders_of(topics[0].owner_id)}
    )


def _organise(request: HttpRequest, topics: list[Topic], form: OrganiseForm) -> None:
    made, copies, shared, owner_id = None, 0, form.cleaned_data["shared"], topics[0].owner_id
    with editing.locked():
        if "folder" in form.changed_data:
            values = {"folder": usual_spelling(form.cleaned_data["folder"], owner_id, but_for=topics)}
            edits = [Edit(each, values) for each in topics]
            made = editing.commit(account_of(request), partial(summary_of_edits, "edited"), edits, library_id=owner_id)
        if shared:
            copies = sharing.set_shared(topics, shared == "yes")
    announce(request, made)
    if shared:
        messages.success(request, _("They are shared.") if shared == "yes" else _("They are private."))
    announce_copies(request, copies)


@long_work()
@selection_view
def download(request: HttpRequest, topics: list[Topic], ending: str) -> HttpResponse:
    if ending not in exporting.FORMATS:
        raise Http404
    name, (content_type, write) = topics[0].name if len(topics) == 1 else topics[0].folder, exporting.FORMATS[ending]
    try:
        return file_response(write(topics), content_type, f"{name} questions".strip(), ending)
    except TooMuch as error:
        messages.error(request, str(error))
        return redirect("library")
