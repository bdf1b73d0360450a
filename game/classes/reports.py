"""A class at a glance. The number of queries does not grow with the class."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from game.accounts import lockouts
from game.models import Account, Classroom, Membership, Player
from game.words.asking import is_aside
from game.words.main import ending_text
from game.words.narration import in_brief

PLAYING_FOR = timedelta(minutes=2)  # since the last turn


class PupilRow(NamedTuple):
    membership: Membership
    run: Player | None
    playing: bool
    last_event: str
    locked_out: bool

    @property
    def account(self) -> Account:
        return self.membership.account


def pupil_rows(classroom: Classroom) -> list[PupilRow]:
    latest = Player.objects.filter(account=OuterRef("account"), world__classroom=classroom).order_by("-played_at")
    memberships = classroom.memberships.annotate(run_id=Subquery(latest.values("pk")[:1]))
    runs = Player.objects.filter(pk__in=memberships.values("run_id")).select_related("world").in_bulk()
    locked, recently = lockouts.locked_keys(), timezone.now() - PLAYING_FOR
    rows = []
    for membership in memberships.select_related("account").order_by("removed", "account__key"):
        run = runs.get(membership.run_id)
        rows.append(
            PupilRow(
                membership,
                run,
                playing=bool(run and not run.ending and run.played_at > recently),
                last_event=_last_event(run) if run else "",
                locked_out=lockouts.key_for(membership.account.username) in locked,
            )
        )
    return rows


def _last_event(run: Player) -> str:
    if run.ending:
        return ending_text(run.ending)
    events = run.recent[0]["events"]
    return _("Answered a question.") if is_aside(events) else in_brief(events)  # the list may be on the projector
