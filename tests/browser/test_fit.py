"""Nothing is cut off at 200% zoom, on a phone in any language, or with every reading aid on."""

import json
import re
from itertools import cycle

import pytest

from game.accounts.reading_aids import AIDS
from game.rules.raid.bosses import BOSSES, THREATS
from tests.browser import tours
from tests.browser.people import LAPTOP, PHONE
from tests.browser.voices import OWN, with_voices

pytestmark = [pytest.mark.slow, pytest.mark.looks]
# What 200% leaves of 1366×768, 1280×720 and 1920×1080.
ZOOMED = [{"width": 683, "height": 384}, {"width": 640, "height": 360}, {"width": 960, "height": 540}]
TABLET = {"width": 768, "height": 1024}
EVERY_ADDRESS = """
import json
from tests.web.routes import SecretClass, routes
secret = SecretClass()
print(json.dumps([secret.address(route) for route in routes()]))
"""
NOT_A_PAGE = re.compile(
    r"\.(csv|txt|toml|sqlite3|zip)$|healthz|bell|jsi18n|autocomplete|admin/log|projector/raid|/balance/"
    r"|^/files/"
)


@pytest.mark.parametrize("tour", tours.ALL)
def test_at_200_per_cent(site, person, tour):
    for reader, stop in tour(site, person().sign_up("Annabelle Featherstone"), person().log_in("Head")):
        assert (stop, reader.clipped_at(*ZOOMED)) == (stop, [])


@pytest.mark.parametrize("language", ["de", "es", "fr"])
@pytest.mark.parametrize("tour", tours.ALL)
def test_on_a_phone_in_each_language(site, person, tour, language):
    ann, teacher = person(locale=language).sign_up("Annabelle Featherstone"), person(locale=language).log_in("Head")
    stops = [(stop, reader.clipped_at(PHONE, LAPTOP)) for reader, stop in tour(site, ann, teacher)]
    assert [(stop, clipped) for stop, clipped in stops if clipped] == []


@pytest.mark.parametrize("name", ["Sekrit Pupil", "Head"])
def test_every_page_fits_in_german_and_passes_axe_in_both_themes(site, person, name):
    addresses = [url for url in json.loads(site.python(EVERY_ADDRESS)) if not NOT_A_PAGE.search(url)]
    reader, seen = person(locale="de").log_in(name), set()
    for url in addresses:
        if url.startswith(("/teach/", "/admin/")) != (name == "Head"):
            continue
        reader.page.goto(url)
        if reader.page.url not in seen:  # an address that takes only posts leads to its form's page
            seen.add(reader.page.url)
            reader.faults += [(url, each) for each in reader.clipped_at(PHONE, ZOOMED[0])]
            reader.check_access()
    assert len(seen) > 25
    assert reader.faults == []


@pytest.mark.parametrize("tour", tours.ALL)
def test_with_every_aid(site, person, tour):
    ann, teacher = with_voices(person(), OWN).sign_up("Annabelle Featherstone"), person().log_in("Head")
    site.sql(f"UPDATE game_account SET reading = '{json.dumps(AIDS)}'")
    for reader, stop in tour(site, ann, teacher):
        assert (stop, reader.clipped_at(PHONE, ZOOMED[0], TABLET, LAPTOP)) == (stop, [])
        reader.check_access(high_contrast=True)


@pytest.mark.parametrize(
    ("style", "complaint"),
    [
        ({"overflow": "hidden", "height": "10px"}, "“Chalk & Dagger” does not fit h1"),
        ({"marginBottom": "-1.2em"}, "“Chalk & Dagger” overlaps"),
        ({"width": "2000px"}, "the page scrolls sideways"),
    ],
)
def test_the_check_itself_finds_faults(person, style, complaint):
    visitor = person()
    visitor.page.goto("/")
    assert visitor.clipped_text() == []
    visitor.page.locator("h1").evaluate("(heading, style) => Object.assign(heading.style, style)", style)
    assert any(each.startswith(complaint) for each in visitor.clipped_text())


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_raid_fits_on_a_small_projector(site, person, language):
    ann, teacher = person().sign_up("Ann"), person(locale=language).log_in("Head")
    for _reader, stop in tours.lesson(site, ann, teacher):
        if stop in ("raid", "victory"):
            teacher.page.set_viewport_size({"width": 1280, "height": 720})
            for boss, threat in zip(BOSSES, cycle(THREATS)):
                site.sql(f"UPDATE game_raid SET boss = '{boss}', threat = '{threat}'")
                teacher.page.goto("/teach/classes/1/projector/")
                assert (stop, threat, teacher.clipped_text()) == (stop, threat, [])
