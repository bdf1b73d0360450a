import pytest
from django.db.models.signals import post_init

from game.models import World
from game.worlds.listing import WORLDS_A_PAGE
from tests.factories import ClassroomFactory, WorldFactory
from tests.web.test_queries import queries


def boards_on(page):
    links = (link["href"] for link in page.all("main a[href$='/leaderboard/']"))
    return [link.split("/")[2] for link in links]


def every_page(visitor, url):
    pages = [visitor.get(url)]
    while onward := pages[-1].all("a[rel=next]"):
        pages.append(visitor.get(url + onward[0]["href"]))
    return pages


def work_for(visitor, url):
    """Queries made, and worlds read."""
    read = []

    def note(instance, **signal):
        read.append(instance)

    post_init.connect(note, World)
    return len(queries(lambda: visitor.get(url))), len(read)


@pytest.mark.slow
@pytest.mark.parametrize("url", ["/", "/leaderboard/", "/me/"])
def test_a_list_takes_no_more_work_for_more_worlds(pupil, class_world, url):
    WorldFactory.create_batch(WORLDS_A_PAGE)
    pupil.get(url)  # which caches the class's plan
    before = work_for(pupil, url)
    WorldFactory.create_batch(15)
    WorldFactory.create_batch(15, classroom=ClassroomFactory())
    assert work_for(pupil, url) == before


@pytest.mark.slow
def test_the_boards_pages_hold_each_world_once_and_the_classes_first(pupil, class_world):
    WorldFactory.create_batch(WORLDS_A_PAGE)
    WorldFactory(visible=False)
    WorldFactory(classroom=ClassroomFactory())
    public = World.objects.filter(classroom=None, visible=True).values_list("slug", flat=True)
    first, second = map(boards_on, every_page(pupil, "/leaderboard/"))
    assert len(first) == WORLDS_A_PAGE
    assert first + second == [class_world.slug, *public]


def test_home_keeps_the_classes_worlds_on_every_page_and_opens_the_rest(pupil, class_world):
    WorldFactory.create_batch(WORLDS_A_PAGE)
    pages = every_page(pupil, "/")
    (own, *first), (own_again, *second) = map(boards_on, pages)
    assert own == own_again == class_world.slug
    assert first + second == list(World.objects.filter(classroom=None).values_list("slug", flat=True))
    assert [bool(page.all("main details[open]")) for page in pages] == [False, True]


def test_only_the_first_page_says_where_to_start(worlds, player):
    WorldFactory.create_batch(WORLDS_A_PAGE)
    assert ["Start here" in page.text for page in every_page(player, "/")] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("url", ["/", "/leaderboard/"])
def test_the_built_in_worlds_need_no_second_page(pupil, class_world, url):
    assert not pupil.get(url).all("nav.pages")
