"""Prepared queries lean on the inside of Django's SQL compiler, so each is held against the ORM."""

import gc

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import get_resolver
from django.utils import timezone

from game.models import Account, Classroom, Membership, Player, World
from game.turns import prepared
from game.turns.prepared import STAND_IN, Prepared
from tests.factories import AccountFactory, PlayerFactory


def every_prepared_query():
    get_resolver().check()  # which imports every view
    gc.unfreeze()
    found = [each for each in gc.get_objects() if type(each) is Prepared]
    gc.freeze()
    return found


def contents(rows):
    return [{name: (type(value), value) for name, value in vars(row).items() if name != "_state"} for row in rows]


@pytest.fixture
def keys(worlds, classroom, class_world, new_pupil):
    """Of rows of every sort that the queries tell apart, and of none."""
    pupil, removed = new_pupil(), new_pupil()
    for each in (pupil, removed):
        each.start(class_world).choose("buy").item("Sword of Diligence").item("HP Potion")
    pupil.get(pupil.run.get_absolute_url()).choose("descend")
    PlayerFactory(world=worlds["road"], account=AccountFactory(is_active=False))
    Membership.objects.filter(account=removed.account).update(removed=True)
    Classroom.objects.update(paused=True)
    World.objects.filter(slug="wilds").update(visible=False)
    numbers = {*Player.objects.values_list("pk", flat=True), *Account.objects.values_list("pk", flat=True), STAND_IN}
    words = [*World.objects.values_list("slug", flat=True), *Session.objects.values_list("pk", flat=True), "' OR 1=1"]
    return numbers, words


def test_each_prepared_query_returns_what_the_orm_does(keys):
    numbers, words = keys
    queries = every_prepared_query()
    assert len(queries) >= 5
    for query in queries:
        counts = set()
        for key in words if query._build(STAND_IN).model in (World, Session) else numbers:
            expected = list(query._build(key))
            assert contents(query.all(key)) == contents(expected)
            assert query.first(key) == next(iter(expected), None)
            counts.add(bool(expected))
        assert counts == {True, False}


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("foe", [None, {}, {"name": "Zoë's %s", "numbers": {"a": 1.5, "b": None}}])
def test_a_prepared_update_stores_what_the_orm_does(worlds, turn, foe):
    ours, theirs, bystander = PlayerFactory.create_batch(3, world=worlds["wilds"], name="Pip", seed="1", foe={"hp": 1})
    values = {
        "foe": foe,
        "turn": 1,
        "name": "'; %s --",
        "recent": [{"events": [("a", 1)]}],
        "played_at": timezone.now(),
        "companion_id": worlds["wilds"].creatures.first().pk,
        "step_limit": None,
    }
    count = prepared.update(Player, values, id=ours.pk, turn=turn)
    assert count == Player.objects.filter(id=theirs.pk, turn=turn).update(**values) == 1 - turn
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(values)} FROM game_player ORDER BY id")
        rows = cursor.fetchall()
    assert turn or rows[0] == rows[1]
    assert Player.objects.get(pk=bystander.pk).turn == 0
    assert Player.objects.filter(foe__isnull=True).count() == (2 if foe is None and count else 0)
