"""Old tabs, expired sessions and Back all lead somewhere useful."""

from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import IntegrityError

from game.accounts import invitations
from game.models import Account, World
from game.turns import starting
from tests.factories import PASSWORD, AccountFactory, PlayerFactory
from tests.visitors import TestVisitor


@pytest.mark.parametrize("onward", ["run", "/teach/", "/nowhere/"])
@pytest.mark.parametrize("how", ["login", "signup"])
def test_arriving_at_somebody_elses_page(visitor, onward, how):
    onward = PlayerFactory().get_absolute_url() if onward == "run" else onward
    name = AccountFactory().username if how == "login" else "Ann"
    passwords = dict.fromkeys(("password", "password1", "password2"), PASSWORD)
    page = visitor.get(f"/accounts/{how}/?next={onward}").submit(username=name, **passwords)
    assert (page.url, "is not yours" in page.text) == ("/", True)
    assert visitor.get(onward).status in (403, 404)


def test_arriving_at_ones_own_run(worlds, player):
    url = player.start("road").url
    player.log_out()
    assert player.get(url).submit(username=player.account.username, password=PASSWORD).menu == "main"


def test_logging_out_in_an_old_tab(player):
    old, other = player.get("/"), AccountFactory()
    player.log_out()
    player.log_in(other.username)
    question = old.submit("header form")
    assert f"logged in as {other.username}" in question.text
    assert not question.submit().texts("header .me")
    assert (old.submit("header form").url, old.submit("header form").status) == ("/", 200)


def test_any_other_stale_form_offers_its_page_again(worlds, player):
    old = player.get("/worlds/road/")
    player.log_out()
    player.log_in(player.account.username)
    assert old.submit().link("Open that page again").submit().menu == "main"


@pytest.mark.parametrize("form", ["form:has([value=pause])", "[data-today]", "[data-contest]"])
def test_posting_after_the_session_has_expired(teacher, classroom, form):
    desk = teacher.get(f"/teach/classes/{classroom.pk}/")
    Session.objects.all().delete()
    page = desk.submit(form).submit(username=teacher.account.username, password=PASSWORD)
    assert (page.url, page.status, "nothing was done" in page.text) == (desk.url, 200, True)


@pytest.mark.parametrize("accept", ["*/*", "text/html,application/xhtml+xml,*/*;q=0.8"])
def test_an_invalid_form_is_shown_again_at_once_and_is_kept_nowhere(db, accept):
    browser = TestVisitor(HTTP_ACCEPT=accept)
    page = browser.log_in("Ann", "x")
    assert (page.status, "do not match" in page.errors, page.form()[1]["username"]) == (200, True, ["Ann"])
    assert dict(browser.client.session) == {}


def test_two_invitations_accepted_under_one_name_at_once(visitor, monkeypatch):
    link, accept = f"/invite/{invitations.invite()}/", invitations.accept

    def after_a_rival(invitation, account):
        Account.objects.get_or_create(username="Ms Lee")
        return accept(invitation, account)

    monkeypatch.setattr(invitations, "accept", after_a_rival)
    assert "already has that name" in visitor.sign_up("Ms Lee", url=link).errors
    assert visitor.sign_up("Ms Lee 2", url=link).url == "/teach/"


@pytest.mark.slow
@pytest.mark.parametrize(("change", "status"), [("deleted", 404), ("closed", 200)])
def test_a_world_that_goes_just_as_a_run_starts(pupil, class_world, monkeypatch, change, status):
    start_run = starting.start_run

    def a_moment_later(*arguments):
        rows = World.objects.filter(pk=class_world.pk)
        rows.delete() if change == "deleted" else rows.update(visible=False)
        return start_run(*arguments)

    monkeypatch.setattr(starting, "start_run", a_moment_later)
    assert (pupil.start(class_world).status, pupil.account.players.count()) == (status, 0)


@pytest.mark.parametrize("fault", [IntegrityError, Account.DoesNotExist])
def test_an_unexpected_database_error_is_logged_with_its_traceback(player, monkeypatch, caplog, fault):
    monkeypatch.setattr(starting, "start_run", Mock(side_effect=fault))
    player.client.raise_request_exception = False
    assert player.start("road").status in (500, 503)
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [fault]
