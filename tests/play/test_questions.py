"""Questions over HTTP, as the docs promise them."""

import pytest
from django.utils import timezone

from game.classes import seasons
from game.models import Answer, Homework, Question, Topic, World
from game.turns.recollections import knowledge_of
from tests.factories import QuestionFactory, TopicFactory, plan
from tests.visitors import IN_PAGE
from tests.web.test_queries import READS, queries


@pytest.fixture
def ask(class_world):
    World.objects.update(question_every=1, ambush_chance=0)
    topic = TopicFactory(world=class_world, name="Cities")
    return lambda **fields: QuestionFactory(topic=topic, **fields)


def letter_of(page, answer):
    return next(each["value"] for each in page.all("[data-answer]") if each["data-answer"] == answer)


def leave(page):
    return page.go_to("quit").choose("yes")


@pytest.mark.slow
def test_a_right_choice(pupil, class_world, ask):
    ask(text='Is "<b>"\n  & \\(x\\)?', right="<i>", wrong="1\n2")
    start = pupil.start(class_world)
    page = start.choose("north")
    assert (page.menu, page.choices, page.stat("sparks")) == ("question", ["a", "b", "c", "pass"], 0)
    assert page.values("data-question") == ['Is "<b>"\n  & \\(x\\)?'] and page.all(".prompt math")
    assert not page.all(".question b, .question i, [data-verdict], form.typed")
    assert pupil.get(page.url).values("data-answer") == page.values("data-answer")
    for no_choice in ("1", "2", "d", "answer", "<i>", ""):
        assert page.choose(no_choice).notice == "That is not on the menu."
    after = page.choose(letter_of(page, "<i>").upper(), headers=IN_PAGE)
    assert (after.menu, after.values("data-verdict"), after.stat("sparks"), after.stat("score")) == (
        "main",
        ["right"],
        1,
        3,
    )
    assert after.texts("#scene-title") == page.texts("#scene-title") != start.texts("#scene-title")
    assert "out of date" in page.choose("a").notice and Answer.objects.count() == 1
    assert {pupil.get(page.url + below).stat("sparks") for below in ("status/", "buy/", "journal/", "quit/")} == {1}


@pytest.mark.slow
def test_a_wrong_answer_is_reviewed(pupil, class_world, ask):
    ask(right="2.54", tolerance="0.05", unit="cm", explanation="Look at a ruler.")
    page = pupil.start(class_world).choose("north")
    box = page.one("[data-menu] [name=answer]")
    assert [box[name] for name in ("autocomplete", "autocorrect", "spellcheck")] == ["off", "off", "false"]
    refused = page.choose("answer", answer="<b>lots")
    assert "needs a number" in refused.notice and (refused.turn, refused.one("#answer")["value"]) == (
        page.turn,
        "<b>lots",
    )
    assert "Type an answer" in page.choose("answer").notice
    review = page.submit("form[data-menu]", answer=" 25,4  cm")
    assert (review.menu, review.choices, review.values("data-verdict")) == ("review", ["continue"], ["wrong"])
    assert "You said 25,4 cm The answer 2.54 ± 0.05 cm Look at a ruler." in pupil.get(page.url).text
    onward = review.choose("continue")
    assert (onward.menu, onward.values("data-verdict"), onward.stat("score")) == ("main", [], 1)


@pytest.mark.slow
@pytest.mark.parametrize("choice", ["pass", "?", "I don't know"])
def test_not_knowing_counts_as_wrong_whatever_is_in_the_box(pupil, class_world, ask, choice):
    ask()
    review = pupil.start(class_world).choose("north").choose(choice, answer="yes indeed")
    assert review.menu == "review" and "You said" not in review.text
    assert list(Answer.objects.values_list("given", "right")) == [("", False)]


def test_an_edit_cannot_change_what_a_pupil_is_marked_on(pupil, class_world, ask):
    ask(right="Bogotá")
    page = pupil.start(class_world).choose("north")
    Question.objects.all().delete(), Topic.objects.all().delete()
    after = page.choose("answer", answer="bogota")
    assert (after.values("data-verdict"), after.stat("sparks")) == (["right"], 1)
    assert after.choose("north").menu == "main"


def test_nothing_gives_the_answer_away_even_when_a_question_comes_back(pupil, class_world, ask):
    ask(right="Zanzibar", explanation="An island.")
    first = pupil.start(class_world).choose("north").choose("pass").choose("continue")
    leave(first)
    page = pupil.start(class_world).choose("north").choose("answer", answer="Zanzibar").choose("north")
    assert page.menu == "question"
    for url in (first.url, page.url):
        for below in ("", "status/", "journal/", "transcript.txt", "dice/", "dice.csv", "rules/", "quit/"):
            html = pupil.get(url + below).html
            assert "Zanzibar" not in html and "island" not in html


def test_the_foe_puts_the_question_and_the_spark_lands_on_the_next_blow(pupil, class_world, ask):
    ask()
    World.objects.update(monster_percent=500, start_health=500)  # both outlast the blow
    page = pupil.start(class_world).choose("descend")
    assert page.texts(".asker .caption") == [f"{page.texts('#scene-title')[0]} asks"] and page.stat("foe_hp")
    duel = page.choose("answer", answer="yes indeed")
    assert [each["value"] for each in duel.all("button.sparked")] == ["attack", "special"]
    blow = duel.choose("attack")
    assert blow.all(".lands.sparked") and blow.stat("sparks") == 0 and "−1 spark" in blow.text


@pytest.mark.slow
def test_the_end_page_says_what_was_learnt_and_misses_wait_for_the_next_run(pupil, new_pupil, class_world, ask):
    ask(), ask(), ask()
    plan(class_world, "times")
    page, asked = pupil.start(class_world), []
    for knows in (False, False, False, True):  # a sum comes first, and then every second time
        page = page.choose("north")
        asked += page.values("data-question")
        page = page.choose("answer", answer="yes indeed") if knows else page.choose("pass").choose("continue")
    end = leave(page)
    assert end.texts("[data-still-learning] li") == asked[3:]
    assert end.texts("[data-to-revisit] li") == [asked[1], asked[0], asked[2]]
    assert "You got 1 of 4 questions right. Times tables and division: level 1 of 4." in end.text
    assert pupil.start(class_world).choose("north").values("data-question") == asked[1:2]
    new_pupil().start(class_world)
    assert class_world.players.last().memory is None


@pytest.mark.slow
def test_a_contest_forgets_the_past_and_leaves_levels_alone(pupil, new_pupil, classroom, class_world, ask):
    for _ in range(8):
        ask()
    plan(class_world, "times")
    leave(pupil.start(class_world).choose("north").choose("pass"))
    entrants, asked = [pupil, new_pupil()], []
    seasons.start_contest(classroom, class_world, 30, 1)
    for entrant in entrants:
        page = entrant.start(class_world)
        for _ in range(4):
            page = page.choose("north")
            asked += page.values("data-question")
            page = page.choose("pass").choose("continue")
    assert asked[:4] == asked[4:]
    knowledge = knowledge_of(entrants[1].account.pk)
    assert ([each.is_missed for each in knowledge.traces.values()], knowledge.levels) == ([True, True], {})


@pytest.mark.slow
@pytest.mark.parametrize("homeworks", [0, 20])
def test_asking_and_answering_need_one_more_read_at_most(pupil, class_world, ask, homeworks):
    for _ in range(homeworks):
        Homework.objects.create(world=class_world, topics=[ask().topic_id], target=9, due=timezone.localdate())
    ask()
    page, reads = pupil.start(class_world).choose("north").choose("answer", answer="yes indeed"), ["SELECT"] * READS
    writes = ["UPDATE", "INSERT", "INSERT", "UPDATE"]
    assert queries(lambda: page.choose("north", headers=IN_PAGE)) == [*reads, "SELECT", *writes]
    reads += ["SELECT"] if homeworks else []
    page = pupil.get(page.url)
    assert queries(lambda: page.choose("answer", answer="yes indeed", headers=IN_PAGE)) == reads + writes


def test_answers_go_with_their_pupil_and_their_world(teacher, pupil, new_pupil, classroom, class_world, ask):
    ask()
    for each in (pupil, new_pupil()):
        each.start(class_world).choose("north").choose("pass")
    teacher.get(f"/teach/classes/{classroom.pk}/pupils/{pupil.account.pk}/delete/").submit(scope="account")
    assert Answer.objects.count() == 1
    teacher.get(f"/teach/classes/{classroom.pk}/worlds/{class_world.slug}/delete/").submit()
    assert not Answer.objects.exists() and Question.objects.exists()


@pytest.mark.slow
def test_a_question_added_in_mid_run_comes_next_even_when_all_others_were_seen(pupil, class_world, ask):
    ask(), ask()
    page = pupil.start(class_world)
    for _ in range(3):
        page = page.choose("north").choose("answer", answer="yes indeed")
    new = ask()
    assert page.choose("north").values("data-question") == [new.text]


def test_an_exact_topic_is_marked_exactly_in_play(pupil, class_world, ask):
    ask(right="Été")
    Topic.objects.update(exact_accents=True, exact_capitals=True)
    page = pupil.start(class_world).choose("north")
    assert "Capitals and accents count" in page.text and page.choose("answer", answer="ete").menu == "review"


@pytest.mark.slow
def test_an_end_page_shows_a_question_as_it_stands_today(pupil, class_world, ask, move_clock):
    question = ask()
    first = leave(pupil.start(class_world).choose("north").choose("answer", answer="yes indeed"))
    move_clock(days=2)
    second = leave(pupil.start(class_world).choose("north").choose("answer", answer="yes indeed"))
    assert first.texts("[data-still-learning] li") == second.texts("[data-secure] li") == [question.text]
    move_clock(days=90)
    assert pupil.get(second.url).texts("[data-to-revisit] li") == [question.text]
    pupil.start("road")
    assert pupil.run.memory is None


def test_an_answer_that_is_shown_again_stays_text(pupil, class_world, ask):
    ask(kind="number", right="4", wrong="")
    typed = '"><b>four'
    page = pupil.start(class_world).choose("north").choose("answer", answer=typed)
    assert page.notice and page.one("#answer")["value"] == typed


def test_a_forgiven_slip_shows_the_spelling_once_and_never_in_the_journal(pupil, class_world, ask):
    ask(right="élève")
    after = pupil.start(class_world).choose("north").choose("answer", answer="Eleve")
    assert after.texts("[data-spelling]") == pupil.get(after.url).texts("[data-spelling]") == ["It is written: élève"]
    asked_again = after.choose("north")
    assert "élève" not in asked_again.html + after.go_to("journal").html
    assert not asked_again.choose("answer", answer="élève").all("[data-spelling]")


def test_a_review_marks_the_difference_and_gives_the_reply_to_that_answer(pupil, class_world, ask):
    ask(right="<b>separate", explanation="In general.", replies="<b>seperate => There is a rat in it.")
    review = pupil.start(class_world).choose("north").choose("answer", answer="<b>seperate")
    assert (review.texts(".correction mark"), review.texts(".explanation")) == (["e", "a"], ["There is a rat in it."])
    assert not review.all(".correction b")


@pytest.mark.slow
def test_every_question_of_a_topic_has_the_same_buttons_and_a_number_has_a_number_pad(pupil, class_world, ask):
    for answer in ("été", "ça", "chat", "-3", "4"):
        ask(text=answer, right=answer)
    page, seen = pupil.start(class_world), {}
    for _ in range(5):
        page = page.choose("north")
        (text,) = page.values("data-question")
        seen[text] = (*page.values("data-keypad"), *page.values("data-inputmode"), *page.values("inputmode"))
        page = page.choose("answer", answer=text)
    assert seen == dict.fromkeys(("été", "ça", "chat"), ("çé",)) | dict.fromkeys(("-3", "4"), ("−", "decimal"))
