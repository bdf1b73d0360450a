"""Makes one account of a pupil's two, in one transaction. Locks are taken in the order that `deleting.py` gives."""

from collections import Counter

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from game.accounts import custody, lockouts
from game.achievements.awarding import merge_achievements
from game.camp import companions
from game.camp.merging import merge_camps
from game.db.batches import lock_rows
from game.errors import NotAllowed
from game.goals.filling import keep_reached
from game.models import Account, AuditEntry, Classroom, PictureKey, Player, Practice, Raid, Raider, Standing, World
from game.turns import recollections, storing

OWN_CHOICES = ("title", "portrait", "language", "look", "sounds")  # taken from the account that goes, if still blank


def obstacle(teacher: Account, staying: Account, going: Account) -> str:
    """Why this teacher of both cannot merge them this way round, if there is a reason."""
    if staying.is_staff or going.is_staff or going.classrooms.exists() or going.topics.exists():
        return _("Only pupils’ accounts can be merged.")
    if not staying.is_active:
        return _("The account that stays must be one that can log in.")
    if custody.may_delete_account(teacher, going):
        return ""
    if custody.may_manage(teacher, going) and _lead_of(staying) == _lead_of(going):
        return ""
    # Otherwise a teacher could move a colleague's pupil into an account whose password they know.
    is_elsewhere = going.memberships.exclude(classroom__in=Classroom.objects.taught_by(teacher)).exists()
    if going.managed_by_id or is_elsewhere or custody.may_manage(teacher, staying):
        return _("The account that would go was not made by a class that you lead.")
    return ""


def _lead_of(pupil: Account) -> int | None:
    return pupil.managed_by.teacher_id if pupil.managed_by else None


def prepare(*accounts: Account) -> None:
    """The slow reading of years of answers, which must not be done under the write lock."""
    keep_reached(Classroom.objects.filter(memberships__account__in=accounts))
    for account in accounts:
        companions.grown_camp(account.pk)


def merge(teacher: Account, staying: Account, going: Account) -> None:
    """Call `prepare` first."""
    both = [staying.pk, going.pk]
    with transaction.atomic():
        _lock(both)
        if Account.objects.filter(pk__in=both, is_staff=False).count() < len(both):
            raise NotAllowed(_("One of those accounts has just gone, so nothing was merged."))
        staying, going = (Account.objects.get(pk=pk) for pk in both)
        _end_second_runs(both)
        merge_camps(*both)  # first, since a new camp counts a win from its badge
        merge_achievements(*both)
        _move_runs(staying, going)
        _move_raiders(staying, going)
        _move_practices(staying, going)
        going.answers.update(account=staying)
        recollections.forget(both)
        if custody.may_manage(teacher, staying):  # or its teacher would be adding a way into a colleague's pupil
            _move_logins(staying, going)
        _move_memberships(staying, going)
        custody.pass_on(going, staying, teacher)
        _fill_in_choices(staying, going)
        going.audit_entries.update(pupil=staying)
        going.audited_actions.update(actor=staying)
        AuditEntry.objects.record(teacher, AuditEntry.Action.MERGED, both)
        Account.objects.filter(pk=going.pk).delete()
        lockouts.lift([going.username])


def _lock(both: list[int]) -> None:
    runs = Player.objects.filter(account__in=both)
    World.objects.filter(pk__in=runs.values("world_id")).lock()
    lock_rows(runs)
    lock_rows(Raid.objects.filter(pk__in=Raider.objects.filter(account__in=both).values("raid_id")))
    lock_rows(Practice.objects.filter(account__in=both))
    lock_rows(Account.objects.filter(pk__in=both))


def second_runs(both: list[int]) -> list[int]:
    """An account has one run in progress in a world. Where both have one, these are the ones played less lately."""
    runs = Player.objects.filter(account__in=both, ending="").order_by("played_at").values_list("world_id", "pk")
    latest = dict(runs)
    return [pk for world_id, pk in runs if pk != latest[world_id]]


def _end_second_runs(both: list[int]) -> None:
    storing.end_runs(Player.objects.filter(pk__in=second_runs(both)), Player.Ending.MERGED)


def _move_runs(staying: Account, going: Account) -> None:
    """A contest's attempts are numbered on from the other account's, and each board keeps the better run."""
    attempts = Counter(staying.players.exclude(attempt=None).values_list("season_id", flat=True))
    for season_id, count in attempts.items():
        going.players.filter(season_id=season_id).update(account=staying, attempt=F("attempt") + count)
    going.players.update(account=staying)
    staying.contests.add(*going.contests.all())
    best = {}
    standings = Standing.objects.filter(account__in=[staying, going])
    for pk, *board in standings.order_by("score", "-reached_at").values_list(
        "pk", "season", "role", "story_id", "rank"
    ):
        best[tuple(board)] = pk
    standings.exclude(pk__in=list(best.values())).delete()
    going.standings.update(account=staying)


def _move_raiders(staying: Account, going: Account) -> None:
    for second in going.raiders.filter(raid__raiders__account=staying):
        first = staying.raiders.filter(raid=second.raid_id)
        second.answers.update(raider=first.get())
        first.update(**{figure: F(figure) + getattr(second, figure) for figure in ("moves", "dealt", "aids")})
        second.delete()
    going.raiders.update(account=staying)


def _move_practices(staying: Account, going: Account) -> None:
    """Of two goes at one starter, the one that got less far becomes an ordinary practice."""
    for theirs in going.practices.filter(starter__practices__account=staying):
        own = staying.practices.get(starter=theirs.starter_id)
        lesser = min(theirs, own, key=lambda each: (each.is_won, each.done))
        Practice.objects.filter(pk=lesser.pk).update(starter=None)
    going.practices.update(account=staying)


def _move_logins(staying: Account, going: Account) -> None:
    """The password and the card of the account that goes end with it."""
    linked_at = list(staying.school_identities.values_list("issuer", flat=True))
    going.school_identities.exclude(issuer__in=linked_at).update(account=staying)
    if not PictureKey.objects.filter(account=staying).exists():
        PictureKey.objects.filter(account=going).update(account=staying)


def _move_memberships(staying: Account, going: Account) -> None:
    for theirs in going.memberships.filter(classroom__memberships__account=staying):
        own = staying.memberships.get(classroom=theirs.classroom_id)
        own.removed, own.list_mark = own.removed and theirs.removed, own.list_mark or theirs.list_mark
        own.joined_at = own.joined_at and theirs.joined_at and min(own.joined_at, theirs.joined_at)
        own.inherits_from_id = own.inherits_from_id or theirs.inherits_from_id
        own.save()
        theirs.requests.exclude(classroom__in=own.requests.values("classroom")).update(place=own)
        theirs.requests.all().delete()
        theirs.delete()
    going.memberships.update(account=staying)


def _fill_in_choices(staying: Account, going: Account) -> None:
    choices = {name: getattr(staying, name) or getattr(going, name) for name in OWN_CHOICES}
    reading = list(dict.fromkeys([*staying.reading, *going.reading]))
    Account.objects.filter(pk=staying.pk).update(
        **choices, reading=reading, used_on=max(staying.used_on, going.used_on)
    )
