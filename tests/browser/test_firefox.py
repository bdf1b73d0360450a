import json
import os
import shutil

import pytest
from marionette_driver.keys import Keys

from tests.browser import firefox, tours
from tests.browser.people import CLIPPED
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow
NAMES = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]


@pytest.fixture
def user(tmp_path, served_site, template_site):
    program = next(filter(None, map(shutil.which, [os.environ.get("FIREFOX", ""), *NAMES])), None)
    if program is None:
        pytest.skip("Firefox is not on the PATH. Install it, or give its path in FIREFOX.")
    served_site.reset(template_site)
    server = served_site.servers[0]
    server.lines.clear()
    with firefox.running(program, tmp_path) as driver:
        yield firefox.FirefoxUser(driver, server.url)
    assert "Traceback" not in server.output


def clipped_text(user):
    return user.driver.execute_async_script(f"({CLIPPED})().then(arguments[0])", sandbox=None)


def test_the_main_path(served_site, user):
    class_id, code, world = served_site.python(tours.CLASS_WITH_LONG_QUESTIONS).split()
    served_site.set_numbers(question_every=1, start_health=500, monster_percent=500)
    user.go(f"/join/{code}/")
    user.send(username="Ann", password1=PASSWORD, password2=PASSWORD)
    user.go(f"/worlds/{world}/")
    user.send()
    user.script("window.isSamePage = true")
    signposts = {"signposts": [{"kind": "event", "event": "well"}] * 4}
    served_site.sql(f"UPDATE game_player SET journey = '{json.dumps(signposts)}'")

    user.turn(lambda: user.press("n"))
    assert user.script("document.querySelector('#prompt mfrac').getBoundingClientRect().height") > 20
    user.turn(lambda: user.click("[data-answer=Photosynthesis]"))
    assert user.attribute("data-verdict") == "wrong"
    user.turn(lambda: user.press("x"))
    for _ in range(20):
        if user.attribute("data-menu") == "question":
            break
        user.turn(lambda: user.click("#choices button:not([aria-disabled])"))
    letter = user.find("[data-answer$=half]").get_attribute("value")
    user.turn(lambda: user.press(letter))
    assert user.attribute("data-verdict") == "right"
    assert user.script("window.isSamePage")

    run = user.driver.get_url()
    user.follow("footer [data-comes-back]")
    for aid in ("typeface", "larger", "contrast", "aloud"):
        user.click(f"[name={aid}]")
    user.send()
    user.press(Keys.ESCAPE)
    user.find("#choices")
    user.follow(".languages [value=de]")
    assert (user.driver.get_url(), user.attribute("lang")) == (run, "de")
    assert user.script("getComputedStyle(document.documentElement).fontSize") == "20px"
    assert clipped_text(user) == []
    user.turn(lambda: user.click("#choices button:not([aria-disabled])"))

    user.follow("#log-out button")
    user.go(f"/accounts/login/?next=/teach/classes/{class_id}/")
    user.send(username="Head", password=PASSWORD)
    assert user.attribute("data-join-code") == code
    user.sees("Ann")
    assert clipped_text(user) == []
