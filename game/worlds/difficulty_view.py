from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.models import World
from game.web.access import account_of
from game.web.teacher_access import world_view
from game.worlds import difficulty
from game.worlds.announcing import announce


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
