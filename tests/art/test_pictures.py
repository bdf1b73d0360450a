import tomllib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from game import content, pictures
from game.art import critters, figures, gallery, recipes
from game.art.icons import icons
from game.models import Creature, World
from game.rules.perk_list import PERKS

HEAVIEST = 20_000  # bytes
CONTENT = Path(content.__file__).parent


def rows_with_pictures(table):
    if isinstance(table, dict):
        if "picture" in table:
            yield table
        table = list(table.values())
    if isinstance(table, list):
        for each in table:
            yield from rows_with_pictures(each)


def read_all(folder):
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in folder.rglob("*.toml")]


def test_everything_built_in_is_shown_in_colour():
    shown = [pictures.shown(row.get("name", ""), row["picture"]) for row in rows_with_pictures(read_all(CONTENT))]
    assert len(shown) > 150
    assert [name for name in (*shown, *(perk.picture for perk in PERKS.values())) if not figures.exists(name)] == []


def test_recipes_have_names_of_their_own():
    names = Counter(name for file in read_all(recipes.FOLDER) for name in file)
    assert [name for name, count in names.items() if count > 1 or name in icons()] == []
    assert [name for name in names if name.startswith(("emoji-", "critter-", "hero-", "backdrop-"))] == []


@pytest.mark.slow
def test_every_recipe_is_light_and_well_formed():
    for name in recipes.recipes():
        drawing = gallery.drawing(name)
        assert len(drawing) < HEAVIEST, name
        assert not any("style" in each.attrib for each in ElementTree.fromstring(drawing).iter()), name


def test_critters_are_well_formed_and_differ():
    drawings = {gallery.drawing(f"critter-{number}") for number in range(0, critters.LOOKS, 101)}
    assert len(drawings) == 500
    assert all(len(ElementTree.fromstring(each)) for each in drawings)


@pytest.mark.parametrize(
    ("name", "icon", "shown"),
    [("Adder", "snake", "adder"), ("Adder", "ghost", "ghost"), ("Subtracter", "snake", "snake")],
)
def test_an_icon_that_a_teacher_chose_stays(name, icon, shown):
    assert Creature(name=name, picture=icon).shown_picture == shown


def test_a_second_copy_of_a_world_is_in_colour_too():
    assert World(name="The Quest 2", picture="ringing-bell").shown_picture == "world-quest"
    assert World(name="Our Quest", picture="ringing-bell").shown_picture == "ringing-bell"


@pytest.mark.parametrize("name", ["adder", "emoji-dragon", "critter-7"])
def test_a_picture_is_kept_by_browsers_and_sets_no_cookie(client, name):
    response = client.get(gallery.address_of(name))
    assert (response.status_code, response["Content-Type"]) == (200, "image/svg+xml")
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert not response.cookies
    assert "Cookie" not in response.get("Vary", "")


def test_another_version_is_not_kept(client):
    assert client.get("/pictures/adder.svg?v=old")["Cache-Control"] == "no-store"


@pytest.mark.parametrize("name", ["nothing", "emoji-", "emoji-nothing", "critter-07", f"critter-{critters.LOOKS}", ""])
def test_an_unknown_picture_is_not_found(client, name):
    assert client.get(f"/pictures/{name}.svg").status_code == 404


def test_the_credits_link_to_the_licences(visitor):
    page = visitor.get("/credits/")
    assert "Microsoft’s Fluent Emoji" in page.text
    assert "fluent-emoji-LICENSE" in page.href("MIT licence")
    assert "emoji-words-LICENSE" in page.href("their licences")
