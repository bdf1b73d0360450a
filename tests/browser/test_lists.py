from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow
SAMPLES = Path(__file__).parents[1] / "rosters" / "samples"


@pytest.fixture
def teacher(person):
    teacher = person().log_in("Head")
    teacher.page.goto("/teach/classes/new/")
    teacher.send(name="7B")
    return teacher


def upload(teacher, name):
    teacher.click("Pupils")
    teacher.click("Add from a list")
    teacher.page.set_input_files("[name=file]", SAMPLES / name)
    teacher.send()


def test_a_list_is_corrected_and_its_pupils_share_a_tablet(site, teacher, person):
    code, page = teacher.page.get_attribute("[data-join-code]", "data-join-code"), teacher.page
    upload(teacher, "role-column.csv")
    teacher.check_access()
    page.get_by_label("Account name for row 2").fill("Hattie")
    expect(page.get_by_label("Add Harriet")).to_be_checked()
    page.select_option("[name=style]", "initial")
    with page.expect_event("load"):
        page.get_by_label("Account name for row 3").press("Enter")
    assert not site.sql("SELECT * FROM game_membership")
    with page.expect_event("load"):
        page.get_by_role("button", name="Make the accounts").dblclick()
    slips = dict(
        zip(*(page.locator(f"[data-{each}]").all_inner_texts() for each in ("username", "password")), strict=True)
    )
    assert list(slips) == ["Hattie", "Kofi B", "Linnea A", "Priya W"]
    page.reload()
    teacher.sees(slips["Kofi B"])
    for _ in range(3):
        page.go_back()
        teacher.sees("Add pupils from a list")

    tablet = person(viewport=PHONE)
    tablet.page.goto(f"/join/{code}/")
    tablet.check_access()
    for name in ("Kofi B", "Priya W"):
        tablet.click("I have a slip")
        tablet.send(username=name, password=slips[name])
        tablet.sees(f"You are {name}.")
        tablet.check_access()
        tablet.click("Not you?")


def test_the_other_pages_for_lists_and_teachers_are_accessible(site, teacher, person):
    desk = teacher.page.url
    upload(teacher, "polish-1250.csv")
    teacher.check_access()
    teacher.send()
    teacher.page.get_by_label("Account name for row 2").fill("Head")
    teacher.send()
    teacher.sees("already has that name")
    teacher.check_access()
    teacher.send(**{"'name-2.1'": "Łucja"})
    person().sign_up("Ms Ash")
    site.sql("UPDATE game_account SET is_staff = TRUE WHERE username = 'Ms Ash'")
    teacher.page.goto(desk + "teachers/")
    teacher.page.fill("[name=colleague]", "ms ash")
    teacher.click("Add")
    teacher.check_access()
    for link in ("Rename the account", "Delete"):
        teacher.page.goto(desk)
        teacher.click("Łucja")
        teacher.click(link)
        teacher.check_access()
    assert teacher.faults == []


def test_the_preview_asks_whether_a_namesake_is_last_years_pupil(site, teacher):
    page = teacher.page
    teacher.click("Pupils")
    teacher.click("Add from a list")
    teacher.send(names="Mark Page\nAnn Lee")
    teacher.send()
    site.sql("UPDATE game_classroom SET archived_at = CURRENT_TIMESTAMP")
    page.goto("/teach/classes/new/")
    teacher.send(name="7C")
    teacher.click("Pupils")
    teacher.click("Add from a list")
    teacher.send(names="Ida Fox\nMark Page\nZoe Orr\nAnn Lee")
    page.set_viewport_size(PHONE)
    teacher.check_access()
    page.get_by_label("They keep the account Ann Lee").check()
    with page.expect_event("load"):
        page.get_by_role("button", name="Make the accounts").dblclick()
    for _ in range(2):
        expect(page.locator("[data-username]")).to_have_text(["Ida Fox", "Mark Page 2", "Zoe Orr"])
        expect(page.locator("[data-returning] bdi")).to_have_text(["Ann Lee"])
        page.reload()
    page.go_back()
    teacher.sees("Add pupils from a list")


def test_a_preview_survives_a_reload_and_back_never_shows_the_browsers_error(teacher):
    page, desk = teacher.page, teacher.page.url
    teacher.click("Questions")
    page.fill("[name=text]", "cat\tchat\ndog\tchien")
    teacher.click("Preview")
    page.reload()
    expect(page.locator("[data-question]")).to_have_count(2)
    was_slow = "job=" in page.url  # the preview then has an address of its own
    teacher.click("Teach")
    page.go_back()
    teacher.sees("2 new" if was_slow else "Bring in questions")

    page.goto(desk)
    upload(teacher, "polish-1250.csv")
    page.reload()
    page.select_option("[name=encoding]", "cp1250")
    teacher.follow("[name=again]:visible")
    expect(page.locator("[name=usernames]").first).to_have_value("Łucja Wróblęcka")
