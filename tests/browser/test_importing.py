import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
PASTE = (
    "Here is a quiz:\n\n1. Which is a gas?\nA) Iron\nB) Neon\n\n2. Who won?\nAnswer: Ann\n\n3. Who lost?\nAnswer: Ben"
)


def test_a_preview_is_put_right_and_outlasts_a_reload(site, person):
    teacher = person(permissions=["clipboard-read", "clipboard-write"]).log_in("Head")
    page = teacher.page
    page.goto("/teach/library/import/")
    page.get_by_text("Ask a chatbot").click()
    page.get_by_role("button", name="Copy the prompt").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    page.fill("[name=text]", page.evaluate("navigator.clipboard.readText()"))
    teacher.click("Preview")
    assert page.locator("[data-status=new]").count() == 2
    page.get_by_text("Change the text").click()
    page.fill("[name=text]", PASTE)
    teacher.click("Preview")
    teacher.check_access()
    page.get_by_role("radio", name="Neon").check()
    page.get_by_role("checkbox", name="Line 10").uncheck()
    teacher.click("Show my changes")
    page.reload()
    teacher.click("Import")
    assert site.questions("text", "right") == [
        ("Which is a gas?", ["Neon"]),
        ("Who won?", ["Ann"]),
    ]
