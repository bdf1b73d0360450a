"""Stories are world data: they are edited, carried in sheets and files, and added to older copies of The Quest."""

from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command

from game.classes.creating import add_world
from game.classes.deleting import delete_world
from game.models import ChangeSet, Creature, Scene, Story, World
from game.worlds.added_stories import add_to_stored_worlds
from game.worlds.dumps import copy_world, dump
from game.worlds.undo import undo
from game.worlds.world_files.reader import read_world
from game.worlds.world_files.writer import write_world
from tests.factories import CreatureFactory

SEA = "Down the Plughole"
OLD_FILE = Path(__file__).parents[1] / "releases" / "1.1" / "world.toml"


@pytest.fixture
def quest(classroom, worlds):
    return add_world(classroom, worlds["quest"])


def take_out_the_stories(world):
    for model in (Creature, Scene):
        model.objects.filter(world=world).exclude(story=None).delete()
    (world.creatures.filter(rare=True) | world.creatures.exclude(week=None)).delete()
    Story.objects.filter(world=world).delete()
    return world


def upgrade():
    import_module("game.migrations.0024_stories_and_camps").mark_copies_of_the_quest(apps, None)
    World.objects.filter(pk__in=Story.objects.values("world")).update(lacks_stories=False)  # they were never old
    add_to_stored_worlds()


def test_the_upgrade_gives_every_copy_of_the_quest_the_stories_and_no_other_world(class_world, quest):
    renamed = copy_world(quest, None)
    World.objects.filter(pk=renamed.pk).update(slug="from-a-file", name="Ours")
    whole, other = dump(quest), dump(class_world)
    for world in (quest, renamed):
        take_out_the_stories(world)
    upgrade()
    add_to_stored_worlds()
    assert dump(quest) == dump(renamed) == whole
    assert dump(class_world) == other
    assert not World.objects.filter(lacks_stories=True).exists()


def test_a_copy_with_no_crossroads_waits_until_it_has_them_again(quest):
    take_out_the_stories(quest)
    World.objects.filter(pk=quest.pk).update(crossroads=False)
    before = quest.creatures.count()
    upgrade()
    assert (Story.objects.filter(world=quest).count(), quest.creatures.count()) == (0, before)
    World.objects.filter(pk=quest.pk).update(crossroads=True)
    add_to_stored_worlds()
    assert Story.objects.filter(world=quest).count() == 3


def test_it_leaves_a_teachers_own_creature_and_copes_with_a_deleted_drop(quest):
    take_out_the_stories(quest)
    own = CreatureFactory(world=quest, name="purrmaid", level=9)
    quest.items.filter(name="Packed Lunch").delete()
    upgrade()
    assert quest.creatures.get(key="purrmaid") == own
    assert quest.creatures.values_list("story", "level").get(pk=own.pk) == (None, 9)
    assert quest.creatures.get(name="The Slow-Lane Shark").drop is None


def test_an_old_file_of_the_quest_gains_them_but_a_new_one_holds_only_what_it_says(quest):
    old = read_world(OLD_FILE.read_bytes()).draft
    assert len(old.stories) == 3
    assert next(each for each in old.creatures if each.name == "Purrmaid").story.name == SEA
    assert read_world(write_world(take_out_the_stories(quest))).draft.stories == []


@pytest.mark.slow
def test_a_sheet_carries_a_creatures_story_and_rarity(quest, tmp_path):
    sheet = tmp_path / "creatures.csv"
    sheet.write_text("name,level,story,rare,week,picture\nKipper,3,down the plughole,yes,4,emoji-fish\n")
    call_command("import_sheet", quest.slug, "creatures", sheet)
    figures = quest.creatures.values_list("story__name", "rare", "week", "picture").get(name="Kipper")
    assert figures == (SEA, True, 4, "emoji-fish")
    before = dump(quest)
    call_command("export_sheet", quest.slug, "creatures", tmp_path / "all.csv")
    quest.creatures.update(story=None, rare=False, week=None)
    call_command("import_sheet", quest.slug, "creatures", tmp_path / "all.csv")
    assert dump(quest) == before


def edit(teacher, row, **changes):
    return teacher.get(f"/admin/game/{row._meta.model_name}/{row.pk}/change/").submit("form[id$=_form]", **changes)


def test_a_teacher_moves_a_foe_to_another_story_and_undoes_it(teacher, quest):
    rat, sea = quest.creatures.get(name="Homework-Eating Rat"), Story.objects.get(world=quest, name=SEA)
    edit(teacher, rat, story=sea.pk)
    listed = teacher.get(f"/admin/game/creature/?world={quest.slug}&in_story={sea.key}&q=homework-eating")
    assert listed.texts("#result_list tbody th") == [rat.name]
    change = ChangeSet.objects.get(world=quest)
    assert f"story blank → {SEA}" in teacher.get(f"/admin/game/changeset/{change.pk}/change/").text
    undo(change, teacher.account)
    assert quest.creatures.get(pk=rat.pk).story is None


def test_another_worlds_story_is_neither_offered_nor_taken(teacher, quest, worlds):
    rat, public = quest.creatures.get(name="Homework-Eating Rat"), Story.objects.filter(world=worlds["quest"]).first()
    for page in (teacher.get("/admin/game/creature/add/"), teacher.get("/admin/game/scene/add/")):
        offered = {each["value"] for each in page.all("[name=story] option")}
        assert offered == {"", *map(str, Story.objects.filter(world=quest).values_list("pk", flat=True))}
    assert edit(teacher, rat, story=public.pk).errors
    assert quest.creatures.get(pk=rat.pk).story is None


@pytest.mark.slow
def test_a_boss_cannot_be_rare(teacher, quest):
    assert "cannot be rare" in edit(teacher, quest.creatures.get(name="The Shed Bear"), rare="on").errors


def test_a_story_that_is_in_use_is_retired_instead_of_deleted(teacher, quest):
    sea, empty = Story.objects.get(world=quest, name=SEA), Story.objects.create(world=quest, name="Empty")
    for story in (sea, empty):
        teacher.get(f"/admin/game/story/{story.pk}/delete/").submit("#content form")
    assert list(Story.objects.filter(pk__in=[sea.pk, empty.pk]).values_list("name", "retired")) == [(SEA, True)]


def test_a_world_is_deleted_with_its_stories_runs_and_contests(teacher, pupil, quest, desk):
    teacher.get(desk).submit("[data-contest]", world=quest.slug, story=Story.objects.get(world=quest, name=SEA).pk)
    assert pupil.start(quest).menu == "main"
    delete_world(quest)
    assert not Story.objects.filter(world=quest.pk).exists()
