"""The owner's switch, as pages show it. No server acts on it here: see tests/processes/test_switching.py."""

import pytest

from game.upkeep import network_switch
from game.web import addresses
from game.web.reach import Reach
from tests.factories import AccountFactory
from tests.visitors import TestVisitor

SWITCH, HERE, ELSEWHERE = "[data-network-switch]", "127.0.0.1:8123", "192.168.1.20:8123"
CLOSED = Reach("switch", port=8123)
WI_FI = addresses.Address("192.168.1.20", "Wi-Fi")


@pytest.fixture(autouse=True)
def served(settings, tmp_path, monkeypatch):
    settings.REACH, settings.DATA_DIR, settings.ALLOWED_HOSTS = CLOSED, tmp_path, ["*"]
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [WI_FI])


@pytest.fixture
def opened(settings):
    def act():
        settings.REACH = CLOSED._replace(host="0.0.0.0", lan=True, only_at=(WI_FI.host,))
        network_switch.finish([WI_FI.host])

    return act


def test_the_owner_waits_until_it_is_done_and_gets_the_address(owner, opened):
    closed = owner.get("/teach/site/")
    for _click in range(2):
        waiting = closed.submit(SWITCH)
        assert waiting.values("data-network") == ["changing"]
        assert network_switch.request() == [WI_FI.host]
    opened()
    assert f"Pupils go to http://{ELSEWHERE}/join/" in owner.get(waiting.url).text


def test_a_vpn_is_opened_only_on_purpose(owner, opened, monkeypatch):
    vpn = addresses.Address("10.8.0.6", "NordVPN", is_virtual=True)
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [WI_FI, vpn])
    owner.get("/teach/site/").submit(SWITCH)
    assert network_switch.request() == [WI_FI.host]
    opened()
    monkeypatch.setattr(addresses, "own_address_for", {"10.8.0.9": vpn.host, "192.168.1.31": WI_FI.host}.get)
    assert [TestVisitor(REMOTE_ADDR=peer).get("/").status for peer in ("10.8.0.9", "192.168.1.31")] == [403, 200]
    owner.get("/teach/site/").submit("[data-network-another]")
    assert network_switch.request() == [vpn.host]


@pytest.mark.parametrize(("host", "answer"), [(HERE, "changing"), (ELSEWHERE, "closing")])
def test_an_owner_who_will_be_cut_off_is_warned_and_answered_directly(owner, opened, host, answer):
    opened()
    browser = TestVisitor(owner.account, HTTP_HOST=host)
    page = browser.get("/teach/site/")
    assert bool(page.all("[data-cuts-you-off]")) == (host == ELSEWHERE)
    assert page.submit(SWITCH).values("data-network") == [answer]
    assert network_switch.request() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"REACH": Reach()}, "not started with serve"),
        ({"REACH": Reach("--host")}, "started with --host"),
        ({"REACH": Reach("--lan")}, "started with --lan"),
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
    assert network_switch.request() is None


def test_a_post_that_cannot_be_carried_out_says_so(owner, settings, tmp_path):
    page = owner.get("/teach/site/")
    assert "Choose a network" in page.submit(SWITCH, network="ajar").text
    assert "Choose a network" in page.submit(SWITCH, host="10.9.9.9").text
    assert network_switch.request() is None
    settings.DATA_DIR = tmp_path / "gone"
    assert "cannot be written to" in page.submit(SWITCH).text


@pytest.mark.slow
def test_pages_that_hand_out_this_computers_address_lead_to_the_switch(classroom, opened, settings):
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
    settings.REACH = Reach("--lan", port=8123)
    assert "Connect it to the pupils’ network" in teacher.get(desk).text
