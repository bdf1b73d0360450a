"""Downloading a world's file, and setting its difficulty."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.files.downloads import file_response
from game.models import World
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work
from game.web.teacher_access import world_view
from game.worlds import difficulty
from game.worlds.announcing import announce
from game.worlds.dumps import InvalidWorld
from game.worlds.world_files.writer import write_world


@long_work()
@world_view
@require_safe
def download(request: HttpRequest, world: World) -> HttpResponse:
    try:
        return file_response(write_world(world), "application/toml", world.name, "toml")
    except InvalidWorld as error:
        messages.error(request, str(error))
        return redirect("class_game", world.classroom_id) if world.classroom_id else redirect("teach")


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
        return redirect("class_game", world.classroom_id)
    return redirect("admin:game_world_change", world.pk)
