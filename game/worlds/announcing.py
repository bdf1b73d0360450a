"""Tells a teacher what an edit did, and how to undo it."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.balance.warnings import unmet_warnings
from game.i18n.formats import number
from game.models import ChangeSet, World
from game.models.world import WorldQuerySet
from game.turns.catalogues import read_catalogue
from game.web.responses import link
from game.worlds.undo import Outcome

MOST_WARNINGS, MOST_NOTES = 3, 8


def with_undo_link(text: str, change_set: ChangeSet) -> str:
    page = "admin:game_changeset_change" if change_set.world_id else "library_change"
    return link(reverse(page, args=[change_set.pk]), _("See it, or undo it"), after=text)


def announce(request: HttpRequest, change_set: ChangeSet | None) -> None:
    if not change_set:
        return
    where = f"{change_set.classroom.name} · " if change_set.classroom else ""
    messages.success(request, with_undo_link(f"{where}{change_set.shown_summary}.", change_set))
    if not change_set.world_id:
        return
    edited = World.objects.filter(pk=change_set.world_id)
    warn_of_contests(request, edited)
    if edited.archived().exists():
        messages.warning(request, _("That world’s class is archived, so no pupil will see the change."))
    if change_set.changes.filter(model__in=("creature", "world")).exists():
        # Not through the cache: this transaction may yet be rolled back.
        catalogue = read_catalogue(change_set.world_id)
        names = set(change_set.changes.filter(model="creature").values_list("name", flat=True))
        for warning in islice(unmet_warnings(catalogue, names), MOST_WARNINGS):
            messages.warning(request, str(warning))


def announce_what_was_kept(request: HttpRequest, undone: Outcome) -> None:
    reversal, notes, blocked_by_later_edits = undone
    if reversal is None:
        messages.warning(request, _("Nothing was undone.") if notes else _("Nothing was left to undo."))
    for note in notes[:MOST_NOTES]:
        messages.warning(request, note)
    if more := len(notes[MOST_NOTES:]):
        text = ngettext("There is {more} more like these.", "There are {more} more like these.", more)
        messages.warning(request, text.format(more=number(more)))
    if blocked_by_later_edits:
        messages.info(request, _("To take those back too, undo the later changes, and then this one again."))


def warn_of_contests(request: HttpRequest, worlds: WorldQuerySet) -> None:
    for world in worlds.live().filter(seasons__ended_at=None, seasons__attempts__gt=0):
        text = _("A contest is open in {world}. An edit now means that its entrants do not all play the same game.")
        messages.warning(request, text.format(world=world))
