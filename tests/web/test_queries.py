"""Counts are pinned here. Times are measured by the benchmarks."""

import pytest
from django.utils import timezone

from game.models import Classroom, Homework, World
from tests.factories import AnswerFactory, ItemFactory, MembershipFactory, PlayerFactory, QuestionFactory, RaidFactory
from tests.statements import statements_run
from tests.visitors import IN_PAGE

READS = 4  # the session, the account, the run and its bag


def sql_run_by(action):
    with statements_run() as run:
        assert action().status == 200
    return run


def queries(action):
    # On PostgreSQL, a connection prepares a read once, and then executes it.
    verbs = [sql.split()[0] for sql in sql_run_by(action) if "SAVEPOINT" not in sql]
    return ["SELECT" if verb == "EXECUTE" else verb for verb in verbs if verb != "PREPARE"]


def test_a_turn(worlds, player):
    World.objects.update(ambush_chance=0)
    page = player.start("adventure")
    reads = ["SELECT"] * READS
    assert queries(lambda: player.get(page.url)) == reads
    assert queries(lambda: page.choose("north", headers=IN_PAGE)) == [*reads, "UPDATE", "INSERT", "INSERT", "UPDATE"]
    assert queries(lambda: page.choose("north", headers=IN_PAGE)) == reads


@pytest.mark.slow
@pytest.mark.parametrize("below", ["", "buy/", "sell/", "inventory/"])
def test_pages_of_a_run_do_not_query_for_each_item(worlds, player, below):
    url = player.start("town").url + below
    for item in ItemFactory.create_batch(20, world=worlds["town"]):
        player.run.inventory.create(item=item)
    player.get(url)
    assert len(queries(lambda: player.get(url))) == READS


@pytest.mark.slow
def test_teacher_pages_cost_the_same_for_30_pupils_as_for_300(teacher, classroom, class_world):
    base = f"/teach/classes/{classroom.pk}/"
    urls = [
        "/teach/",
        *(base + below for below in ("", "projector/", "results.csv", "results.xlsx", "delete/", "season/", "slips/")),
        *(base + below for below in ("pupils/", "plan/", "results/", "game/")),
        "/teach/library/",
        *(base + below for below in ("learning/", "learning.csv", "answers.csv", "learning/missed/")),
        f"/classes/{classroom.pk}/dice/",
        f"/worlds/{class_world.slug}/leaderboard/",
        "/admin/game/player/",
    ]
    teacher.get(base).submit("[data-contest]")
    counts, question = [], QuestionFactory(topic__world=class_world)
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    for more in (30, 270):
        for membership in MembershipFactory.create_batch(more, classroom=classroom)[::3]:
            class_world.seasons.current().entrants.add(membership.account)
            AnswerFactory(player=PlayerFactory(account=membership.account, world=class_world), question=question)
        counts.append({url: len(queries(lambda url=url: teacher.get(url))) for url in urls})
    few, many = (each.pop(base + "learning/") for each in counts)  # it reads and keeps what each pupil remembers
    assert (counts[0], many - few <= 5 * 270) == (counts[1], True)


def test_holds_and_homework_add_nothing_to_a_turn_in_todays_world(pupil, classroom, class_world):
    QuestionFactory(topic__world=class_world)
    Classroom.objects.update(today=class_world, today_since=timezone.now())
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    url, bell = pupil.start(class_world).url, f"/bell/?world={class_world.pk}&class={classroom.pk}"
    assert queries(lambda: pupil.get(url)) == ["SELECT"] * READS
    pupil.get(bell)
    assert queries(lambda: pupil.get(bell, IN_PAGE)) == ["SELECT"] * 3


def test_a_raid_turn_makes_few_queries(pupil, teacher, classroom, class_world):
    QuestionFactory(topic__world=class_world)
    page = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    reads = ["SELECT"] * READS
    assert queries(lambda: pupil.get(page.one("#front")["hx-get"], IN_PAGE)) == reads
    assert queries(lambda: page.choose("pass", headers=IN_PAGE)) == [
        *reads,
        "SELECT",
        "SELECT",
        "UPDATE",
        "UPDATE",
        "INSERT",
    ]
    watch = teacher.get(f"/teach/classes/{classroom.pk}/projector/").one(".fight")["hx-get"]
    assert len(queries(lambda: teacher.get(watch.partition("&")[0], IN_PAGE))) == READS + 1  # the lesson


@pytest.mark.slow
@pytest.mark.parametrize("table", ["season", "raider"])
def test_the_class_page_reads_a_table_once(teacher, pupil, classroom, table):
    run = sql_run_by(lambda: teacher.get(f"/teach/classes/{classroom.pk}/"))
    assert sum(sql.startswith(f'SELECT "game_{table}".') for sql in run) == 1
