"""A world that has been through its file is the same world."""

import random
import tomllib

import pytest
from django.apps import apps

from game import content
from game.balance.bots import POLICIES, despite_interruptions
from game.dice import QuickDice, SeededDice
from game.models import Item, Question, World
from game.models.question import MOST_QUESTIONS
from game.roles import ROLES
from game.rules import asking, menus
from game.rules.beginning import set_out
from game.rules.run import Run
from game.turns.catalogues import catalogue_of
from game.worlds.dumps import FIELDS, TABLES, InvalidWorld, dump, dump_of_plan
from game.worlds.world_files.reader import FORMAT_VERSION
from game.worlds.world_files.writer import write_world
from tests.factories import ItemFactory, QuestionFactory, TopicFactory, WorldFactory
from tests.questions.quiz import OWN_TOPICS
from tests.web.routes import SecretClass
from tests.worlds.files import carried_values, heavily_edited, travelled

# What stays on its own site. Anything else that a world gains must travel.
STAYING_FIELDS = {"id", "world", "key", "slug", "classroom", "visible", "featured", "built_in", "revision"}
STAYING_FIELDS |= {"copy_begun_at", "lacks_stories", "owner", "folder", "shared", "editors", "search_text", "files"}
STAYING_TABLES = {"Answer", "ChangeSet", "Classroom", "Homework", "Player", "Practice", "Raid", "Season", "Starter"}
FIELDS_IN_VERSION = {1: 105, 2: 110, 3: 133}


def story(world, role, policy, seed):
    """Every event, question and chance of a seeded run, in which half of the answers are wrong."""
    catalogue = catalogue_of(World.objects.get(pk=world.pk))
    run, bot = Run.begin(catalogue, role, next(iter(catalogue.starters), None), seed=seed), QuickDice(seed)
    set_out(run, SeededDice(seed, run.player.roll_counts))
    told = []
    for move in despite_interruptions(run, bot, POLICIES[policy](run, bot, ""), 50):
        menus.play(run, move, dice := SeededDice(seed, run.player.roll_counts))
        asked = asking.current(run)._replace(id=0, topic_id=0) if run.player.menu == "question" else None
        told.append((run.events, asked, dice.chances, run.player.score, run.player.health, run.player.gold))
        if run.player.ending or len(told) == 150:
            return told


def check_they_play_the_same(world, copy):
    stories = []
    for role, policy in zip(ROLES, ["careful", "random"] * 2, strict=True):
        original, copied = (story(each, role, policy, seed=role) for each in (world, copy))
        assert copied == original
        stories += original
    return [asked for _events, asked, *_figures in stories if asked]


@pytest.mark.parametrize("key", content.read("worlds"))
@pytest.mark.slow
def test_a_built_in_world_plays_the_same_from_the_same_seed(worlds, key):
    asked = check_they_play_the_same(worlds[key], travelled(worlds[key]))
    assert bool(asked) == (key == "quest")


@pytest.mark.slow
@pytest.mark.parametrize("crossroads", [True, False])
def test_so_does_a_heavily_edited_one(classroom, crossroads):
    world = heavily_edited(classroom)
    World.objects.filter(pk=world.pk).update(crossroads=crossroads)
    world.refresh_from_db()
    asked = check_they_play_the_same(world, travelled(world))
    assert {(each.topic, bool(each.recipe)) for each in asked} == {
        *(("Zoology", False), ("Art", False), ("Chance", False)),
        *(("Chance", True), ("Fractions", True)),
    }


def test_every_value_travels_and_a_second_file_is_the_first(classroom):
    world = heavily_edited(classroom)
    copy = travelled(world)
    before, after = carried_values(world), carried_values(copy)
    assert {name for (_model, name), values in before.items() if after[_model, name] != values} <= STAYING_FIELDS
    assert write_world(copy) == write_world(world)
    unchanged = {
        name
        for model, fields in FIELDS.items()
        for name, field in fields.items()
        if all(each == (field.get_default(),) for each in before[model.__name__, name])
    }
    assert unchanged == {"has_road", "has_town", "has_dungeon", "has_wilds"}, "give it a value in heavily_edited"


def test_a_new_field_or_table_travels_or_is_said_to_stay():
    carried = sum(map(len, FIELDS.values())) - 1  # but for `featured`
    for model in (World, *TABLES.values()):
        fields = [
            field for field in (*model._meta.fields, *model._meta.many_to_many) if field.name not in STAYING_FIELDS
        ]
        assert [field.name for field in fields if field.name not in FIELDS[model]] == []
        assert [field.name for field in fields if field.null and field.has_default()] == [], "TOML has no null"
    owned = {
        model
        for model in apps.get_app_config("game").get_models()
        if any(field.related_model is World for field in model._meta.fields)
    }
    assert {model.__name__ for model in owned - set(TABLES.values())} == STAYING_TABLES
    assert carried == FIELDS_IN_VERSION[FORMAT_VERSION], "a new field needs a new FORMAT_VERSION"


def test_nothing_of_the_class_or_the_site_is_in_the_file(worlds):
    secret = SecretClass()
    text = write_world(secret.world).decode()
    private = [secret.classroom.name, secret.classroom.code, secret.world.slug, secret.contest.seed, secret.run.name]
    private += [secret.teacher.username, secret.pupil.username, secret.answer.given]
    assert [each for each in private if each in text] == []
    document = tomllib.loads(text)
    assert not STAYING_FIELDS & {
        *document.keys() - {"files"},
        *(name for table in TABLES for row in document.get(table, ()) for name in row),
    }


def test_any_text_that_a_question_can_hold_survives(class_world):
    chooser, topic = random.Random(1), TopicFactory(world=class_world)
    signs = [*"\"'\\\n\t #=[]{}.,é語\u0301\u00a0\u2028\u200f\u200d\u202e\ufffd🐉", '"""', "'''", "\\u0000", "\r\n"]
    for number in range(60):
        text, answer, explanation = ("".join(chooser.choices(signs, k=8)) for _ in range(3))
        QuestionFactory(topic=topic, text=f"{number}{text}", right=[f"{answer}."], explanation=explanation)
    travelled(class_world)
    original, copied = (list(each.questions.values_list("text", "right", "explanation")) for each in OWN_TOPICS.all())
    assert copied == original


def test_a_world_whose_file_would_be_refused_is_not_written(db, monkeypatch):
    world = ItemFactory(name="Hat", world__name="Mine").world
    monkeypatch.setattr("game.worlds.world_files.writer.MOST_BYTES", 1024)
    with pytest.raises(
        InvalidWorld, match=r"Mine cannot be saved as a file\. Its file would be 2 kB, and the most is 1"
    ):
        write_world(world)
    monkeypatch.undo()
    Item.objects.update(price=-1)
    with pytest.raises(InvalidWorld, match=r"Mine cannot be saved as a file\. Row 1 of items, “Hat”, price"):
        write_world(world)


@pytest.mark.slow
def test_a_world_at_every_limit_on_rows_travels(db):
    world = WorldFactory()
    figures = {
        "items": {"kind": "helm", "price": 9, "health": 1, "mana": 1, "strength": 1, "armour": 1, "kit": "everyone"},
        "creatures": {"hp": 9, "power": 1, "armour": 1, "score": 1, "experience": 1, "gold": 1, "element": "fire"},
        "scenes": {},
    }
    for table, values in figures.items():
        model = TABLES[table]
        model.objects.bulk_create(
            model(world=world, name=f"N{n}", description="A line.", **values) for n in range(5000)
        )
    topics = [TopicFactory(world=world) for _ in range(300)]
    answers = {"kind": "typed", "right": [f"Answer {n}" for n in range(20)]}
    Question.objects.bulk_create(
        Question(topic=topics[n % 300], text=f"Question {n}?", **answers) for n in range(MOST_QUESTIONS)
    )
    world = travelled(world)
    copy = dump(world) | dump_of_plan(world)
    assert [len(copy[table]) for table in TABLES] == [0, 5000, 5000, 5000, 300, 5000]
