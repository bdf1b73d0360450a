"""Accounts that have not been used for a year."""

import errno
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts import unused
from game.models import Account, AuditEntry, Membership
from game.privacy.unused_deletion import follow_the_rule
from game.upkeep import backups, expiry
from tests.factories import AccountFactory, TopicFactory
from tests.visitors import TestVisitor

PAGE, LIST = "/teach/site/unused/", "[data-unused-accounts]"


@pytest.fixture
def backed_up(settings, tmp_path, monkeypatch):
    """Each backup is a note of the accounts that there were. A test's own rows could not be in a real one."""
    settings.DATA_DIR = tmp_path

    @contextmanager
    def checked_backup():
        (tmp_path / "draft").write_text(" ".join(names()))
        yield tmp_path / "draft"

    monkeypatch.setattr(backups, "checked_backup", checked_backup)
    return lambda: [each.read_text() for each in expiry.copies()]


def names():
    return sorted(Account.objects.filter(is_staff=False).values_list("username", flat=True))


def last_used(name, days_ago, **fields):
    return AccountFactory(username=name, used_on=timezone.localdate() - timedelta(days=days_ago), **fields)


def test_who_is_listed(owner, classroom):
    last_used("Old", 365), last_used("Recent", 364), last_used("Mr Old", 900, is_staff=True)
    TopicFactory(owner=last_used("Once A Teacher", 900))
    Membership.objects.create(account=last_used("Returning", 900), classroom=classroom)
    last_used("Back", 900)
    TestVisitor().log_in("Back")
    page = owner.get(PAGE)
    assert (page.texts(f"{LIST} label > bdi"), page.texts(".people a")) == (["Old"], ["Mr Old", "Once A Teacher"])


def test_a_clock_that_is_behind_makes_nobody_older(db):
    unused.note_use(account := last_used("Ann", -5))
    assert Account.objects.get(pk=account.pk).used_on == timezone.localdate() + timedelta(days=5)


def test_they_are_deleted_together_after_a_warning_and_a_backup(owner, backed_up, teacher):
    old = [last_used(name, 400) for name in ("Ann", "Bo", "Cy", "Di")]
    safe = [last_used("Ed", 3).pk, teacher.account.pk]
    warning = owner.get(PAGE).submit(LIST, account=[*(each.pk for each in old[:3]), *safe, "junk"])
    assert ("Delete 3 accounts?" in warning.text, len(names()), backed_up()) == (True, 5, [])
    TestVisitor().log_in("Cy")
    assert "2 accounts are deleted" in warning.submit().text
    assert (names(), backed_up()) == (["Cy", "Di", "Ed"], ["Ann Bo Cy Di Ed"])
    assert ("nothing was changed" in warning.submit().text, len(backed_up())) == (True, 1)
    assert list(AuditEntry.objects.values_list("actor", flat=True)) == [owner.account.pk] * 2


def test_nothing_is_deleted_without_a_backup(owner, monkeypatch, move_clock):
    def full():
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(backups, "checked_backup", full)
    last_used("Ann", 400)
    assert "no backup could be made first. The disk has too little" in owner.get(PAGE).submit(LIST).submit().text
    owner.get(PAGE).submit("[data-rule]", rule="on")
    move_clock(days=30)
    with pytest.raises(OSError, match="full"):
        follow_the_rule()
    assert names() == ["Ann"]


def test_by_default_nothing_is_ever_deleted(backed_up, move_clock):
    last_used("Ann", 4000)
    for _ in range(3):
        follow_the_rule()
        move_clock(days=40)
    assert names() == ["Ann"]


def test_the_rule_warns_for_30_days_and_spares_whoever_is_kept_or_comes_back(owner, backed_up, move_clock, visitor):
    _ann, bo, _cy, _later = (last_used(*each) for each in (("Ann", 400), ("Bo", 400), ("Cy", 400), ("Later", 350)))
    owner.get(PAGE).submit("[data-rule]", rule="on")
    assert "3 unused accounts will be deleted on" in owner.get("/teach/").texts("[data-trouble]")[0]
    assert "your account will be deleted" in visitor.get("/privacy/").text
    owner.get(PAGE).submit(LIST, account=bo.pk, keep="yes")
    TestVisitor().log_in("Cy")
    move_clock(days=29)
    follow_the_rule()
    assert len(names()) == 4
    move_clock(days=1)
    for _ in range(2):
        follow_the_rule()
    assert (names(), backed_up()) == (["Bo", "Cy", "Later"], ["Ann Bo Cy Later"])
    assert unused.under_notice()[1] == timezone.localdate() + timedelta(days=30)
    assert "The rule for unused accounts" in owner.get("/teach/site/log/").text


@pytest.mark.parametrize("what", ["the rule is turned off and on", "the clock leaps ahead and is put right"])
def test_the_warning_is_never_cut_short(owner, backed_up, move_clock, what):
    last_used("Ann", 400 if "rule" in what else 0)
    owner.get(PAGE).submit("[data-rule]", rule="on")
    if "rule" in what:
        owner.get(PAGE).submit("[data-rule]", rule="off")
        move_clock(days=60)
        owner.get(PAGE).submit("[data-rule]", rule="on")
    else:
        move_clock(days=4000)
        follow_the_rule()
        move_clock(days=-3960)
    follow_the_rule()
    assert (names(), bool(unused.under_notice())) == (["Ann"], "rule" in what)
