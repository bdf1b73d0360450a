"""Pictures and sounds, as a teacher adds them and a pupil meets them."""

import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.people import JOB_TIMEOUT, PHONE, as_file
from tests.media.samples import picture, saved, wav, zipped

pytestmark = pytest.mark.slow
HAND_OVER = """(box, [kind, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
  box.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
}"""
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
  const sound = new AudioContext(), [tone, out] = [sound.createOscillator(), sound.createMediaStreamDestination()];
  tone.connect(out);
  tone.start();
  return out.stream;
}"""


@pytest.fixture
def writer(site, person):
    code = "from tests.factories import *; print(TopicFactory(owner=Account.objects.get()).get_absolute_url())"
    teacher = person().log_in("Head")
    teacher.page.add_init_script(MICROPHONE)
    teacher.page.goto(site.python(code).strip())
    return teacher


def test_a_picture_is_enlarged_without_answering_and_a_sound_plays(lesson):
    sheet = "question,right,wrong,picture,picture description,sound\nWhat?,this,that,a.png,A wide cell,a.wav"
    _, ann = lesson(zipped({"q.csv": sheet, "a.png": picture(size=(1600, 900)), "a.wav": wav()}), viewport=PHONE)
    ann.choose("attack")
    page, image = ann.page, ann.page.get_by_alt_text("A wide cell").locator("visible=true").last
    expect(image).to_have_js_property("naturalWidth", 1600)
    expect(page.locator("form audio")).to_have_js_property("duration", 0.1)
    assert image.bounding_box()["width"] > 300
    ann.skip_click_guard()
    page.click(".enlarge summary")
    assert image.bounding_box()["width"] > 700
    ann.check_access()
    for key in ("b", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".enlarged")).to_be_hidden()
    ann.choose("pass")


def test_pictures_are_chosen_pasted_dropped_and_lettered(site, writer):
    page = writer.page
    page.fill("[name=text]", "Which?")
    for box, how, colour in (("text", "paste", "red"), ("right", "drop", "blue"), ("wrong", "paste", "green")):
        page.locator(f"[name={box}]").evaluate(HAND_OVER, [how, list(picture(colour))])
    expect(page.locator("[data-slot] img")).to_have_count(3)
    page.set_input_files("[name=explanation_picture_file]", as_file("a.png", b"%PDF-1.7"))
    writer.sees("It is a PDF")
    page.set_input_files("[name=wrong_picture_1_file]", as_file("a.png", picture("black")))
    expect(page.locator("[data-slot] img")).to_have_count(4)
    image = page.locator("[data-slot=picture] img")
    box = image.bounding_box()
    for down in (0.2, 0.5, 0.8):
        image.click(position={"x": box["width"] / 2, "y": box["height"] * down})
    page.locator("[data-slot=picture] circle").nth(1).click(force=True)
    page.locator("[data-slot=picture] [data-add-letter]").press("Enter")
    page.keyboard.press("ArrowLeft")
    page.fill("[name=picture_description]", "A red field")
    writer.check_access()
    writer.click("Save")
    ((letters, description, right, wrong),) = site.sql(
        "SELECT picture_letters, picture_description, \"right\", wrong FROM game_question WHERE text = 'Which?'"
    )
    assert (letters, description) == ("50,20 50,80 48,50", "A red field")
    assert (str(right).count("!["), str(wrong).count("![")) == (1, 2)


def test_a_sound_is_recorded(site, writer):
    writer.page.fill("[name=text]", "Listen.")
    writer.page.fill("[name=right]", "a tone")
    writer.page.get_by_text("Pictures and sound", exact=True).click()
    writer.page.get_by_role("button", name="Record").click()
    writer.page.wait_for_timeout(700)
    writer.page.get_by_role("button", name="Stop recording").click()
    writer.page.wait_for_function("() => document.querySelector('[data-slot] audio')?.duration > 0.2")
    writer.click("Save")
    assert site.sql("SELECT sound FROM game_question WHERE text = 'Listen.'")[0][0].endswith(".wav")


def test_a_large_upload_shows_its_progress_and_back_leaves_the_form_working(site, person, tmp_path):
    noise = {
        f"{n}.png": saved(Image.frombytes("L", (900, 900), random.Random(n).randbytes(810_000))) for n in range(30)
    }
    sheet = "question,right,picture\n" + "".join(f"What is {name}?,noise,{name}\n" for name in noise)
    (tmp_path / "quiz.zip").write_bytes(zipped({"q.csv": sheet, **noise}))
    teacher = person().log_in("Head")
    teacher.page.goto("/teach/library/import/")
    for _attempt in range(2):
        teacher.page.set_input_files("[name=file]", tmp_path / "quiz.zip")
        teacher.skip_click_guard()
        teacher.page.get_by_role("button", name="Preview").dblclick()
        expect(teacher.page.locator("progress")).to_be_visible()
        expect(teacher.page.locator("body")).to_contain_text("30 new", timeout=JOB_TIMEOUT)
        teacher.page.go_back()
        expect(teacher.page.locator("progress")).to_be_hidden()
    assert site.sql("SELECT COUNT(*) FROM game_mediafile") == [(30,)]
