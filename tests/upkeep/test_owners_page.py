import os
import socket
import sys
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection
from django.test import RequestFactory
from django.utils import timezone

from game.models import DailyJob
from game.upkeep import backups, daily_backups, places, troubles
from game.upkeep.daily_jobs import backup_job_name, do_what_is_due
from game.web.own_computer import is_on_this_machine
from game.web.reach import Reach
from tests.factories import AccountFactory
from tests.visitors import TestVisitor

PAGE, DOWNLOAD = "/teach/site/", "/teach/site/backup.sqlite3"
HERE = {"HTTP_HOST": "127.0.0.1:8000"}
BEHIND_A_PROXY = {"TRUST_PROXY": True, "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https")}


@pytest.fixture
def local_owner(db):
    return TestVisitor(AccountFactory(is_superuser=True), **HERE)


@pytest.fixture(autouse=True)
def just_started(monkeypatch, clock):
    monkeypatch.setattr(troubles, "CAUGHT_UP_BY", timezone.now())


def ask_from(**environ):
    return RequestFactory().get(PAGE, **HERE | environ)


@pytest.mark.parametrize(
    ("environ", "site", "is_here"),
    [
        ({}, {}, True),
        ({"HTTP_HOST": "localhost"}, {"REACH": Reach("--lan", lan=True)}, True),
        ({"HTTP_HOST": "[::1]:8000", "REMOTE_ADDR": "::1"}, {}, True),
        ({"REMOTE_ADDR": "::ffff:127.0.0.1"}, {"SITE_URL": "http://localhost:8000"}, True),
        ({"REMOTE_ADDR": "192.168.1.7"}, {}, False),
        ({"REMOTE_ADDR": "192.168.1.7", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, {"TRUST_PROXY": True}, False),
        ({"HTTP_HOST": "game.school.example"}, {}, False),
        ({"HTTP_HOST": "127.0.0.1.school.example"}, {}, False),
        ({"HTTP_X_FORWARDED_FOR": "127.0.0.1"}, {}, False),
        ({"HTTP_X_FORWARDED_PROTO": "http"}, {}, False),
        ({"HTTP_FORWARDED": "for=192.168.1.7"}, {}, False),
        ({"HTTP_X_REAL_IP": "192.168.1.7"}, {}, False),
        ({}, {"TRUST_PROXY": True}, False),
        ({}, {"SITE_URL": "http://game.school.example"}, False),
    ],
)
def test_who_is_on_this_machine(settings, environ, site, is_here):
    for name, value in {"ALLOWED_HOSTS": ["*"], **site}.items():
        setattr(settings, name, value)
    assert is_on_this_machine(ask_from(**environ)) == is_here


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says whose a connection is")
def test_a_proxy_that_shows_no_sign_is_known_by_its_user(monkeypatch):
    def is_here(connection):
        with connection:
            connection.connect(listener.getsockname())
            ports = {"REMOTE_PORT": str(connection.getsockname()[1]), "SERVER_PORT": str(listener.getsockname()[1])}
            return is_on_this_machine(ask_from(**ports))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert is_here(socket.socket())
        proxy = socket.socket()
        if user := os.getuid():  # only root can give a socket away
            monkeypatch.setattr(os, "getuid", lambda: user + 1)
        else:
            os.fchown(proxy.fileno(), 65534, -1)
        assert not is_here(proxy)


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("site", "scheme", "offered"),
    [({}, "https", False), (BEHIND_A_PROXY, "http", False), (BEHIND_A_PROXY, "https", True)],
)
def test_from_elsewhere_a_download_needs_https(live, local_owner, settings, site, scheme, offered):
    for name, value in site.items():
        setattr(settings, name, value)
    do_what_is_due()
    headers = {"X-Forwarded-Proto": scheme}
    page = local_owner.get(PAGE, headers)
    assert (bool(page.all(f"[href^='{DOWNLOAD}']")), bool(page.all("[data-no-download]"))) == (offered, not offered)
    for url in (DOWNLOAD, DOWNLOAD + "?daily=1"):
        response = local_owner.send("GET", url, None, headers)
        assert response.getvalue().startswith(b"SQLite") == offered


@pytest.mark.sqlite
def test_a_fresh_download_holds_the_latest_is_not_compressed_and_leaves_nothing_behind(live, local_owner, tmp_path):
    do_what_is_due()
    before = live.files()
    live.sql("UPDATE game_world SET name = 'Since this morning' WHERE id = 1")
    page = local_owner.get(PAGE)
    fresh, daily = (
        local_owner.send("GET", link["href"], None, {"Accept-Encoding": "gzip"}).getvalue()
        for link in page.all(f"[href^='{DOWNLOAD}']")
    )
    assert (live.files(), daily) == (before, daily_backups.newest_first()[0].path.read_bytes())
    (tmp_path / "download").write_bytes(fresh)
    with backups.checked_copy(tmp_path / "download") as copy:
        assert b"Since this morning" in copy.read_bytes()


@pytest.mark.sqlite
def test_a_download_that_cannot_be_made_says_why(live, local_owner, free_space):
    assert "no longer kept" in local_owner.get(DOWNLOAD + "?daily=../game").text
    free_space(1000)
    assert "Nothing was downloaded. The disk has too little room" in local_owner.get(DOWNLOAD).text
    assert live.files() == []


@pytest.mark.sqlite
def test_it_shows_the_last_backup_the_size_and_the_room(live, owner, free_space):
    free_space(5 << 30)
    assert "no daily backup yet" in owner.get(PAGE).text
    do_what_is_due()
    page = owner.get(PAGE)
    assert f"{timezone.now():%Y, %H:%M} UTC" in page.texts("[data-last-backup]")[0]
    assert page.values("data-database-size") == [str(live.path.stat().st_size)]
    assert ("5.0 GB" in page.text, "Nothing needs your attention" in page.text) == (True, True)
    assert not owner.get("/teach/").all("[data-trouble]")


@pytest.mark.sqlite
def test_whatever_is_wrong_is_listed_and_the_owner_alone_is_told_on_the_first_page(
    live, owner, teacher, free_space, monkeypatch
):
    free_space(1 << 20)
    monkeypatch.setattr(places, "_is_on_a_network_drive", lambda folder: True)
    do_what_is_due()
    failed, full, unsafe = owner.get(PAGE).texts("[data-trouble]")
    assert failed == "The daily backup failed. The disk has too little room. Free some space."
    assert ("1.0 MB is free" in full, "network drive" in unsafe) == (True, True)
    assert owner.get("/teach/").texts("[data-trouble]") == [f"{failed} Check the site"]
    assert not teacher.get("/teach/").all("[data-trouble]")


def test_jobs_are_overdue_after_two_days_but_not_in_the_first_minutes_after_a_start(db, clock, free_space):
    free_space(10**12)
    assert troubles.troubles() == []
    DailyJob.objects.create(name=backup_job_name(), tried_at=timezone.now())
    clock(hours=47)
    assert troubles.troubles() == []
    clock(hours=2)
    assert ["overdue" in each for each in troubles.troubles()] == [True]


@pytest.mark.sqlite
def test_it_says_whether_the_last_backup_holds_everything(live, owner):
    said = []
    for step in (do_what_is_due, live.change, do_what_is_due):
        step()
        said += owner.get(PAGE).texts("[data-up-to-date]")
    assert ["holds everything" in each for each in said] == [True, False, True]
    assert "within 5 minutes" in said[1]
    assert owner.get(PAGE).texts("[data-backup-name]") == live.files()


@contextmanager
def sessions_cannot_be_saved():
    def full(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        yield


def test_a_download_on_a_full_disk_says_so(local_owner, free_space, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    free_space(0)
    with sessions_cannot_be_saved():
        page = local_owner.get(DOWNLOAD)
    assert page.status == 503
    assert page.texts("[data-failure]") == ["Nothing was downloaded. The disk has too little room. Free some space."]


def test_a_message_that_cannot_be_saved_is_not_blamed_on_the_request(local_owner):
    local_owner.client.raise_request_exception = False
    with sessions_cannot_be_saved():
        page = local_owner.get(DOWNLOAD + "?daily=99")
    assert (page.status, "cannot save just now" in page.text) == (503, True)


@pytest.mark.postgres
def test_on_postgresql_backups_are_made_and_downloaded(local_owner, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert do_what_is_due()
    page = local_owner.get(PAGE)
    assert (page.values("data-up-to-date"), page.all("[data-trouble]")) == (["yes"], [])
    fresh, daily = (local_owner.send("GET", link["href"], None, {}) for link in page.all(f"[href^='{DOWNLOAD}']"))
    assert [(each.getvalue()[:5], each.filename[-5:]) for each in (fresh, daily)] == [(b"PGDMP", ".dump")] * 2


@pytest.mark.postgres
def test_without_pg_dump_there_is_a_standing_trouble(local_owner, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("PATH", str(tmp_path))
    (before_any_try,) = local_owner.get(PAGE).texts("[data-trouble]")
    assert ("pg_dump" in before_any_try, do_what_is_due()) == (True, False)
    assert local_owner.get(PAGE).texts("[data-trouble]") == [before_any_try]
    assert "pg_dump" in local_owner.get(DOWNLOAD).texts("[data-failure]")[0]
