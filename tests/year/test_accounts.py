"""Pupils take their accounts on to next year's class, and no teacher gains one that was not given."""

import pytest

from game.classes import archiving, colleagues
from game.models import Account, Classroom, Membership
from tests.factories import AccountFactory
from tests.visitors import TestVisitor
from tests.web.routes import stored


def class_of(lead, *co_teachers):
    classroom = Classroom.objects.create(name="Next", teacher=lead)
    classroom.co_teachers.set(co_teachers)
    return classroom


def preview(teacher, classroom, names):
    return teacher.get(f"/teach/classes/{classroom.pk}/roster/").submit(names=names)


def offered(page):
    return page.form()[1]["usernames"]


def manager(pupil):
    return Account.objects.get(pk=pupil.account.pk).managed_by


@pytest.fixture
def classroom(db):
    return Classroom.objects.create(name="7B", teacher=AccountFactory(is_staff=True))


@pytest.fixture
def colleague(db):
    return TestVisitor(AccountFactory(is_staff=True))


def test_the_same_list_brings_the_same_accounts(teacher, classroom, archive):
    preview(teacher, classroom, "Ann Lee\nBo Chen").submit()
    renamed = Account.objects.get(username="Bo Chen")
    renamed.username = "Bobo"
    renamed.save()
    passwords, new = dict(Account.objects.values_list("username", "password")), class_of(teacher.account)
    archive()
    page = preview(teacher, new, "Ann Lee\nBo Chen\nCy Dunn")
    assert offered(page) == ["Ann Lee", "Bobo", "Cy Dunn"] and "Keeps the account Bobo" in page.text
    assert page.texts("[data-new] h2") == ["3 pupils to add"]
    for slips in (page.submit(), page.submit()):
        assert (slips.texts("[data-username]"), slips.texts("[data-returning] bdi")) == (
            ["Cy Dunn"],
            ["Ann Lee", "Bobo"],
        )
    assert new.pupils() == list(new.managed_accounts.order_by("key")) and len(new.pupils()) == 3
    assert passwords.items() < set(Account.objects.values_list("username", "password"))
    url, fields = slips.form("[data-returning] form")
    reset = teacher.get(f"{url}?pupil={'&pupil='.join(fields['pupil'])}").submit()
    assert reset.texts("[data-username]") == ["Ann Lee", "Bobo"]
    assert len(preview(teacher, new, "Ann Lee\nBo Chen").all("[data-known] li")) == 2


def test_a_given_name_alone_is_not_taken_for_last_years_pupil(teacher, new_pupil, archive):
    sam, _kit, new = new_pupil(username="Sam"), new_pupil(username="Kit"), class_of(teacher.account)
    assert offered(preview(teacher, new, "Sam\nKit")) == ["Sam 2", "Kit 2"]
    archive()
    assert offered(preview(teacher, new, "Sam\nKit\nZoe")) == ["Sam", "Kit", "Zoe"]
    page = preview(teacher, new, "Sam\nIda\nZoe")
    assert offered(page) == ["Sam 2", "Ida", "Zoe"] and "7B had Sam" in page.text
    page.submit(**{"name-1.1": "sam"})
    assert sam.account in new.pupils() and manager(sam) == new


def test_another_teachers_list_reaches_none_of_them(colleague, classroom, teacher, new_pupil, archive):
    new_pupil(username="Ann Lee")
    shared = class_of(teacher.account, colleague.account)
    archive()
    for theirs in (class_of(colleague.account), shared):
        before, page = stored(), preview(colleague, theirs, "Ann Lee")
        assert offered(page) == ["Ann Lee 2"] and "7B" not in page.text
        assert "No accounts were made" in colleague.post(page.form()[0], {"usernames": "Ann Lee"}).text
        assert stored() == before


def test_an_account_that_only_visited_is_not_brought(teacher, colleague, new_pupil, archive):
    new_pupil(username="Ann Lee", managed_by=class_of(colleague.account))
    archive()
    assert offered(preview(teacher, class_of(teacher.account), "Ann Lee")) == ["Ann Lee 2"]


def test_a_co_teacher_has_the_accounts_until_the_lead_hands_them_over(colleague, classroom, new_pupil, archive):
    ann, theirs = new_pupil(username="Ann Lee"), class_of(colleague.account)
    classroom.co_teachers.add(colleague.account)
    archive()
    preview(colleague, theirs, "Ann Lee").submit()
    assert (theirs.pupils(), manager(ann)) == ([ann.account], classroom)
    assert colleague.get(f"/teach/classes/{theirs.pk}/slips/").submit().texts("[data-username]") == ["Ann Lee"]
    colleagues.hand_over(Classroom.objects.get(pk=classroom.pk), colleague.account)
    assert manager(ann) == theirs


def test_the_lead_can_give_them_to_a_colleagues_class(teacher, colleague, new_pupil, archive):
    ann, theirs = new_pupil(username="Ann Lee"), class_of(colleague.account, teacher.account)
    archive()
    preview(teacher, theirs, "Ann Lee").submit()
    assert manager(ann) == theirs


@pytest.mark.parametrize("whose", ["the same teachers’", "a new co-teacher’s too", "another lead’s"])
def test_joining_by_code(whose, teacher, colleague, classroom, pupil, archive):
    lead = colleague if whose == "another lead’s" else teacher
    new = class_of(lead.account, *([colleague.account] if "co-teacher" in whose else []))
    archive()
    assert "Welcome to Next" in pupil.get(f"/join/{new.code}/").submit().text
    assert manager(pupil) == (new if whose == "the same teachers’" else classroom)


def test_archiving_passes_them_on_and_bringing_back_returns_them(teacher, classroom, new_pupil, archive, bring_back):
    both, removed, new = new_pupil(), new_pupil(), class_of(teacher.account)
    Membership.objects.create(classroom=new, account=both.account)
    Membership.objects.create(classroom=new, account=removed.account, removed=True)
    before = stored()
    archive()
    assert (manager(both), manager(removed)) == (new, classroom)
    bring_back()
    assert stored() == before


def test_a_deleted_class_leaves_its_accounts_to_a_live_one_first(teacher, desk, pupil):
    older, newer = class_of(teacher.account), class_of(teacher.account)
    for each in (older, newer):
        Membership.objects.create(classroom=each, account=pupil.account)
    archiving.archive(older)
    teacher.get(desk + "delete/").submit()
    assert manager(pupil) == newer
