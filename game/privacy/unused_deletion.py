"""Deletes unused accounts, for the owner or for the owner's rule. A backup is always made first."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.accounts import unused
from game.classes.deleting import delete_accounts
from game.jobs import progress
from game.models import Account, AuditEntry
from game.models.audit import RULE, Actor
from game.upkeep import backups


def delete(accounts: QuerySet[Account], actor: Actor) -> int:
    """Returns how many went. Raises what a failed backup does, and then nothing is deleted."""
    if not accounts.exists():
        return 0
    progress.show(_("Making a backup…"))
    with backups.checked_backup() as draft:
        draft.replace(backups.new_backup_path("before-deleting"))
    ids = list(accounts.values_list("pk", flat=True))  # only now, since somebody may have logged in meanwhile
    if ids:
        delete_accounts(Account.objects.filter(pk__in=ids), actor)
    return len(ids)


def follow_the_rule() -> None:
    """A daily job."""
    if (notice := unused.under_notice()) and notice[1] <= timezone.localdate():
        delete(notice[0], RULE)
    unused.renew_notice()
    AuditEntry.objects.delete_old()
