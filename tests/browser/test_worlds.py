import pytest
from playwright.sync_api import Error

from tests.browser.people import LAPTOP, PHONE

pytestmark = pytest.mark.slow


def test_a_world_is_downloaded_and_uploaded_without_javascript_and_survives_back(site, person, tmp_path):
    teacher = person(java_script_enabled=False).log_in("Head")
    page = teacher.page
    page.goto("/teach/classes/new/")
    teacher.send(name="7B")
    teacher.click("Game")
    download = teacher.download(page.get_by_role("link", name="Download as a file"))
    download.save_as(file := tmp_path / download.suggested_filename)
    teacher.click("Upload a file")
    page.set_input_files("[name=file]", file)
    teacher.click("Preview")
    was_slow = "job=" in page.url
    teacher.click("Add this world")
    teacher.sees("Added “The Quest 2”")
    if was_slow:  # the preview then has an address of its own
        page.go_back()
    else:
        with pytest.raises(Error, match="ERR_CACHE_MISS"):  # with no script, the browser asks before it posts again
            page.go_back()
        page.wait_for_url("chrome-error://*/")
    page.reload()
    teacher.wait_for_job()
    teacher.sees("Preview: nothing is saved yet")
    assert site.sql("SELECT name FROM game_world WHERE classroom_id > 0 ORDER BY id") == [
        ("The Quest",),
        ("The Quest 2",),
    ]


@pytest.mark.looks
def test_the_preview_fits_in_german_and_passes_axe(site, person, tmp_path):
    site.manage("export_world", "quest", file := tmp_path / "quest.toml")
    owner = person(locale="de").log_in("Head")
    owner.page.goto("/teach/worlds/upload/")
    owner.page.set_input_files("[name=file]", file)
    owner.send()
    owner.page.locator("[data-preview] summary").first.click()
    assert owner.clipped_at(PHONE, LAPTOP) == []
    owner.check_access()
