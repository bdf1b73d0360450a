"""Servers come to share one key, and say so when their settings differ."""

import re
import shutil
import sys
from functools import partial

import pytest

from tests.factories import PASSWORD
from tests.machines.conftest import at, is_logged_in, machine, two_machines
from tests.processes.test_at_once import together
from tests.servers import signed_up
from tests.visitors import HttpVisitor

pytestmark = pytest.mark.slow

GIVEN = "a key that the owner chose, " * 2
SPAWNING = "import multiprocessing, rpgsite.cli; multiprocessing.set_start_method('spawn'); rpgsite.cli.main()"


def owners_link(server):
    return re.findall(r"/invite/\S+", server.output)[-1]


def warnings_of(server):
    return set(re.findall(r"Warning: (RPGSITE_\w+)", server.output))


@pytest.mark.postgres
def test_first_starts_at_once_migrate_once_share_a_key_and_make_one_owner(empty_site):
    servers = two_machines(empty_site)
    assert empty_site.sql("SELECT COUNT(*) FROM game_world") == [(5,)]
    assert empty_site.sql("SELECT COUNT(*) - COUNT(DISTINCT (app, name)) FROM django_migrations") == [(0,)]
    assert not any(map(warnings_of, servers))
    assert is_logged_in(servers[1], signed_up(servers[0]))

    forms = [HttpVisitor(here.url).get(owners_link(other)) for here, other in (servers, servers[::-1])]
    assert [form.status for form in forms] == [200, 200]
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    answers = together([partial(form.submit, username=f"Head {n}", **passwords) for n, form in enumerate(forms)])
    assert sorted(page.status for page in answers) == [200, 404]
    assert empty_site.sql("SELECT COUNT(*) FROM game_account WHERE is_superuser") == [(1,)]
    assert empty_site.sql("SELECT COUNT(*) FROM game_invitation") == [(0,)]


@pytest.mark.postgres
def test_a_restart_cancels_only_that_servers_link_for_the_owner(empty_site):
    first, second = two_machines(empty_site)
    links = [owners_link(first), owners_link(second)]
    first.kill()
    first.start()
    assert [HttpVisitor(second.url).get(link).status for link in (*links, owners_link(first))] == [404, 200, 200]


@pytest.mark.postgres
def test_an_older_site_keeps_its_key_through_an_upgrade_and_the_loss_of_its_folder(site):
    before = site.serve(RPGSITE_SECRET_KEY=(site.folder / "secret-key").read_text())  # as earlier releases read it
    ann = signed_up(before)
    before.kill()
    site.sql("DELETE FROM rpgsite_shared")
    # A command that is run first, by somebody with another data folder, does not decide the key.
    assert site.manage("unlock", "--all", RPGSITE_DATA_DIR=f"{site.folder}-root").returncode == 0
    server = site.serve()
    assert is_logged_in(server, ann)
    server.kill()
    shutil.rmtree(site.folder)
    server.start()
    assert (is_logged_in(server, ann), warnings_of(server)) == (True, set())


def test_workers_that_are_spawned_as_on_windows_serve_with_the_sites_key(site):
    ann = signed_up(site.serve())
    site.command = [sys.executable, "-c", SPAWNING]
    assert is_logged_in(machine(site, "second") if site.database else site.serve(), ann)


@pytest.mark.postgres
def test_a_given_key_wins_is_not_stored_and_is_missed_aloud(site):
    ann = signed_up(machine(site, "first"))
    changed, following = (machine(site, name, RPGSITE_SECRET_KEY=GIVEN) for name in ("second", "third"))
    assert (is_logged_in(changed, ann), warnings_of(changed)) == (False, {"RPGSITE_SECRET_KEY"})
    assert (is_logged_in(following, signed_up(changed, "Bo")), warnings_of(following)) == (True, set())
    assert warnings_of(machine(site, "forgetful")) == {"RPGSITE_SECRET_KEY"}


@pytest.mark.postgres
def test_a_key_that_is_given_from_the_first_stays_out_of_the_database(site):
    machine(site, "first", RPGSITE_SECRET_KEY=GIVEN)
    stored = str(site.sql("SELECT * FROM rpgsite_shared"))
    assert "RPGSITE_SECRET_KEY" in stored and GIVEN.strip() not in stored


def test_neither_a_sqlite_backup_nor_dumpdata_holds_the_key(site, tmp_path):
    signed_up(site.serve())
    command = ["dumpdata", "--output"] if site.database else ["backup"]
    assert site.manage(*command, tmp_path / "copy.json").returncode == 0
    copy = (tmp_path / "copy.json").read_bytes()
    assert b"Ann" in copy and (site.folder / "secret-key").read_bytes() not in copy


@pytest.mark.postgres
def test_settings_that_differ_are_named_and_harm_no_run(site):
    different = {
        "RPGSITE_TIME_ZONE": "Asia/Tokyo",
        "RPGSITE_LANGUAGE": "de",
        "RPGSITE_URL": "http://game.school.example",
        "RPGSITE_TRUST_PROXY": "0",
        "RPGSITE_CLASSES_ONLY": "1",
        "RPGSITE_SIGNUPS_PER_HOUR": "5",
        "RPGSITE_WORLDS_PER_TEACHER": "5",
    }
    first, second = machine(site, "first", RPGSITE_TIME_ZONE="America/Lima"), machine(site, "second", **different)
    assert (warnings_of(first), warnings_of(second)) == (set(), set(different))
    page = signed_up(first).start("road")
    assert at(second, page.visitor).get(page.url).choose("north").headers["Content-Language"] == "de"
    assert page.visitor.get(page.url).turn == 1
    assert site.sql("SELECT ABS(EXTRACT(EPOCH FROM NOW() - played_at)) < 600 FROM game_player") == [(True,)]
