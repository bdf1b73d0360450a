"""Two accounts of one pupil become one."""

import pytest
from django.utils import timezone

from game.achievements.awarding import award
from game.camp.companions import all_growth, grown_camp
from game.camp.ledger import camp_of
from game.classes import archiving, merging, seasons
from game.models import (
    Account,
    Achievements,
    Answer,
    Camp,
    Classroom,
    Homework,
    Membership,
    PictureKey,
    Player,
    Raider,
    Recollection,
    Standing,
    Starter,
)
from game.turns.practising import start_practice
from game.turns.recollections import knowledge_of
from tests.admin.pages import bulk
from tests.factories import AccountFactory, AnswerFactory, MembershipFactory, PlayerFactory, RaidFactory
from tests.practice.pages import RIGHT, reply
from tests.visitors import TestVisitor
from tests.web.routes import stored


@pytest.fixture
def twins(new_pupil):
    return new_pupil(username="Ann Lee"), new_pupil(username="Ann Lee 2")


def preview(teacher, staying, going):
    return teacher.get(f"/teach/pupils/{staying.account.pk}/merge/{going.account.pk}/")


def test_merging_knows_every_table_that_refers_to_an_account():
    """A new one must be moved in `merging.py`, or it would be deleted with the account that goes."""
    moved = (
        "Achievements Answer AuditEntry Camp Membership PictureKey Player Practice Raider SchoolIdentity "
        "Season_entrants Standing"
    )
    teachers_own = "ChangeSet Classroom Classroom_co_teachers LogEntry Topic Topic_editors Upload"
    fields = Account._meta.get_fields(include_hidden=True)
    tables = {
        each.related_model.__name__ for each in fields if each.auto_created and (each.one_to_many or each.one_to_one)
    }
    assert tables == {*moved.split(), *teachers_own.split(), "Recollection"}


def test_runs_answers_homework_and_boards_survive(twins, teacher, desk, classroom, class_world, unit, worlds):
    (ann, second), questions = twins, unit(size=4)
    other_class = MembershipFactory(account=second.account, classroom__teacher=teacher.account).classroom
    Membership.objects.filter(account=ann.account).update(removed=True)
    Homework.objects.create(world=class_world, target=9, due=timezone.localdate())
    runs = [PlayerFactory(account=each.account, world=class_world, score=n) for each, n in ((ann, 70), (second, 50))]
    elsewhere = PlayerFactory(account=second.account, world=worlds["road"], score=9)
    for run, question in zip(runs * 2, questions, strict=True):
        AnswerFactory(player=run, question=question, given=RIGHT)
    page = teacher.get(f"{desk}pupils/{second.account.pk}/").link("Merge with another account").link("Ann Lee")
    assert (
        page.texts("[data-stays] h2, [data-goes] h2, dd")[:3] == ["Ann Lee", "1", "2"]
        and "less recently ends" in page.text
    )
    assert Account.objects.filter(pk=second.account.pk).exists()
    assert "logs in as Ann Lee" in page.submit().text and "sent twice" in page.submit().text
    assert "has been merged" in teacher.get(page.url).text

    assert not second.get("/").texts("header .me") and not Account.objects.named("Ann Lee 2")
    assert [classroom.pupils(), other_class.pupils()] == [[ann.account]] * 2
    assert ann.account.answers.count() == 4 and ann.get("/").values("data-homework-done") == ["4"]
    endings = list(ann.account.players.order_by("pk").values_list("ending", "score"))
    assert endings == [("merged", 70), ("", 50), ("", 9)]
    assert "became one" in ann.get(runs[0].get_absolute_url()).text
    assert ann.get(runs[1].get_absolute_url()).choose("north").turn == 1
    assert set(Standing.objects.values_list("account", "player")) == {
        (ann.account.pk, run.pk) for run in (runs[0], elsewhere)
    }
    assert ann.get("/me/").status == 200


def test_what_was_worked_out_from_one_accounts_answers_is_dropped(twins, teacher):
    ann, second = (each.account for each in twins)
    merging.prepare(ann, second)
    knowledge_of(ann.pk)
    before = Recollection.objects.get(account=ann).token
    merging.merge(teacher.account, ann, second)
    assert not Recollection.objects.filter(token=before).exists()


def test_the_camp_and_badges_add_up_and_nothing_counts_twice(twins, teacher, class_world, unit, move_clock):
    questions = unit(size=3)
    for pupil, gold, key in zip(twins, (100, 20), ("fox", "owl"), strict=True):
        own = {"name": key, "picture": key, "element": "fire"}
        companions = {"fox": own | {"name": "fox", "growth": 4, "nickname": "" if key == "fox" else "biscuit"}}
        Camp.objects.create(
            account=pupil.account,
            gold=gold,
            bought=["hat:party", f"colour:{'red' if key == 'fox' else 'blue'}"],
            companions={key: own} | companions,
            companion=key,
            stories={"": {"finished": 2, "ranks": gold // 50}},
        )
        Achievements.objects.create(account=pupil.account, badges={key: 0}, progress={"n": 2, "set": [key]})
        run = PlayerFactory(account=pupil.account, world=class_world, steps=20, ending="died", gold=40)
        for _day in range(3):
            for question in questions:
                AnswerFactory(player=run, question=question, given=RIGHT)
            move_clock(days=1)
    ann, second = (each.account for each in twins)
    Account.objects.filter(pk=second.pk).update(look={"hat": "party"}, reading=["larger"])
    merging.merge(teacher.account, ann, second)  # with no preview, so that it has to bring home what is due
    camp, stored_badges = grown_camp(ann.pk), Achievements.objects.get()
    assert camp.gold == 100 + 20 + 2 * 40 + 300, "with the price of the hat that both had bought"
    assert camp.bought == ["hat:party", "colour:red", "colour:blue"] and camp.stories == {
        "": {"finished": 4, "ranks": 2}
    }
    assert {key: each["growth"] for key, each in camp.companions.items()} == {"fox": 4 + 4 + 6, "owl": 6}
    assert (camp.companion, camp.companions["fox"]["nickname"], all_growth(camp)) == ("fox", "biscuit", 20)
    assert {"fox", "owl"} < set(stored_badges.badges) and stored_badges.progress == {"n": 4, "set": ["fox", "owl"]}
    assert Account.objects.values_list("look", "reading").get(pk=ann.pk) == ({"hat": "party"}, ["larger"])
    assert award(ann.pk)[0].total("right") == 18 and camp_of(ann.pk).gold == camp.gold


def test_both_may_have_been_in_one_contest_starter_and_raid(twins, teacher, classroom, class_world, unit):
    unit(size=4)
    contest, starter = (
        seasons.start_contest(classroom, class_world, 30, 1),
        Starter.objects.create(world=class_world, size=2),
    )
    for answers, pupil in enumerate(twins, 1):
        PlayerFactory(account=pupil.account, world=class_world, ending="steps", score=answers)
        page = pupil.get(start_practice(pupil.account, class_world, 2, starter=starter).get_absolute_url())
        for _answer in range(answers):
            page = reply(page)
    raid = RaidFactory(world=class_world)
    for pupil in twins:
        pupil.get(raid.get_absolute_url()).choose("k").choose("answer", answer=RIGHT).choose("strike")
    dealt, (ann, _second) = sum(Raider.objects.values_list("dealt", flat=True)), twins
    preview(teacher, *twins).submit()
    assert Answer.objects.filter(account=ann.account).count() == 5
    assert list(Player.objects.order_by("pk").values_list("account", "attempt")) == [
        (ann.account.pk, n) for n in (1, 2)
    ]
    assert starter.practices.get().is_won and ann.account.practices.count() == 2
    assert (Raider.objects.get().dealt, Raider.objects.get().answers.count()) == (dealt, 2)
    assert list(contest.entrants.all()) == [ann.account] and set(Standing.objects.values_list("score")) == {(2,)}
    assert all(ann.get(url).status == 200 for url in (ann.run.get_absolute_url(), raid.get_absolute_url()))


def test_a_failure_half_way_changes_nothing(twins, teacher, class_world, monkeypatch):
    for pupil in twins:
        PlayerFactory(account=pupil.account, world=class_world)
    page = preview(teacher, *twins)
    before = stored()
    monkeypatch.setattr(merging, "_fill_in_choices", lambda *accounts: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        page.submit()
    assert stored() == before


@pytest.mark.parametrize("made_by", ["a colleague", "the pupil"])
def test_a_teacher_gains_no_account_that_they_cannot_reset(teacher, new_pupil, made_by):
    theirs = Classroom.objects.create(teacher=AccountFactory(is_staff=True)) if made_by == "a colleague" else None
    own, guest = new_pupil(card="known"), new_pupil(managed_by=theirs, card="theirs")
    own.account.school_identities.create(issuer="https://school.example", subject="planted")
    PictureKey.objects.create(account=own.account, face="fox", pictures=[])
    refused = preview(teacher, own, guest)
    assert (
        refused.all("[data-obstacle]") and not refused.all("main .primary") and refused.submit().all("[data-obstacle]")
    )
    page = teacher.get(f"/teach/pupils/{own.account.pk}/merge/").submit(other=guest.account.username)
    assert page.texts("[data-stays] h2") == [guest.account.username] and "link to a school account" in page.text
    assert page.all("[data-no-reset]") and "Keep the other" in refused.text and "Keep the other" not in page.text
    page.submit()
    left = Account.objects.get(pk__in=[own.account.pk, guest.account.pk])
    assert (left.password, left.card, left.managed_by) == (guest.account.password, "theirs", theirs)
    assert not (left.school_identities.exists() or PictureKey.objects.exists())


def test_a_colleagues_pupil_is_not_merged_into_a_puppet_but_two_that_pupils_made_are_merged(teacher, new_pupil):
    puppet, second, shared = (new_pupil(managed_by=None) for _account in range(3))
    theirs = Classroom.objects.create(teacher=AccountFactory(is_staff=True))
    Membership.objects.create(classroom=theirs, account=shared.account)
    for going, is_refused in ((new_pupil(managed_by=theirs), True), (shared, True), (second, False)):
        assert bool(preview(teacher, puppet, going).submit().all("[data-obstacle]")) == is_refused


def test_only_the_owner_or_a_teacher_of_both_and_never_a_teachers_account(teacher, owner, pupil, new_pupil, player):
    colleague = new_pupil(is_staff=True)
    for viewer, other in ((teacher, player), (teacher, colleague), (owner, colleague), (owner, pupil)):
        for pair in ((pupil, other), (other, pupil)):
            url = preview(viewer, *pair).url
            assert viewer.get(url).status == viewer.post(url, {"ticket": "one"}).status == 404
    form = teacher.get(f"/teach/pupils/{pupil.account.pk}/merge/")
    assert "No other pupil of yours" in form.submit(other=player.account.username).errors
    player.account.school_identities.create(issuer="https://school.example", subject="ann")
    PictureKey.objects.create(account=player.account, face="fox", pictures=[])
    assert "are one" in bulk(owner, "merge", [pupil.account, player.account]).submit().text
    assert pupil.account.school_identities.get().subject == "ann" and PictureKey.objects.get().account == pupil.account
    assert TestVisitor().log_in(pupil.account.username).texts("header .me")


def test_a_co_teacher_cannot_merge_the_leads_pupil_into_an_account_of_their_own(twins, classroom):
    helper = TestVisitor(AccountFactory(is_staff=True))
    classroom.co_teachers.add(helper.account)
    own = Classroom.objects.create(teacher=helper.account)
    puppet = TestVisitor(MembershipFactory(classroom=own, account__managed_by=own).account)
    assert preview(helper, puppet, twins[0]).submit().all("[data-obstacle]")
    assert "are one" in preview(helper, *twins).submit().text


def test_where_neither_way_round_is_allowed_the_owner_is_named(teacher, new_pupil):
    theirs = Classroom.objects.create(teacher=AccountFactory(is_staff=True))
    page = preview(teacher, new_pupil(managed_by=theirs), new_pupil(managed_by=theirs))
    assert "Ask the site’s owner" in page.text and "Keep the other" not in page.text


@pytest.mark.parametrize("made_by", ["the pupil", "an archived class", "a live class"])
def test_the_owners_merge_leaves_a_teacher_who_can_reset_the_account(owner, pupil, classroom, new_pupil, made_by):
    old = None if made_by == "the pupil" else Classroom.objects.create(teacher=AccountFactory(is_staff=True))
    if made_by == "an archived class":
        archiving.archive(old)
    staying = new_pupil(managed_by=old)
    preview(owner, staying, pupil).submit()
    assert Account.objects.get(pk=staying.account.pk).managed_by == (old if made_by == "a live class" else classroom)


def test_the_other_accounts_win_counts_once_in_a_camp_that_was_never_opened(twins, teacher, worlds):
    ann, second = (each.account for each in twins)
    run = TestVisitor(second).start(worlds["quest"]).visitor.run
    Player.objects.filter(pk=run.pk).update(ending="won", steps=21)
    award(second.pk)
    preview(teacher, *twins).submit()
    assert [each["finished"] for each in camp_of(ann.pk).stories.values()] == [1]
