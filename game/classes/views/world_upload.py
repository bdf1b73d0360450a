"""Uploading a world's file, for a class or for everybody."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.library import editing
from game.library.announcing import announce
from game.library.views.access import library_for
from game.library.world_topics import add_topics
from game.media.storing import Uploader
from game.models import Classroom, World
from game.models.world import shown_world_name
from game.web.access import account_of
from game.web.fields import encode_carried_file
from game.web.long_work import is_post, long_work
from game.web.teacher_access import class_view, owner_only
from game.web.tickets import only_once
from game.worlds import adding
from game.worlds.changes import Conflict
from game.worlds.describing import label_of
from game.worlds.dumps import Draft, InvalidWorld, free_name
from game.worlds.forms import ConfirmForm, UploadForm
from game.worlds.world_files.reader import WorldFile, read_world
from game.worlds.world_files.unpacking import require_files, unpack_world

MOST_NAMES = 200  # of one list, in a preview


@long_work(is_post)
@class_view
def upload_to_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if "encoded" not in request.POST:  # a repeated confirmation must not be told that there is no room
        adding.check_room_for(1, classroom.teacher)
    return _upload(request, classroom)


@long_work(is_post)
@owner_only
def upload_publicly(request: HttpRequest) -> HttpResponse:
    return _upload(request, None)


def _upload(request: HttpRequest, classroom: Classroom | None) -> HttpResponse:
    form, context = UploadForm(), dict[str, Any](classroom=classroom)
    try:
        if "encoded" in request.POST:
            return _add(request, classroom, _confirmed(request))
        if request.method == "POST" and (form := UploadForm(request.POST, request.FILES)).is_valid():
            owner = library_for(teacher := account_of(request), [classroom])
            file, text = unpack_world(form.cleaned_data["file"], Uploader(teacher, owner.pk if owner else None))
            return render(request, "classes/world_upload/preview.html", context | _preview(file, text, classroom))
    except (InvalidWorld, Conflict) as error:
        context["error"] = error
    return render(request, "classes/world_upload/upload.html", context | {"form": form})


def _confirmed(request: HttpRequest) -> Draft:
    form = ConfirmForm(request.POST)
    if not form.is_valid():
        raise InvalidWorld(form.fields["encoded"].error_messages["damaged"])
    draft = read_world(form.cleaned_data["encoded"]).draft
    require_files(draft, account_of(request))
    return draft


def _add(request: HttpRequest, classroom: Classroom | None, draft: Draft) -> HttpResponse:
    teacher = account_of(request)
    with only_once(request), editing.locked():
        world = adding.add_uploaded_world(classroom, draft) if classroom else draft.save_with_unique_name(None)
        change_set = add_topics(draft, world, library_for(teacher, [classroom]), teacher)
    messages.success(request, _("Added “{name}”.").format(name=world.shown_name))
    announce(request, change_set)
    return redirect("class_game", classroom.pk) if classroom else redirect(world)


def _preview(file: WorldFile, data: bytes, classroom: Classroom | None) -> dict[str, Any]:
    draft, encoding, _links = file
    world, name = draft.world, free_name(draft.world.name, classroom)
    counts = Counter(question.topic.key for question in draft.questions)
    lists: dict[str, list[Any]] = {_("Shop"): draft.items, _("Creatures"): draft.creatures, _("Scenes"): draft.scenes}
    lists |= {_("Stories"): draft.stories} if draft.stories else {}
    return {
        "form": ConfirmForm(initial={"encoded": encode_carried_file(data)}),
        "world": world,
        "new_name": shown_world_name(name) if name != world.name else "",
        "encoding": encoding,
        "areas": [label_of(World, f"has_{area}") for area in world.areas],
        "lists": [(title, len(entries), entries[:MOST_NAMES]) for title, entries in lists.items()],
        "topics": [(entry, counts[entry.topic.key]) for entry in draft.plan],
        "question_count": len(draft.questions),
    }
