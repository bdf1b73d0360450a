"""A reload or a double click never destroys, or doubles, what the first post made."""

import pytest
from django.contrib.auth.hashers import check_password

from game.models import Account, Classroom, Season, World
from tests.factories import PASSWORD


@pytest.fixture(params=["class", "pupil", "admin"])
def reset(request, teacher, owner, desk, pupil):
    """Opens one of the forms that reset the pupil's password, and gives a function that sends it."""

    def open_form():
        if request.param == "class":
            return teacher.get(desk + "slips/").submit
        if request.param == "pupil":
            page = teacher.get(f"{desk}pupils/{pupil.account.pk}/")
            return lambda: page.submit(action="reset")
        page = owner.get("/admin/game/account/")
        return lambda: page.submit("#changelist-form", action="new_passwords", _selected_action=pupil.account.pk)

    return open_form


def works(pupil, password):
    return check_password(password, Account.objects.get(pk=pupil.account.pk).password)


def test_a_repeat_shows_the_same_slips_and_logs_nobody_out(reset, pupil):
    send = reset()
    (password,) = send().texts("[data-password]")
    assert not works(pupil, PASSWORD)
    pupil.log_in(pupil.account.username, password)
    assert send().texts("[data-password]") == [password]
    assert pupil.get("/accounts/").url == "/accounts/"


def test_an_old_form_leaves_newer_slips_working(reset, pupil):
    old = reset()
    (first,), (second,) = old().texts("[data-password]"), reset()().texts("[data-password]")
    again = old()
    assert (again.texts("[data-password]"), "left alone" in again.text) == ([], True)
    assert (works(pupil, first), works(pupil, second)) == (False, True)


def test_a_post_with_no_ticket_or_no_password_mark_changes_nothing(teacher, desk, pupil):
    form = teacher.get(desk + "slips/")
    assert form.submit(ticket=None).status == 400
    assert not form.submit(**{f"was-{pupil.account.pk}": None}).texts("[data-password]")
    assert (
        not teacher.get(f"{desk}pupils/{pupil.account.pk}/")
        .submit("form:has([name=was])", action="reset", was=None)
        .texts("[data-password]")
    )
    assert Account.objects.get(pk=pupil.account.pk).password == pupil.account.password


def test_pupils_on_one_sheet_of_slips_get_different_passwords(teacher, desk):
    passwords = teacher.get(desk + "roster/").submit(names="Ann\nBo\nCy").submit().texts("[data-password]")
    assert len(set(passwords)) == 3


def test_a_new_season_twice_ends_no_run_of_the_new_one(teacher, desk, pupil, class_world):
    form = teacher.get(desk + "season/")
    form.submit()
    pupil.start(class_world)
    again = form.submit()
    assert (again.url, "sent twice" in again.text) == (desk, True)
    assert (pupil.run.ending, Season.objects.filter(world=class_world).count()) == ("", 2)


def test_a_new_code_twice_keeps_the_first(teacher, desk):
    page = teacher.get(f"{desk}pupils/")
    first, second = (page.submit("form:has([value=new_code])", action="new_code") for _ in range(2))
    assert page.values("data-join-code") != first.values("data-join-code") == second.values("data-join-code")


@pytest.mark.slow
def test_a_class_or_a_copy_is_made_once_for_each_thing_asked(teacher, desk, owner, worlds):
    forms = teacher.get("/teach/classes/new/"), teacher.get(f"{desk}game/"), owner.get("/admin/game/world/")
    before = World.objects.count()
    for name, source in [("7B", "road"), ("7B", "road"), ("8C", "wilds")]:
        forms[0].submit(name=name)
        forms[1].submit("form:has([name=source])", source=source)
        forms[2].submit("#changelist-form", action="copy_publicly", _selected_action=worlds[source].pk)
    assert (Classroom.objects.count(), World.objects.count() - before) == (3, 6)


def test_a_post_that_was_refused_can_be_sent_again(teacher, settings):
    form, settings.WORLDS_PER_TEACHER = teacher.get("/teach/classes/new/"), 1
    assert form.submit(name="8C").errors
    settings.WORLDS_PER_TEACHER = 2
    assert form.submit(name="8C").values("data-join-code")
