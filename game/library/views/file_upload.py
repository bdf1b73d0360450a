"""Stores a picture or a sound as soon as the editor's script is given it, so that the teacher can see it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from game.library.file_slots import Slot, store_for
from game.library.views.access import can_edit, only_if, topic_view
from game.media.cleaned import Unusable
from game.media.storing import Uploader
from game.models import Topic
from game.web.access import account_of
from game.web.long_work import is_post, long_work


@long_work(is_post)
@topic_view
@only_if(can_edit)
@require_POST
def upload_file(request: HttpRequest, topic: Topic) -> HttpResponse:
    if "file" not in request.FILES:
        return HttpResponseBadRequest()
    prefix = request.POST.get("slot", "")
    try:
        name = store_for(prefix, request.FILES["file"], Uploader(account_of(request), topic.owner_id))
    except Unusable as cause:
        return JsonResponse({"error": str(cause)})
    return JsonResponse(
        {"name": name, "html": render_to_string("library/slot_file.html", {"slot": Slot(prefix, name)})}
    )
