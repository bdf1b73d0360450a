from contextlib import nullcontext

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.models import Answer, Inventory, Roll, Turn
from game.turns import writes
from game.turns.statements import Statement


@pytest.fixture(params=["directly", "watched"], autouse=True)
def either_way(request, db):
    """On SQLite a statement goes round Django's cursor, unless queries are being counted."""
    with CaptureQueriesContext(connection) if request.param == "watched" else nullcontext():
        yield


def as_stored(model):
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY id DESC LIMIT 1")
        return cursor.fetchone()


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
    answer = {"account": run.account, "world": world, "topic_id": 1, "given": "Zoë’s %s", "right": True, "given_at": timezone.now()}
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
