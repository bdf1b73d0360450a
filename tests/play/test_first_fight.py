import pytest

from game.models import World
from tests.factories import PASSWORD

pytestmark = pytest.mark.usefixtures("worlds")


def test_a_fight_is_four_taps_from_the_home_page(visitor):
    sign_up = visitor.get("/").link("Make an account and play")
    start = sign_up.submit(username="Ann", password1=PASSWORD, password2=PASSWORD)
    crossroads = start.submit()
    fight = crossroads.choose(crossroads.one("[data-leads-to=monster]")["value"])
    assert (start.url, fight.menu) == ("/worlds/quest/", "duel")


def test_the_button_leads_to_the_first_world_that_is_open(visitor):
    World.objects.exclude(slug="town").update(visible=False)
    assert visitor.get("/").href("Make an account and play") == "/accounts/signup/?next=/worlds/town/"
    World.objects.update(visible=False)
    assert visitor.get("/").href("Make an account and play") == "/accounts/signup/"
