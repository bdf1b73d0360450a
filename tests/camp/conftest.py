import pytest

from game.models import Answer, Camp
from tests.factories import PlayerFactory


@pytest.fixture
def ann(new_pupil):
    """Her account was made elsewhere, so it outlasts the class."""
    return new_pupil(managed_by=None)


def run_of(pupil, world, **figures):
    return PlayerFactory(account=pupil.account, world=world, **{"steps": 20, "ending": "died", **figures})


def gold_of(pupil):
    return int(pupil.get("/me/").one("[data-camp-gold]")["data-camp-gold"])


def camp_with(pupil, **fields):
    Camp.objects.update_or_create(account=pupil.account, defaults=fields)


def answer(run, question_ids, right=True, **fields):
    whose = {"account_id": run.account_id, "world_id": run.world_id, "player": run, "topic_id": 1, "given": "x"}
    Answer.objects.bulk_create(Answer(question_id=pk, right=right, **whose | fields) for pk in question_ids)
