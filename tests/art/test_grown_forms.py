import pytest

from game.art import figures, grown_forms
from game.art.icons import SPRITE, icons
from tests.art.drawings import assert_sound

ELEMENTS = ("fire", "water", "leaf", "")


def drawn(picture, element, form):
    return grown_forms.drawing(grown_forms.picture_of(picture, element, form))


@pytest.mark.parametrize("picture", ["emoji-cat", "emoji-phoenix-bird", "homework-eating-rat", "rat"])
def test_every_element_and_form_looks_different(picture):
    drawings = {drawn(picture, element, form) for element in ELEMENTS for form in (2, 3)}
    assert len(drawings) == 8
    for drawing in drawings:
        assert_sound(drawing, 128, 128, 16_000)


def test_a_form_holds_its_creature_once():
    assert drawn("emoji-cat", "fire", 3).count(figures.shapes("emoji-cat")) == 1


def test_every_icon_can_grow():
    assert len(icons()) == SPRITE.read_text("utf-8").count("<symbol")


def test_an_icon_takes_a_colour_of_its_element():
    assert f'fill="#00a6ed">{icons()["rat"].shapes}' in drawn("rat", "water", 2)


def test_the_first_form_and_an_unknown_picture_keep_their_names():
    assert grown_forms.picture_of("emoji-cat", "fire", 1) == "emoji-cat"
    assert grown_forms.picture_of("no-such-thing", "fire", 3) == "no-such-thing"
    assert grown_forms.picture_of("emoji-cat", "", 2) == "form2-none-emoji-cat"


@pytest.mark.parametrize(
    "name",
    [
        "",
        "form2-fire-",
        "form1-fire-emoji-cat",
        "form4-fire-emoji-cat",
        "form2-ice-emoji-cat",
        "form2-fire-no-such-thing",
        "form2-fire-form2-fire-emoji-cat",
    ],
)
def test_a_malformed_name_has_no_drawing(name):
    assert grown_forms.drawing(name) is None
