import subprocess
import sys
from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.slow

SHRUNK = """
import benchmarks.__main__ as command

def measure(really=command.measure):
    import django
    django.setup()
    from benchmarks import cpu, failover
    cpu.PLAYERS, cpu.TURNS_EACH, cpu.ROUNDS, failover.PLAYERS, failover.SECONDS = 2, 5, 1, 4, 3
    really()

command.measure = measure
command.main()
"""


def benchmark(*arguments):
    return subprocess.run([sys.executable, "-c", SHRUNK, *arguments], capture_output=True, text=True)


@pytest.mark.postgres
def test_they_use_scratch_databases_and_leave_none(site):
    def scratch_databases():
        return site.sql("SELECT datname FROM pg_database WHERE datname LIKE 'rpgsite_benchmarks_%'")

    before = scratch_databases()
    named_twice = urlsplit(site.environment["DATABASE_URL"])._replace(query=f"dbname={site.database}").geturl()
    result = benchmark("--postgres", named_twice, "turns", "two_servers")
    assert result.returncode == 0, result.stderr
    assert all(each in result.stdout for each in ("Yardstick turn", "turns lost: 0 of 8", "Logins lost: 0 of 4"))
    assert (site.sql("SELECT username FROM game_account"), scratch_databases()) == ([("Head",)], before)
    assert site.sql("SELECT to_regclass('yardstick_note')") == [(None,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["two_servers"], "needs --postgres"), (["--postgres", "turns"], "must look like postgres://")],
)
def test_a_wrong_command_is_explained(arguments, message):
    assert message in benchmark(*arguments).stderr
