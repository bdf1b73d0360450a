import pytest

from game.art import backdrops
from tests.art.drawings import assert_sound


@pytest.mark.slow
@pytest.mark.parametrize("layer", backdrops.LAYERS)
def test_every_place_has_a_light_drawing_of_its_own(layer):
    drawings = {backdrops.drawing(backdrops.picture_of(place, layer)) for place in backdrops.PLACES}
    assert len(drawings) == len(backdrops.PLACES)
    for drawing in drawings:
        assert_sound(drawing, 480, 300, 12_000)


def test_a_layer_carries_only_the_props_that_it_uses():
    assert 'id="school"' in backdrops.drawing("backdrop-fields-far")
    assert 'id="school"' not in backdrops.drawing("backdrop-fields-near")


@pytest.mark.parametrize(
    "name", ["", "backdrop-moon", "backdrop-moon-middle", "backdrop-mars-far", "backdrop-props-far", "moon-far"]
)
def test_a_malformed_name_has_no_drawing(name):
    assert backdrops.drawing(name) is None
