"""Play survives a browser's own translation, which wraps each text in <font> elements and rewrites it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_learning import CLASS_WITH_QUESTIONS
from tests.browser.voices import FRENCH, OWN, being_said, with_voices

pytestmark = pytest.mark.slow
# Backwards, so that no word or figure is left to go by.
TRANSLATOR = """addEventListener("DOMContentLoaded", () => {
  const backwards = (text) => [...text].reverse().join("");
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, [translate=no], textarea, math, svg")) continue;
      const [outer, inner] = [0, 1].map(() => document.createElement("font"));
      inner.textContent = backwards(text.data);
      outer.append(inner);
      text.replaceWith(outer);
    }
  }
  document.documentElement.lang = "fr";
  new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
  translate();
})"""


def translated(person):
    person.page.add_init_script(TRANSLATOR)
    return person


def test_a_run_by_keys_and_clicks(site, person):
    site.set_numbers(ambush_chance=0, monster_percent=500, start_health=500)
    ann = translated(person()).sign_up("Ann")
    page = ann.page
    ann.start("adventure")
    ann.turn(lambda: page.keyboard.press("n"))
    ann.sees("You walk north"[::-1])
    ann.turn(page.locator("#choice-east .label font font").click)
    with page.expect_navigation():
        page.keyboard.press("b")
    ann.turn(page.locator("#buy-kit font font").click)
    assert ann.stat("gold") < 10_000
    with page.expect_navigation():
        page.keyboard.press("Escape")
    for key in "d1a":
        ann.turn(lambda key=key: page.keyboard.press(key))
    expect(page.locator("[data-menu=duel] #choice-attack kbd")).to_have_text("1 · a")
    page.context.set_offline(True)
    page.keyboard.press("d")
    ann.sees("The connection was lost"[::-1])
    page.context.set_offline(False)
    ann.choose("defend")
    expect(page.locator("#trouble")).to_be_empty()


def test_questions_a_pause_and_reading_aloud(site, person):
    class_id, code = site.python(
        CLASS_WITH_QUESTIONS + "Question.objects.update(kind='choice', wrong=['Lyon'])"
    ).split()
    teacher = person().log_in("Head")
    ann = translated(with_voices(person(), OWN, FRENCH)).sign_up("Ann", f"/join/{code}/")
    site.sql("""UPDATE game_account SET reading = '["aloud"]'""")
    page = ann.page
    teacher.page.goto(f"/teach/classes/{class_id}/")
    teacher.click("Send everyone in")
    ann.sees("Pick a role"[::-1])
    ann.send()
    ann.choose("north")
    page.keyboard.press("F2")
    assert "Capital of France?"[::-1] in being_said(ann)
    assert page.evaluate("speechSynthesis.queue[0].voice.name") == "French"
    teacher.click("Pause everyone")
    expect(page.locator("[data-paused]")).to_be_visible()
    teacher.click("Resume")
    ann.turn(page.locator("[data-answer=Lyon] font font").click)
    expect(page.locator("[data-verdict=wrong]")).to_be_visible()
    ann.turn(lambda: page.keyboard.press("x"))
    while not page.locator("[data-answer]").count():
        ann.choose("north")
    letter = page.inner_text("[data-answer=Paris] kbd")
    ann.turn(lambda: page.keyboard.press(letter))
    expect(page.locator("[data-verdict=right]")).to_be_visible()
