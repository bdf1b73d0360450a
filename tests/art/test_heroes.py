import pytest

from game.art import heroes
from tests.art.drawings import assert_sound

ROLES = ("knight", "healer", "wizard", "thief", "")


def drawn(role="", **look):
    return heroes.drawing(heroes.picture_of(look, role))


@pytest.mark.parametrize("part", heroes.CHOICES)
@pytest.mark.parametrize("role", ROLES)
def test_every_choice_changes_the_drawing(role, part):
    keys = [key for key in heroes.CHOICES[part] if key != "own"]
    drawings = {drawn(role, **{part: key}) for key in keys}
    assert len(drawings) == len(keys)
    for drawing in drawings:
        assert_sound(drawing, 128, 128, 8_000)


def test_every_hair_shows_under_every_hat():
    hats, hairs = heroes.CHOICES["hat"], heroes.CHOICES["hair"]
    drawings = {drawn("knight", hat=hat, hair=hair) for hat in hats for hair in hairs}
    assert len(drawings) == len(hats) * len(hairs)
    for drawing in drawings:
        assert_sound(drawing, 128, 128, 8_000)


def test_each_role_has_its_own_outfit():
    assert len({drawn(role, hat="none", colour="gold") for role in ROLES}) == len(ROLES)


def test_a_bought_hat_replaces_the_roles():
    visor = heroes.wardrobe()["role"]["knight"]["hat"]["shapes"].splitlines()[-1]
    assert visor in drawn("knight")
    assert visor not in drawn("knight", hat="crown")


def test_everyday_clothes_have_no_hat():
    assert drawn() == drawn(hat="none")


@pytest.mark.parametrize("role", ["bard", "dinner-lady", "time_traveller", "bée"])
def test_a_role_that_an_author_added_wears_everyday_clothes(role):
    assert drawn(role, hair="afro") == drawn(hair="afro")


def test_a_key_that_is_not_a_choice_falls_back_to_the_first():
    assert heroes.picture_of({"face": "wink", "hat": "fez"}, "thief") == "hero-thief-wink-sunny-short-brown-own-own"


@pytest.mark.parametrize(
    "name",
    [
        "",
        "hero-",
        "hero-knight",
        "hero--smile-sunny-short-brown-own-own",
        "hero-knight-smile-sunny-short-brown-own",
        "hero-knight-smile-sunny-short-brown-fez-own",
        "hero-knight-sunny-smile-short-brown-own-own",
        "hero-knight-smile-sunny-short-brown-own-own-own",
        "villain-knight-smile-sunny-short-brown-own-own",
    ],
)
def test_a_malformed_name_has_no_drawing(name):
    assert heroes.drawing(name) is None
