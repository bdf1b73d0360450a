"""A list that holds a colleague's pupils."""

import pytest
from django.core import signing

from game.classes import archiving
from game.models import Account, Classroom, PupilRequest
from game.rosters.forms import SALT
from tests.classes.test_returning_pupils import class_of, preview
from tests.factories import AccountFactory
from tests.visitors import TestVisitor

LIST = "Ann Lee\nBo Chen\nCy Dunn"


@pytest.fixture
def classroom(db):
    return Classroom.objects.create(name="Sekrit 7B", teacher=AccountFactory(username="Sekrit Lead", is_staff=True))


@pytest.fixture
def theirs(teacher, classroom):
    """Their accounts have names that the list does not give away."""
    preview(teacher, classroom, LIST).submit()
    for account in classroom.pupils():
        account.username = f"Sekrit {account.username[0]}"
        account.save()
    return classroom.pupils()


@pytest.fixture
def asker(db):
    visitor = TestVisitor(AccountFactory(is_staff=True))
    visitor.classroom = class_of(visitor.account)
    visitor.desk = f"/teach/classes/{visitor.classroom.pk}/"
    return visitor


def ask(asker, names=LIST):
    return preview(asker, asker.classroom, names).submit(all="ask")


def answer(teacher, word="yes", **changes):
    return teacher.get("/teach/").submit("[data-request]", answer=word, **changes)


@pytest.mark.parametrize("who", ["teacher", "owner"])
def test_nothing_is_shown_or_handed_over_until_one_click_agrees(theirs, asker, classroom, desk, request, who):
    page = preview(asker, asker.classroom, LIST + "\nDi Ng")
    assert "3 of these pupils seem to have accounts" in page.text and len(page.all("main .primary")) == 1
    assert all(not row[4] for row in signing.loads(page.one("[name=shown]")["value"], salt=SALT)["rows"].values())
    pages = [page, page.submit(all="ask"), page.submit(all="ask")]
    assert pages[-1].texts("[data-username]") == ["Di Ng"] and pages[-1].values("data-waiting") == ["3"]
    pages += [asker.get(url) for url in ("/teach/", asker.desk, asker.desk + "pupils/", asker.desk + "learning/")]
    assert not [each.url for each in pages if "Sekrit" in each.html] and len(asker.classroom.pupils()) == 1
    ids = list(PupilRequest.objects.values_list("pk", flat=True))
    own_answer = {"answer": "yes", "shown": ids, "agreed": ids}
    assert asker.post(desk + "requests/", own_answer).status == 404
    assert "answered or withdrawn" in asker.post(asker.desk + "requests/", own_answer).text

    agreeing = request.getfixturevalue(who)
    form = agreeing.get(desk).link("A colleague asks")
    assert "3 pupils are now in that class too" in form.submit("[data-request]", answer="yes").text
    assert "answered or withdrawn" in form.submit("[data-request]", answer="no").text
    assert set(theirs) < set(asker.classroom.pupils()) and not PupilRequest.objects.exists()
    assert set(classroom.managed_accounts.all()) == set(theirs)
    assert asker.get(asker.desk + "slips/").texts(".tick bdi") == ["Di Ng"]
    assert len(preview(asker, asker.classroom, LIST).all("[data-known] li")) == 3


def test_a_refusal_is_told_by_number_and_new_accounts_can_then_be_made(theirs, asker, teacher):
    ask(asker)
    answer(teacher, agreed=PupilRequest.objects.get(place__account=theirs[0]).pk)
    assert asker.classroom.pupils() == theirs[:1] and not teacher.get("/teach/").all("[data-request]")
    assert asker.get(asker.desk + "pupils/").values("data-refused") == ["2"]
    assert preview(asker, asker.classroom, LIST).submit().texts("[data-username]") == ["Bo Chen", "Cy Dunn"]
    assert not PupilRequest.objects.exists()


@pytest.mark.parametrize("meanwhile", ["refused", "withdrawn", "archived", "removed", "promoted"])
def test_a_request_that_has_ended_hands_nothing_over(theirs, asker, teacher, classroom, meanwhile):
    ask(asker)
    form = teacher.get("/teach/")
    {
        "refused": lambda: answer(teacher, "no"),
        "withdrawn": lambda: asker.get(asker.desk + "pupils/").submit("form:has([data-waiting])"),
        "archived": lambda: archiving.archive(asker.classroom),
        "removed": lambda: classroom.memberships.update(removed=True),
        "promoted": lambda: classroom.managed_accounts.update(is_staff=True),
    }[meanwhile]()
    form.submit("[data-request]", answer="yes")
    assert not asker.classroom.memberships.exists()


def test_last_years_lead_hands_on_the_care_of_the_accounts_too(theirs, asker, teacher, classroom):
    archiving.archive(classroom)
    ask(asker)
    answer(teacher)
    assert set(asker.classroom.managed_accounts.all()) == set(theirs)


def test_a_lone_namesake_is_only_asked_about_and_a_given_name_not_even_that(theirs, asker, teacher, classroom):
    preview(teacher, classroom, "Sam").submit()
    page = preview(asker, asker.classroom, "Ann Lee\nSam\nDi Ng\nEd Fox")
    assert [each["name"] for each in page.all("[value=ask][type=radio]:not([checked])")] == ["account-1.1"]
    assert page.texts("main .primary") == ["Make the accounts"]
    slips = page.submit(**{"account-1.1": "ask"}, again="yes").submit()
    assert slips.texts("[data-username]") == ["Sam 2", "Di Ng", "Ed Fox"]
    assert [each.place.account for each in PupilRequest.objects.all()] == theirs[:1]


def test_the_colleague_chooses_between_two_of_one_name(asker, teacher, classroom):
    preview(teacher, classroom, "Ann Lee\nAnn Lee").submit()
    ask(asker, "Ann Lee")
    form = teacher.get("/teach/")
    assert len(form.all("[name=agreed]:not([checked])")) == 2
    form.submit("[data-request]", answer="yes", agreed=form.all("[name=agreed]")[1]["value"])
    assert asker.classroom.pupils() == [Account.objects.get(username="Ann Lee 2")] and not PupilRequest.objects.exists()


def test_namesakes_in_two_colleagues_classes_are_neither_of_them_ticked(asker, teacher, classroom, owner):
    other = TestVisitor(AccountFactory(is_staff=True))
    preview(teacher, classroom, "Ann Lee").submit()
    preview(other, class_of(other.account), "Ann Lee").submit()
    ask(asker, "Ann Lee")
    assert [len(each.get("/teach/").all("[name=agreed]:not([checked])")) for each in (teacher, other, owner)] == [
        1,
        1,
        2,
    ]


@pytest.mark.slow
def test_of_two_rows_with_one_colleagues_pupil_the_second_gets_an_account(theirs, asker):
    page = preview(asker, asker.classroom, "Ann Lee\nAnn Lee\nBo Chen\nCy Dunn")
    for _click in range(2):
        slips = page.submit(all="ask")
        assert len(slips.all("[data-slip]")) == 1 and slips.values("data-waiting") == ["3"]


def test_agreeing_in_july_hands_on_the_care_when_the_old_class_is_archived(theirs, asker, teacher, classroom):
    french = class_of(AccountFactory(is_staff=True))
    for account in theirs:
        french.memberships.create(account=account)
    ask(asker)
    assert not TestVisitor(french.teacher).get("/teach/").all("[data-request]")
    answer(teacher)
    for change, manager in ((archiving.archive, asker.classroom), (archiving.bring_back, classroom)):
        change(classroom)
        assert set(manager.managed_accounts.all()) == set(theirs)


def test_a_co_teachers_agreement_hands_on_no_care(theirs, asker, classroom):
    helper = TestVisitor(AccountFactory(is_staff=True))
    classroom.co_teachers.add(helper.account)
    ask(asker)
    answer(helper)
    archiving.archive(classroom)
    assert set(asker.classroom.pupils()) == set(classroom.managed_accounts.all()) == set(theirs)


@pytest.mark.slow
def test_the_asker_is_told_when_the_pupils_have_been_deleted_meanwhile(theirs, asker, classroom):
    page = preview(asker, asker.classroom, LIST)
    ask(asker)
    classroom.managed_accounts.all().delete()
    assert asker.get(asker.desk + "pupils/").values("data-refused") == ["3"]
    again = page.submit(all="ask")
    assert "changed since the preview" in again.errors and len(again.submit().all("[data-slip]")) == 3


def test_a_reload_does_not_ask_again_for_what_was_refused(theirs, asker, teacher):
    page = preview(asker, asker.classroom, LIST)
    page.submit(all="ask")
    answer(teacher, "no")
    assert page.submit(all="ask").status == 200 and not teacher.get("/teach/").all("[data-request]")
    assert ask(asker).values("data-waiting") == ["3"]


def test_an_old_preview_makes_no_second_account_for_a_pupil_who_has_joined_since(theirs, asker, teacher):
    old = preview(asker, asker.classroom, LIST)
    ask(asker)
    answer(teacher)
    assert "changed since the preview" in old.submit().errors and asker.classroom.pupils() == theirs


@pytest.mark.slow
def test_a_list_that_is_added_in_two_goes_still_counts_as_one_class(theirs, asker, teacher):
    ask(asker, "Ann Lee\nBo Chen")
    answer(teacher)
    assert preview(asker, asker.classroom, LIST).all("[data-elsewhere] .primary")
    own = class_of(teacher.account)
    for names in ("Ann Lee\nBo Chen", LIST):
        preview(teacher, own, names).submit()
    assert own.pupils() == theirs
