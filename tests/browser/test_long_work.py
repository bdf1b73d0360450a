"""Work that takes long enough for the browser to be shown how far it has got."""

from contextlib import contextmanager

import pytest

from tests.browser.people import JOB_TIMEOUT, PHONE, as_file

pytestmark = pytest.mark.slow


@contextmanager
def jobs_held_up(server):
    (web_server,) = server.process.children()
    runner = next(each for each in web_server.children() if each not in server.workers())
    runner.suspend()
    try:
        yield
    finally:
        runner.resume()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_slow_download_survives_a_reload_and_then_saves_itself(person, server, javascript):
    ann = person(viewport=PHONE, java_script_enabled=javascript).sign_up("Ann")
    ann.page.goto("/privacy/")
    with ann.page.expect_download(timeout=JOB_TIMEOUT) as download, jobs_held_up(server):
        ann.page.get_by_role("link", name="Download my data").click()
        ann.sees("Waiting for other work to finish")
        ann.page.reload()
        ann.sees("Waiting for other work to finish")
        if javascript:
            ann.check_access()
    assert download.value.suggested_filename == "data-ann.zip"
    ann.sees("Your file is ready")


def test_a_large_upload_leads_to_its_preview_and_a_slow_import_is_done_once(person, server, site):
    head = person().log_in("Head")
    head.page.goto("/teach/library/import/")
    rows = "".join(f"Which is number {number}?{' ' * 4000},Right {number}\n" for number in range(100))
    head.page.set_input_files("[name=file]", as_file("big.csv", f"question,right\n{rows}".encode()))
    with jobs_held_up(server):
        head.page.get_by_role("button", name="Preview").click()
        head.sees("Waiting for other work to finish")
    head.wait_for_job()
    head.sees("100 new")
    head.page.reload()
    with jobs_held_up(server):
        head.page.get_by_role("button", name="Import").first.click()
        head.sees("Waiting for other work to finish")
        head.page.reload()
    head.page.wait_for_url("**/teach/library/topics/**", timeout=JOB_TIMEOUT)
    assert site.sql("SELECT COUNT(*) FROM game_question") == [(100,)]


def test_the_owner_is_told_when_the_two_clocks_differ(person):
    head = person().log_in("Head")
    head.page.goto("/teach/site/")
    assert head.page.locator("[data-clock]").is_hidden()
    head.page.clock.set_fixed_time("2001-01-01")
    head.page.reload()
    head.sees("differ by over five minutes")
