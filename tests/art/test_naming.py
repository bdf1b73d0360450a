import pytest
from django.utils import translation

from game.art import figures, lexicon
from game.models import Creature, Item, Scene


@pytest.mark.parametrize(
    ("picture", "names"),
    [
        ("emoji-dragon", ["Fire Dragon", "Dragon de feu", "DRAGÓN DE FUEGO", "Feuerdrache", "Drachen", "Dragon Egg"]),
        ("emoji-monkey", ["Spider Monkey", "Singe araignée"]),
        ("emoji-wolf", ["Wolves", "Les loups", "Lobos", "Der böse Wolf", "Wölfe"]),
        ("emoji-polar-bear", ["Grumpy Polar Bear", "Eisbär"]),
        ("emoji-donkey", ["L’âne", "ane"]),
        ("emoji-rabbit", ["Dust Bunny"]),
        ("emoji-clown-face", ["Class Clown"]),
        ("emoji-carrot", ["The Angry Carrot"]),
        ("biology-skeleton", ["Skeleton", "Squelette"]),
        ("hungry-locker", ["Hungry Locker"]),
    ],
)
def test_a_creature_is_pictured_by_its_main_noun(picture, names):
    assert {name: Creature(name=name).shown_picture for name in names} == dict.fromkeys(names, picture)


@pytest.mark.parametrize("name", ["Zorblax", "Pop Quiz", "The Fraction", "Beer Monster", "Coffin", "怪物", "?!", ""])
def test_any_other_creature_is_a_critter(name):
    picture = Creature(name=name).shown_picture
    assert picture.startswith("critter-")
    assert figures.exists(picture)


def test_a_critter_depends_only_on_its_name():
    with translation.override("de"):
        assert Creature(name="ZÖRBLAX", kind="boss").shown_picture == "critter-9439"
    assert Creature(name="Zorblax").shown_picture == "critter-9439"
    assert Creature(name="Zorblix").shown_picture != "critter-9439"


@pytest.mark.parametrize(
    ("name", "kind", "picture"),
    [
        ("Dragon Axe", "weapon", "emoji-axe"),
        ("Escudo de madera", "armour", "emoji-shield"),
        ("Zaubertrank", "consumable", "moment-potion"),
        ("Gizmo", "helm", "berserker-helm"),
        ("Wine", "consumable", "moment-potion"),
    ],
)
def test_an_item_is_pictured_by_its_name_or_else_its_kind(name, kind, picture):
    assert Item(name=name, kind=kind).shown_picture == picture


def test_a_scene_is_pictured_by_its_name_or_else_as_the_road():
    assert Scene(name="A ruined castle…").shown_picture == "emoji-castle"
    assert Scene(name="Nothing much").shown_picture == "place-road"


def test_every_listed_picture_exists_and_suits_children():
    listed = {term.picture for term in lexicon.terms("en")}
    assert [name for name in listed if not figures.exists(name)] == []
    unsuitable = {"beer", "wine", "cigarette", "pistol", "kiss", "kissing", "blood", "coffin", "church", "bomb"}
    assert [name for name in listed if unsuitable & set(name.split("-"))] == []
