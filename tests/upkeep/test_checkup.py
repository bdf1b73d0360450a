"""What `check --deploy` and the owner's page say. tests/deploy/test_caddy.py has a real proxy and certificate."""

import io
import ssl
from datetime import timedelta

import pytest
from django.core.checks.registry import registry
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.utils import timezone

from game.upkeep import checkup, probe
from game.upkeep.probe import Probe
from tests.factories import PlayerFactory

SITE, HOST = "https://game.school.test", "game.school.test"
WELL = {"game", "proxied", "secure", "own-host", "own-address"}


@pytest.fixture
def faults_when(db, settings, monkeypatch):
    settings.SITE_URL, settings.TRUST_PROXY = SITE, True

    def faults(signs=WELL, status=200, ahead=0, days=(30, 60), error=None):
        def answer(url):
            if error:
                raise error
            now = timezone.now()
            certificate = now - timedelta(days=days[0]), now + timedelta(days=days[1])
            return Probe(status, signs, now + timedelta(minutes=ahead), certificate)

        monkeypatch.setattr(checkup.probe, "probe", answer)
        return [(each.subject, each.text) for each in checkup.of_the_way_in() if each.verdict == "fault"]

    return faults


@pytest.mark.parametrize(
    ("reply", "subject", "words"),
    [
        ({"error": ConnectionRefusedError(111, "Connection refused")}, "address", "The cause is: Connection refused"),
        ({"signs": set(), "status": 502}, "address", "the status 502"),
        ({"error": ssl.SSLError(1, "wrong version")}, "certificate", "Browsers will refuse"),
        ({"days": (80, 10)}, "certificate", "has not been renewed"),
        ({"signs": WELL - {"secure"}}, "proxy", "X-Forwarded-Proto"),
        ({"signs": WELL - {"own-host"}}, "proxy", "Host header"),
        ({"signs": WELL - {"own-address"}}, "proxy", "X-Forwarded-For"),
        ({"ahead": -6}, "clock", "differ"),
    ],
)
def test_each_fault_on_the_way_in_is_named(faults_when, reply, subject, words):
    ((found, text),) = faults_when(**reply)
    assert (found, words in text) == (subject, True)


def test_a_good_site_has_none_even_with_a_certificate_that_lasts_six_days(faults_when):
    assert (faults_when(), faults_when(days=(3, 3))) == ([], [])


def test_unsafe_settings_are_named(faults_when, settings):
    settings.DEBUG, settings.SITE_URL, settings.TRUST_PROXY = True, f"http://{HOST}", False
    found = " ".join(text for _subject, text in faults_when())
    assert [each in found for each in ("RPGSITE_DEBUG is on", "unencrypted", "has not been told of")] == [True] * 3


def test_an_example_address_is_not_visited(faults_when, settings):
    settings.SITE_URL = "https://game.school.example"
    assert faults_when(error=AssertionError()) == []


@pytest.mark.parametrize(
    ("headers", "missing"),
    [
        ({}, set()),
        ({"X-Forwarded-For": f"{probe.MADE_UP}, 10.0.0.9"}, set()),
        ({"X-Forwarded-For": probe.MADE_UP}, {"own-address", "proxied"}),
        ({"X-Forwarded-Proto": "http"}, {"secure"}),
        ({"Host": "127.0.0.1"}, {"own-host"}),
    ],
)
def test_the_game_tells_the_probe_what_the_proxy_sent(visitor, settings, headers, missing):
    settings.SITE_URL, settings.TRUST_PROXY, settings.ALLOWED_HOSTS = SITE, True, ["*"]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    sent = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "10.0.0.9", probe.HEADER: "yes"} | headers
    assert set(visitor.get("/healthz", sent).headers[probe.HEADER].split()) == WELL - missing
    assert probe.HEADER not in visitor.get("/healthz").headers


def test_the_owners_page_sees_a_proxy_and_a_clock_that_is_behind(owner, worlds, monkeypatch):
    monkeypatch.setattr("game.upkeep.troubles.CAUGHT_UP_BY", timezone.now() + timedelta(days=1))
    assert owner.get("/teach/site/").texts("[data-trouble]") == []
    PlayerFactory(world=worlds["road"], played_at=timezone.now() + timedelta(hours=1))
    proxy, clock = owner.get("/teach/site/", {"X-Forwarded-For": "10.0.0.9"}).texts("[data-trouble]")
    assert ("has not been told of" in proxy, "some data is dated later" in clock) == (True, True)


@pytest.mark.sqlite
def test_the_command_says_what_is_fine_and_fails_when_asked_to(faults_when, free_space, monkeypatch):
    monkeypatch.setattr(registry, "deployment_checks", set())
    faults_when()
    free_space(1000)
    said = io.StringIO()
    with pytest.raises(SystemCheckError, match="The disk is short of space"):
        call_command("check", deploy=True, fail_level="WARNING", tags=["site"], stdout=said)
    assert [line.partition(":")[0] for line in said.getvalue().splitlines()] == [
        *("Fine  Address", "Fine  Certificate", "Fine  Proxy headers", "Note  Backups", "Note  Backups", "Fine  Clock")
    ]


@pytest.mark.postgres
def test_the_clock_is_compared_with_the_databases(db, monkeypatch):
    def verdict():
        return next(each.verdict for each in checkup.of_the_data() if each.subject == "clock")

    assert verdict() == "fine"
    monkeypatch.setattr(timezone, "now", lambda real=timezone.now: real() + timedelta(minutes=6))
    assert verdict() == "fault"
