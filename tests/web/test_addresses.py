"""Which of a laptop's addresses pupils are given. The network cards are made up, and nothing is sent."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from game.web import addresses
from game.web.reach import Reach

REAL = "3c:a0:67:11:22:33"


@pytest.fixture
def cards(monkeypatch):
    def fit(**found):
        def entries(host, card=REAL, netmask="255.255.255.0"):
            link = [SimpleNamespace(family=psutil.AF_LINK, address=card)] if card else []
            return [*link, SimpleNamespace(family=socket.AF_INET, address=host, netmask=netmask)]

        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entries(*each) for name, each in found.items()})
        monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True)))

    return fit


@pytest.mark.parametrize(
    ("name", "decoy"),
    [
        ("Ethernet 2", ("10.0.2.7", "0A-00-27-00-00-0C")),
        ("Ethernet 3", ("10.0.0.9", "00-05-9A-3C-7A-00")),
        ("Ethernet 4", ("192.168.56.101",)),
        ("Ethernet 5", ("10.0.0.9", REAL, "255.255.255.255")),
        ("Ethernet 6", ("169.254.3.3",)),
        ("Ethernet 7", ("10.0.75.1",)),
        ("School", ("10.8.0.6", "")),
        ("vEthernet (WSL)", ("172.20.16.9",)),
        ("NordVPN", ("10.5.0.2",)),
        ("utun4", ("10.1.1.2",)),
    ],
)
def test_the_real_network_comes_first(cards, name, decoy):
    cards(**{name: decoy, "Ethernet": ("192.168.88.20",), "lo": ("127.0.0.1",)})
    assert [each.network for each in addresses.lan_addresses()] == ["Ethernet", name]


@pytest.mark.slow
def test_the_teacher_picks_another_for_the_projector(cards, teacher, classroom, settings, tmp_path):
    settings.REACH = Reach("switch", "0.0.0.0", 8123, lan=True)
    settings.DATA_DIR, desk = tmp_path, f"/teach/classes/{classroom.pk}/"

    def on_the_projector():
        return teacher.get(desk + "projector/").texts(".where")

    cards(**{"Ethernet": ("10.0.0.5",), "Wi-Fi": ("192.168.1.20",)})
    assert on_the_projector() == ["192.168.1.20:8123/join"]
    assert (
        "does not have that address"
        in teacher.get(desk + "pupils/").submit("[data-address]", host="example.invalid").text
    )
    teacher.get(desk + "pupils/").submit("[data-address]", host="10.0.0.5")
    assert on_the_projector() == ["10.0.0.5:8123/join"]
    cards(**{"Wi-Fi": ("192.168.1.77",)})
    assert on_the_projector() == ["192.168.1.77:8123/join"]
