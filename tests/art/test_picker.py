import pytest
from django.utils import translation

from game import pictures
from game.admin.picture_search import search
from tests.admin.pages import address, edit, errors_by_field, fresh, undo


@pytest.fixture
def rat(class_world):
    return class_world.creatures.get(name="Homework-Eating Rat")


def found(query):
    return [each.picture for each in search(query)]


def tiles(page):
    return [each["src"].removeprefix("/pictures/").partition(".")[0] for each in page.all(".picture-picker img")]


@pytest.mark.slow
@pytest.mark.parametrize(("language", "query"), [("en", "RATS"), ("fr", "rat"), ("es", "rata"), ("de", "Ratten")])
def test_search_finds_drawings_emoji_and_icons_in_the_readers_language(language, query):
    with translation.override(language):
        assert {"homework-eating-rat", "emoji-rat", "rat"} <= set(found(query))


def test_search_needs_every_word_and_takes_the_start_of_one():
    assert found("head drag")[0] == "head-dragon"
    assert found("dragon saucepan") == []


def test_all_that_is_offered_can_be_saved():
    offered = found("")
    assert len(offered) == len(set(offered)) > 1000
    for name in offered:
        pictures.validate_picture(name)


def test_the_form_shows_only_the_current_picture_and_the_one_from_its_name(teacher, rat):
    page = teacher.get(address(rat))
    assert tiles(page) == ["homework-eating-rat", "homework-eating-rat"]
    assert page.one("input[name=picture]")["value"] == "rat"


@pytest.mark.slow
@pytest.mark.parametrize("picture", ["emoji-owl", "head-dragon", "ghost", "critter-12", ""])
def test_any_picture_can_be_typed(teacher, rat, picture):
    edit(teacher, rat, picture=picture)
    assert fresh(rat).picture == picture


def test_an_unknown_picture_is_refused(teacher, rat):
    page = edit(teacher, rat, picture="no such thing")
    assert errors_by_field(page) == {"picture"}
    assert tiles(page)[0] == "homework-eating-rat"


@pytest.mark.slow
def test_the_gallery_is_searched_a_page_at_a_time(teacher, rat):
    page = teacher.get(address(rat)).link("Look up a picture’s name in a new tab.")
    assert len(page.values("data-name")) == 24
    assert not set(page.values("data-name")) & set(page.link("More pictures").values("data-name"))
    assert "emoji-flamingo" in teacher.get("/admin/pictures/?q=flamingo&page=x").texts(".tile code")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "picture"), [("model=creature&name=Owls", "emoji-owl"), ("model=item&name=&kind=", "emoji-package")]
)
def test_the_gallery_says_what_a_name_would_give(teacher, query, picture):
    assert f"/{picture}.svg" in teacher.get(f"/admin/pictures/?{query}").one("[data-from-name] img")["src"]


def test_renaming_keeps_the_colour_picture_until_it_is_undone(teacher, rat):
    edit(teacher, rat, name="Gerald")
    assert fresh(rat).shown_picture == "homework-eating-rat"
    undo(teacher)
    assert (fresh(rat).name, fresh(rat).picture) == ("Homework-Eating Rat", "rat")


def test_renaming_a_world_keeps_its_colour_picture(teacher, class_world):
    before = class_world.shown_picture
    edit(teacher, class_world, name="Ours")
    assert fresh(class_world).picture == before != class_world.picture


def test_other_edits_leave_the_stored_picture_alone(teacher, rat):
    edit(teacher, rat, level=2)
    assert fresh(rat).picture == "rat"
    edit(teacher, rat, name="Gerald", picture="")
    edit(teacher, rat, name="Gerald the Owl")
    assert (fresh(rat).picture, fresh(rat).shown_picture) == ("", "emoji-owl")
