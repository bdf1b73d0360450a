"""What a worker holds of the library."""

import weakref

from game.models import Question, World
from game.turns import catalogues
from game.turns.catalogues import catalogue_of
from tests.factories import ClassroomFactory, QuestionFactory, plan


def deck_in(world):
    return catalogue_of(World.objects.get(pk=world.pk)).bank.topics[0].deck


def test_a_worker_holds_one_copy_of_a_topic_and_none_once_it_is_out_of_date(class_world, django_assert_num_queries):
    question, other = QuestionFactory(topic__world=class_world), ClassroomFactory().worlds.get()
    plan(other, question.topic)
    deck = weakref.ref(deck_in(class_world))
    with django_assert_num_queries(8):  # the world twice, its content, plan and homework, but no questions
        assert deck_in(other) is deck()
    Question.objects.update(text="Corrected?")
    assert deck_in(class_world).questions[str(question.pk)].text == "Corrected?"
    assert deck() is None  # though the other class has not played since


def test_a_change_to_one_topic_or_to_the_world_reads_no_other_again(class_world):
    _first, second = QuestionFactory.create_batch(2, topic__world=class_world)
    deck = deck_in(class_world)
    second.delete()
    class_world.items.update(price=1)
    assert deck_in(class_world) is deck


def test_a_topic_goes_with_the_last_world_that_asks_it(class_world, worlds, monkeypatch):
    monkeypatch.setattr(catalogues, "_cached", {})
    monkeypatch.setattr(catalogues, "MOST_WORLDS", 1)
    QuestionFactory(topic__world=class_world)
    deck = weakref.ref(deck_in(class_world))
    catalogue_of(worlds["road"])
    assert deck() is None
