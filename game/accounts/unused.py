"""Which accounts have not been used for a year, and when the owner's rule will delete them."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from game.models import Account, Membership, SiteOptions

A_YEAR, NOTICE = timedelta(days=365), timedelta(days=30)


def note_use(account: Account) -> None:
    """The day never goes back, so a clock that is behind makes nobody look unused."""
    if account.used_on < (today := timezone.localdate()):
        Account.objects.filter(pk=account.pk).update(used_on=today)
        account.used_on = today


def accounts(on: date | None = None) -> QuerySet[Account]:
    """Being put in a class counts as a use, since a returning pupil may not have logged in yet."""
    since = (on or timezone.localdate()) - A_YEAR
    joined = Membership.objects.filter(joined_at__date__gt=since).values("account")
    return Account.objects.filter(used_on__lte=since).exclude(pk__in=joined)


def pupils(on: date | None = None) -> QuerySet[Account]:
    """Those who have taught are left out, since their classes and libraries would go too."""
    return accounts(on).filter(is_staff=False, classrooms=None, topics=None)


def under_notice() -> tuple[QuerySet[Account], date] | None:
    """The pupils whom the rule will delete, and the day. Anyone who logs in before it drops out."""
    options = SiteOptions.current()
    if options.deletes_unused and (warned_on := options.unused_warned_on):
        going = pupils(min(warned_on, timezone.localdate()))
        return (going, warned_on + NOTICE) if going.exists() else None
    return None


def renew_notice() -> None:
    """One notice runs at a time, so the rule deletes, and makes its backup, at most once in 30 days."""
    notice, today = under_notice(), timezone.localdate()
    if not notice or notice[1] > today + NOTICE:  # or the clock was ahead when it was given
        is_needed = SiteOptions.current().deletes_unused and pupils().exists()
        SiteOptions.objects.update(unused_warned_on=today if is_needed else None)
