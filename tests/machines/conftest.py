"""Two servers that have only a PostgreSQL database in common, as two machines would."""

import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle

import pytest

from benchmarks.nginx import PROGRAM, Nginx
from benchmarks.servers import PATIENCE
from tests.processes.test_at_once import together
from tests.relays import AnswerLoser
from tests.servers import Site
from tests.visitors import HttpVisitor

LOW_LIMITS = {"RPGSITE_SIGNUPS_PER_HOUR": "4", "RPGSITE_WORLDS_PER_TEACHER": "3"}


def wait_until(has_happened):
    deadline = time.monotonic() + PATIENCE
    while not has_happened():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def machine(site, name, **environment):
    """A server with a data folder of its own, on which anyone can sign up."""
    usual = {"RPGSITE_DATA_DIR": f"{site.folder}-{name}", "RPGSITE_TRUST_PROXY": "1", "RPGSITE_CLASSES_ONLY": "0"}
    return site.serve(**usual | environment)


def two_machines(site, **environment):
    return together([partial(machine, site, name, **environment) for name in ("first", "second")])


class Roamer(HttpVisitor):
    """Never asks the same server twice running: the worst that a proxy could do."""

    def __init__(self, servers, **headers):
        super().__init__(servers[0].url, **headers)
        self.servers = cycle(servers)

    def send(self, *request):
        self.base_url = next(self.servers).url
        return super().send(*request)


def at(server, visitor):
    """The same browser, kept to one server."""
    tab = HttpVisitor(server.url)
    tab.session.cookies.update(visitor.session.cookies)
    return tab


def is_logged_in(server, visitor):
    return at(server, visitor).get("/accounts/").url == "/accounts/"


@pytest.fixture(scope="module")
def running_pair(tmp_path_factory, template_site):
    with closing(Site(tmp_path_factory.mktemp("pair") / "site", template_site)) as site:
        two_machines(site, **LOW_LIMITS)
        yield site


@pytest.fixture
def pair(running_pair, template_site):
    """A site whose two servers are shared between tests, with fresh data but the same key."""
    shared = ", ".join(map(repr, running_pair.sql("SELECT name, value FROM rpgsite_shared")))
    running_pair.reset(template_site)
    running_pair.sql(f"INSERT INTO rpgsite_shared VALUES {shared}")
    yield running_pair
    assert not any("Traceback" in server.output for server in running_pair.servers)


@pytest.fixture
def nginx_before(tmp_path):
    if PROGRAM is None:
        pytest.skip("nginx is not installed.")
    with ExitStack() as running:
        yield lambda upstreams: running.enter_context(Nginx(tmp_path / "nginx", [each.port for each in upstreams]))


@pytest.fixture
def unlucky(pair, nginx_before):
    """nginx before the pair, and a function that makes it lose the answer to the next post."""
    armed = threading.Event()
    return nginx_before([AnswerLoser(server, armed) for server in pair.servers]), armed.set
