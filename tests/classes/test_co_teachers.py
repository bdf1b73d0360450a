"""Which pages a co-teacher reaches is in the test of the walls."""

import pytest

from game.models import Account, Classroom, Item
from tests.admin.pages import edit
from tests.factories import AccountFactory, ClassroomFactory, MembershipFactory
from tests.visitors import TestVisitor


@pytest.fixture
def colleague(classroom):
    account = AccountFactory(username="Ms Ash", is_staff=True)
    classroom.co_teachers.add(account)
    return TestVisitor(account)


def test_the_lead_adds_a_teacher_by_name_and_removes_them(teacher, desk, classroom, pupil, class_world):
    other, page = (
        TestVisitor(AccountFactory(username="Mr Élan", is_staff=True)),
        teacher.get(desk).link("Settings").link("Teachers"),
    )
    for name in (pupil.account.username, "Nobody"):
        assert "No teacher has that account name" in page.submit(colleague=name).errors
    assert "leads this class already" in page.submit(colleague=teacher.account.username).errors
    added = page.submit(colleague="mr elan")
    assert classroom.name in other.get("/teach/").texts("h2")
    edit(other, item := class_world.items.first(), price=7)
    assert Item.objects.get(pk=item.pk).price == 7
    added.submit("[data-co-teacher] form")
    assert other.get(desk).status == other.get(class_world.get_absolute_url()).status == 404


def test_a_co_teacher_can_leave_but_chooses_nobody(colleague, desk, classroom):
    third = AccountFactory(is_staff=True)
    assert colleague.post(desk + "teachers/", {"colleague": third.username}).status == 403
    classroom.co_teachers.add(third)
    assert colleague.post(f"{desk}teachers/{third.pk}/remove/").status == 403
    assert "Delete the class" not in colleague.get(desk).text
    assert "You have left" in colleague.get(desk + "teachers/").submit().text
    assert list(classroom.co_teachers.all()) == [third]


def test_handing_a_class_over(teacher, colleague, desk, classroom, settings):
    question = teacher.get(desk + "teachers/").link("Make lead")
    settings.WORLDS_PER_TEACHER = 0
    assert "can have 0 worlds" in question.submit().text and Classroom.objects.get().teacher == teacher.account
    settings.WORLDS_PER_TEACHER = 1
    question.submit()
    assert (Classroom.objects.get().teacher, list(classroom.co_teachers.all())) == (
        colleague.account,
        [teacher.account],
    )
    assert (teacher.get(desk + "delete/").status, colleague.get(desk + "delete/").status) == (403, 200)


def test_a_co_teacher_who_is_no_longer_a_teacher_has_no_way_in(colleague, classroom, desk, pupil, class_world):
    journal = pupil.start(class_world).url + "journal/"
    assert colleague.get(journal).status == 200
    Account.objects.filter(pk=colleague.account.pk).update(is_staff=False)
    assert [colleague.get(url).status for url in (desk, journal, class_world.get_absolute_url())] == [404] * 3
    assert not classroom.is_taught_by(Account.objects.get(pk=colleague.account.pk))


def test_deleting_is_the_leads(teacher, colleague, desk, pupil, class_world):
    page = f"{desk}pupils/{pupil.account.pk}/"
    for below in (f"{desk}worlds/{class_world.slug}/delete/", page + "delete/"):
        for scope in ("account", "class"):
            assert colleague.post(below, {"scope": scope}).status == 403
        links = [
            visitor.get(f"{desk}game/").values("href") + visitor.get(page).values("href")
            for visitor in (colleague, teacher)
        ]
        assert [below in each for each in links] == [False, True]
    assert pupil.get(class_world.get_absolute_url()).status == 200


def test_a_co_teacher_resets_only_a_pupil_all_of_whose_classes_they_teach(teacher, colleague, desk, pupil):
    page = f"{desk}pupils/{pupil.account.pk}/"
    other = MembershipFactory(account=pupil.account, classroom=ClassroomFactory(teacher=teacher.account)).classroom
    assert "which you do not teach" in colleague.get(page).text
    for below, fields in (("act/", {"action": "reset"}), ("rename/", {"username": "Mine"})):
        assert colleague.post(page + below, fields).status == 403
    assert "no password was changed" in colleague.post(desk + "slips/", {"pupil": pupil.account.pk}).text
    assert pupil.get("/accounts/").url == "/accounts/"
    other.co_teachers.add(colleague.account)
    assert colleague.get(page).submit("form:has([name=was])", action="reset").all("[data-username]")
