import os
import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.people import Person, as_file
from tests.browser.voices import with_voices
from tests.servers import Site

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
# Without the last two, Chromium spends nearly half of its time on a window that nobody sees.
FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,PaintHolding",
]
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@contextmanager
def launched():
    path = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *NAMES, ON_A_MAC])), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH. Install it, or give its path in CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


# Not for the whole session: Django refuses queries in a thread where Playwright's event loop is running.
@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="session")
def served_site(tmp_path_factory, template_site):
    """Starting a server takes longer than most of these tests, so they share one."""
    with closing(Site(tmp_path_factory.mktemp("browser") / "site", template_site)) as site:
        site.serve()
        yield site


@pytest.fixture
def site(chromium, served_site, template_site):
    served_site.reset(template_site)
    return served_site


@pytest.fixture
def server(site):
    site.servers[0].lines.clear()
    return site.servers[0]


@pytest.fixture
def person(chromium, server):
    """Makes people, each with a browser of their own. None may meet a script error or leave the site."""
    people = []

    def make(**options):
        people.append(Person(chromium, server.url, **options))
        return people[-1]

    yield make
    for each in people:
        each.page.context.close()
    assert [fault for each in people for fault in each.faults] == []
    assert "Traceback" not in server.output


@pytest.fixture
def lesson(site, person):
    """A teacher pastes a question or uploads a zip, and a pupil comes to a fight in which it is asked."""

    def begin(source, voices=(), **options):
        teacher = person().log_in("Head")
        teacher.page.goto("/teach/classes/new/")
        teacher.page.select_option("[name=world]", "adventure")
        teacher.send(name="7B")
        code, slug = (teacher.page.get_attribute(f"[{name}]", name) for name in ("data-join-code", "data-world"))
        teacher.click("Bring in questions")
        if isinstance(source, str):
            teacher.page.fill("[name=text]", source)
        else:
            teacher.page.set_input_files("[name=file]", as_file("quiz.zip", source))
        teacher.click("Preview")
        teacher.click("Import")
        site.set_numbers(question_every=2, monster_percent=500, start_health=500)
        pupil = with_voices(person(**options), *voices).sign_up("Ann", f"/join/{code}/")
        pupil.start(slug)
        pupil.choose("descend")
        return teacher, pupil

    return begin
