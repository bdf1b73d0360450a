"""What changes for a browser on another machine: strangers stay out, and staff need HTTPS."""

from datetime import timedelta

import pytest

from game.accounts import invitations
from game.models import Account
from game.web.reach import Reach
from rpgsite import certificate
from tests.factories import PASSWORD
from tests.visitors import TestVisitor

AWAY = {"REMOTE_ADDR": "192.168.1.31", "HTTP_HOST": "192.168.1.20:8000"}
SECURE = "https://192.168.1.20:8443"
BOARDS = ("/leaderboard/", "/worlds/road/leaderboard/")


@pytest.fixture(autouse=True)
def opened(settings, db):
    settings.REACH, settings.ALLOWED_HOSTS = Reach("--lan", "0.0.0.0", 8000, lan=True, https_port=8443), ["*"]


def is_let_in(visitor):
    signs_up = visitor.get("/accounts/signup/").url == "/accounts/signup/"
    assert {visitor.get(board).url == board for board in BOARDS} == {signs_up}
    assert bool(visitor.get("/").all(".hero a[href^='/accounts/signup/']")) == signs_up
    return signs_up


@pytest.mark.parametrize(("setting", "here", "away"), [(None, True, False), (False, True, True), (True, False, False)])
def test_who_can_sign_up_and_read_the_boards(settings, visitor, setting, here, away):
    settings.CLASSES_ONLY = setting
    assert (is_let_in(visitor), is_let_in(TestVisitor(**AWAY))) == (here, away)


def test_a_stranger_needs_a_class_code_even_through_a_proxy(classroom, settings):
    settings.TRUST_PROXY, stranger = True, TestVisitor()
    page = stranger.post("/accounts/signup/", {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD})
    assert (page.url, "need your class’s code" in page.text) == ("/join/", True)
    assert not Account.objects.filter(username="Ann").exists()
    stranger.sign_up("Ann", url=f"/join/{classroom.code}/")
    assert stranger.get("/leaderboard/").url == "/leaderboard/"


def test_the_owner_can_let_strangers_in_unless_a_setting_decides(owner, settings):
    for state in ("welcome", "kept-out"):
        old_tab = owner.get("/teach/site/")
        assert old_tab.submit("[data-strangers-switch]").values("data-strangers") == [state]
        assert is_let_in(TestVisitor(**AWAY)) == (state == "welcome")
    settings.CLASSES_ONLY = True
    page = old_tab.submit("[data-strangers-switch]", strangers="welcome")
    assert (page.values("data-strangers"), page.all("[data-strangers-switch]")) == (["kept-out"], [])


@pytest.mark.parametrize("path", ["/teach/", "/admin/login/?next=/admin/", "/teach/classes/1/"])
def test_staff_pages_lead_to_https(path):
    assert TestVisitor(**AWAY).client.get(path)["Location"] == SECURE + path


def test_a_teachers_password_is_never_checked_over_plain_http(classroom, pupil):
    away, name = TestVisitor(**AWAY), classroom.teacher.username
    assert away.get("/accounts/login/").one("[data-staff-login]")["href"] == f"{SECURE}/teach/"
    assert away.client.get("/accounts/login/", {"username": name.upper()})["Location"].startswith(SECURE)
    right, wrong = away.log_in(name), away.log_in(name, "a wrong one")
    assert (right.status, right.text) == (403, wrong.text)
    assert "change the password" in right.text
    assert away.get("/accounts/").url.startswith("/accounts/login/")
    assert away.log_in(pupil.account.username).url == "/"


def test_a_staff_session_that_was_exposed_is_ended(teacher, pupil):
    teacher.client.get("/", **AWAY)
    assert teacher.get("/teach/").url.startswith("/accounts/login/")

    away = TestVisitor(**AWAY)
    away.log_in(pupil.account.username)
    Account.objects.filter(pk=pupil.account.pk).update(is_staff=True)
    assert away.client.get("/teach/", secure=True)["Location"].startswith("/accounts/login/")


def test_an_invitation_that_was_exposed_is_cancelled():
    link, kept = (f"/invite/{invitations.invite()}/" for _ in range(2))
    assert "cancelled" in TestVisitor(**AWAY).get(link).text
    assert [TestVisitor(**AWAY).client.get(each, secure=True).status_code for each in (link, kept)] == [404, 200]


def test_behind_a_proxy_nothing_changes_and_with_no_https_staff_are_told(classroom, settings):
    settings.REACH, settings.SITE_HOSTS = Reach(), ["*"]
    assert "no secure address" in TestVisitor(**AWAY).log_in(classroom.teacher.username).text
    settings.TRUST_PROXY = True
    assert TestVisitor(classroom.teacher, **AWAY).get("/teach/").status == 200


def test_the_certificate_is_kept_until_it_is_about_to_expire(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    first = certificate.ensure([".localhost", "[::1]", "192.168.1.20", "büro"])
    assert certificate.ensure(["10.0.0.5"]) == first
    monkeypatch.setattr(certificate, "RENEWED_WITHIN", certificate.LIFETIME + timedelta(days=1))
    assert certificate.ensure(["10.0.0.5"]) != first


@pytest.mark.parametrize("stray", ["\0", "\x01", "\u200b", "\u00ad", "\ufeff", " " * 200])
def test_no_stray_character_in_a_teachers_name_gets_the_password_checked(classroom, stray):
    name = classroom.teacher.username
    for typed in (stray + name, name[0] + stray + name[1:]):
        right, wrong = (TestVisitor(**AWAY).log_in(typed, password) for password in (PASSWORD, "a wrong one"))
        assert (right.status, right.url, right.text) == (wrong.status, wrong.url, wrong.text)
