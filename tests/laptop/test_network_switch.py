"""The owner's switch, as pages show it. No server acts on it here: see tests/processes/test_switching.py."""

import pytest

from game.classes import addresses, network_switch
from tests.factories import AccountFactory
from tests.visitors import TestVisitor

SWITCH, HERE, ELSEWHERE = "[data-network-switch]", "127.0.0.1:8123", "192.168.1.20:8123"


@pytest.fixture(autouse=True)
def served(settings, tmp_path, monkeypatch):
    settings.LISTENS_BY, settings.DATA_DIR, settings.ALLOWED_HOSTS = "switch", tmp_path, ["*"]
    settings.SITE_HOSTS = ["testserver", "127.0.0.1"]
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [addresses.Address("192.168.1.20", "Wi-Fi")])


@pytest.fixture
def opened(settings):
    def act():
        network_switch.ask(True)
        settings.LAN_URL, settings.LAN_EVERYWHERE = f"http://{HERE}", True

    return act


def test_the_owner_waits_until_it_is_done_and_gets_the_address(owner, opened):
    closed = owner.get("/teach/site/")
    assert "plain HTTP" in closed.text
    for _click in range(2):
        waiting = closed.submit(SWITCH)
        assert (waiting.values("data-network"), waiting.headers["Refresh"]) == (["changing"], "1")
        assert network_switch.is_wanted_open()
    with network_switch.changing():
        opened()
        assert owner.get(waiting.url).values("data-network") == ["changing"]
    assert f"Pupils go to http://{ELSEWHERE}/join/" in owner.get(waiting.url).text


@pytest.mark.parametrize(("host", "answer"), [(HERE, "changing"), (ELSEWHERE, "closing")])
def test_an_owner_who_will_be_cut_off_is_warned_and_answered_directly(owner, opened, host, answer):
    opened()
    browser = TestVisitor(owner.account, HTTP_HOST=host, HTTP_ACCEPT="text/html")
    page = browser.get("/teach/site/")
    assert bool(page.all("[data-cuts-you-off]")) == (host == ELSEWHERE)
    assert page.submit(SWITCH).values("data-network") == [answer]
    assert not network_switch.is_wanted_open()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"LISTENS_BY": ""}, "not started with serve"),
        ({"LISTENS_BY": "flags"}, "started with --host"),
        ({"LISTENS_BY": "flags", "LAN_URL": f"http://{HERE}"}, "started with --lan"),
        ({"SITE_URL": "http://game.school.example"}, "public address or a proxy"),
        ({"TRUST_PROXY": True}, "public address or a proxy"),
    ],
)
def test_a_reason_takes_the_place_of_a_switch_that_cannot_work(owner, settings, changes, reason):
    old_tab = owner.get("/teach/site/")
    for name, value in changes.items():
        setattr(settings, name, value)
    page = old_tab.submit(SWITCH)
    assert reason in page.texts("[data-no-switch]")[0]
    assert not page.all(SWITCH)
    assert not network_switch.is_wanted_open()


def test_a_post_that_cannot_be_carried_out_says_so(owner, settings, tmp_path):
    page = owner.get("/teach/site/")
    assert "Press the button" in page.submit(SWITCH, network="ajar").text
    assert not network_switch.is_wanted_open()
    settings.DATA_DIR = tmp_path / "gone"
    assert "cannot be written to" in page.submit(SWITCH).text


@pytest.mark.slow
def test_pages_that_hand_out_this_computers_address_lead_to_the_switch(classroom, opened, monkeypatch):
    desk = f"/teach/classes/{classroom.pk}/"
    teacher, owner = (
        TestVisitor(who, HTTP_HOST=HERE) for who in (classroom.teacher, AccountFactory(is_superuser=True))
    )

    def pages(viewer, pupil):
        return [
            viewer.get(desk),
            viewer.get(desk + "projector/"),
            viewer.get(desk + "roster/").submit(names=pupil).submit(),
        ]

    for page in [*pages(owner, "Ann Ash"), owner.post("/teach/invite/")]:
        assert page.one("[data-only-here] a")["href"] == "/teach/site/#network"
    for page in pages(teacher, "Bo Birch"):
        assert "Ask the site’s owner" in page.texts("[data-only-here]")[0]
    opened()
    assert not any(page.all("[data-only-here]") for page in pages(teacher, "Cy Cedar"))
    monkeypatch.setattr(addresses, "lan_addresses", list)
    assert "Connect it to the pupils’ network" in teacher.get(desk).text
