"""The teacher's side, and the projector."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.classes import deleting
from game.i18n.formats import when
from game.models import Account, Answer, Classroom, PlanEntry, Raid, Raider, World
from game.rules.raid.bosses import BOSSES, open_after, summon
from tests.factories import ClassroomFactory, RaidFactory, TopicFactory, plan
from tests.raids.conftest import again, say, time_passes
from tests.visitors import IN_PAGE
from tests.web.routes import stored


def catch_up(screen, page=None):
    return screen.visitor.get((page or screen).one('[hx-trigger="every 1s"]')["hx-get"], IN_PAGE)


@pytest.mark.slow
def test_one_step_starts_a_medium_raid_and_lists_who_has_not_joined(teacher, desk, class_world, questions, new_pupil):
    ann, bo = new_pupil(username="Ann"), new_pupil(username="Bo")
    bo.start(class_world)
    assert "The raid has begun" in teacher.post(f"{desk}raids/", {"world": class_world.slug, "ticket": "one"}).text
    assert list(Raid.objects.values_list("size", "boss_hp")) == [(1, BOSSES["golem"].hp)]
    ann.get("/").link("Join the raid").choose("k")
    live = teacher.get(desk, IN_PAGE)
    assert (live.texts("[data-concern]"), "Raiders 1 /2" in live.text) == (["Not in the raid, or away: Bo"], True)


@pytest.mark.slow
def test_bosses_take_turns_unless_one_is_picked(teacher, desk, questions, control):
    first, second, *_others, last = open_after(0)
    for choice in ({}, {}, {"boss": last, "length": "long"}, {}):
        teacher.get(desk).submit("[data-raid]", **choice)
        control("close")
    met = [(first, "medium"), (second, "medium"), (last, "long"), (first, "medium")]
    expected = [(boss, summon(boss, 1, length).boss_hp) for boss, length in met]
    assert list(Raid.objects.order_by("pk").values_list("boss", "boss_hp")) == expected


@pytest.mark.slow
def test_a_class_has_one_raid_at_a_time_and_a_form_starts_one(teacher, desk, questions, control):
    page = teacher.get(desk)
    page.submit("[data-raid]")
    assert "in a raid already" in teacher.get(desk).submit("[data-raid]").text
    control("close")
    assert "sent twice" in page.submit("[data-raid]").text
    assert Raid.objects.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("has_an_empty_topic", [False, True])
def test_a_plan_with_nothing_to_ask_starts_no_raid(teacher, desk, class_world, pupil, has_an_empty_topic):
    if has_an_empty_topic:
        TopicFactory(world=class_world)
    refused = teacher.get(desk).submit("[data-raid]")
    assert ("nothing to ask yet" in refused.errors, Raid.objects.count()) == (True, 0)
    plan(class_world, "times")
    refused.submit("[data-raid]")
    assert "Times tables" in pupil.get("/").link("Join the raid").choose("k").text


@pytest.mark.slow
@pytest.mark.parametrize("junk", [{"world": "quest"}, {"world": ""}, {"length": "epic"}, {"boss": "head"}])
def test_a_bad_start_is_refused(teacher, desk, questions, junk):
    assert teacher.get(desk).submit("[data-raid]", **junk).errors
    assert not Raid.objects.exists()


@pytest.mark.slow
def test_starting_ends_no_run_and_lifts_a_pause(teacher, desk, switch, class_world, questions, pupil):
    run = pupil.start(class_world)
    switch("pause").submit("[data-raid]")
    assert pupil.get("/").link("Join the raid").menu == "role"
    assert run.choose("north").turn == 1


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["raid", "class"])
@pytest.mark.parametrize("go", ["raid", "same"])
def test_a_pause_holds_everything_and_costs_no_raider(pages, control, switch, projector, stop, go):
    press = control if stop == "raid" else switch
    press("pause")
    before, page = stored(), say(pages[0])
    assert ("paused" in page.notice, page.menu, stored()) == (True, None, before)
    assert projector().texts("[data-paused]") == ["Paused"]
    time_passes(minutes=10)
    (control if go == "raid" else press)("resume")
    assert "Lands in 2 answers" in say(pages[0]).text
    assert not Classroom.objects.get().paused


@pytest.mark.slow
def test_a_forgotten_raid_invites_nobody_and_waits_for_its_teacher(pages, pupils, projector, control, switch):
    say(pages[0]).choose("strike")
    time_passes(hours=2, minutes=1)
    switch("pause")
    switch("resume")
    assert not pupils[0].get("/").all("[data-raid-link]") + projector().all(".fight")
    assert "paused" in say(pages[1]).notice
    control("resume")
    assert say(pages[1]).stat("boss_hp") == 220


@pytest.mark.slow
def test_closing_ends_it_once_and_leaves_a_win_alone(teacher, desk, pages):
    page = teacher.get(desk)
    Raid.objects.update(boss_hp=1)
    assert say(pages[0]).choose("strike").ended == "won"
    for action in ("close", "pause", "resume"):
        assert "The raid is over" in page.submit("[data-raid-controls]", action=action).text
    assert "not something" in page.submit("[data-raid-controls]", action="win").text
    assert again(pages[1]).ended == teacher.get(desk).link("The last raid").ended == "won"


@pytest.mark.slow
def test_the_projector_follows_the_raid_each_second(teacher, desk, questions, pupils, projector):
    board = projector()
    assert catch_up(board).status == 204
    teacher.get(desk).submit("[data-raid]")
    assert catch_up(board).headers["HX-Refresh"] == "true"
    screen = projector()
    assert (catch_up(screen).status, "Waiting for raiders" in screen.text) == (204, True)
    pages = [pupil.get("/").link("Join the raid").choose("k") for pupil in pupils]
    assert "3 raiders are here" in catch_up(screen).text
    say(pages[0]).choose("strike")
    news = catch_up(screen)
    assert (news.stat("boss_hp"), news.one(".fight")["class"]) == (220, "fight is-struck")
    assert news.texts("[data-coming]") == ["A swipe −15 Health. Nothing fancy. Lands in 2 answers"]
    Raid.objects.update(boss_hp=100)
    say(pages[1]), say(pages[2])
    later = catch_up(screen, news)
    assert later.one(".fight")["class"] == "fight is-struck is-landing is-changing"
    assert ("raid-golem-2" in later.html, later.texts(".called"), later.texts(".last-blow")) == (
        True,
        ["Knight Guard!", "Wizard Cast!"],
        ["The last blow took 15."],
    )
    paused = screen.submit("[data-raid-controls]", action="pause")
    assert (paused.url, catch_up(screen).headers["HX-Refresh"]) == (screen.url, "true")
    assert not teacher.get(f"{screen.url}?still").all('[hx-trigger^="every"]')


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["won", "lost", "closed"])
def test_an_ending_is_followed_by_the_three_questions_that_most_pupils_missed(
    raid, pages, questions, projector, ending
):
    ann, bob, cy = Raider.objects.order_by("pk")
    misses = {0: [ann] * 5, 1: [ann, bob], 2: [cy], 3: [ann, bob, cy]}
    for number, raiders in misses.items():
        question = questions[number]
        for each in raiders:
            Answer.to(
                question.asked(question.topic),
                "",
                account_id=each.account_id,
                world_id=raid.world_id,
                raider_id=each.pk,
            ).save()
    screen = projector()
    Raid.objects.update(ending=ending)
    assert catch_up(screen).headers["HX-Refresh"] == "true"
    screen, expected = projector(), [questions[number].text for number in (3, 1, 0)]
    for page in (screen, again(pages[0])):
        assert (page.ended, page.texts("[data-most-missed] .own-words"), "Right" in page.text) == (
            ending,
            expected,
            False,
        )
    assert screen.texts(".fanfare .names span") == (sorted([ann.name, bob.name, cy.name]) if ending == "won" else [])
    question = screen.submit("[data-most-missed] form")
    assert (question.values("data-question"), catch_up(screen).headers["HX-Refresh"]) == (expected[:1], "true")
    time_passes(minutes=1)
    screen = question.submit(finish="")
    assert (screen.ended, screen.all(".fanfare"), catch_up(screen).status) == (ending, [], 204)
    assert screen.submit("form.below", action="put_away").values("data-join-code")
    assert not projector().ended


@pytest.mark.slow
def test_only_this_raids_misses_are_listed_and_generated_ones_are_worded(
    class_world, pages, pupils, control, projector
):
    say(pages[0], "Wrong")
    control("close")
    PlanEntry.objects.update(state="off")
    plan(class_world, "times")
    page = pupils[1].get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    page.choose("pass")
    control("close")
    assert projector().texts("[data-most-missed] .own-words") == page.values("data-question")
    time_passes(minutes=16)
    assert not projector().ended


@pytest.mark.slow
def test_the_class_page_counts_raiding_as_playing(teacher, desk, class_world, pupils, raid, control):
    for pupil in pupils:
        pupil.start(class_world)
    class_world.players.update(played_at=raid.started_at.replace(year=2020))
    pages = [pupil.get(raid.get_absolute_url()).choose("k") for pupil in pupils]
    time_passes(minutes=4)
    for _ in range(3):
        pages[0] = say(pages[0], "Wrong").choose("continue")
    say(pages[1])
    live = teacher.get(desk, IN_PAGE)
    assert ("3 in the class, 2 playing" in live.text, live.text.count("In the raid"), "Raiders 2 /3" in live.text) == (
        True,
        3,
        True,
    )
    assert live.values("data-concern") == ["missing", "stopped"]
    assert control("pause").values("data-concern") == control("close").values("data-concern") == ["missing"]


@pytest.mark.parametrize("scope", ["account", "class"])
def test_a_deleted_pupil_takes_their_part_along_and_the_raid_goes_on(teacher, desk, pages, pupils, projector, scope):
    move = say(say(pages[2]).choose("special"))
    teacher.post(f"{desk}pupils/{pupils[2].account.pk}/delete/", {"scope": scope})
    late = move.choose("strike")
    assert late.status == 404 or "login" in late.url
    assert (Raider.objects.count(), Answer.objects.count()) == (2, 0)
    assert (say(pages[0]).choose("strike").stat("dealt"), projector().status) == (8, 200)


def test_a_removed_pupil_is_out_until_put_back(pages, pupils):
    pupils[0].account.memberships.update(removed=True)
    assert say(pages[0]).status == 404
    pupils[0].account.memberships.update(removed=False)
    assert say(pages[0]).menu == "raid"


@pytest.mark.parametrize("what", ["class", "world"])
def test_deleting_the_class_or_the_world_takes_the_raid(classroom, class_world, pages, what):
    Account.objects.update(managed_by=None)
    move = say(pages[0])
    deleting.delete_class(classroom) if what == "class" else deleting.delete_world(class_world)
    assert (move.choose("strike").status, Raid.objects.count(), Raider.objects.count(), Answer.objects.count()) == (
        404,
        0,
        0,
        0,
    )


@pytest.mark.slow
@pytest.mark.parametrize("how", ["closed", "moved"])
def test_a_world_that_the_owner_takes_away_holds_its_raid(class_world, pages, pupils, control, how):
    World.objects.filter(pk=class_world.pk).update(
        **{"visible": False} if how == "closed" else {"classroom": ClassroomFactory()}
    )
    assert ("paused" in say(pages[0]).notice, pupils[0].get("/").all("[data-raid-link]")) == (True, [])
    control("close")
    assert again(pages[0]).ended == "closed"


@pytest.mark.slow
def test_a_teacher_can_join_in_and_is_left_out_of_the_figures(teacher, desk, raid, control, projector):
    say(teacher.get(desk).link("Join in").choose("k"), "Wrong")
    control("close")
    assert not projector().all("[data-most-missed]")


def test_a_deleted_pupils_name_leaves_the_projector_and_every_row(teacher, desk, pages, pupils, projector):
    say(pages[2]).choose("special")
    say(pages[0]).choose("strike")  # with the Wizard's spell, one of which is left
    name, screen = Raider.objects.get(account=pupils[2].account).name, projector()
    assert name in screen.text
    question = teacher.get(f"{desk}pupils/{pupils[2].account.pk}/delete/")
    assert when(timezone.localdate() + timedelta(days=30), "date") in question.texts("[data-gone-by]")[0]
    question.submit(scope="account")
    news = teacher.get(screen.one(".fight")["hx-get"], IN_PAGE)
    assert (len(news.texts("[data-feed] li")), "hits for 16" in news.text) == (1, True)
    assert name not in news.text + str([*Raid.objects.values(), *Raider.objects.values()])
