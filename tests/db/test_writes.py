from django.utils import timezone

from game.db import writes
from game.models import Answer, Inventory, Roll, Turn
from tests.factories import PlayerFactory


def as_stored(model):
    return model.objects.order_by("pk").values().last() | {"id": None}


def test_an_insert_stores_what_the_orm_does(worlds):
    run = PlayerFactory(world=(world := worlds["adventure"]))
    answer = {
        "account": run.account,
        "world": world,
        "topic_id": 1,
        "given": "Zoë’s %s",
        "right": True,
        "given_at": timezone.now(),
    }
    rows = {
        Turn: {"number": 7, "choice": "x", "events": [{"type": "é", "n": 1.5}], "changes": {}},
        Roll: {"turn": 1, "kind": "flee", "encounter": 2, "odds": 50, "hit": False},
        Inventory: {"item": world.items.first(), "quantity": 2},
        Answer: {**answer, "recipe": {"form": "times", "figures": [3, 4]}},
    }
    for model, values in rows.items():
        model.objects.bulk_create([theirs := model(player=run, **values)])
        expected = as_stored(model)
        model.objects.filter(pk=theirs.pk).delete()
        writes.insert(model(player=run, **values))
        assert as_stored(model) == expected
    assert Answer.objects.filter(recipe=rows[Answer]["recipe"]).exists()
