"""The page that gathers the editing of a class's game: its worlds, their difficulty, shops and foes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.classes import creating
from game.classes.forms import AddWorldForm
from game.models import Classroom
from game.models.summaries import Summary, named
from game.web.access import account_of
from game.web.responses import done
from game.web.teacher_access import any_class_view, class_view
from game.web.tickets import only_once
from game.worlds import adding
from game.worlds.announcing import announce
from game.worlds.changes import Edit, commit


@any_class_view
def game_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return _page(request, classroom, AddWorldForm(None, adding.worlds_to_copy(account_of(request))))


def _page(request: HttpRequest, classroom: Classroom, form: AddWorldForm) -> HttpResponse:
    context = {
        "classroom": classroom,
        "worlds": classroom.worlds.all(),
        "leads": classroom.is_led_by(account_of(request)),
        "form": form,
    }
    return render(request, "classes/game.html", context)


@class_view
@require_POST
def add_world(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = AddWorldForm(request.POST, adding.worlds_to_copy(account_of(request)))
    if not form.is_valid():
        return _page(request, classroom, form)
    with only_once(request):
        world = creating.add_world(classroom, form.cleaned_data["source"])
    text = _("The class has its own copy of {world}.").format(world=world.shown_name)
    return done(request, classroom, text, "class_game")


@class_view
@require_POST
def set_asking(request: HttpRequest, classroom: Classroom, slug: str) -> HttpResponse:
    asks = request.POST.get("asks") == "yes"
    return _switch(request, classroom, slug, "asks" if asks else "asks_none", asks_questions=asks)


@class_view
@require_POST
def open_stories(request: HttpRequest, classroom: Classroom, slug: str) -> HttpResponse:
    is_open = request.POST.get("open") == "yes"
    return _switch(request, classroom, slug, "opened_stories" if is_open else "closed_stories", stories_open=is_open)


def _switch(request: HttpRequest, classroom: Classroom, slug: str, summary_key: str, **values: bool) -> HttpResponse:
    world = get_object_or_404(classroom.worlds, slug=slug)
    summary = Summary(summary_key, world=named("world", world.name))
    announce(request, commit(world.pk, account_of(request), summary, [Edit(world, values)]))
    return redirect("class_game", classroom.pk)
