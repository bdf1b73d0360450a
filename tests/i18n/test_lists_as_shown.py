"""The admin sorts, and looks for duplicates, by the words that its reader sees."""

import pytest
from django.utils import translation

from game.text import loose
from game.worlds.dumps import free_name
from tests.admin.pages import edit
from tests.factories import ItemFactory
from tests.visitors import TestVisitor


@pytest.fixture
def german(classroom):
    return TestVisitor(classroom.teacher, HTTP_ACCEPT_LANGUAGE="de")


def in_german(say):
    with translation.override("de"):
        return say()


@pytest.mark.slow
@pytest.mark.parametrize("sign", ["", "-"])
def test_names_are_sorted_as_shown(german, class_world, sign):
    for name in ("aal", "Äpfel"):
        ItemFactory(world=class_world, name=name)
    names = in_german(
        lambda: sorted((item.shown_name for item in class_world.items.all()), key=loose, reverse=bool(sign))
    )
    assert german.get(f"/admin/game/item/?o={sign}2").texts("tbody th") == names[:8]


def test_kinds_are_sorted_by_their_labels(german, class_world):
    labels = in_german(lambda: sorted(str(item.get_kind_display()) for item in class_world.items.all()))
    assert german.get("/admin/game/item/?o=3").texts("td.field-kind") == labels[:8]


@pytest.mark.slow
@pytest.mark.parametrize("model", ["world", "item", "creature", "scene", "player", "changeset"])
def test_every_column_can_be_sorted(german, model):
    assert {german.get(f"/admin/game/{model}/?o={column}").status for column in range(9)} == {200}


@pytest.mark.slow
def test_a_name_that_is_shown_already_is_a_duplicate(german, class_world):
    shown = in_german(lambda: class_world.items.get(name="HP Potion").shown_name)
    form = german.get("/admin/game/item/add/")
    assert shown in form.submit(name=shown.upper(), kind="helm", price=1).errors
    hidden = form.submit(name="hp potion", kind="helm", price=1).errors
    assert shown in hidden and "englische Name" in hidden
    stored_before = ItemFactory(world=class_world, name=shown)
    assert not edit(german, stored_before, price=7).errors
    assert class_world.items.get(name=shown).price == 7


def test_a_world_gains_a_number_beside_one_that_is_shown_alike(classroom, class_world):
    shown = in_german(lambda: class_world.shown_name)
    assert shown != class_world.name and in_german(lambda: free_name(shown, classroom)) == f"{shown} 2"
