import pytest

from tests.browser.people import LAPTOP, PHONE

pytestmark = pytest.mark.slow


def class_in_play(person, **options):
    teacher = person(**options).log_in("Head")
    teacher.page.goto("/teach/classes/new/")
    teacher.send(name="7B")
    code, slug = (teacher.page.get_attribute(f"[data-{name}]", f"data-{name}") for name in ("join-code", "world"))
    ann = person(viewport=PHONE, **options).sign_up("Ann", f"/join/{code}/")
    ann.start(slug)
    return teacher, ann


def test_a_class_is_copied_once_and_archived_under_a_pupil_and_brought_back(site, person):
    teacher, ann = class_in_play(person)
    page, desk = teacher.page, teacher.page.url
    teacher.click("Settings")
    teacher.click("End of the year")
    page.fill("[name=name]", "8B")
    page.check("[name=archive]")
    with teacher.next_page():
        page.get_by_role("button", name="Make the new class").dblclick()
    page.go_back()
    page.reload()
    teacher.sees("It is archived already.")
    assert site.sql("SELECT name FROM game_classroom ORDER BY id") == [("7B",), ("8B",)]
    assert site.sql("SELECT COUNT(*) FROM game_world WHERE built_in = ''") == [(2,)]

    ann.page.locator("button[name=choice]").first.click()
    ann.sees("This class has finished")
    page.goto(desk)
    teacher.click("Bring the class back")
    ann.page.reload()
    ann.turn(ann.page.locator("button[name=choice]").first.click)


@pytest.mark.looks
def test_the_years_pages_fit_in_german_and_pass_axe(person):
    teacher, ann = class_in_play(person, locale="de")

    def check(somebody):
        assert somebody.clipped_at(PHONE, LAPTOP) == []
        somebody.check_access()

    teacher.follow("a[href$='/settings/']")
    teacher.follow("a[href$='/year/']")
    check(teacher)
    teacher.follow("[data-archive] button")
    check(teacher)
    teacher.page.goto("/teach/")
    check(teacher)
    ann.page.reload()
    ann.page.wait_for_selector("[data-archived]")
    check(ann)
