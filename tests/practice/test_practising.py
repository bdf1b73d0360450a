from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from game.classes import archiving, deleting, seasons
from game.models import Answer, Homework, Membership, Player, Practice, Question, Recollection, World
from game.turns.recollections import knowledge_of
from tests.factories import WorldFactory, plan
from tests.learning.conftest import cells
from tests.practice.pages import RIGHT, asked, follow, play, reply
from tests.visitors import IN_PAGE


def begin(pupil):
    return follow(pupil.get("/"), "data-practice-link")


@pytest.mark.slow
def test_each_right_answer_is_a_blow_and_runs_are_left_alone(pupil, teacher, desk, class_world, unit):
    unit()
    pupil.start(class_world)
    runs, page, hit_points = list(Player.objects.values()), begin(pupil), []
    while page.menu:
        hit_points.append(page.stat("foe_hp"))
        page = reply(page)
    assert (hit_points, page.ended, page.values("data-verdict")) == (list(range(10, 0, -1)), "won", ["right"])
    assert list(Player.objects.values()) == runs
    assert cells(teacher.get(f"{desk}learning/")) == {(pupil.account.username, "Cells"): (10, 10)}
    assert "ten_right" in pupil.get("/me/").values("data-badge")
    assert (page.values("data-ready"), begin(pupil).stat("foe_hp")) == (["2"], 10)


@pytest.mark.slow
def test_a_pupil_who_misses_everything_gets_one_more_try_at_each_and_still_wins(pupil, unit):
    unit()
    page, texts = play(begin(pupil), lambda text: False)
    assert (page.ended, len(set(texts)), set(Counter(texts).values())) == ("won", 10, {2})
    assert 3 <= texts.index(texts[0], 1) - 1 <= 6
    assert "You kept going" in page.text


@pytest.mark.slow
def test_a_missed_sum_is_the_one_that_comes_back(pupil, class_world):
    plan(class_world, "times")
    page = begin(pupil)
    first = asked(page)
    for _ in range(7):
        page = page.choose("pass").choose("continue")
        if "One more try" in page.text:
            break
    assert ("One more try" in page.text, asked(page)) == (True, first)


def test_a_small_plan_gives_a_short_practice(pupil, unit):
    unit(size=3)
    assert len(play(begin(pupil))[1]) == 3


@pytest.mark.slow
def test_one_topic_can_be_practised(pupil, unit):
    unit(), unit("Forces", 4, "revisit"), unit("Waves", 1, "later")
    links = [each["href"] for each in pupil.get("/me/").all("[data-topic] a")]
    assert sorted(play(pupil.get(links[1]))[1]) == [f"Forces {number}" for number in range(4)]
    hidden = pupil.get(f"{links[1].partition('=')[0]}={Question.objects.last().topic_id}")
    assert (len(links), hidden.url, "nothing to practise" in hidden.text) == (2, "/", True)


def test_with_no_topics_there_is_no_link(pupil, classroom):
    assert not pupil.get("/").all("[data-practice-link]")
    assert "nothing to practise" in pupil.get(f"/classes/{classroom.pk}/practice/").text


def test_a_second_tab_a_reload_and_a_repeated_post_change_nothing(pupil, unit):
    unit()
    page, other = begin(pupil), begin(pupil)
    assert (other.url, asked(other)) == (page.url, asked(page))
    onward = reply(page)
    again = other.choose("answer", answer=RIGHT)
    assert (again.notice != "", asked(again), asked(pupil.get(page.url))) == (True, asked(onward), asked(onward))
    assert (Answer.objects.count(), Practice.objects.count()) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("post", [{"choice": "answer", "answer": ""}, {"choice": "a"}, {"choice": "continue"}])
def test_what_is_no_answer_is_refused(pupil, unit, post):
    unit()
    page = begin(pupil).submit("form[data-menu]", **post)
    assert (page.menu, page.turn, bool(page.notice), Answer.objects.count()) == ("question", 0, True, 0)


def test_no_page_gives_the_answer_away(pupil, unit):
    unit(size=1)
    page = begin(pupil)
    review = page.choose("pass")
    assert [RIGHT in each.html for each in (page, review, review.choose("continue"))] == [False, True, False]


@pytest.mark.slow
def test_pause_holds_it_and_todays_world_does_not(pupil, classroom, class_world, unit, switch):
    unit()
    page = begin(pupil)
    switch("pause")
    assert pupil.get(page.one("#bell")["data-url"]).content.count(b'"paused": true') == 1
    assert page.choose("answer", answer=RIGHT).all("[data-paused]") and not Answer.objects.exists()
    assert pupil.get(page.url, IN_PAGE).status == 204
    switch("resume")
    classroom.send_to(class_world.pk)
    assert reply(page).stat("foe_hp") == 9
    assert class_world.get_absolute_url() in pupil.get(page.one("#bell")["data-url"]).html


@pytest.mark.slow
def test_it_ends_in_a_win_if_the_questions_are_taken_away(pupil, unit):
    unit()
    page = begin(pupil)
    Question.objects.all().delete()
    assert reply(page).ended == "won"


@pytest.mark.slow
def test_homework_can_be_done_so_even_if_its_topic_is_small_and_out_of_the_plan(pupil, class_world, unit):
    unit()
    topic = unit("Forces", 2, "off")[0].topic_id
    World.objects.update(asks_questions=False)
    homework = Homework.objects.create(world=class_world, topics=[topic], target=13, due=timezone.localdate())
    page = reply(follow(pupil.get("/"), "data-homework-practice"))
    assert page.texts("[data-towards-homework]") == ["Homework: 1 of 13"]
    page, texts = play(page)
    assert (page.values("data-homework-done"), set(texts)) == (["10"], {"Forces 0", "Forces 1"})
    page, texts = play(follow(page, "data-homework-practice"))
    assert (page.values("data-homework-done"), len(texts)) == (["13"], 3)
    assert "done that homework" in pupil.get(f"/homework/{homework.pk}/practice/").text


@pytest.mark.parametrize("leave", ["archive", "remove"])
def test_a_former_pupil_is_told_so(pupil, classroom, unit, leave):
    unit()
    page = begin(pupil)
    archiving.archive(classroom) if leave == "archive" else Membership.objects.update(removed=True)
    for each in (page.choose("pass"), pupil.get(f"/classes/{classroom.pk}/practice/")):
        assert ("has finished" if leave == "archive" else "not in this class now") in each.text
    assert not Answer.objects.exists()


@pytest.mark.parametrize("what", ["world", "place"])
def test_deleting_takes_its_answers_and_their_memory_but_no_progress_to_a_badge(new_pupil, class_world, unit, what):
    unit()
    pupil = new_pupil(managed_by=None)
    play(begin(pupil), most=7)
    deleting.delete_world(class_world) if what == "world" else deleting.delete_from_class(Membership.objects.get())
    assert [model.objects.count() for model in (Answer, Practice, Recollection)] == [0, 0, 0]
    assert pupil.account.achievements.progress["ten_right"] == 7


def test_deleting_one_game_leaves_the_classs_practice_and_homework(pupil, classroom, class_world, unit):
    unit()
    Homework.objects.create(world=WorldFactory(classroom=classroom), target=9, due=timezone.localdate())
    page, _ = play(begin(pupil), most=4)
    deleting.delete_world(class_world)
    assert (pupil.get("/").values("data-homework-done"), reply(page).stat("foe_hp")) == (["4"], 5)


@pytest.mark.slow
def test_a_second_try_at_a_sum_moves_no_level(pupil, class_world):
    topic = plan(class_world, "times")
    page = begin(pupil)
    while page.menu:
        right = Practice.objects.get().asked["right"][0]
        page = (
            page.choose("answer", answer=right)
            if "One more try" in page.text
            else page.choose("pass").choose("continue")
        )
    assert knowledge_of(pupil.account.pk).levels.get(str(topic.pk), [1])[0] <= 1
    assert not any(each.good_days or not each.is_missed for each in knowledge_of(pupil.account.pk).traces.values())


def test_a_second_try_is_marked_by_the_corrected_key_and_a_deleted_question_has_none(pupil, unit):
    unit(size=3)
    page, (corrected, deleted) = play(begin(pupil), lambda text: False, most=2)
    Question.objects.filter(text=corrected).update(right=["Paris"])
    Question.objects.filter(text=deleted).delete()
    page = reply(page)
    assert (asked(page), page.choose("answer", answer="Paris").ended) == (corrected, "won")


@pytest.mark.slow
def test_no_question_comes_twice_for_a_small_homework_or_after_a_night(pupil, class_world, unit, move_clock):
    unit(size=8)
    topic = unit("Forces", 2)[0].topic_id
    Homework.objects.create(world=class_world, topics=[topic], target=50, due=timezone.localdate())
    page, texts = play(begin(pupil), most=6)
    move_clock(days=3)
    texts += play(page)[1]
    assert len(texts) == len(set(texts)) == 10


def test_it_waits_while_a_contest_question_is_unanswered(pupil, classroom, class_world, unit):
    unit(size=1)
    World.objects.update(question_every=1, ambush_chance=0)
    seasons.start_contest(classroom, class_world, 30, 1)
    contest = pupil.start(class_world).choose("north")
    held = begin(pupil).choose("pass")
    assert ("in the contest" in held.notice, RIGHT in held.html) == (True, False)
    reply(contest)
    assert reply(held).ended == "won"


@pytest.mark.parametrize("why", ["closed", "newcomer"])
def test_no_homework_is_shown_that_the_pupil_does_not_have(pupil, classroom, class_world, unit, why):
    unit()
    world = WorldFactory(classroom=classroom, visible=False) if why == "closed" else class_world
    Homework.objects.create(world=world, target=9, due=timezone.localdate() - timedelta(days=2 * (why == "newcomer")))
    assert not reply(begin(pupil)).all("[data-towards-homework]") + pupil.get("/").all("[data-homework-done]")


@pytest.mark.slow
def test_a_pupil_who_practises_has_played(pupil, teacher, desk, unit):
    unit()
    reply(begin(pupil))
    assert "1 playing" in teacher.get("/teach/").text and "1 playing" in teacher.get(desk).text
    assert not teacher.get(f"{desk}slips/").all("main [type=checkbox][checked]")
