from datetime import timedelta

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from game.accounts import invitations
from game.models import Account, Invitation
from tests.factories import PASSWORD, AccountFactory
from tests.visitors import IN_PAGE, TestVisitor


def logged_in_as(visitor):
    return next(iter(visitor.get("/").texts("header .me")), None)


def test_signing_up_logs_in_and_needs_no_owner(visitor):
    visitor.sign_up("  Zoë   O'Neil ")
    assert logged_in_as(visitor) == "Zoë O'Neil"
    assert not Account.objects.get().is_staff


@pytest.mark.parametrize("spelling", ["zoë o'neil", "ZOË O’NEIL", "Zoe\u0308 O'Neil", " Ｚoë  O'Neil"])
def test_every_spelling_of_a_name_is_one_account(visitor, spelling):
    AccountFactory(username="Zoë O'Neil")
    assert "already has that name" in visitor.sign_up(spelling).errors
    visitor.log_in(spelling)
    assert logged_in_as(visitor) == "Zoë O'Neil"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("", PASSWORD, "Choose an account name"),
        ("<b>", PASSWORD, "Use letters"),
        ("x" * 41, PASSWORD, "at most 40"),
        ("Ann\u202e", PASSWORD, "can be seen"),
        ("Ann", "short", "Password: This password is too short"),
        ("Ann", "password", "too common"),
    ],
)
def test_a_bad_sign_up_is_explained_and_keeps_the_name(visitor, name, password, message):
    page = visitor.sign_up(name, password)
    assert message in page.errors
    assert page.form()[1]["username"] == [name]
    assert not Account.objects.exists()


@pytest.mark.parametrize(("onward", "lands"), [("/leaderboard/", "/leaderboard/"), ("//example.invalid/", "/")])
def test_signing_up_goes_on_only_within_the_site(visitor, onward, lands):
    assert visitor.sign_up("Ann", url=f"/accounts/signup/?next={onward}").url == lands


def test_changing_a_password(player):
    new = "green-teapot-42"
    player.get("/accounts/password/").submit(old_password=PASSWORD, new_password1=new, new_password2=new)
    player.log_out()
    assert "do not match" in player.log_in(player.account.username).errors
    player.log_in(player.account.username, new)
    assert logged_in_as(player)


def test_nothing_outlives_the_browser(visitor):
    page = visitor.sign_up("Ann")
    assert not any(cookie["max-age"] or cookie["expires"] for cookie in visitor.client.cookies.values())
    assert page.headers["Cache-Control"] == "no-store"


def test_one_pupils_failures_lock_out_nobody_else(db):
    unlucky, *others = AccountFactory.create_batch(30)
    browser = TestVisitor()
    form = browser.get("/accounts/login/")
    statuses = [form.submit(username=unlucky.username.upper(), password="wrong").status for _ in range(20)]
    assert statuses == [200] * 9 + [429] * 11
    assert "Wait 5 minutes" in browser.log_in(unlucky.username).text
    assert all(TestVisitor().log_in(account.username).url == "/" for account in others)


def test_retries_do_not_extend_a_lockout(visitor):
    name = AccountFactory().username
    for _ in range(10):
        visitor.log_in(name, "wrong")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=4))
    assert "Wait 1 minute " in visitor.log_in(name, "wrong").text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=1))
    assert visitor.log_in(name).url == "/"


def test_logins_leave_no_name_password_or_browser_behind(db):
    visitor = TestVisitor(HTTP_USER_AGENT="Telltale")
    visitor.log_in("typed-my-secret", "other-secret")
    visitor.log_in(AccountFactory().username)
    stored = str(list(AccessAttempt.objects.values()))
    assert AccessAttempt.objects.count() == 1
    assert "secret" not in stored
    assert "Telltale" not in stored
    assert not AccessLog.objects.exists()


@pytest.mark.parametrize("headers", [None, IN_PAGE])
def test_a_form_from_before_another_login_does_nothing(worlds, player, headers):
    start_form, run_form = player.get("/worlds/town/"), player.start("road")
    player.log_out()
    other = AccountFactory()
    player.log_in(other.username)
    for page in (start_form.submit(headers=headers), run_form.choose("north", headers=headers)):
        assert page.status == 403
        assert "That page had gone stale" in page.text
    assert not other.players.exists()
    assert player.run.turn == 0


def test_an_in_page_turn_after_logging_out_goes_to_the_login_page(worlds, player):
    page = player.start("road")
    player.log_out()
    assert page.choose("north", headers=IN_PAGE).headers["HX-Redirect"].startswith("/accounts/login/")


def test_sign_ups_from_one_address_are_limited(db, settings):
    settings.CLASSES_ONLY = False
    settings.SIGNUPS_PER_HOUR = 2
    pages = [TestVisitor().sign_up(name) for name in ("Ann", "Bo", "Cy")]
    assert "Try again in 60 min" in pages[2].errors
    assert TestVisitor(REMOTE_ADDR="127.0.0.2").sign_up("Cy").url == "/"


@pytest.mark.parametrize(("trusted", "accounts"), [(False, 1), (True, 2)])
def test_a_forwarded_address_counts_only_when_a_setting_says_so(db, settings, trusted, accounts):
    settings.CLASSES_ONLY = False
    settings.SIGNUPS_PER_HOUR, settings.TRUST_PROXY = 1, trusted
    for name, forwarded in [("Ann", "192.0.2.1"), ("Bo", "192.0.2.2"), ("Cy", "192.0.2.3, 192.0.2.2")]:
        TestVisitor(HTTP_X_FORWARDED_FOR=forwarded).sign_up(name)
    assert Account.objects.count() == accounts


def test_the_owner_link_is_fresh_at_each_start_and_works_once(visitor):
    old, new = invitations.fresh_owner_token(), invitations.fresh_owner_token()
    assert visitor.get(f"/invite/{old}/").status == 404
    rival = TestVisitor().get(f"/invite/{new}/")
    assert visitor.sign_up("Head", url=f"/invite/{new}/").url == "/teach/"
    assert rival.submit(username="Rival", password1=PASSWORD, password2=PASSWORD).status == 404
    assert Account.objects.get().is_superuser
    assert invitations.fresh_owner_token() is None


def test_the_owner_link_dies_when_an_owner_is_made_another_way(visitor):
    token = invitations.fresh_owner_token()
    call_command("createsuperuser", "--noinput", "--username", "Head")
    assert visitor.get(f"/invite/{token}/").status == 404


def test_an_invitation_makes_one_teacher_until_it_expires(owner, player, visitor):
    first, second = (
        owner.get("/teach/").submit().texts("[data-invitation]")[0].removeprefix("http://127.0.0.1") for _ in range(2)
    )
    player.get(first).submit()
    player.account.refresh_from_db()
    assert (player.account.is_staff, player.account.is_superuser) == (True, False)
    assert [visitor.get(link).status for link in (first, second)] == [404, 200]
    Invitation.objects.update(expires_at=timezone.now())
    assert visitor.get(second).status == 404


def test_a_session_ends_when_it_expires_or_its_account_is_switched_off(player, owner):
    Account.objects.filter(pk=owner.account.pk).update(is_active=False)
    assert (bool(logged_in_as(player)), logged_in_as(owner)) == (True, None)
    Session.objects.update(expire_date=timezone.now())
    assert logged_in_as(player) is None


def test_a_sign_up_that_is_sent_twice_logs_in_once_and_helps_no_guesser(visitor, classroom):
    form = visitor.get(f"/join/{classroom.code}/")
    before, fields = visitor.client.cookies["csrftoken"].value, {"username": "Ann", "password2": PASSWORD}
    form.submit(password1=PASSWORD, **fields)
    for password, is_in in (("another guess", False), (PASSWORD, True)):
        visitor.client.cookies.clear()  # the browser never saw the first answer
        visitor.client.cookies["csrftoken"] = before
        assert (form.submit(password1=password, **fields).url == "/") == is_in
    assert Account.objects.get(username="Ann").managed_by == classroom
    assert "already has that name" in TestVisitor().sign_up("Ann").errors


def test_an_invitation_that_is_sent_twice_logs_in_once_and_helps_no_guesser(visitor):
    link = f"/invite/{invitations.invite()}/"
    form = visitor.get(link)
    before, fields = visitor.client.cookies["csrftoken"].value, {"username": "Ms Lee", "password2": PASSWORD}
    form.submit(password1=PASSWORD, **fields)
    for browser, password, url in ((before, "guess", link), ("x" * 32, PASSWORD, link), (before, PASSWORD, "/teach/")):
        visitor.client.cookies.clear()  # the browser never saw the first answer
        visitor.client.cookies["csrftoken"] = browser
        assert form.submit(password1=password, csrfmiddlewaretoken=browser, **fields).url == url


def test_an_invitation_that_an_account_takes_twice_welcomes_it_and_nobody_else(player, teacher):
    link = f"/invite/{invitations.invite()}/"
    form, rivals = player.get(link), teacher.get(link)
    before = player.client.cookies["csrftoken"].value
    for _ in range(2):
        player.client.cookies["csrftoken"] = before
        assert form.submit().url == "/teach/"
    assert rivals.submit().status == 404


def test_a_name_with_a_nul_is_refused_in_words(visitor):
    for url in ("/accounts/signup/", f"/invite/{invitations.invite()}/"):
        assert visitor.sign_up("An\0n", url=url).errors
    assert not Account.objects.exists()
