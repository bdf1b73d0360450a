import pytest

from game.models import Practice, Starter, World
from tests.factories import RaidFactory
from tests.practice.pages import asked, follow, play, reply


@pytest.fixture
def start(teacher, desk):
    return lambda **fields: teacher.get(desk).submit("[data-starter]", **fields)


def join(pupil):
    return follow(pupil.get("/"), "data-starter-link")


@pytest.mark.slow
def test_a_lesson_opens(teacher, desk, new_pupil, class_world, unit, start):
    unit(size=10)
    ann, bo, cy = (new_pupil(username=name) for name in ("Annabel", "Boris", "Cyrus"))
    run = ann.start(class_world)
    assert not ann.get("/").all("[data-starter-link]")
    assert start().values("data-lesson") == ["starter"]
    assert ann.get(run.url).all("[data-starter-link]")
    end, texts = play(join(ann), lambda text: text not in ("Cells 3", "Cells 5"))
    assert (end.ended, len(set(texts))) == ("won", 10)
    assert not ann.get("/").all("[data-starter-link]") and not ann.get(run.url).all("[data-starter-link]")
    half_way, _ = play(join(bo), most=4)
    assert "data-starter-link" not in half_way.html + bo.get(half_way.one("#bell")["data-url"]).html
    play(follow(teacher.get(desk), "id=join-starter"), lambda text: False)
    screen = teacher.get(f"{desk}projector/")
    assert (screen.values("data-starter-done"), screen.all("[data-most-missed]")) == (["14"], [])
    assert "Begun: 2 of 3. Finished: 1." in screen.text
    assert teacher.get(desk).texts("[data-pupil=Boris] td") == ["Starter · Question 5 of 10"]
    play(join(cy), lambda text: text != "Cells 5")
    misses = screen.submit("[data-starter-controls]")
    assert misses.texts("[data-most-missed] .own-words") == ["Cells 5", "Cells 3"]
    assert misses.texts("[data-most-missed] .times") == ["2 ×", "1 ×"]
    assert not any(name in screen.html + misses.html for name in ("Annabel", "Boris", "Cyrus"))
    question = misses.submit("[data-most-missed] form")
    assert asked(question) == "Cells 5"
    board = question.submit(finish="").submit("[data-starter-controls]", finish="")
    assert (board.values("data-lesson"), play(half_way)[0].ended) == (["playing"], "won")


@pytest.mark.slow
def test_the_misses_appear_when_everyone_has_finished(teacher, desk, pupil, unit, start):
    unit()
    start(count=1)
    _, texts = play(join(pupil), lambda text: False)
    assert teacher.get(f"{desk}projector/").texts("[data-most-missed] .own-words") * 2 == texts


@pytest.mark.slow
@pytest.mark.parametrize(("count", "size"), [("", 10), ("3", 3), ("50", 12), ("0", None), ("51", None), ("x", None)])
def test_its_length(unit, start, count, size):
    unit()
    page = start(count=count)
    assert ([each.size for each in Starter.objects.all()], bool(page.errors)) == ([size] if size else [], not size)


@pytest.mark.slow
def test_it_is_refused_with_no_topics_or_in_a_raid(class_world, unit, start):
    assert "nothing to ask yet" in start().text
    unit()
    RaidFactory(world=class_world)
    assert "in a raid already" in start().text
    assert not Starter.objects.exists()


@pytest.mark.slow
def test_a_double_click_starts_one_and_it_lifts_a_pause(teacher, desk, pupil, unit, switch):
    unit()
    switch("pause")
    page = teacher.get(desk)
    page.submit("[data-starter]"), page.submit("[data-starter]")
    assert (Starter.objects.count(), join(pupil).menu) == (1, "question")


@pytest.mark.slow
@pytest.mark.parametrize("then", ["[data-today]", "[data-raid]", "[data-contest]", "time"])
def test_what_comes_next_ends_it_but_a_pupil_who_has_begun_can_finish(
    teacher, desk, pupil, new_pupil, unit, start, move_clock, then
):
    unit()
    start(count=2)
    link = pupil.get("/").one("[data-starter-link]")["href"]
    page = reply(pupil.get(link))
    move_clock(hours=3) if then == "time" else teacher.get(desk).submit(then)
    assert "That starter is over" in new_pupil().get(link).text
    assert (reply(page).ended, pupil.get(link).ended, Practice.objects.count()) == ("won", "won", 1)


@pytest.mark.slow
def test_the_attention_list_knows_who_is_missing_and_who_is_stuck(teacher, desk, new_pupil, unit, start, move_clock):
    unit()
    start(count=4)
    done, stuck, struggling, _away = (new_pupil(username=name) for name in ("Done", "Stuck", "Struggling", "Away"))
    play(join(done)), join(stuck)
    move_clock(minutes=4)
    play(join(struggling), lambda text: False, most=3)
    (text,) = teacher.get(desk).texts("#attention")
    assert "Struggling Missed the last 3" in text and "Stuck On the same question for 4 min" in text
    assert "Away" in text and "Done" not in text


@pytest.mark.slow
def test_a_pupil_who_goes_on_to_a_run_is_still_watched(teacher, desk, pupil, class_world, unit, start, move_clock):
    unit()
    start(count=1)
    play(join(pupil))
    move_clock(minutes=1)
    pupil.start(class_world)
    move_clock(minutes=10)
    assert "No move for 10 min" in teacher.get(desk).text


@pytest.mark.slow
def test_it_is_over_everywhere_once_its_world_is_closed(teacher, desk, unit, start):
    unit()
    start()
    World.objects.update(visible=False)
    assert not teacher.get(desk).all("[data-starter-on]") + teacher.get(f"{desk}projector/").all("[data-starter-done]")


@pytest.mark.slow
def test_another_takes_its_place_only_if_nobody_is_in_the_middle_of_it(pupil, unit, start):
    unit()
    start(), start(count=1)
    page = join(pupil)
    assert (page.stat("foe_hp"), "Finish that one first" in start().text) == (1, True)
    reply(page), start(count=3)
    assert join(pupil).stat("foe_hp") == 3
