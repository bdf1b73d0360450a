import pytest

from game.classes.creating import add_world
from game.models import Account, Classroom, Membership
from tests.factories import (
    AccountFactory,
    AnswerFactory,
    ClassroomFactory,
    MembershipFactory,
    PlayerFactory,
    QuestionFactory,
)
from tests.visitors import IN_PAGE, TestVisitor


@pytest.fixture
def act(teacher, desk):
    return lambda pupil, action: teacher.get(f"{desk}pupils/{pupil.account.pk}/").submit(action=action)


@pytest.mark.slow
def test_the_class_page_follows_each_pupil(teacher, desk, pupil, class_world):
    pupil.start(class_world, name="Pip").choose("descend")
    for page in (teacher.get(desk), teacher.get(desk, IN_PAGE)):
        (row,) = page.texts("[data-pupil]")
        assert f"{pupil.account.username} playing Pip 0 You go down to floor 1" in row
    assert "You go down to floor 1" in page.link("Journal").text


@pytest.mark.slow
def test_a_pause_holds_and_other_classes_play_on(switch, pupil, new_pupil, class_world):
    elsewhere = MembershipFactory()
    other_pupil, latecomer = TestVisitor(elsewhere.account), new_pupil()
    start_form, play = latecomer.get(class_world.get_absolute_url()), pupil.start(class_world)
    shop = play.choose("buy")
    switch("pause")
    pages = [play.choose("north"), play.choose("north", headers=IN_PAGE), shop.item("HP Potion"), pupil.get(play.url)]
    pupil.log_out()
    pupil.log_in(pupil.account.username)
    for page in [*pages, pupil.get(class_world.get_absolute_url())]:
        assert page.values("data-paused")
    assert "paused" in start_form.submit().notice
    assert (pupil.run.turn, latecomer.account.players.count()) == (0, 0)
    assert other_pupil.start(elsewhere.classroom.worlds.get()).choose("north").turn == 1
    switch("resume")
    assert pupil.get(play.url).choose("north").turn == 1


def test_resetting_a_password_logs_the_pupil_out_and_survives_a_reload(teacher, desk, pupil):
    page = teacher.get(f"{desk}pupils/{pupil.account.pk}/")
    (password,) = page.submit(action="reset").texts("[data-password]")
    assert page.submit(action="reset").texts("[data-password]") == [password]
    assert pupil.get("/accounts/").url.startswith("/accounts/login/")
    assert pupil.log_in(pupil.account.username, password).url == "/"


@pytest.mark.slow
def test_lifting_a_lockout(act, teacher, desk, pupil, visitor):
    for _ in range(10):
        visitor.log_in(pupil.account.username.upper(), "wrong")
    assert "locked out" in teacher.get(desk).text
    act(pupil, "unlock")
    assert visitor.log_in(pupil.account.username).url == "/"


def test_a_renamed_character_keeps_no_trace_of_the_old_name(teacher, desk, pupil, class_world):
    old_form = pupil.start(class_world, name="Rude Name").choose("north")
    link = teacher.get(f"{desk}pupils/{pupil.account.pk}/").one("a[href*='/runs/'][href$='/rename/']")
    teacher.get(link["href"]).submit(name="Nice Name")
    for url in (old_form.url + "transcript.txt", old_form.url + "journal/", "/leaderboard/"):
        assert "Nice Name" in pupil.get(url).html
        assert "Rude" not in pupil.get(url).html
    assert old_form.play_on().turn == old_form.turn + 1


def test_removing_a_pupil_and_taking_it_back(act, teacher, pupil, classroom, class_world):
    play, board = pupil.start(class_world), f"/worlds/{class_world.slug}/leaderboard/"
    act(pupil, "remove")
    assert play.choose("north").status == pupil.get(board).status == 404
    assert "were removed" in pupil.get(f"/join/{classroom.code}/").submit().notice
    assert not teacher.get(board).values("data-rank")
    act(pupil, "restore")
    assert play.choose("north").turn == 1
    assert teacher.get(board).values("data-rank") == ["1"]


@pytest.mark.parametrize("made_by", ["nobody", "another class", "a teacher"])
def test_a_teacher_cannot_take_over_an_account_that_joined(act, teacher, desk, new_pupil, worlds, class_world, made_by):
    guest = new_pupil(
        managed_by=ClassroomFactory() if made_by == "another class" else None, is_staff=made_by == "a teacher"
    )
    guest.start(class_world)
    public_run = guest.start("road")
    assert act(guest, "reset").status == act(guest, "unlock").status == 403
    assert not teacher.get(desk + "slips/").submit(pupil=guest.account.pk).texts("[data-password]")
    assert teacher.get(public_run.url + "journal/").status == 404
    confirmation = teacher.get(f"{desk}pupils/{guest.account.pk}/delete/")
    assert "The account stays" in confirmation.text
    confirmation.submit(scope="class")
    assert [run.world for run in guest.account.players.all()] == [worlds["road"]]
    assert not Membership.objects.filter(account=guest.account).exists()
    assert Account.objects.get(pk=guest.account.pk).password == guest.account.password


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "ranks"), [("full", range(1, 13)), ("top", [1, 2, 3, 4, 5, 8, 9, 10]), ("hidden", [])]
)
def test_the_class_board(teacher, desk, classroom, pupil, class_world, mode, ranks):
    PlayerFactory(world=class_world, account=teacher.account, score=1000)
    for rank in range(1, 13):
        account = pupil.account if rank == 9 else MembershipFactory(classroom=classroom).account
        PlayerFactory(world=class_world, account=account, score=100 - rank, ending="quit")
    assert Classroom.objects.get().board == "full"
    teacher.get(desk + "settings/").submit(board=mode)
    board = f"/worlds/{class_world.slug}/leaderboard/"
    for query in ("", "?role=knight", "?page=2"):
        assert pupil.get(board + query).values("data-rank") == list(map(str, ranks))
    assert len(teacher.get(board).values("data-rank")) == 12
    assert len(teacher.get(desk + "projector/").values("data-rank")) == {"full": 10, "top": 5, "hidden": 0}[mode]
    assert bool(pupil.get("/leaderboard/").values("data-rank")) == (mode != "hidden")
    assert bool(pupil.get(pupil.run.get_absolute_url()).values("data-run-rank")) == (mode != "hidden")


def test_the_owner_resets_a_teachers_password_in_the_admin(owner):
    colleague = AccountFactory(is_staff=True)
    page = owner.get("/admin/game/account/").submit(
        "#changelist-form", action="new_passwords", _selected_action=colleague.pk
    )
    assert TestVisitor().log_in(colleague.username, page.texts("[data-password]")[0]).url == "/"


@pytest.mark.slow
@pytest.mark.parametrize(
    "below", ["", "pupils/", "plan/", "results/", "game/", "settings/", "learning/", "year/", "delete/"]
)
def test_a_teacher_with_one_world_never_meets_the_word(teacher, desk, classroom, class_world, pupil, below):
    AnswerFactory(
        player=PlayerFactory(account=pupil.account, world=class_world),
        question=QuestionFactory(topic__world=class_world),
    )
    for form in ("[data-today]", "[data-homework]", "[data-contest]", "[data-raid]"):
        assert "world" not in teacher.get(desk).submit(form).text.lower()
    for url in (desk + below, "/teach/", "/teach/classes/new/", "/teach/library/"):
        assert "world" not in teacher.get(url).text.lower()


@pytest.mark.slow
def test_the_documented_forms_name_their_world_and_offer_a_choice_only_if_there_is_one(
    teacher, desk, classroom, class_world, worlds
):
    forms = ("[data-contest]", "[data-homework]", "[data-raid]")
    page = teacher.get(desk)
    assert [page.form(each)[1]["world"] for each in forms] == [[class_world.slug]] * 3 and not page.all(
        "select[name=world]"
    )
    classroom.send_to((road := add_world(classroom, worlds["road"])).pk)
    page = teacher.get(desk)
    assert [page.form(each)[1]["world"] for each in forms] == [[road.slug]] * 3 and len(
        page.all("select[name=world]")
    ) == 3
    assert sorted(page.values("data-world")) == sorted([class_world.slug, road.slug])


@pytest.mark.slow
def test_teach_shows_each_classs_state(teacher, desk, classroom, class_world, pupil):
    QuestionFactory(topic__world=class_world, topic__name="Cells")
    pupil.start(class_world)
    teacher.get(desk).submit("[data-homework]").submit("[data-raid]")
    (card,) = teacher.get("/teach/").texts("[data-class]")
    assert "A raid is on 1 playing Learning now Cells Homework 20 right answers by" in card
    assert len(teacher.get("/teach/").all("[data-class] a")) == 1


def test_the_front_page_speaks_to_teachers_and_links_to_every_world(visitor, worlds):
    page = visitor.get("/")
    assert "Paste in your questions" in page.text
    assert {world.get_absolute_url() for world in worlds.values()} <= set(page.values("href"))
