"""Choosing a story, a rank and a companion, and the boards and contests that keep them apart."""

import csv
from datetime import UTC, datetime

import pytest

from game.camp.growth import GROWTH_FOR
from game.camp.ledger import changing
from game.classes.creating import add_world
from game.classes.seasons import start_contest
from game.models import Catch, Classroom, Player, Story, World
from game.turns.courses import Course, week_of
from game.turns.standings import raise_to
from game.turns.starting import Departure, start_run

MUSEUM, SEA, SPACE = "The School Trip", "Down the Plughole", "The Bell in Orbit"


@pytest.fixture
def quest(worlds):
    return worlds["quest"]


@pytest.fixture
def own_quest(classroom, quest):
    return add_world(classroom, quest)


def story_id(world, name):
    return Story.objects.get(world=world, name=name).pk


def finish(visitor, world="quest", ending="won", score=0, steps=21, **fields):
    assert visitor.start(world, **fields).menu
    Player.objects.filter(pk=visitor.run.pk).update(ending=ending, steps=steps, score=score)
    raise_to(visitor.run)
    return visitor.run


def stories(visitor, world="quest"):
    """Those that are open, and the one that is suggested."""
    page = visitor.get(f"/worlds/{getattr(world, 'slug', world)}/")
    return len(page.all("[name=story]:not([disabled])")), page.one("[data-story]:has(:checked)")["data-story"]


@pytest.mark.slow
def test_a_win_opens_the_next_story_which_is_then_suggested(player, quest):
    assert stories(player) == (1, "The Stolen Bell")
    for count, name in enumerate((MUSEUM, SEA, SPACE), 2):
        finish(player)
        assert stories(player) == (count, name)
        assert player.get("/worlds/quest/").one("[data-story]:has([data-new])")["data-story"] == name
    assert finish(player).story.name == SPACE


@pytest.mark.slow
def test_so_do_three_finished_runs_but_not_runs_that_are_quit_at_once(player, quest):
    for steps in (1, 1, 1, 9, 9):
        finish(player, ending="quit", steps=steps)
    assert stories(player) == (1, "The Stolen Bell")
    finish(player, ending="died", steps=9)
    assert stories(player) == (2, MUSEUM)


@pytest.mark.slow
def test_with_all_played_the_story_with_most_to_find_is_suggested(player, quest):
    for _ in range(4):
        finish(player)
    with changing(player.account.pk) as camp:
        camp.met = [f"creature:{each.key}" for each in quest.creatures.exclude(story__name=SEA)]
    assert stories(player) == (4, SEA)


@pytest.mark.parametrize(
    ("field", "message"), [("story", "That story is not open yet"), ("rank", "Win at the rank below")]
)
def test_what_is_shut_cannot_be_posted(player, quest, field, message):
    page = player.start(quest, **{field: story_id(quest, MUSEUM) if field == "story" else 1}, name="Kept Name")
    assert message in page.errors
    assert (page.one("[name=name]")["value"], Player.objects.count()) == ("Kept Name", 0)


def test_a_script_that_knows_of_no_stories_plays_the_first(player, quest):
    finish(player)
    assert player.post("/worlds/quest/", {"name": "Pip", "role": "k", "starter": "Toastail"}).menu == "main"
    assert (player.run.story, player.run.rank, player.run.trick) == (None, 0, "fetch")


@pytest.mark.slow
def test_a_teacher_opens_them_all_and_can_take_that_back(teacher, pupil, own_quest, desk):
    assert (stories(pupil, own_quest)[0], stories(teacher, own_quest)[0]) == (1, 4)
    page = teacher.get(f"{desk}game/").submit("[data-stories]", open="yes")
    assert "Opened every story" in page.text
    finish(pupil, own_quest, ending="died", story=story_id(own_quest, SPACE))
    page.submit("[data-stories]", open="no")
    assert stories(pupil, own_quest)[0] == 2, "the one that was played stays open"


def test_a_retired_story_is_passed_over_but_a_run_in_it_goes_on(player, quest):
    finish(player)
    page = player.start(quest)
    Story.objects.filter(name=MUSEUM).update(retired=True)
    assert page.choose("north").turn == 1
    Player.objects.update(ending="quit")
    assert stories(player) == (2, SEA)


@pytest.mark.slow
def test_each_win_opens_one_more_rank_up_to_the_tenth(player, quest):
    def top():
        return max((int(each["value"]) for each in player.get("/worlds/quest/").all("[name=rank]")), default=0)

    assert top() == 0
    finish(player)
    finish(player, rank=1, ending="died")
    assert top() == 1
    finish(player, rank=1)
    finish(player, rank=0)
    assert top() == 2
    Player.objects.filter(pk=finish(player).pk).update(rank=10)
    assert top() == 10


@pytest.mark.slow
def test_the_end_page_says_what_was_banked_and_opened(player, quest):
    page = player.start(quest)
    events = [{"type": "won", "foe": "Adder", "picture": "snake"}, {"type": "ended", "ending": "won"}]
    Player.objects.update(ending="won", steps=21, gold=2428, recent=[{"events": events, "changes": {}}])
    for _reload in range(2):
        page = player.get(page.url)
        assert page.values("data-banked") == ["2428"]
        assert "You have 2,428 to spend" in page.text
        assert MUSEUM in page.texts("[data-next-story]")[0]
        assert "Pedlars charge 25% more" in page.texts("[data-next-rank]")[0]
    page = player.start(quest)
    Player.objects.update(ending="won", steps=21, recent=[{"events": events, "changes": {}}])
    assert not player.get(page.url).all("[data-next-rank]"), "it was open already"


@pytest.mark.slow
def test_a_tip_stops_once_it_has_been_shown_in_two_runs(player, quest):
    shown = []
    for _ in range(4):
        shown.append(bool(player.start(quest).all(".tip")))
        Player.objects.update(ending="quit")
    assert shown == [True, True, False, False]


def catch(visitor, world, name):
    run = finish(visitor, world, ending="quit", steps=1)
    Catch.objects.create(player=run, creature=run.world.creatures.get(name=name), hp=50)


def test_a_refused_start_keeps_the_companions_new_name_for_that_pupil_only(player, quest):
    refused = player.get("/worlds/quest/").submit(name="", nickname="biscuit")
    assert refused.texts("[name=nickname] [selected]") == ["Biscuit"]
    assert player.get("/worlds/quest/").texts("[name=nickname] [selected]") == ["Keep its name"]


@pytest.mark.slow
def test_a_creature_caught_in_another_world_can_be_the_companion_under_a_new_name(player, quest):
    catch(player, "wilds", "Drizzleduck")
    page = player.start(quest, starter="drizzleduck", nickname="biscuit")
    assert player.run.companion == quest.creatures.get(name="Drizzleduck")
    assert page.texts(".bar.companion_hp .name") == ["Biscuit"]
    Player.objects.update(ending="quit")
    assert player.get("/worlds/quest/").texts(".pick:has([name=starter]:checked) strong") == ["Biscuit"]


@pytest.mark.slow
def test_even_one_that_this_world_does_not_have(player, quest):
    catch(player, quest, "Purrmaid")
    World.objects.update(search_below=11)
    page = player.start("wilds", starter="camp:purrmaid").choose("search")
    assert (player.run.companion, page.texts(".bar.companion_hp .name")) == (None, ["Purrmaid"])
    assert page.choose("fight").turn == 2


def test_one_that_was_not_caught_cannot(player, quest):
    assert "Choose a companion" in player.start(quest, starter=quest.creatures.get(name="Purrmaid").pk).errors


def grow(visitor, world, growth):
    finish(visitor, world, ending="quit", steps=1)
    with changing(visitor.account.pk) as camp:
        camp.companions["toastail"]["growth"] = growth
    return f"trick-{visitor.run.companion_id}"


@pytest.mark.slow
def test_only_a_grown_companion_offers_more_tricks(player, quest):
    field = grow(player, quest, 0)
    assert "has not learnt that trick" in player.start(quest, **{field: "glow"}).errors
    grow(player, quest, 10_000)
    assert [each["value"] for each in player.get("/worlds/quest/").all(f"[name={field}]")] == ["fetch", "singe", "glow"]
    player.start(quest, **{field: "glow"})
    assert (player.run.trick, player.run.pet["form"]) == ("glow", 3)
    Player.objects.update(ending="quit")
    assert player.get("/worlds/quest/").one(f"[name={field}]:checked")["value"] == "glow"


def scores(visitor, world, query=""):
    return visitor.get(f"/worlds/{world.slug}/leaderboard/?{query}").values("data-score")


@pytest.fixture
def spread_out(new_pupil, own_quest):
    """Three pupils in two stories and two ranks."""
    World.objects.update(stories_open=True)
    ann, bob, cat = new_pupil(username="Ann"), new_pupil(username="Bob"), new_pupil(username="Cat")
    sea = story_id(own_quest, SEA)
    finish(ann, own_quest, score=50, story=0)
    finish(ann, own_quest, score=90, story=sea, rank=1)
    finish(bob, own_quest, score=70, story=sea)
    finish(cat, own_quest, score=60, story=sea)
    return ann, bob, sea


@pytest.mark.slow
def test_a_board_holds_one_story_at_one_rank(spread_out, own_quest, teacher, desk):
    ann, bob, sea = spread_out
    assert (scores(ann, own_quest), scores(bob, own_quest)) == (["90"], ["70", "60"]), "each sees their latest"
    assert scores(bob, own_quest, "story=0&rank=0") == ["50"]
    page = bob.get(f"/worlds/{own_quest.slug}/leaderboard/").link("Challenge rank 1")
    assert (page.values("data-score"), page.texts("[data-course]")) == (["90"], [f"{SEA} · Challenge rank 1"])
    assert page.link("Knight").values("data-score") == ["90"]
    assert scores(bob, own_quest, f"story={sea}9&rank=0") == scores(bob, own_quest, "story=0&rank=11") == ["70", "60"]
    projector = teacher.get(f"{desk}projector/")
    assert (projector.values("data-score"), SEA in projector.text) == (["70", "60"], True), "most are playing it"


@pytest.mark.slow
def test_a_download_ranks_like_with_like(spread_out, teacher, desk):
    rows = csv.DictReader(teacher.get(f"{desk}results.csv").html.lstrip("\ufeff").splitlines())
    found = [(each["pupil"], each["rank"], each["story"], each["challenge_rank"]) for each in rows if each["rank"]]
    assert found == [("Ann", "1", SEA, "1"), ("Bob", "1", SEA, "0"), ("Cat", "2", SEA, "0")]


@pytest.mark.slow
def test_a_contest_is_the_same_for_a_veteran_and_a_newcomer(teacher, new_pupil, own_quest, desk, move_clock):
    veteran, newcomer = new_pupil(), new_pupil()
    field, sea = grow(veteran, own_quest, 10_000), story_id(own_quest, SEA)
    teacher.get(desk).submit("[data-contest]", world=own_quest.slug, story=sea, rank=2)
    assert f"{SEA} · Challenge rank 2. The tide is out" in newcomer.get(own_quest.get_absolute_url()).text
    veteran.start(own_quest, story=0, rank=0, **{field: "glow"})
    week = week_of()
    move_clock(days=7)
    newcomer.start(own_quest)
    for run in (veteran.run, newcomer.run):
        assert (run.story_id, run.rank, run.trick, run.week) == (sea, 2, "fetch", week)
    assert veteran.run.journey["signposts"] == newcomer.run.journey["signposts"]
    assert len(scores(teacher, own_quest)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("field", "message"), [("story", "from this same world"), ("rank", "no challenge ranks")])
def test_a_contest_in_an_older_world_has_neither(teacher, class_world, own_quest, desk, field, message):
    value = story_id(own_quest, SEA) if field == "story" else 1
    assert message in teacher.get(desk).submit("[data-contest]", world=class_world.slug, **{field: value}).errors


def test_the_weeks_come_round_from_monday_to_sunday():
    def week(month, day):
        return week_of(datetime(2027, month, day, 12, tzinfo=UTC))

    assert week(1, 4) == week(1, 10) == week(2, 15) != week(1, 11)
    assert {week(3, day) for day in (1, 8, 15, 22, 29)} | {week(4, 5)} == {1, 2, 3, 4, 5, 6}


def test_the_start_page_names_this_weeks_visitor(player, quest):
    visitor = quest.creatures.filter(week=week_of()).first()
    assert visitor.name in player.get("/worlds/quest/").texts("[data-visitors]")[0]


def test_the_first_companion_sets_out_with_what_was_remembered_before_and_the_end_page_says_so(player, quest):
    with changing(player.account.pk) as camp:
        camp.spare_growth = GROWTH_FOR[2]
    page = player.start(quest, starter="Puddlesworth")
    assert player.run.pet["form"] == 2
    assert "Splash" in page.go_to("quit").choose("yes").texts("[data-grown='2']")[0]


@pytest.mark.slow
def test_a_story_that_keeps_being_lost_early_gives_way_to_the_others(player, quest):
    World.objects.update(stories_open=True)
    played = [finish(player, ending="died", steps=6).story_id for _ in range(8)]
    assert len(set(played[4:])) == 4


@pytest.mark.slow
def test_renaming_a_story_shuts_nothing(player, quest):
    for _ in range(2):
        finish(player)
    assert stories(player) == (3, SEA)
    Story.objects.filter(name=MUSEUM).update(name="Day Out", key="day out")
    assert stories(player) == (3, SEA)


def test_a_limited_board_names_only_the_upper_half_of_a_story_that_few_play(new_pupil, own_quest, teacher, desk):
    World.objects.update(stories_open=True)
    Classroom.objects.update(board="top")
    for score in (1, 2, 3, 4):
        finish(new_pupil(), own_quest, score=score, story=0)
    assert teacher.get(f"{desk}projector/").values("data-score") == ["4", "3", "2", "1"], "they are the whole class"
    finish(ahead := new_pupil(), own_quest, score=90, story=story_id(own_quest, SEA))
    projector = teacher.get(f"{desk}projector/")
    assert projector.values("data-score") == scores(ahead, own_quest, "story=0&rank=0") == ["4", "3"]
    assert projector.link(SEA).values("data-score") == ["90"]


@pytest.mark.slow
def test_after_a_lesson_the_projector_keeps_the_story_that_most_have_played(spread_out, teacher, desk, move_clock):
    move_clock(days=2)
    assert teacher.get(f"{desk}projector/").values("data-score") == ["70", "60"]


@pytest.mark.slow
def test_nobody_is_offered_a_kind_of_companion_that_a_newcomer_lacks(pupil, own_quest):
    for name in ("Purrmaid", "Hogroast"):
        catch(pupil, own_quest, name)
    starters = own_quest.creatures.filter(kind="starter")
    starters.exclude(element="fire").update(retired=True)
    assert pupil.get(own_quest.get_absolute_url()).texts("#id_starter .pick strong") == ["Toastail", "Hogroast"]
    starters.update(retired=True)
    assert not pupil.get(own_quest.get_absolute_url()).all("#id_starter")


@pytest.mark.slow
def test_a_contests_board_outlasts_the_crossroads(teacher, pupil, own_quest, desk):
    page = teacher.get(desk).submit("[data-contest]", world=own_quest.slug, story=story_id(own_quest, MUSEUM), rank=9)
    assert f"{MUSEUM}, Challenge rank 9," in page.text
    World.objects.filter(pk=own_quest.pk).update(crossroads=False)
    assert pupil.start(own_quest).choose("descend").choose("attack").turn == 2
    assert len(scores(teacher, own_quest)) == 1


def test_the_hero_maker_leads_back_to_the_start_page(player, quest):
    maker = player.get("/worlds/quest/").link("Change your hero’s look")
    assert maker.submit("[data-hero]", face="wink").url == "/worlds/quest/"


@pytest.mark.slow
def test_a_score_at_one_rank_does_not_reach_the_board_of_another(player, quest):
    finish(player, score=50)
    finish(player, score=90, story=0, rank=1)
    assert (scores(player, quest, "story=0&rank=0"), scores(player, quest, "story=0&rank=1")) == (["50"], ["90"])


def test_a_contest_that_opens_as_the_form_is_sent_still_levels_the_trick(classroom, pupil, own_quest):
    start_contest(classroom, own_quest, 21, 1)
    run = start_run(pupil.account, own_quest, "Pip", "knight", None, Departure(Course(0, 3), trick="glow"))
    assert (run.trick, run.rank) == ("fetch", 0)
