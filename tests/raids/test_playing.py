"""A pupil's side."""

import json

import pytest
from django.utils import timezone

from game.achievements.career import Career
from game.art import heroes
from game.art.gallery import address_of
from game.content.character_names import is_generated
from game.models import Account, Answer, Homework, Question, Raid, Raider, World
from game.roles import ROLES
from game.rules.options import Move
from game.rules.raid.bosses import BOSSES
from game.turns.raiding import StoredRaid, take_raid_turn
from game.turns.storing import StaleTurn
from tests.factories import QuestionFactory, RaidFactory, TopicFactory, plan
from tests.learning.conftest import cells
from tests.raids.conftest import again, say, time_passes
from tests.seams.test_a_new_role import Bard, loud
from tests.visitors import IN_PAGE
from tests.web.routes import stored


def figures(page):
    return [page.stat(name) for name in ("boss_hp", "boss_max_hp", "class_health", "dealt")]


def catch_up(page):
    return page.visitor.get(page.one("#front")["hx-get"], IN_PAGE)


@pytest.mark.slow
def test_from_the_invitation_to_victory_and_back_to_the_run(teacher, desk, pupil, class_world, questions):
    run = pupil.start(class_world)
    assert not run.all("[data-raid-link]")
    teacher.get(desk).submit("[data-raid]")
    run = run.choose("north", headers=IN_PAGE)
    page = run.link("Join the raid")
    assert (page.menu, page.choices, page.turn, figures(page)) == ("role", [*"khwt"], 0, [76, 76, 182, 0])
    page = page.choose("k")
    assert is_generated(page.texts(".me-in-raid > b")[0])
    while not page.ended:
        turn, page = page.turn, say(page)
        assert (page.menu, page.choices, page.values("data-verdict")) == ("raid", ["strike", "special"], ["right"])
        page = page.choose("strike")
        assert page.ended or (page.menu, page.turn) == ("question", turn + 2)
    assert (page.ended, page.menu, page.stat("boss_hp"), page.stat("dealt")) == ("won", None, 0, 76)
    back = page.link("Back to your run")
    assert (back.url, back.turn, back.all("[data-raid-link]")) == (run.url, 1, [])


def test_every_open_page_is_invited_and_nobody_else(raid, pupils, class_world, player):
    ann, link = pupils[0], raid.get_absolute_url()
    for page in (ann.get("/"), ann.get("/worlds/road/"), ann.start("road"), ann.start(class_world).go_to("buy")):
        assert [each["href"] for each in page.all("[data-raid-link]")] == [link]
        assert link in json.loads(ann.get(page.one("#bell")["data-url"], IN_PAGE).content)["invitation"]
    ann.account.memberships.update(removed=True)
    for outsider in (player, ann):
        assert not outsider.get("/").all("[data-raid-link]")
    assert not player.start("road").all("[data-raid-link]")
    assert not ann.get("/worlds/road/").all("[data-raid-link]")


def test_todays_world_calls_nobody_away_from_an_invitation(raid, pupils, classroom, class_world):
    classroom.send_to(class_world.pk)
    home = pupils[0].get("/")
    assert "go" not in json.loads(pupils[0].get(home.one("#bell")["data-url"], IN_PAGE).content)
    assert home.link("Join the raid").menu == "role"


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["w", "W ", "3", "Wizard"])
def test_a_role_can_be_typed(raid, pupils, typed):
    pupils[0].get(raid.get_absolute_url()).type(typed)
    assert Raider.objects.get().role == "wizard"


def test_the_role_menu_points_to_what_the_class_lacks(pages, new_pupil):
    assert [each["value"] for each in new_pupil().get(pages[0].url).all("button.sparked")] == ["t"]


def test_a_new_role_can_raid(raid, pupils, monkeypatch):
    monkeypatch.setitem(ROLES, "bard", Bard(loud))
    assert "Guard the class" in say(pupils[0].get(raid.get_absolute_url()).type("bard")).text


@pytest.mark.slow
def test_a_miss_is_reviewed_and_costs_nothing(pages):
    before, page = figures(pages[2]), say(pages[0], "Wrong")
    assert (page.menu, page.values("data-verdict"), page.texts(".correction dd")) == (
        "review",
        ["wrong"],
        ["Wrong", "Right"],
    )
    page = page.choose("continue")
    assert (page.menu, figures(page)) == ("question", before)
    assert page.values("data-question") != pages[0].values("data-question")
    assert page.choose("pass").menu == "review"


def test_a_question_does_not_give_its_answer_away_or_change_on_reload(class_world, pupil):
    QuestionFactory(topic__world=class_world, text="<b>Say</b> it", right="Open sesame", explanation="Ali Baba")
    page = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("t")
    assert "sesame" not in page.html and "Baba" not in page.html and "<b>Say" not in page.html
    assert again(page).values("data-question") == ["<b>Say</b> it"]
    assert page.choose("answer", answer=" open  SESAME").menu == "raid"


def test_what_is_no_answer_costs_no_turn_and_is_kept(class_world, pupil):
    plan(class_world, "times")
    page = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("t")
    refused = page.choose("answer", answer="lots")
    assert ("needs a number" in refused.notice, refused.turn, refused.one("#answer")["value"]) == (True, 1, "lots")


@pytest.mark.slow
@pytest.mark.parametrize(
    "junk",
    [
        {"choice": "strike"},
        {"choice": "quit"},
        {"choice": "f"},
        {"choice": "\0"},
        {"choice": "answer", "answer": "Right"},
    ]
    + [{"choice": "a", "turn": turn} for turn in (0, 2, "x", None, 10**30)],
)
def test_a_bad_post_changes_nothing(pages, junk):
    before, page = stored(), pages[0].submit("[data-menu]", **junk)
    assert (bool(page.notice), page.menu, page.turn, stored()) == (True, "question", 1, before)


def test_a_post_sent_twice_is_played_once(pages):
    move = say(pages[0])
    assert "out of date" in say(pages[0]).notice
    assert [move.choose("strike").stat("dealt") for _ in range(2)] == [8, 8]
    assert (Answer.objects.count(), Raid.objects.get().charge) == (1, 1)


@pytest.mark.parametrize("meanwhile", ["another tab", "the end", "a pause"])
def test_a_turn_that_is_overtaken_after_it_was_read_stores_nothing(raid, pages, pupils, meanwhile):
    move, slow = say(pages[0]), StoredRaid(raid.pk, pupils[0].account)
    if meanwhile == "another tab":
        move.choose("strike")
    else:
        Raid.objects.update(**{"ending": "closed"} if meanwhile == "the end" else {"paused_at": timezone.now()})
    before = stored()
    with pytest.raises(StaleTurn):
        take_raid_turn(slow, Move("raid", "strike"), move.turn)
    assert stored() == before


def test_a_turn_meets_what_others_did_after_it_was_read(raid, pages, pupils):
    move, slow = say(pages[0]), StoredRaid(raid.pk, pupils[0].account)
    say(pages[1]).choose("strike")
    take_raid_turn(slow, Move("raid", "strike"), move.turn)
    assert again(move).stat("boss_hp") == raid.boss_max_hp - 16


@pytest.mark.slow
def test_a_fourth_answer_is_practice_and_the_pupil_is_told(pages):
    page = pages[0]
    for _ in range(3):
        assert "practice" not in page.text
        page = say(page).choose("strike")
    assert "answers are practice" in page.texts("[data-advice]")[0]
    page = say(page)
    assert (page.menu, page.values("data-verdict"), "earns no move" in page.text) == ("question", ["right"], True)
    say(pages[1], "Wrong")
    assert (say(page).menu, Answer.objects.count()) == ("raid", 6)


@pytest.mark.slow
def test_those_who_have_stopped_for_two_minutes_are_no_raiders(raid, pages):
    time_passes(seconds=110)
    page = say(pages[0]).choose("strike")
    assert "−15 Health. Lands in 2 answers" in page.text
    time_passes(seconds=20)
    assert say(page).stat("class_health") == raid.health - 5
    back = say(pages[1])  # so there are two again, and one answer does not bring the blow down
    assert "−28 Health. Lands in 1 answer" in back.text
    assert back.stat("class_health") == raid.health - 5


@pytest.mark.slow
def test_the_buttons_say_what_they_do_and_which_is_needed(pages):
    Raid.objects.update(threat="crush")
    page = say(pages[0])
    assert page.texts(".choices .hint") == ["8 damage", "Needed now: 21 less from the coming blow"]
    assert page.texts("[data-advice]") == ["The class needs your guard."]
    assert "−21 Health, 21 guarded" in page.type("guard the class").text
    assert say(pages[1]).texts(".choices .hint") == ["Needed now: 8 damage", "No bruises to mend, so this strikes"]


@pytest.mark.slow
def test_everyone_loses_together_and_nothing_is_played_afterwards(pages, new_pupil):
    Raid.objects.update(health=1)
    move = say(pages[0])
    assert [say(page, "Wrong").ended for page in pages[1:]] == [None, "lost"]
    again(move)  # which stores a badge
    before, late = stored(), move.choose("strike")
    assert (late.ended, "was over" in late.notice, stored()) == ("lost", True, before)
    assert new_pupil().get(move.url).ended == "lost"


@pytest.mark.slow
def test_the_boss_and_the_classs_health_follow_those_who_come(raid, pages, new_pupil):
    new_pupil()  # who stays away
    golem = BOSSES["golem"]
    assert [page.stat("boss_max_hp") for page in pages] == [golem.hp, 2 * golem.hp, 3 * golem.hp]
    say(pages[0]).choose("strike")
    page = new_pupil().get(pages[0].url).choose("t")
    assert figures(page) == [4 * golem.hp - 8, 4 * golem.hp, raid.health + golem.health, 0]
    assert "−20 Health" in page.text


@pytest.mark.parametrize(("text", "verdict"), [("Right", "right"), ("Wrong", "wrong")])
@pytest.mark.parametrize("ends", ["before it is read", "while it is read"])
def test_an_answer_that_arrives_as_the_raid_ends_is_kept_once(raid, pages, pupils, text, verdict, ends):
    slow = StoredRaid(raid.pk, pupils[0].account)
    Raid.objects.update(ending="won", boss_hp=0, charge=2)
    before = Raid.objects.values().get()
    if ends == "while it is read":
        choice = pages[0].one(f'[data-answer="{text}"]')["value"]
        take_raid_turn(slow, Move("question", choice), pages[0].turn)
    for _click in range(2):
        page = say(pages[0], text)
        assert (page.ended, page.values("data-verdict")) == ("won", [verdict])
    pupils[0].post(page.url, {"turn": pages[0].turn + 1, "choice": "pass"})
    assert list(Answer.objects.values_list("given", "right")) == [(text, verdict == "right")]
    assert Raid.objects.values().get() == before
    assert not again(pages[1]).all("[data-verdict]")


@pytest.mark.slow
def test_an_idle_page_keeps_its_menu_unless_that_has_changed(pages, control):
    move = say(pages[0])
    say(pages[1]).choose("strike")
    for page in (move, pages[2]):
        news = catch_up(page)
        assert (news.menu, news.stat("boss_hp"), "HX-Retarget" in news.headers) == (None, 220, False)
    say(pages[2], "Wrong")  # the blow lands, and a heavier one is coming
    assert (catch_up(move).menu, catch_up(move).headers["HX-Retarget"]) == ("raid", "#play")
    assert catch_up(pages[2]).menu == "review"
    page = again(move)
    control("pause")
    cover, paused = catch_up(page), again(page)
    assert (cover.values("data-paused"), "HX-Retarget" in cover.headers, paused.menu) == ([""], False, None)
    control("resume")
    assert (catch_up(cover).menu, catch_up(cover).values("data-paused"), catch_up(paused).menu) == (None, [], "raid")
    control("close")
    assert catch_up(page).ended == "closed"


@pytest.mark.slow
def test_answers_count_for_learning_homework_badges_and_the_next_run(teacher, desk, class_world, pages, pupils):
    Homework.objects.create(world=class_world, target=5, due=timezone.localdate())
    page = say(pages[0])
    assert page.texts("[data-towards-homework]") == ["Homework: 1 of 5"]
    page = page.choose("strike")
    say(say(page, "Wrong").choose("continue"))
    ann = pupils[0]
    assert cells(teacher.get(f"{desk}learning/"))[ann.account.username, "Capitals"] == (2, 3)
    assert teacher.get(f"{desk}answers.csv").html.count(ann.account.username) == 3
    assert page.values("data-question")[0] in teacher.get(f"{desk}learning/pupils/{ann.account.pk}/").text
    assert ann.get("/").values("data-homework-done") == ["2"]
    career = Career.of(ann.account.pk)
    assert (career.total("asked"), career.total("right"), ann.get("/me/").status) == (3, 2, 200)
    World.objects.update(question_every=1, ambush_chance=0)
    assert ann.start(class_world).choose("north").values("data-question") == page.values("data-question")


@pytest.mark.slow
def test_a_raid_asks_first_what_the_pupil_missed_in_a_run(class_world, questions, pupil):
    World.objects.update(question_every=1, ambush_chance=0)
    missed = pupil.start(class_world).choose("north")
    say(say(missed, "Wrong").choose("continue").choose("north"))
    page = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    assert page.values("data-question") == missed.values("data-question")


def test_no_page_names_an_account_or_another_raiders_miss(pages, pupils, projector):
    say(pages[0], "Wrong")
    say(pages[1]).choose("strike")
    missed, hit = Raider.objects.order_by("pk").values_list("name", flat=True)[:2]
    assert projector().texts("[data-feed] li") == [f"{hit} hits for 8."]
    for page in (projector(), again(pages[2])):
        assert not any(name in page.text for name in (missed, pupils[0].account.username, pupils[1].account.username))


def test_an_edit_does_not_change_the_question_that_is_open(pages):
    Question.objects.update(right=["Wrong"], wrong=["Right"])
    World.objects.touch()
    assert say(pages[0]).menu == "raid"


@pytest.mark.slow
def test_with_every_question_gone_the_raid_waits_for_one(teacher, desk, class_world, pages, projector):
    Question.objects.all().delete()
    World.objects.touch()
    page = say(pages[0]).choose("strike")
    assert ("changing the questions" in page.text, "no question yet" in page.choose("continue").notice) == (True, True)
    review = say(pages[1], "Wrong")
    assert "changing the questions" in review.choose("continue").text
    assert all("has nothing to ask" in each.text for each in (projector(), teacher.get(desk)))
    QuestionFactory(topic__world=class_world, text="A new one?")
    assert page.choose("continue").values("data-question") == ["A new one?"]


@pytest.mark.slow
def test_a_raider_has_a_last_turn(pages):
    Raider.objects.update(turn=10_000)
    assert "10,000 turns at most" in say(again(pages[0])).notice


def test_a_forgiven_slip_shows_the_spelling(class_world, pupil):
    QuestionFactory(topic=TopicFactory(world=class_world), right="élève")
    page = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    after = page.choose("answer", answer="eleve")
    assert after.texts("[data-spelling]") == ["It is written: élève"]
    assert "élève" not in after.choose("strike").html


def test_a_raider_sees_their_own_hero_facing_the_boss(raid, pupils):
    Account.objects.filter(pk=pupils[0].account.pk).update(look={"hair": "afro"})
    page = pupils[0].get(raid.get_absolute_url()).choose("w")
    hero = heroes.picture_of({"hair": "afro"}, "wizard")
    drawn = ["backdrop-fields-far", hero, "raid-golem-1", "backdrop-fields-near", hero]
    assert [each["src"] for each in page.all("#front img")] == list(map(address_of, drawn))
