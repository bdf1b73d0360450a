import pytest

from game.classes.creating import create_class
from game.content import difficulties
from game.models import ChangeSet


@pytest.fixture
def quest(teacher, worlds):
    return create_class(teacher.account, "7B", worlds["quest"]).worlds.get()


@pytest.fixture
def desk(teacher, quest):
    return teacher.get(f"/teach/classes/{quest.classroom_id}/game/")


def pressed(page):
    return [each["value"] for each in page.all("[data-difficulty] [aria-pressed=true]")]


def test_every_difficulty_sets_the_same_numbers():
    assert len({frozenset(numbers) for numbers in difficulties().values()}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("key", ["gentle", "hard"])
def test_one_click_sets_the_numbers_of_that_world_alone_and_can_be_undone(desk, quest, worlds, key):
    assert pressed(desk) == ["normal"]
    after = desk.submit("[data-difficulty]", difficulty=key)
    assert pressed(after) == [key]
    for world, expected in ((quest, key), (worlds["quest"], "normal")):
        world.refresh_from_db()
        assert {name: getattr(world, name) for name in difficulties()[key]} == difficulties()[expected]
    after.link("See it, or undo it").submit()
    assert pressed(desk.visitor.get(desk.url)) == ["normal"]


@pytest.mark.slow
def test_a_double_click_is_one_change(desk):
    desk.submit("[data-difficulty]", difficulty="hard")
    assert "set to that already" in desk.submit("[data-difficulty]", difficulty="hard").text
    assert ChangeSet.objects.count() == 1


@pytest.mark.slow
def test_numbers_of_the_teachers_own_press_no_button(desk, quest):
    type(quest).objects.update(monster_percent=61)
    assert pressed(desk.visitor.get(desk.url)) == []


def test_other_words_and_other_worlds_are_refused(teacher, desk, class_world):
    assert "Choose one of the three" in desk.submit("[data-difficulty]", difficulty="brutal").text
    page = teacher.post(f"/teach/worlds/{class_world.slug}/difficulty/", {"difficulty": "hard"})
    assert "worlds with crossroads" in page.text
    assert not page.all("[data-difficulty]")
    assert not ChangeSet.objects.exists()


@pytest.mark.slow
def test_the_owner_sets_the_public_quest_from_the_admin(owner, worlds):
    page = owner.get(f"/admin/game/world/{worlds['quest'].pk}/change/").submit("[data-difficulty]", difficulty="gentle")
    assert (pressed(page), page.one("[name=start_health]")["value"]) == (["gentle"], "50")
