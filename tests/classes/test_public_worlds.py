"""A class's settings follow its accounts into the public worlds."""

import pytest
from django.utils import timezone

from game.content import character_names
from game.models import Classroom
from tests.factories import AccountFactory, MembershipFactory, PlayerFactory
from tests.visitors import TestVisitor

BOARD, REAL_NAME = "/worlds/road/leaderboard/", "Ann Lee"


def names(page):
    return page.texts("[data-rank] bdi")


@pytest.fixture(params=["made by the class", "joined by code", "made by an archived class"])
def ann(request, classroom, worlds):
    account = AccountFactory(managed_by=None if request.param == "joined by code" else classroom)
    MembershipFactory(classroom=classroom, account=account)
    PlayerFactory(account=account, world=worlds["road"], name=REAL_NAME, score=5)
    if "archived" in request.param:
        Classroom.objects.update(archived_at=timezone.now())
    return TestVisitor(account)


def test_made_up_names(ann, visitor, player):
    assert names(visitor.get(BOARD)) == [REAL_NAME]
    Classroom.objects.update(generated_names=True)
    for page in (visitor.get(BOARD), visitor.get("/leaderboard/"), ann.get(BOARD)):
        (shown,) = names(page)
        assert character_names.is_generated(shown)
    assert "Pick one of the names" in ann.start("town", name=REAL_NAME).errors
    assert player.start("town", name=REAL_NAME).menu == "main"


def test_a_hidden_board(ann, visitor, worlds):
    PlayerFactory(world=worlds["road"], name="Stranger", score=1)
    Classroom.objects.update(board="hidden")
    for url in (BOARD, BOARD + "?role=knight", "/leaderboard/"):
        assert (names(visitor.get(url)), visitor.get(url).values("data-rank")) == (["Stranger"], ["1"])
        assert names(ann.get(url)) == []


def test_a_board_of_the_top_five(pupil, visitor, worlds):
    for score in range(10, 20):
        PlayerFactory(world=worlds["road"], score=score)
    PlayerFactory(account=pupil.account, world=worlds["road"], name=REAL_NAME, score=5)
    Classroom.objects.update(board="top")
    assert names(visitor.get(BOARD))[-1] == "Somebody"
    own = pupil.get(BOARD)
    assert (own.values("data-rank"), names(own)[-1]) == (["1", "2", "3", "4", "5", "10", "11"], REAL_NAME)


def test_the_teacher_renames_a_public_character(ann, teacher, desk, visitor, worlds):
    page = teacher.get(f"{desk}pupils/{ann.account.pk}/")
    teacher.get(page.one("[data-public-characters] a")["href"]).submit(name="Pip")
    assert names(visitor.get(BOARD)) == ["Pip"]
    strangers = PlayerFactory(world=worlds["road"])
    in_another_class = PlayerFactory(
        account=ann.account, world=MembershipFactory(account=ann.account).classroom.worlds.get()
    )
    assert {teacher.get(f"{desk}runs/{run.pk}/rename/").status for run in (strangers, in_another_class)} == {404}
