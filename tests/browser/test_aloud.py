"""The button that reads aloud, with a stand-in for the voice."""

import json

import pytest
from playwright.sync_api import expect

from game.templatetags.formatting import with_maths
from tests.browser import tours
from tests.browser.people import LAPTOP, PHONE
from tests.browser.test_kinds import as_sheet, fill_in
from tests.browser.test_learning import CLASS_WITH_QUESTIONS
from tests.browser.voices import FRENCH, ONLINE, OWN, being_said, with_voices
from tests.play.kinds import WITH_PARTS

pytestmark = pytest.mark.slow
MATHS = {
    r"\(\frac{1}{2}\)": "1 over 2",
    r"\(2\frac{1}{3} - 1.5\)": "2 and 1 over 3 minus 1.5",
    r"\(\frac{x+1}{2}\)": "the fraction x plus 1, over 2, end of fraction",
    r"\(3^2 + 2^{10}\)": "3 squared plus 2 to the power of 10",
    r"\(2^{n+1}\)": "2 to the power of open bracket, n plus 1, close bracket",
    r"\(\sqrt{16} < \sqrt[3]{8}\)": "the square root of 16 is less than root 3 of 8",
    r"\(x_1^3\)": "x sub 1 cubed",
    r"\(0{,}5 \cdot 4 = \phantom{2}\)": "0,5 times 4 equals",
    "3/4 = □/8": "3 over 4 equals blank over 8",
    "7 − (−2)": "7 minus open bracket, minus 2, close bracket",
    "In 2023/24 or 1999/2000": "In 2023 to 2024 or 1999 to 2000",
    "On 14/07/1789 (a Tuesday) the ____ fell": "On 14/07/1789 (a Tuesday) the blank fell",
}


@pytest.fixture
def listener(site, person):
    def make(*voices, url="/accounts/signup/", **options):
        ann = with_voices(person(**options), *voices).sign_up("Ann", url)
        site.sql("""UPDATE game_account SET reading = '["aloud"]'""")
        return ann

    return make


def hear(person):
    person.page.click("#aloud")
    said = being_said(person)
    person.page.evaluate("speechSynthesis.finish()")
    return said


def load_voices(person, *voices):
    person.page.evaluate(f"speechSynthesis.load({json.dumps(voices)})")


@pytest.mark.parametrize("voices", [[], [ONLINE], [FRENCH]], ids=["none", "online", "French"])
def test_with_no_voice_of_its_own_the_button_is_hidden_and_the_settings_say_why(listener, voices):
    ann = listener(*voices)
    ann.start("road")
    ann.page.keyboard.press("F2")
    expect(ann.page.locator("#aloud")).to_be_hidden()
    assert being_said(ann) == []
    ann.click("Reading support")
    expect(ann.page.locator("[data-no-voice]")).to_be_visible()
    load_voices(ann, *voices, OWN)
    expect(ann.page.locator("[data-no-voice]")).to_be_hidden()
    assert hear(ann)[0].startswith("A goblin blocks the bridge.")


def test_a_browser_that_cannot_speak(listener):
    ann = listener()
    ann.page.add_init_script("delete window.speechSynthesis; delete Window.prototype.speechSynthesis")
    ann.start("road")
    ann.choose("north")
    assert ann.page.evaluate("window.speechSynthesis") is None
    expect(ann.page.locator("#aloud")).to_be_hidden()


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_late_voice_brings_the_button_and_moves_nothing(listener, size):
    ann = listener(viewport=size)
    ann.start("quest")
    place = ann.page.locator("#choice-north").bounding_box()
    load_voices(ann, ONLINE, FRENCH, OWN)
    box = ann.page.locator("#aloud").bounding_box()
    assert min(box["width"], box["height"]) >= 44
    assert ann.page.locator("#choice-north").bounding_box() == place
    ann.page.click("#aloud")
    assert set(ann.page.evaluate("speechSynthesis.queue.map(each => each.voice.name)")) == {"Own"}


def test_it_reads_a_fight_and_is_stopped_by_a_press_a_turn_or_leaving(site, listener):
    site.set_numbers(monster_percent=500, start_health=500)
    ann = listener(OWN)
    ann.start("adventure")
    ann.choose("descend")
    said, button = hear(ann), ann.page.locator("#aloud")
    assert said[0].startswith("You go down to floor 1.")
    assert said[2] == ann.page.inner_text("h1")
    assert f"Foe’s HP, {ann.stat('foe_hp')} out of {ann.stat('foe_max_hp')}" in said
    assert f"A: Attack, {ann.page.inner_text('#choice-attack .hint').replace('–', ' to ')}" in said
    expect(button).to_have_attribute("aria-pressed", "false")
    for stop in (button.click, lambda: ann.page.keyboard.press("F2"), lambda: ann.choose("defend")):
        ann.page.keyboard.press("F2")
        expect(button).to_have_attribute("aria-pressed", "true")
        stop()
        assert being_said(ann) == []
        expect(button).to_have_attribute("aria-pressed", "false")
    button.click()
    lines = len(being_said(ann))
    ann.click("Journal")
    assert ann.page.evaluate("sessionStorage.cutShort") == str(lines)


def test_a_question_and_its_correction_in_a_run_and_then_a_raid(site, person, listener):
    ann, heard = listener(OWN), {}
    for reader, stop in tours.lesson(site, ann, person().log_in("Head")):
        if reader is ann and ann.page.locator("#play").count():
            heard[stop] = hear(ann)
        if stop == "question":
            letter = ann.page.get_attribute("[data-answer=Photosynthesis]", "value").upper()
        if stop == "review":  # where any other key continues
            for key in ("F2", "Enter", " "):
                ann.page.keyboard.press(key)
            assert being_said(ann) == heard[stop]
            expect(ann.page.locator("[data-menu=review]:not(.htmx-request)")).to_be_visible()
    assert "Which of these is true of 3 over 4?" in heard["starter"]
    assert {"Which of these is true of 3 over 4?", f"{letter}: Photosynthesis"} <= set(heard["question"])
    assert heard["review"][-4:] == [
        "You said, Photosynthesis",
        "The answer, It is more than a half",
        "Three quarters is one quarter more than two quarters.",
        "Continue, any key",
    ]
    assert {"The Playground Golem", "Which of these is true of 3 over 4?"} <= set(heard["raid question"])
    assert heard["raid"][-2].startswith("A: Strike, ")
    assert "Victory!" in heard["victory"]


def test_in_a_raid_it_reads_on_through_new_figures_keeps_the_answer_and_obeys_pause(site, person, listener):
    class_id, code = site.python(CLASS_WITH_QUESTIONS).split()
    teacher, ann = person().log_in("Head"), listener(OWN, url=f"/join/{code}/")
    teacher.page.goto(f"/teach/classes/{class_id}/")
    teacher.unfold("raid")
    teacher.click("Start a raid")
    ann.page.goto("/")
    ann.click("Join the raid")
    ann.choose("k")
    ann.page.fill("#answer", "Ly")
    ann.page.keyboard.press("F2")
    said = being_said(ann)
    assert said[-3:] == ["Capital of France?", "Type your answer.", "I don’t know"]
    assert "Paris" not in str(said)
    expect(ann.page.locator("#answer")).to_be_focused()
    site.sql("UPDATE game_raid SET boss_hp = 7")
    expect(ann.page.locator("[data-stat=boss_hp]")).to_have_text("7")
    assert being_said(ann) == said
    teacher.click("Pause the raid")
    expect(ann.page.locator("#aloud")).to_be_hidden()
    assert being_said(ann) == []
    teacher.click("Resume the raid")
    expect(ann.page.locator("#aloud")).to_be_visible()


def test_maths(listener):
    ann, heard = listener(OWN), {}
    ann.page.goto("/accounts/reading/")
    for text in MATHS:
        drawn = f"{with_maths(text)}<span hidden>unseen</span>"
        ann.page.locator("[data-sample]").evaluate("(sample, drawn) => { sample.innerHTML = drawn; }", drawn)
        (heard[text],) = hear(ann)
    assert heard == MATHS


@pytest.mark.parametrize(
    ("language", "sum_", "said"),
    [("de", "6 · 7 = 84 : 2", "6 mal 7 gleich 84 geteilt durch 2"), ("fr", "À 5 : 5 × 2", "À 5 : 5 fois 2")],
)
def test_a_sum_is_read_by_the_signs_of_its_language(listener, language, sum_, said):
    ann = listener(OWN | {"lang": language}, locale=language)
    ann.page.goto("/accounts/reading/")
    ann.page.locator("[data-sample]").evaluate("(it, sum) => it.innerHTML = `<span class=as-typed>${sum}</span>`", sum_)
    assert hear(ann) == [said]


def spoken_with_voices(person):
    person.page.click("#aloud")
    return person.page.evaluate("speechSynthesis.queue.splice(0).map(each => [each.text, each.voice.name])")


def asked_aloud(site, lesson, sheet, *voices, reading='["aloud"]', **options):
    _, ann = lesson(sheet, voices, **options)
    site.sql(f"UPDATE game_account SET reading = '{reading}'")
    ann.choose("attack")
    ann.page.reload()
    return ann


def test_each_side_is_read_by_a_voice_of_its_language_and_never_by_a_novelty(site, lesson):
    joke = OWN | {"name": "Bad News", "default": True}
    sheet = "question,right,wrong,question language,answer language\nle chien,dog,cat,fr,en"
    ann = asked_aloud(site, lesson, sheet, joke, OWN, FRENCH)
    said = spoken_with_voices(ann)
    assert [text for text, voice in said if voice != "Own"] == ["le chien"] and ["le chien", "French"] in said
    load_voices(ann, OWN)
    ann.page.reload()
    load_voices(ann, OWN)
    said = [text for text, _voice in spoken_with_voices(ann)]
    assert "le chien" not in said and "This device has no voice for that language." in said


@pytest.mark.parametrize("kind", WITH_PARTS)
def test_every_part_is_read_and_then_how_it_was_marked(site, lesson, kind):
    fields, _right, wrong = WITH_PARTS[kind]
    ann = asked_aloud(site, lesson, as_sheet(kind), OWN)
    said = " ".join(hear(ann))
    offered = [each.rpartition("> ")[2] for each in fields.get("right", ["sont", "est"]) + fields.get("wrong", [])]
    assert [each for each in offered if each not in said] == [] and "été" not in said
    fill_in(ann, wrong)
    ann.choose("answer")
    assert {"Right:", "Wrong:"} <= {word.rstrip(",") for line in hear(ann) for word in line.split()}


def test_with_larger_text_the_button_stays_in_view(site, lesson):
    sheet = "question,right,wrong\n" + "Which of these is it? " * 8 + ",this,that"
    ann = asked_aloud(site, lesson, sheet, OWN, reading='["aloud", "larger"]', viewport={"width": 360, "height": 560})
    ann.page.locator("#choice-pass").scroll_into_view_if_needed()
    assert ann.page.evaluate("scrollY") > 100
    expect(ann.page.locator("#aloud")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("voices", [[FRENCH], [OWN]], ids=["French", "English"])
def test_a_heard_card_is_hidden_only_if_a_voice_can_say_it(lesson, voices):
    _, ann = lesson("question,right,question language,heard\nle chien,dog,fr,yes", voices)
    ann.choose("attack")
    prompt = ann.page.locator("#prompt")
    if voices == [FRENCH]:
        expect(prompt).to_be_hidden()
        ann.skip_click_guard()
        ann.page.get_by_role("button", name="Listen").click()
        assert being_said(ann) == ["le chien"]
        ann.check_access()
        ann.page.get_by_text("Show the words").click()
    expect(prompt).to_be_visible()
