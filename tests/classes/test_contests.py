import pytest

from game.classes import seasons
from game.models import Classroom, Player, Roll, Season
from game.worlds import adding
from tests.factories import PlayerFactory
from tests.visitors import TestVisitor


@pytest.fixture
def start_contest(teacher, desk):
    return lambda **fields: teacher.get(desk).submit("[data-contest]", **fields)


@pytest.fixture
def close(teacher, desk):
    return lambda: teacher.get(desk).link("Close the contest").submit()


def walk(page):
    while not page.ended:
        page = page.choose(next(c for c in ("north", "run", "continue") if c in page.choices))
    return page


def story(run):
    return [event for turn in run.turns.order_by("number") for event in turn.events]


@pytest.mark.slow
def test_entrants_meet_the_same_luck_within_the_step_limit(start_contest, new_pupil, class_world):
    pupils = [new_pupil(), new_pupil()]
    start_contest(steps=8)
    assert [walk(pupil.start(class_world)).ended for pupil in pupils] == ["steps", "steps"]
    assert story(pupils[0].run) == story(pupils[1].run)
    assert pupils[0].run.steps == 8


@pytest.mark.slow
def test_each_contest_and_attempt_has_a_seed_that_no_page_holds(
    start_contest, close, teacher, desk, pupil, class_world
):
    seen = []
    for _ in range(2):
        seen.append(start_contest(attempts=2).html)
        for _ in range(2):
            play = pupil.start(class_world).choose("north")
            seen += [pupil.get(play.url + below).html for below in ("", "dice/", "dice.csv", "transcript.txt")]
            seen.append(teacher.get(f"/admin/game/player/{pupil.run.pk}/change/").html)
            play.go_to("quit").choose("yes")
        seen.append(close().html)
    seeds = {*Player.objects.values_list("seed", flat=True), *Season.objects.contests().values_list("seed", flat=True)}
    assert len(seeds) == 6
    assert not any(seed in page for seed in seeds for page in seen)


@pytest.mark.slow
def test_no_trick_gives_an_extra_attempt(start_contest, teacher, desk, classroom, pupil, class_world):
    earlier = pupil.start(class_world)
    start_contest(attempts="")
    assert earlier.choose("north").ended == "contest_began"
    second_tab = pupil.get(class_world.get_absolute_url())
    pupil.start(class_world).go_to("quit").choose("yes")
    assert "used all your attempts" in second_tab.submit().notice
    newcomer = TestVisitor()
    newcomer.sign_up("Second account", url=f"/join/{classroom.code}/")
    assert (
        "not entered"
        in newcomer.post(
            class_world.get_absolute_url(),
            second_tab.form()[1] | {"csrfmiddlewaretoken": newcomer.client.cookies["csrftoken"].value},
        ).notice
    )
    page = teacher.get(desk)
    assert "1 pupil admitted" in page.submit("form[action$='admit/']", pupil="all").text
    assert "Contest on now" in newcomer.get("/").text
    assert newcomer.start(class_world).menu == "main"


@pytest.mark.slow
def test_closing_ends_runs_and_puts_up_a_podium(start_contest, close, teacher, desk, new_pupil, class_world):
    class_world.ambush_chance = 0
    class_world.save()
    pupils = [new_pupil() for _ in range(4)]
    start_contest()
    for pupil, moves in zip(pupils, (3, 2, 2, 1), strict=True):
        page = pupil.start(class_world)
        for _ in range(moves):
            page = page.choose("north")
    close()
    assert page.choose("north").ended == "contest_closed"
    assert teacher.get(desk + "projector/").texts("[data-podium] .step") == ["1 3 points", "2 2 points"]
    pupils[0].start(class_world)
    assert pupils[0].run.season.number == 1
    podium = teacher.get(desk + "projector/")
    assert podium.values("data-rank") == ["1", "2", "2"]
    assert podium.link("Show the leaderboard").values("data-score") == ["0"]


@pytest.mark.slow
@pytest.mark.parametrize("fields", [{"steps": 0}, {"steps": ""}, {"attempts": -1}, {"world": "road"}])
def test_a_bad_contest_form(start_contest, fields):
    assert start_contest(**fields).errors
    assert not Season.objects.contests().exists()


@pytest.mark.slow
def test_a_double_click_starts_one_contest(start_contest):
    start_contest()
    assert "already open" in start_contest().text
    assert Season.objects.contests().count() == 1


@pytest.mark.slow
def test_shared_rolls_open_at_the_close_and_count_once(
    start_contest, close, teacher, classroom, new_pupil, class_world
):
    pupils, report = [new_pupil() for _ in range(3)], f"/classes/{classroom.pk}/dice"
    start_contest(steps=5)
    for pupil in pupils:
        walk(pupil.start(class_world))
    assert Roll.objects.filter(kind="ambush").count() == 15

    def ambush_rolls(viewer):
        return viewer.get(report + "/").texts("[data-kind=ambush] td")[:1]

    assert (ambush_rolls(teacher), ambush_rolls(pupil)) == (["5"], [])
    assert len(pupil.get(report + ".csv").html.splitlines()) == 1
    close()
    assert ambush_rolls(pupil) == ["5"]
    rows = [line.split(",") for line in pupil.get(report + ".csv").html.splitlines()]
    assert [row[-1] for row in rows if row[2] == "ambush"] == ["1"] * 5 + ["0"] * 10


@pytest.mark.slow
def test_editing_in_mid_contest_warns_the_teacher(start_contest, close, teacher, class_world):
    urls = [
        f"/admin/game/world/{class_world.pk}/change/",
        f"/admin/game/creature/{class_world.creatures.first().pk}/change/",
        "/admin/game/item/",
    ]
    start_contest()
    assert all("A contest is open" in teacher.get(url).text for url in urls)
    assert "A contest is open" in teacher.get(urls[0]).submit(ambush_chance=5).text
    close()
    assert not any("A contest is open" in teacher.get(url).text for url in urls)


@pytest.mark.slow
def test_the_start_page_says_that_starting_uses_the_attempt(start_contest, pupil, class_world):
    start_contest(attempts=2)
    assert "Starting uses attempt 1 of 2" in pupil.get(class_world.get_absolute_url()).text


@pytest.mark.slow
def test_the_podium_names_the_whole_of_a_tie(start_contest, close, teacher, desk, new_pupil, class_world):
    pupils = [new_pupil() for _ in range(6)]
    start_contest()
    for pupil in pupils:
        pupil.start(class_world)
    assert "podium is on the projector" in close().text
    assert teacher.get(desk + "projector/").values("data-rank") == ["1"] * 6


@pytest.mark.slow
def test_closing_says_so_when_there_will_be_no_podium(start_contest, close, teacher, desk, pupil, class_world):
    start_contest()
    assert "No pupil played" in close().text
    Classroom.objects.update(board="hidden")
    start_contest()
    pupil.start(class_world)
    closed = close()
    assert "shows no podium" in closed.text and not teacher.get(desk + "projector/").all("[data-podium]")
    assert closed.link("Show it anyway").all("[data-podium]")


@pytest.mark.slow
def test_the_projector_goes_on_following_the_lesson_after_a_podium(
    start_contest, close, teacher, desk, classroom, pupil, class_world
):
    start_contest()
    pupil.start(class_world)
    close()
    board = teacher.get(desk + "projector/").link("Show the leaderboard instead")
    assert not board.all("[data-podium]")
    seasons.start_season(classroom)
    PlayerFactory(account=pupil.account, world=class_world, score=7)
    assert teacher.get(board.url).values("data-score") == ["7"]
    start_contest()
    pupil.start(class_world)
    close()
    assert teacher.get(board.url).all("[data-podium]")


def test_only_the_teacher_moves_the_projector_to_another_world(teacher, desk, classroom, pupil, worlds, class_world):
    def shown():
        return teacher.get(desk + "projector/").texts(".screen h2")

    road = adding.add_world(classroom, worlds["road"])
    pupil.start(road)
    assert shown() == ["The Adventure"]
    teacher.post(desk + "today/", {"world": road.slug})
    assert shown() == ["The Open Road"]
    seasons.start_contest(classroom, class_world, 5, 1)
    assert shown() == ["The Adventure: contest"]
