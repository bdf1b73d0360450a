"""Prepared queries convert their own values, so each is held against the ORM."""

import gc
import inspect
from datetime import timedelta
from itertools import product

import pytest
from django.contrib.sessions.models import Session
from django.urls import get_resolver
from django.utils import timezone

from game.db import writes
from game.db.prepared import Prepared
from game.models import Account, Answer, Classroom, Homework, Membership, Player, Practice, Raid, Starter, World
from tests.factories import AccountFactory, AnswerFactory, PlayerFactory, QuestionFactory, RaidFactory


def every_prepared_query():
    get_resolver().check()  # which imports every view
    gc.unfreeze()
    found = [each for each in gc.get_objects() if type(each) is Prepared]
    gc.freeze()
    return found


def columns_of(row):
    return [field.attname for field in row._meta.concrete_fields]


def contents(rows):
    """SQLite gives an annotation's True as 1."""
    return [
        row
        if isinstance(row, tuple)
        else {
            name: (name in columns_of(row) and type(value), value)
            for name, value in vars(row).items()
            if name != "_state"
        }
        for row in rows
    ]


@pytest.fixture
def keys(worlds, classroom, class_world, new_pupil):
    """Of rows of every sort that the queries tell apart, and of none."""
    pupil, removed = new_pupil(), new_pupil()
    for each in (pupil, removed):
        each.start(class_world).choose("buy").item("Sword of Diligence").item("HP Potion")
    pupil.get(pupil.run.get_absolute_url()).choose("descend")
    question, raid = QuestionFactory(topic__world=class_world), RaidFactory(world=class_world)
    Homework.objects.create(world=class_world, target=1, due=timezone.localdate())
    pupil.get(raid.get_absolute_url()).choose("k")
    AnswerFactory(player=pupil.run, question=question, given=question.right[0])
    Starter.objects.create(world=class_world)
    pupil.get(f"/classes/{classroom.pk}/practice/")
    pupil.run.catches.create(creature=class_world.creatures.first(), hp=1)
    PlayerFactory(world=worlds["road"], account=AccountFactory(is_active=False))
    Membership.objects.filter(account=removed.account).update(removed=True)
    Classroom.objects.update(paused=True)
    World.objects.filter(slug="wilds").update(visible=False)
    numbers = {row.pk for model in (Player, Account, Raid, Practice, Answer, Classroom) for row in model.objects.all()}
    words = [*World.objects.values_list("slug", flat=True), *Session.objects.values_list("pk", flat=True), "' OR 1=1"]
    times = [timezone.now() + timedelta(minutes=each) for each in (-1, 1)]
    return {
        "pk": [*numbers, 0],
        "account_id": [pupil.account.pk, removed.account.pk, 0],
        "world_id": [class_world.pk, 0],
        "class_id": [classroom.pk, 0],
        "after": [0, 2**40],
        "to": [0, 2**40],
        "slug": words,
        "key": words,
        "since": times,
    }


@pytest.mark.slow
def test_each_prepared_query_returns_what_the_orm_does(keys):
    queries = every_prepared_query()
    assert len(queries) >= 9
    for query in queries:
        counts = set()
        for values in product(*(keys[name] for name in inspect.signature(query._build).parameters)):
            expected = list(query._build(*values))
            assert contents(query.all(*values)) == contents(expected)
            assert query.first(*values) == next(iter(expected), None)
            counts.add(bool(expected))
        assert counts == {True, False}, inspect.getsource(query._build)


@pytest.mark.slow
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
    count = writes.update(Player, values, id=ours.pk, turn=turn)
    assert count == Player.objects.filter(id=theirs.pk, turn=turn).update(**values) == 1 - turn
    rows = Player.objects.order_by("pk").values_list(*values)
    assert turn or rows[0] == rows[1]
    assert Player.objects.get(pk=bystander.pk).turn == 0
    assert Player.objects.filter(foe__isnull=True).count() == (2 if foe is None and count else 0)
