"""Sessions are read by a prepared query, which must let nobody in whom Django would keep out."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game.accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def stored(**values):
    session = SessionStore()
    session.update(values)
    session.create()
    assert SessionStore(session.session_key).load() == values
    return session.session_key


@pytest.mark.parametrize(
    "change",
    [
        lambda settings: Session.objects.all().delete(),
        lambda settings: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda settings: Session.objects.update(session_data=Session.objects.get().session_data[:-2]),
        lambda settings: setattr(settings, "SECRET_KEY", "another key"),
    ],
    ids=["logged out", "expired", "tampered with", "new key"],
)
def test_a_session_ends(settings, change):
    key = stored(who="Pip")
    change(settings)
    assert SessionStore(key).load() == {}
