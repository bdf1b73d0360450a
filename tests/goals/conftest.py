from itertools import count

import pytest

from game.models import Answer
from tests.factories import PlayerFactory


@pytest.fixture
def learn(class_world):
    """Gives a pupil right answers, each to a question that nobody has had unless `question_id` says otherwise."""
    ids, runs = count(10**6), {}

    def add(pupil, how_many, world=class_world, **fields):
        account = pupil.account
        if (account, world) not in runs:
            runs[account, world] = PlayerFactory(account=account, world=world)
        usual = {"account": account, "world": world, "player": runs[account, world], "topic_id": 1, "right": True}
        Answer.objects.bulk_create(Answer(**usual | {"question_id": next(ids)} | fields) for _ in range(how_many))

    return add
