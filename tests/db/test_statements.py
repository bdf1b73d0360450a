from contextlib import nullcontext

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.db import writes
from game.db.statements import Statement
from game.models import Answer, Inventory, Roll, Turn
from tests.turns.conftest import saved  # noqa: F401 - a fixture


@pytest.fixture(params=["directly", "watched"], autouse=True)
def either_way(request, db):
    """On SQLite a statement goes round Django's cursor, unless queries are being counted."""
    with CaptureQueriesContext(connection) if request.param == "watched" else nullcontext():
        yield


def as_stored(model):
    return model.objects.order_by("pk").values().last() | {"id": None}


def test_values_stay_values(saved):
    name = "'; %s ? -- 100%"
    rename = Statement("UPDATE game_player SET name = %s WHERE id = %s")
    assert [rename.run([name, pk]) for pk in (saved.player.pk, 0)] == [([], 1), ([], 0)]
    assert Statement("SELECT name FROM game_player WHERE name LIKE '%%100%%'").run([])[0] == [(name,)]


def test_a_fault_is_raised_as_djangos(saved):
    with pytest.raises(IntegrityError), transaction.atomic():
        Statement("UPDATE game_player SET name = NULL").run([])


def test_an_insert_stores_what_the_orm_does(saved):
    run, world = saved.player, saved.player.world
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
