"""Fixtures for tests of the real thing: its own processes, data folder and database."""

import os
import re
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from ast import literal_eval
from contextlib import closing

import pytest
from django.conf import settings

from benchmarks.databases import beside, postgres
from benchmarks.servers import PATIENCE, Server
from rpgsite.bootstrap import CHECKOUT
from tests.factories import PASSWORD
from tests.visitors import HttpVisitor

NOT_INHERITED = ("RPGSITE_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
FRESH_DATABASE = "fresh.sqlite3"  # the tests' own, before any has used it. Migrating another takes seconds
POSTGRES = os.environ.get("DATABASE_URL", "") if os.environ.get("DATABASE_URL", "").startswith("p") else ""


class Site:
    """On PostgreSQL it has a database of its own too, on the server that DATABASE_URL names."""

    def __init__(self, folder, template=None, sqlite=False, project=CHECKOUT):
        self.command = [sys.executable, str(project / "manage.py")]
        self.folder, self.servers, self.database = folder, [], None
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.environment = inherited | {"RPGSITE_DATA_DIR": str(folder), "PYTHONUTF8": "1"}
        if template:
            shutil.copytree(template.folder, folder)
        elif sqlite:  # compiling the translations again would take a second
            shutil.copytree(settings.LOCALE_PATHS[0], folder / "languages")
        if POSTGRES and not sqlite:
            self.database = f"test_site_{secrets.token_hex(6)}"
            self._create_database(template)
            self.environment["DATABASE_URL"] = beside(POSTGRES, self.database)

    def _create_database(self, template):
        with postgres(POSTGRES) as server:
            server.execute(f"DROP DATABASE IF EXISTS {self.database} WITH (FORCE)")
            server.execute(f"CREATE DATABASE {self.database}" + (f" TEMPLATE {template.database}" if template else ""))

    def reset(self, template):
        """Its data becomes the template's again, under a server that goes on running."""
        if self.database:
            self._create_database(template)
            return
        source, target = (sqlite3.connect(each.folder / "game.sqlite3", timeout=20) for each in (template, self))
        with closing(source), closing(target):
            source.backup(target)

    def manage(self, *arguments, typed="", **environment):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment | environment, input=typed, capture_output=True, text=True)

    def python(self, code):
        """Runs it with the site's settings, and gives what it printed."""
        result = self.manage("shell", "--verbosity", 0, "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def serve(self, *arguments, workers=1, **environment):
        command = [*self.command, "serve", "--workers", str(workers), *arguments]
        self.servers.append(Server(command, self.environment | environment))
        if staff_address := re.search(r"https://\S+:(\d+)/", self.servers[-1].output):  # a process of its own serves it
            wait_until(lambda: _is_listening(int(staff_address[1])))
        return self.servers[-1]

    def sql(self, *statements):
        if self.database:
            connection = postgres(self.environment["DATABASE_URL"])
        else:
            connection = sqlite3.connect(self.folder / "game.sqlite3", timeout=20, isolation_level=None)
        with closing(connection):
            for statement in statements:
                cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def questions(self, *fields):
        return literal_eval(self.python(f"print(ascii(list(Question.objects.order_by('pk').values_list(*{fields}))))"))

    def set_numbers(self, **numbers):
        values = ", ".join(f"{name} = {value}" for name, value in numbers.items())
        self.sql(f"UPDATE game_world SET {values}, revision = '{secrets.token_hex(8)}'")

    def close(self):
        for server in self.servers:
            server.kill()
        if self.database:
            with postgres(POSTGRES) as server:
                server.execute(f"DROP DATABASE {self.database} WITH (FORCE)")


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def signed_up(server, name="Ann", **headers):
    visitor = HttpVisitor(server.url, **headers)
    assert visitor.sign_up(name).url == "/"
    return visitor


@pytest.fixture(scope="session")
def template_site(tmp_path_factory, request):
    if not POSTGRES and any("db" in item.fixturenames for item in request.session.items):
        request.getfixturevalue("django_db_setup")  # which is needed anyway, and leaves a copy to begin with
    with closing(Site(tmp_path_factory.mktemp("template"))) as site:
        if (fresh := tmp_path_factory.getbasetemp() / FRESH_DATABASE).exists():
            shutil.copy(fresh, site.folder / "game.sqlite3")
        made = site.manage("createsuperuser", "--noinput", "--username", "Head", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        assert made.returncode == 0, made.stderr
        yield site


@pytest.fixture
def site(tmp_path, template_site):
    """Migrated, with the built-in worlds and an owner called Head."""
    with closing(Site(tmp_path / "site", template_site)) as site:
        yield site


@pytest.fixture
def empty_site(tmp_path):
    with closing(Site(tmp_path / "empty")) as site:
        yield site
