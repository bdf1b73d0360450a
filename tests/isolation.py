"""Keeps the other test processes off the PostgreSQL server during a test that is marked `alone_on_postgres`."""

import pytest

from benchmarks.databases import postgres

LOCK = 7_001  # an advisory lock. The server grants it in order of asking, so no test waits for ever


class ServerLock:
    def __init__(self, url):
        self.server = postgres(url)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        mode = "" if item.get_closest_marker("alone_on_postgres") else "_shared"
        self.server.execute(f"SELECT pg_advisory_lock{mode}({LOCK})")
        try:
            return (yield)
        finally:
            self.server.execute("SELECT pg_advisory_unlock_all()")

    def pytest_unconfigure(self):
        self.server.close()
