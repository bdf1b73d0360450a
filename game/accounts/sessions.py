"""Django's database sessions and account look-up, with the queries that every request makes compiled once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from game.models import Account, Membership
from game.turns.prepared import Prepared

_SESSION = Prepared(lambda key: Session.objects.filter(pk=key))
# Of the class that a pupil joined last, among those that have one.
_CLASS_LANGUAGE = Subquery(
    Membership.objects.filter(account=OuterRef("pk"), removed=False, classroom__archived_at=None)
    .exclude(classroom__language="")
    .order_by("-pk")
    .values("classroom__language")[:1]
)
_ACCOUNT: Prepared[Any] = Prepared(
    lambda pk: Account.objects.filter(pk=pk, is_active=True).annotate(class_language=_CLASS_LANGUAGE)
)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _SESSION.first(self.session_key or "")
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()


class AccountBackend(ModelBackend):
    def get_user(self, user_id: int) -> Account | None:
        return _ACCOUNT.first(user_id)
