"""Tells a teacher what an edit did, and how to undo it."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from game.balance.warnings import unmet_warnings
from game.models import ChangeSet, World
from game.models.world import WorldQuerySet
from game.turns.catalogues import read_catalogue
from game.web.responses import link

MOST_WARNINGS = 3


def with_undo_link(text: str, change_set: ChangeSet) -> str:
    return link(reverse("admin:game_changeset_change", args=[change_set.pk]), _("See it, or undo it"), after=text)


def announce(request: HttpRequest, change_set: ChangeSet | None) -> None:
    if not change_set:
        return
    messages.success(request, with_undo_link(f"{change_set.shown_summary}.", change_set))
    edited = World.objects.filter(pk=change_set.world_id)
    warn_of_contests(request, edited)
    if edited.archived().exists():
        messages.warning(request, _("That world’s class is archived, so no pupil will see the change."))
    if change_set.changes.filter(model__in=("creature", "world")).exists():
        # Not through the cache: this transaction may yet be rolled back.
        catalogue = read_catalogue(change_set.world_id, with_questions=False)
        names = set(change_set.changes.filter(model="creature").values_list("name", flat=True))
        for warning in islice(unmet_warnings(catalogue, names), MOST_WARNINGS):
            messages.warning(request, str(warning))


def warn_of_contests(request: HttpRequest, worlds: WorldQuerySet) -> None:
    for world in worlds.live().filter(seasons__ended_at=None, seasons__attempts__gt=0):
        text = _("A contest is open in {world}. An edit now means that its entrants do not all play the same game.")
        messages.warning(request, text.format(world=world))
