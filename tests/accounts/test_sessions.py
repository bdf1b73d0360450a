"""A session's signature is checked once and remembered. That must let nobody in who would have been kept out."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game.accounts.sessions import SMALL_SESSION, SessionStore

pytestmark = pytest.mark.django_db


def stored(**values):
    session = SessionStore()
    session.update(values)
    session.create()
    assert SessionStore(session.session_key).load() == values  # and so it is remembered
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
def test_a_remembered_session_still_ends(settings, change):
    key = stored(who="Pip")
    change(settings)
    assert SessionStore(key).load() == {}


def test_a_request_cannot_change_what_the_next_one_reads():
    key = stored(seen=[1])
    SessionStore(key).load()["seen"].append(2)
    assert SessionStore(key).load() == {"seen": [1]}


def test_a_large_session_is_read_too():
    page = "".join(f"{n**5:x}" for n in range(SMALL_SESSION))
    assert len(Session.objects.get(pk=stored(page=page)).session_data) > SMALL_SESSION
