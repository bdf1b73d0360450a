import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.files.made_up import SAMPLES


@pytest.mark.slow
def test_a_whole_lesson(site, person):
    teacher, ann, sam = person().log_in("Head"), person(), person()
    teacher.click("Teach")
    teacher.click("New class")
    teacher.page.select_option("[name=world]", "adventure")
    teacher.send(name="7B")
    site.set_numbers(ambush_chance=0)
    code, slug = (teacher.page.get_attribute(f"[{name}]", name) for name in ("data-join-code", "data-world"))
    teacher.click("Pupils")
    teacher.click("Add from a list")
    teacher.send(names="Sam O'Neil")
    teacher.check_access()
    teacher.send()
    teacher.check_access()
    sam.log_in("sam o’neil", teacher.page.inner_text("[data-password]"))
    ann.sign_up("Ann", f"/join/{code.lower()}/")
    teacher.click("Back to 7B")

    projector = person(storage_state=teacher.page.context.storage_state())
    projector.page.clock.install()
    projector.page.goto(teacher.page.url + "projector/")
    for pupil, name in ((ann, "Pip"), (sam, "Wren")):
        pupil.start(slug, name=name)
        pupil.choose("north")
    projector.page.clock.fast_forward(5000)
    expect(projector.page.locator("[data-rank='1']")).to_have_count(2)
    projector.check_access()

    teacher.click("Pause everyone")
    teacher.check_access()
    ann.sees("Your run is safe")
    ann.check_access()
    teacher.click("Resume")
    ann.choose("north")  # the paused page has gone back to the game by itself

    teacher.unfold("contest")
    teacher.page.fill("[name=steps]", "2")
    teacher.click("Start a contest")
    for pupil, name, moves in ((ann, "Pip", 1), (sam, "Wren", 2)):
        pupil.start(slug, name=name)
        for _ in range(moves):
            pupil.choose("east")
    teacher.click("Close the contest")
    teacher.sees("Close the contest?")
    teacher.click("Close the contest")
    projector.page.clock.fast_forward(5000)
    expect(projector.page.locator(".place-1")).to_contain_text("Wren")
    projector.check_access()

    teacher.click("Results")
    teacher.page.select_option("[name=what]", "scores")
    teacher.page.select_option("[name=ending]", "csv")
    download = teacher.download(teacher.page.get_by_role("button", name="Download"))
    assert "Ann,The Adventure,Contest 1,2,1,Pip" in download.path().read_text(encoding="utf-8")
    teacher.click("Today")
    teacher.click("Journal of Wren")
    teacher.sees("You walk east")
    teacher.click("Back to the class")
    teacher.click("Ann")
    teacher.check_access()
    teacher.click("Teach")
    teacher.check_access()


@pytest.mark.slow
def test_upload_preview_confirm_and_undo(person):
    head = person().log_in("Head")
    head.page.goto("/admin/game/item/?world=town")
    head.click("Upload a sheet")
    head.page.set_input_files("[name=file]", SAMPLES / "semicolons-1252.csv")
    head.click("Preview")
    head.sees("Windows-1252")
    head.check_access()
    head.click("Confirm: 3 new")
    expect(head.page.locator("#result_list")).to_contain_text("Crème Brûlée Shield")
    head.click("See it, or undo it")
    with head.page.expect_navigation():
        head.page.click("[value=Undo]")
    head.page.goto("/admin/game/item/?world=town")
    expect(head.page.locator("#result_list")).not_to_contain_text("Crème")

    head.page.get_by_label("Price: Sword of Diligence").fill("650")
    with head.page.expect_navigation():
        head.page.keyboard.press("Enter")
    head.sees("Edited “Sword of Diligence”")


@pytest.mark.slow
def test_back_in_the_admin_refills_nothing_and_a_clash_comes_into_view(site, person):
    head, town = person().log_in("Head"), "world_id = 3"

    def save(label, value):
        head.page.get_by_label(label, exact=True).fill(value)
        with head.page.expect_navigation():
            head.page.keyboard.press("Enter")

    def prices():
        return dict(site.sql(f"SELECT name, price FROM game_item WHERE {town}"))

    expected = prices() | {"Sword of Diligence": 1, "Saucepan": 2}
    head.page.goto("/admin/game/item/?world=town&o=4")  # by price, so that a save moves the rows
    save("Price: Sword of Diligence", "1")
    head.page.go_back()
    save("Price: Saucepan", "2")
    assert prices() == expected

    site.sql(f"UPDATE game_item SET price = 9000 WHERE name = 'The Actual Dagger' AND {town}")
    save("Price: The Actual Dagger", "9001")
    expect(head.page.get_by_text("Somebody changed this")).to_be_in_viewport()

    head.click("Saucepan")
    save("Price:", "3")
    site.sql(f"UPDATE game_item SET price = 4 WHERE name = 'Saucepan' AND {town}")
    head.page.go_back()
    save("Strength:", "5")
    assert prices()["Saucepan"] == 4


@pytest.mark.slow
def test_no_list_or_table_scrolls_sideways_on_a_phone(site, person):
    head = person(viewport=PHONE).log_in("Head")
    head.start("road")
    head.choose("north")
    lists = [f"/admin/game/{name}/" for name in ("item", "creature", "scene", "world", "player", "account")]
    for url in [head.page.url + "dice/", "/accounts/", "/worlds/town/rules/", *lists]:
        head.page.goto(url)
        assert head.page.locator("tbody tr").count()
        assert head.scrolls_sideways() == [], url
