"""A world's Questions page: switching topics, downloading questions and sending a topic to other worlds."""

from django.contrib import messages
from django.db.models import Count, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from game import languages
from game.files.downloads import sheet_response
from game.files.grid import SheetError
from game.files.writing import FORMATS
from game.library import exporting
from game.library.corrections import announce_with_corrections
from game.library.forms import ImportForm, SendForm
from game.library.sending import send
from game.library.switches import generated_switches, own_switches, switched
from game.library.topics import set_switches
from game.models import World
from game.web.access import Request, account_of
from game.web.lanes import lane
from game.web.responses import posted
from game.web.teacher_access import world_view
from game.worlds.changes import Conflict


@lane("chores")
@world_view
def questions_page(request: Request, world: World) -> HttpResponse:
    prefetch_related_objects([world], "topics")
    if request.method == "POST":
        return _switch(request, world)
    counts = dict(world.questions.filter(retired=False).values_list("topic_id").annotate(Count("pk")).order_by())
    context = {
        "world": world,
        "own": [(each, counts.get(each.topic.pk, 0)) for each in own_switches(world)],
        "generated": generated_switches(world),
        "import_form": ImportForm(),
    }
    return render(request, "library/topics.html", context)


def _switch(request: Request, world: World) -> HttpResponse:
    only = request.headers.get("HX-Trigger-Name", "")
    refusal = ""
    try:
        change_set = set_switches(world, account_of(request), list(switched(world, request.POST, only)))
    except Conflict as conflict:
        change_set, refusal = None, str(conflict)
    if request.htmx:
        context = {"change_set": change_set, "refusal": refusal, "in_contest": world.seasons.open().contests().exists()}
        return render(request, "library/saved.html", context)
    if refusal:
        messages.error(request, refusal)
    announce_with_corrections(request, change_set)
    if world.classroom_id and "from_class" in request.POST:
        return redirect("class", world.classroom_id)
    return redirect("questions", world.slug)


@lane("chores")
@world_view
def download(request: HttpRequest, world: World, ending: str) -> HttpResponse:
    if ending not in FORMATS:
        raise Http404
    with translation.override(languages.ENGLISH):
        return sheet_response(f"{world} questions", ending, exporting.rows(world))


@lane("chores")
@world_view
def send_topic(request: HttpRequest, world: World, topic_id: int) -> HttpResponse:
    topic, account = get_object_or_404(world.topics, pk=topic_id, generator=""), account_of(request)
    others = World.objects.of_own_classes(account).exclude(pk=world.pk).select_related("classroom")
    form = SendForm(posted(request), others)
    if form.is_valid():
        try:
            sent = send(topic, form.cleaned_data["worlds"], account)
        except (SheetError, Conflict) as error:
            form.add_error(None, _("Nothing was sent. {cause}").format(cause=error))
        else:
            for other, change_set in sent:
                announce_with_corrections(request, change_set)
                if not change_set:
                    messages.info(request, _("{world} was up to date already.").format(world=other))
            return redirect("questions", world.slug)
    has_it = set(others.filter(topics__lineage=topic.lineage).values_list("slug", flat=True))
    ticked = request.POST.getlist("worlds") if form.is_bound else has_it
    rows = [(other, other.slug in has_it, other.slug in ticked) for other in others.order_by("classroom__name", "pk")]
    return render(request, "library/send.html", {"world": world, "topic": topic, "form": form, "rows": rows})
