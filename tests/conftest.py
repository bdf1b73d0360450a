import gc
import os
import pickle
import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.signals import template_rendered
from django.utils import timezone
from hypothesis import HealthCheck, settings

from game.admin.lists import EntryAdmin
from game.balance import studies
from game.classes.views.lesson import ON_THE_PUPILS_PAGE
from game.files import capping
from game.jobs.processes import LimitExceeded
from game.models import World
from game.upkeep import probe
from game.worlds import preview
from game.worlds.built_in_worlds import install_built_in_worlds
from tests.factories import AccountFactory, ClassroomFactory, MembershipFactory, QuestionFactory, TopicFactory
from tests.isolation import ServerLock
from tests.networks import machines  # noqa: F401 - a fixture
from tests.servers import FRESH_DATABASE, POSTGRES, empty_site, site, template_site  # noqa: F401 - fixtures
from tests.visitors import TestVisitor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slowest tests, as CI does")


def pytest_configure(config):
    if POSTGRES:
        config.pluginmanager.register(ServerLock(POSTGRES))


def pytest_collection_finish():
    # As the server does: otherwise the collector keeps walking Django and every collected test.
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_collection_modifyitems(config, items):
    """Tests that are not wanted are left out, not skipped, so that a skip always means something is missing."""
    unwanted = ["postgres"] if connection.vendor == "sqlite" else ["sqlite", "looks"]
    if not config.getoption("--slow"):
        unwanted.append("slow")
    left_out = [item for item in items if any(map(item.get_closest_marker, unwanted))]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"FAIL_ON_SKIP is set. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, tmp_path_factory):
    """As on a real site, the built-in worlds are always there. Each test's changes are rolled back."""
    with django_db_blocker.unblock():
        install_built_in_worlds()
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(tmp_path_factory.getbasetemp() / FRESH_DATABASE)) as copy:
                connection.connection.backup(copy)


@pytest.fixture(scope="session", autouse=True)
def plain_rendering(django_test_environment):
    """Tests read pages, so the client need not keep a copy of the context of every template and widget."""
    template_rendered.send = lambda *arguments, **named: []


@pytest.fixture(autouse=True)
def short_admin_lists(request, monkeypatch):
    """Every edit leads to a list, and drawing 200 rows of widgets takes longer than the edit."""
    if not request.node.get_closest_marker("full_lists"):
        monkeypatch.setattr(EntryAdmin, "list_per_page", 8)


@pytest.fixture(autouse=True)
def steady_luck(request, monkeypatch):
    """Runs begun in this process get seeds that follow from the test's name, so that a failure comes again."""
    source = random.Random(request.node.name)
    for module in ("starting", "raiding", "practising"):
        monkeypatch.setattr(
            f"game.turns.{module}.secrets", SimpleNamespace(token_hex=lambda n: source.randbytes(n).hex())
        )


@pytest.fixture(autouse=True)
def quick_uploads(request, monkeypatch):
    """A process takes a second to start, so most tests read uploads without one. The result still has to pickle."""

    def call(reader, *arguments, cpu_seconds):
        return pickle.loads(pickle.dumps(reader(*arguments)))

    if not request.node.get_closest_marker("child_process"):
        monkeypatch.setattr(capping, "processes", SimpleNamespace(call=call, LimitExceeded=LimitExceeded))


@pytest.fixture(autouse=True)
def nothing_probed(monkeypatch):
    """Whatever public address a test gives the site, its check-up in this process connects to nothing."""

    def refuse(url):
        raise ConnectionRefusedError

    monkeypatch.setattr("game.upkeep.checkup.probe", SimpleNamespace(**vars(probe) | {"probe": refuse}))


@pytest.fixture
def small_previews(monkeypatch):
    """A small, fixed sample in this process, so that the result does not depend on the machine's speed."""
    monkeypatch.setattr(studies, "MOST_SAMPLES", 2)
    monkeypatch.setattr("game.admin.previews.run_study", lambda *what: preview.prepare(*what)(float("inf")))


@pytest.fixture
def move_clock(db, monkeypatch):
    """Stops the clock at noon today, and gives a function that moves it. Nobody is logged out by that."""
    moments = [timezone.localtime().replace(hour=12, minute=0)]

    class Clock:
        def __instancecheck__(self, value):
            return isinstance(value, datetime)

        def now(self, tz):
            return moments[0].astimezone(tz)

    monkeypatch.setattr(timezone, "datetime", Clock())  # since fields hold `timezone.now` itself as their default

    def move(**by):
        moments[0] += timedelta(**by)
        Session.objects.update(expire_date=moments[0] + timedelta(days=1))

    move()
    return move


@pytest.fixture
def worlds(db):
    return {world.slug: world for world in World.objects.all()}


@pytest.fixture
def visitor(db):
    return TestVisitor()


@pytest.fixture
def player(db):
    return TestVisitor(AccountFactory())


@pytest.fixture
def owner(db):
    return TestVisitor(AccountFactory(is_superuser=True))


@pytest.fixture
def classroom(worlds):
    return ClassroomFactory()


@pytest.fixture
def class_world(classroom):
    return classroom.worlds.get()


@pytest.fixture
def teacher(classroom):
    return TestVisitor(classroom.teacher)


@pytest.fixture
def new_pupil(classroom):
    def make(**fields):
        account = AccountFactory(**{"managed_by": classroom, **fields})
        MembershipFactory(classroom=classroom, account=account)
        return TestVisitor(account)

    return make


@pytest.fixture
def pupil(new_pupil):
    return new_pupil()


@pytest.fixture
def unit(class_world):
    """Makes a topic of the class's, whose questions are its name and a number."""

    def make(name="Cells", size=12, state="now", **fields):
        topic = TopicFactory(world=class_world, name=name, state=state)
        return [QuestionFactory(topic=topic, text=f"{name} {number}", **fields) for number in range(size)]

    return make


@pytest.fixture
def desk(classroom):
    """The address of the class page."""
    return f"/teach/classes/{classroom.pk}/"


@pytest.fixture
def switch(teacher, desk):
    def press(action):
        page = teacher.get(f"{desk}pupils/" if action in ON_THE_PUPILS_PAGE else desk)
        return page.submit(f"form:has([value={action}])", action=action)

    return press
