"""Downloading and uploading a world's file, and setting its difficulty."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.files.downloads import file_response
from game.models import Classroom, World
from game.models.world import shown_world_name
from game.web.access import account_of
from game.web.fields import bytes_in, encode_carried_file
from game.web.lanes import lane
from game.web.teacher_access import class_view, owner_only, world_view
from game.web.tickets import only_once
from game.worlds import adding, difficulty
from game.worlds.announcing import announce
from game.worlds.describing import label_of
from game.worlds.dumps import Draft, InvalidWorld, free_name
from game.worlds.forms import ConfirmForm, UploadForm
from game.worlds.world_files.reader import read_world
from game.worlds.world_files.writer import write_world

MOST_NAMES = 200  # of one list, in a preview


@lane("chores")
@world_view
@require_safe
def download(request: HttpRequest, world: World) -> HttpResponse:
    try:
        return file_response(write_world(world), "application/toml", world.name, "toml")
    except InvalidWorld as error:
        messages.error(request, str(error))
        return redirect("class", world.classroom_id) if world.classroom_id else redirect("teach")


@lane("chores")
@class_view
def upload_to_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if "encoded" not in request.POST:  # a repeated confirmation must not be told that there is no room
        adding.check_room_for(1, classroom.teacher)
    return _upload(request, classroom)


@lane("chores")
@owner_only
def upload_publicly(request: HttpRequest) -> HttpResponse:
    return _upload(request, None)


def _upload(request: HttpRequest, classroom: Classroom | None) -> HttpResponse:
    form, context = UploadForm(), dict[str, Any](classroom=classroom)
    try:
        if "encoded" in request.POST:
            return _add(request, classroom, _confirmed(request))
        if request.method == "POST" and (form := UploadForm(request.POST, request.FILES)).is_valid():
            return render(
                request, "worlds/preview.html", context | _preview(bytes_in(form.cleaned_data["file"]), classroom)
            )
    except InvalidWorld as error:
        context["error"] = error
    return render(request, "worlds/upload.html", context | {"form": form})


def _confirmed(request: HttpRequest) -> Draft:
    form = ConfirmForm(request.POST)
    if not form.is_valid():
        raise InvalidWorld(form.fields["encoded"].error_messages["damaged"])
    return read_world(form.cleaned_data["encoded"]).draft


def _add(request: HttpRequest, classroom: Classroom | None, draft: Draft) -> HttpResponse:
    with only_once(request):
        world = adding.add_uploaded_world(classroom, draft) if classroom else draft.save_with_unique_name(None)
    messages.success(request, _("Added “{name}”.").format(name=world.shown_name))
    return redirect("class", classroom.pk) if classroom else redirect(world)


def _preview(data: bytes, classroom: Classroom | None) -> dict[str, Any]:
    draft, encoding = read_world(data)
    world, name = draft.world, free_name(draft.world.name, classroom)
    counts = Counter(question.topic.key for question in draft.questions)
    lists: dict[str, list[Any]] = {_("Shop"): draft.items, _("Creatures"): draft.creatures, _("Scenes"): draft.scenes}
    return {
        "form": ConfirmForm(initial={"encoded": encode_carried_file(data)}),
        "world": world,
        "new_name": shown_world_name(name) if name != world.name else "",
        "encoding": encoding,
        "areas": [label_of(World, f"has_{area}") for area in world.areas],
        "lists": [(title, len(entries), entries[:MOST_NAMES]) for title, entries in lists.items()],
        "topics": [(topic, counts[topic.key]) for topic in draft.topics],
        "question_count": len(draft.questions),
    }


@lane("chores")
@world_view
@require_POST
def set_difficulty(request: HttpRequest, world: World) -> HttpResponse:
    chosen = request.POST.get("difficulty", "")
    if chosen not in [key for key, *_rest in difficulty.on_offer(world)]:
        messages.error(request, _("Gentle, Normal and Hard are for worlds with crossroads. Choose one of the three."))
    elif change_set := difficulty.set_to(world, chosen, account_of(request)):
        announce(request, change_set)
    else:
        messages.info(request, _("It was set to that already."))
    if world.classroom_id:
        return redirect("class", world.classroom_id)
    return redirect("admin:game_world_change", world.pk)
