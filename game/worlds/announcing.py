"""Tells a teacher what an edit did, and how to undo it."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.balance.warnings import unmet_warnings
from game.i18n.formats import number
from game.learning.marking_again import Correction, corrections_after
from game.models import ChangeSet, World
from game.models.world import WorldQuerySet
from game.turns.catalogues import read_catalogue

MOST_WARNINGS = 3


def link(address: str, label: str, after: str = "") -> SafeString:
    return render_to_string("admin/game/parts/link.html", {"address": address, "label": label, "text": after})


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
    if pending := corrections_after(change_set):
        messages.warning(request, offer_to_mark_again(change_set.world, pending))
    if change_set.changes.filter(model__in=("creature", "world")).exists():
        # Not through the cache: this transaction may yet be rolled back.
        catalogue = read_catalogue(change_set.world_id, with_questions=False)
        names = set(change_set.changes.filter(model="creature").values_list("name", flat=True))
        for warning in islice(unmet_warnings(catalogue, names), MOST_WARNINGS):
            messages.warning(request, str(warning))


def offer_to_mark_again(world: World, pending: list[Correction]) -> str:
    count, questions = sum(each.times for each in pending), {each.question.pk for each in pending}
    text = ngettext(
        "{count} past answer would now be marked differently.",
        "{count} past answers would now be marked differently.",
        count,
    )
    query = f"?question={min(questions)}" if len(questions) == 1 else ""
    address = reverse("mark_again", args=[world.slug]) + query
    return link(address, _("Mark them again"), after=text.format(count=number(count)))


def warn_of_contests(request: HttpRequest, worlds: WorldQuerySet) -> None:
    for world in worlds.live().filter(seasons__ended_at=None, seasons__attempts__gt=0):
        text = _("A contest is open in {world}. An edit now means that its entrants do not all play the same game.")
        messages.warning(request, text.format(world=world))
