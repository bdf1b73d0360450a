import logging
import re

import pytest
from django.db import OperationalError

from game.models import Account
from rpgsite.bootstrap import CHECKOUT
from tests.factories import PASSWORD
from tests.visitors import TestVisitor


@pytest.mark.parametrize("url", ["/", "/accounts/login/", "/admin/login/", "/nowhere/"])
def test_every_page_has_a_strict_content_policy(visitor, url):
    policy = visitor.get(url).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe-" not in policy


def test_an_oversized_request_is_refused_unread(visitor):
    response = visitor.client.post("/accounts/signup/", CONTENT_LENGTH=str(9 * 1024 * 1024))
    assert response.status_code == 413


def test_an_unknown_host_is_told_what_to_do(db):
    page = TestVisitor(HTTP_HOST="elsewhere.invalid").get("/")
    assert page.status == 400
    assert "RPGSITE_HOSTS" in page.text


@pytest.mark.parametrize(("error", "status"), [(OperationalError("disk is full"), 503), (KeyError("a bug"), 500)])
def test_a_fault_gets_a_plain_page_and_is_logged_without_the_password(db, monkeypatch, caplog, error, status):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(Account, "save", fail)
    with caplog.at_level(logging.INFO):
        page = TestVisitor(raise_request_exception=False).sign_up("Ann")
    assert page.status == status
    assert "Traceback" not in page.text
    assert str(error) in caplog.text
    assert PASSWORD not in caplog.text


def test_the_credits_name_the_artists_and_the_licence(visitor):
    page = visitor.get("/credits/")
    assert {"Icons made by Lorc", "Icons made by Delapouite"} <= set(page.texts("h2"))
    assert "https://creativecommons.org/licenses/by/3.0/" in page.values("href")


def test_a_static_file_is_not_kept_under_another_releases_version(visitor):
    own = visitor.get("/credits/").one("link[rel=stylesheet]")["href"]
    path = own.partition("?")[0]
    answers = [visitor.client.get(url)["Cache-Control"] for url in (own, path, f"{path}?v=00000000")]
    assert answers == ["max-age=604800, public", "max-age=604800, public", "no-store"]


def test_no_script_has_a_lookbehind_which_older_ipads_cannot_parse():
    scripts = list((CHECKOUT / "game/static").rglob("*.js"))
    assert len(scripts) > 10
    assert [each.name for each in scripts if re.search(r"\(\?<[=!]", each.read_text(encoding="utf-8"))] == []
