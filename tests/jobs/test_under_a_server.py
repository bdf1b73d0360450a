"""Jobs under a real server, forked as on Linux and started afresh as on Windows and macOS."""

from glob import glob

import psutil
import pytest

from tests.files.made_up import workbook
from tests.processes.test_daily_jobs import jobs_of, logged_in
from tests.servers import wait_until

pytestmark = pytest.mark.slow

UPLOAD, BALANCE = "/admin/game/item/upload/", "/admin/game/world/1/balance/"
AT_ONCE = {"Prefer": "respond-async"}


@pytest.fixture(params=["fork", "spawn"])
def server(request, site, tmp_path):
    if request.param == "spawn":
        (tmp_path / "sitecustomize.py").write_text("from game.jobs import processes\nprocesses.CAN_FORK = False\n")
        site.environment["PYTHONPATH"] = f"{tmp_path}:{site.command[1].rpartition('/')[0]}"
    return site.serve()


def test_uploads_previews_and_downloads_are_done_outside_the_worker(server, site):
    head, worker = logged_in(server), max(server.workers(), key=lambda each: each.num_threads())
    sheet = workbook(S=[["name", "kind", "price"], ["Top Hat", "helm", 5]])
    assert "Confirm: 1 new" in head.get(UPLOAD).submit(file=("a.xlsx", sheet)).html
    assert head.get(BALANCE).values("data-samples")
    assert head.get("/admin/game/item/download/?world=town&format=xlsx").content[:2] == b"PK"
    assert sum(worker.cpu_times()[2:4]) == 0  # its children's
    wait_until(lambda: not glob("jobs/*/*/*", root_dir=site.folder, include_hidden=True))  # noqa: PTH207 - they vanish
    assert (server.interrupt(), "Traceback" in server.output, list(site.folder.glob("jobs/*"))) == (0, False, [])


def test_a_job_has_a_low_priority_and_one_that_is_killed_is_reported(site):
    server = site.serve()
    head = logged_in(server)
    waiting = head.get(BALANCE, AT_ONCE).headers["Location"]
    wait_until(lambda: jobs_of(server) and jobs_of(server).children())
    job = jobs_of(server)
    (study,) = job.children()
    assert (job.nice(), study.nice(), server.workers()[0].nice()) == (10, 10, server.process.nice())
    job.kill()
    wait_until(lambda: not study.is_running() or study.status() == psutil.STATUS_ZOMBIE)
    wait_until(lambda: head.get(waiting).values("data-job") == ["gone"])
    assert head.get(BALANCE).values("data-samples")


def test_the_site_stops_rather_than_go_on_with_no_runner(site):
    server = site.serve()
    (web_server,) = server.process.children()
    next(each for each in web_server.children() if each not in server.workers()).kill()
    server.wait_until_all_have_gone()
    assert "The web server has stopped" in server.output
