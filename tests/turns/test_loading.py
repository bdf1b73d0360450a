from game.models import World
from game.turns import catalogues
from tests.factories import ItemFactory


def test_an_item_that_was_added_and_bought_while_the_run_loaded_is_known(saved, monkeypatch):
    before = saved.load().catalogue
    item = ItemFactory(world=saved.player.world)
    saved.player.inventory.create(item=item, worn=True)
    monkeypatch.setattr("game.turns.loading.catalogue_at", lambda *arguments: before)
    assert saved.load().worn == {"weapon": item}


def test_the_cache_lets_go_of_the_world_used_longest_ago(worlds, monkeypatch):
    monkeypatch.setattr(catalogues, "MOST_WORLDS", 2)
    monkeypatch.setattr(catalogues, "_cached", {})
    first, second, third = World.objects.all()[:3]
    kept, dropped = map(catalogues.catalogue_of, (first, second))
    for world in (first, third):
        catalogues.catalogue_of(world)
    assert catalogues.catalogue_of(first) is kept
    assert catalogues.catalogue_of(second) is not dropped
