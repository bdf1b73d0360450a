"""Tells a teacher what an edit to a library or a plan did, and what it means for contests and past answers."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import ngettext

from game.i18n.formats import number
from game.library.corrections import corrections_after, offer_to_mark_again, worlds_taught_by
from game.models import ChangeSet, PlanEntry
from game.web.access import account_of
from game.worlds import announcing


def announce(request: HttpRequest, change_set: ChangeSet | None) -> None:
    if not change_set:
        return
    announcing.announce(request, change_set)
    worlds, changes = worlds_taught_by(account_of(request)), change_set.changes
    planned = Q(pk__in=changes.filter(model="planentry").values("row_id"))
    affected = PlanEntry.objects.filter(planned) | PlanEntry.objects.asked().filter(
        topic__in=changes.values("topic_id")
    )
    announcing.warn_of_contests(request, worlds.filter(classroom__in=affected.values("classroom"), asks_questions=True))
    if pending := corrections_after(change_set, worlds):
        messages.warning(request, offer_to_mark_again(pending))


def announce_copies(request: HttpRequest, count: int) -> None:
    if count:
        text = ngettext(
            "{count} class that was using it keeps a copy.", "{count} classes that were using it keep a copy.", count
        )
        messages.info(request, text.format(count=number(count)))
