"""The Caddyfile, with a certificate from pebble, in a network namespace that nothing leaves."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import requests

from benchmarks.servers import Server
from rpgsite.bootstrap import CHECKOUT
from tests.deploy.programs import program
from tests.servers import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

DOMAIN, SECRET = "game.school.test", "a-secret-token"
SITE = f"https://{DOMAIN}"


class School:
    def __init__(self, machine, folder, running):
        self.machine, self.folder, self.running = machine, folder, running
        self.there = ["ip", "netns", "exec", machine.name]
        self.authority = folder / "authority.pem"
        own_files = Path("/etc/netns", machine.name)
        own_files.mkdir(parents=True)
        running.callback(shutil.rmtree, own_files)
        (own_files / "hosts").write_text(f"127.0.0.1 localhost {DOMAIN}\n")

    def start(self, name, *arguments, **environment):
        log = self.running.enter_context((self.folder / f"{name}.log").open("w"))
        command, environment = [*self.there, program(name), *arguments], os.environ | environment
        process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log)
        self.running.callback(lambda: (process.kill(), process.wait()))

    def start_pebble(self, seconds):
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -keyout pebble.key -out pebble.pem"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*request.split(), *names], cwd=self.folder, check=True, capture_output=True)
        ports = {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000"}
        options = {"certificate": "pebble.pem", "privateKey": "pebble.key", "httpPort": 80, "tlsPort": 443}
        options["certificateValidityPeriod"] = seconds
        (self.folder / "pebble.json").write_text(json.dumps({"pebble": ports | options}))
        self.start("pebble", "-config", "pebble.json", PEBBLE_VA_NOSLEEP="1", PEBBLE_WFE_NONCEREJECT="0")
        wait_until(self._fetch_the_root)

    def _fetch_the_root(self):
        with suppress(requests.ConnectionError):
            browser = self.machine.browser("https://127.0.0.1:15000", trusting=self.folder / "pebble.pem")
            return self.authority.write_bytes(browser.get("/roots/0").content)

    def start_caddy(self, port):
        """Only the authority, and how often Caddy looks at its certificates, are changed."""
        own = "admin off\nacme_ca https://127.0.0.1:14000/dir\nacme_ca_root pebble.pem\nrenew_interval 1s"
        (self.folder / "Caddyfile").write_text(
            (CHECKOUT / "deploy" / "Caddyfile").read_text().replace("admin off", own)
        )
        folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.start("caddy", "run", "--config", "Caddyfile", DOMAIN=DOMAIN, GAME=f"127.0.0.1:{port}", **folders)
        wait_until(self.serial_number)

    def serial_number(self):
        """Of the certificate, if it is one that the authority signed."""
        context = ssl.create_default_context(cafile=self.authority)
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # which pebble's own do not meet
        with self.machine.inside(), suppress(OSError), socket.create_connection(("127.0.0.1", 443)) as plain:
            return context.wrap_socket(plain, server_hostname=DOMAIN).getpeercert()["serialNumber"]


@pytest.fixture
def school(machines, tmp_path, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest: look_up(host.replace(DOMAIN, "127.0.0.1"), *rest))
    with ExitStack() as running:
        yield School(machines[0], tmp_path, running)


def test_a_domain_is_enough_for_https_and_a_clean_check_up(school, site):
    school.start_pebble(seconds=90 * 24 * 3600)
    site.environment |= {"RPGSITE_URL": SITE, "RPGSITE_TRUST_PROXY": "1", "SSL_CERT_FILE": str(school.authority)}
    site.command = [*school.there, *site.command]
    with school.machine.inside():
        game = Server([*site.command, "serve", "--workers", "1"], site.environment)
    site.servers.append(game)
    school.start_caddy(game.port)
    assert (
        school.machine.browser(f"http://{DOMAIN}").send("GET", "/join/", None, {}).headers["Location"]
        == f"{SITE}/join/"
    )

    head = school.machine.browser(SITE, trusting=school.authority)
    assert head.log_in("Head").visitor.start("road").choose("north").turn == 1
    assert head.get("/teach/site/backup.sqlite3").content.startswith(b"SQLite format 3")
    verdicts = {each["data-finding"]: each["data-verdict"] for each in head.get("/teach/site/").all("[data-finding]")}
    assert [verdicts[each] for each in ("address", "certificate", "proxy", "clock")] == ["fine"] * 4
    assert site.manage("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    assert "Browsers will refuse the certificate" in site.manage("check", "--deploy", SSL_CERT_FILE=os.devnull).stderr

    game.kill()
    assert head.get(f"/invite/{SECRET}/").status == 502
    log = (school.folder / "caddy.log").read_text()
    assert ("certificate obtained successfully" in log, SECRET in log) == (True, False)


def test_the_certificate_is_renewed(school):
    school.start_pebble(seconds=20)
    school.start_caddy(8000)
    first = school.serial_number()
    wait_until(lambda: school.serial_number() not in (first, None))
    assert "certificate renewed successfully" in (school.folder / "caddy.log").read_text()
