import os
import re
import socket
import sys

import pytest

from benchmarks.servers import free_port
from game.errors import SetupError
from rpgsite import cli, environment, ports
from rpgsite.bootstrap import CHECKOUT
from tests.files.made_up import SAMPLES
from tests.servers import signed_up
from tests.visitors import HttpVisitor


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_a_first_start_an_owner_ctrl_c_and_a_second_start(empty_site):
    server = empty_site.serve(workers=2)
    head = HttpVisitor(server.url)
    assert f"is at {server.url}/" in server.output
    assert head.sign_up("Head", url=re.search(r"/invite/\S+", server.output)[0]).url == "/teach/"
    assert head.get("/admin/game/world/2/change/").submit(ambush_chance=33).status == 200
    assert "DEBUG" not in head.get("/nowhere/").text
    assert server.interrupt() == 0
    assert "Traceback" not in server.output

    server = empty_site.serve()
    head.base_url = server.url
    assert "/invite/" not in server.output
    assert head.get("/teach/").url == "/teach/"  # the secret key was kept
    assert "an ambush 33%" in head.get("/worlds/road/rules/").text
    assert (empty_site.folder / "secret-key").stat().st_mode & 0o077 == 0
    assert empty_site.sql("SELECT password FROM game_account")[0][0].startswith("argon2$argon2id$v=19$m=19456,t=2,p=1")


def only_line(result):
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


@pytest.mark.slow
def test_a_port_in_use(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=os.name != "nt") as taken:
        assert "already in use" in only_line(site.manage("serve", "--port", taken.getsockname()[1]))


def test_a_claimed_port_is_refused_before_anything_listens():
    port = free_port()
    with ports.claim("127.0.0.1", port), pytest.raises(SetupError, match=f"Port {port} is already in use"):
        ports.claim("0.0.0.0", port)
    ports.claim("127.0.0.1", port).close()


@pytest.mark.parametrize("words", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_the_games_own(words, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["rpgsite", *words])
    cli.main()
    latest = re.search(r"^## ([\d.]+)", (CHECKOUT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert capsys.readouterr().out == f"Chalk & Dagger {latest[1]}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("RPGSITE_DATA_DIR", os.path.join(__file__, "below-a-file"), "Cannot write to the data folder"),  # noqa: PTH118
        ("RPGSITE_CLASSES_ONLY", "ture", "must be 1 or 0"),
        ("RPGSITE_TIME_ZONE", "Middle/Earth", "Europe/London"),
        ("RPGSITE_PRUNE_AFTER_DAYS", "9" * 12, "at most"),
        ("DATABASE_URL", "nonsense", "must look like"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(empty_site, name, value, message):
    assert message in only_line(empty_site.manage("serve", **{name: value}))


def test_postgresql_without_its_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres:///game")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    (tmp_path / "psycopg2.py").touch()  # which will not do
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SetupError, match=r"\[postgres\]"):
        environment.database(tmp_path)


@pytest.mark.slow
def test_output_survives_a_terminal_without_accents(site):
    result = site.manage("import_sheet", "town", "items", SAMPLES / "clean.csv", PYTHONIOENCODING="ascii")
    assert (result.returncode, "Imported: 3 new" in result.stdout) == (0, True)


@pytest.mark.slow
def test_a_database_from_a_newer_release_is_refused(site):
    site.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_future', '2040-01-01')")
    assert "newer release" in only_line(site.manage("simulate", "road"))
    with pytest.raises(RuntimeError, match="newer release"):
        site.serve()


@pytest.mark.slow
def test_lan_mode_works_over_plain_http_at_a_private_address(site):
    server = site.serve("--lan", "--host", "127.0.0.1", RPGSITE_CLASSES_ONLY="0")
    assert "Pupils go to http://" in server.output
    host = f"192.168.1.20:{server.port}"
    pupil = signed_up(server, Host=host, Origin=f"http://{host}")
    assert pupil.start("road").choose("north").turn == 1
    assert HttpVisitor(server.url, Host="elsewhere.invalid").get("/").status == 400


@pytest.mark.slow
def test_otherwise_it_keeps_to_this_computer_and_believes_no_proxy(site):
    server = site.serve(RPGSITE_CLASSES_ONLY="0")
    sockets = [each for found in server.for_each(lambda process: process.net_connections()) for each in found]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert HttpVisitor(server.url, Host="192.168.1.20").get("/").status == 400
    forged = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "elsewhere.invalid"}
    assert signed_up(server, Origin=server.url, **forged).get("/").status == 200


@pytest.mark.slow
def test_behind_an_https_proxy(site):
    settings = {"RPGSITE_URL": "https://game.school.example", "RPGSITE_TRUST_PROXY": "1"}
    assert site.manage("check", "--deploy", "--fail-level", "WARNING", **settings).returncode == 0
    browser = HttpVisitor(site.serve(**settings).url, Host="game.school.example")
    plain = browser.send("GET", "/", None, {})
    assert (plain.status_code, plain.headers["Location"]) == (301, "https://game.school.example/")
    secure = browser.get("/accounts/login/", {"X-Forwarded-Proto": "https"})
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "max-age" in secure.headers["Strict-Transport-Security"]
