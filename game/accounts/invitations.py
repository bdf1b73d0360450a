"""One-time links that make a teacher, or the site's first owner."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.models import Account, Invitation

LIFETIME = timedelta(days=7)


def invite(for_owner: bool = False) -> str:
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(digest=_digest(token), for_owner=for_owner, expires_at=timezone.now() + LIFETIME)
    return token


def fresh_owner_token() -> str | None:
    """Cancels earlier owner links, and makes a new one if there is still no owner."""
    Invitation.objects.filter(for_owner=True).delete()
    return None if _has_owner() else invite(for_owner=True)


def unused() -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now())
    return invitations.filter(for_owner=False) if _has_owner() else invitations


def find(token: str) -> Invitation | None:
    return unused().filter(digest=_digest(token)).first()


@transaction.atomic
def accept(invitation: Invitation, account: Account) -> bool:
    """Promote and save the account. False if somebody else used the link first."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if deleted:
        account.is_staff = True
        account.is_superuser = account.is_superuser or invitation.for_owner
        account.managed_by = None  # no other teacher may reset a teacher's password
        account.save()
    return bool(deleted)


def _has_owner() -> bool:
    return Account.objects.filter(is_superuser=True, is_active=True).exists()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
