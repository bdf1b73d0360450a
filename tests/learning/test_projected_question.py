"""A question on the projector."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Classroom, Question
from tests.visitors import IN_PAGE


@pytest.fixture
def projector(teacher, desk):
    """What a projector page that was already open fetches next."""
    return lambda: teacher.get(desk + "projector/", IN_PAGE)


def test_a_typed_question_shows_no_names_and_what_was_typed_only_if_ticked(register, learning, projector):
    register.says("Zanzibar", register.france, "Rudeword", "Rudeword", "Paris")
    learning().submit("[data-to-projector]")
    assert projector().values("data-question") == ["Capital of France?"]
    assert "Paris" not in projector().html
    projector().submit("form", revealed="yes")
    assert "✓ Paris 1 ×" in projector().text
    assert "Rudeword" not in projector().html
    learning().submit("[data-to-projector]", typed="yes").submit(revealed="yes")
    assert projector().texts("[data-given]") == ["Rudeword 2 ×"]
    assert "Zanzibar" not in projector().html
    assert "Rudeword" not in projector().submit("form", typed="").html


def test_choices_keep_their_order_and_give_nothing_away(register, learning, projector):
    register.says("Ann", register.peru, "Quito", "Quito", "Lima")
    page = learning().submit("[data-to-projector]")
    choices = page.texts(".on-offer li")
    assert sorted(choices) == ["Cusco", "Lima", "Quito"]
    assert [list(each) for each in page.all(".on-offer li")] == [["data-answer"]] * 3
    tallies = {"Cusco": "Cusco 0 ×", "Lima": "✓ Lima 1 ×", "Quito": "Quito 2 ×"}
    assert page.submit(revealed="yes").texts(".on-offer li") == [tallies[each] for each in choices]


@pytest.mark.slow
def test_the_right_choice_is_not_always_first(register, teacher, desk):
    shown = [
        teacher.post(f"{desk}projector/{each.pk}/") for each in register.says("Ann", register.peru, *["Quito"] * 12)
    ]
    assert {page.texts(".on-offer li")[0] for page in shown} != {"Lima"}


def test_typed_answers_stay_hidden_when_the_question_has_become_a_choice(register, learning):
    register.says("Ann", register.france, "Rudeword")
    Question.objects.filter(pk=register.france.pk).update(kind="choice", wrong=["Lyon"])
    assert "Rudeword" not in learning().submit("[data-to-projector]").submit(revealed="yes").html


@pytest.mark.slow
def test_it_keeps_to_the_days_that_were_chosen(register, learning):
    register.says("Ann", register.france, "Old", given_at=timezone.now() - timedelta(days=3))
    register.says("Ann", register.france, "New")
    shown = learning().link("Today").submit("[data-to-projector]", typed="yes").submit(revealed="yes")
    assert shown.texts("[data-given]") == ["New 1 ×"]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["finish", "class page", "forgotten"])
def test_the_projector_goes_back(register, learning, projector, switch, how):
    register.says("Ann", register.france, "Lyon")
    page = learning().submit("[data-to-projector]")
    assert not projector().values("data-join-code")
    if how == "finish":
        page.submit(finish="")
    elif how == "class page":
        switch("clear_screen")
    else:
        long_ago = (timezone.now() - timedelta(minutes=16)).isoformat()
        Classroom.objects.update(on_screen=Classroom.objects.get().on_screen | {"at": long_ago})
    assert projector().values("data-join-code")


@pytest.mark.slow
def test_choices_that_name_letters_are_lettered(register, learning):
    register.says("Ann", register.peru, "Quito")
    Question.objects.filter(pk=register.peru.pk).update(wrong=["Quito", "A and B"], fixed_letter="b")
    assert learning().submit("[data-to-projector]").texts(".on-offer li") == ["a) Quito", "b) Lima", "c) A and B"]
