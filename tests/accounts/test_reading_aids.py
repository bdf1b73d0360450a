"""Reading support: setting it, where it applies, and who is told."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.accounts.reading_aids import AIDS
from game.models import Account
from tests.factories import AccountFactory, AnswerFactory, MembershipFactory, QuestionFactory
from tests.visitors import TestVisitor

OWN = "/accounts/reading/"
EVERY_SHEET = {"typeface", "larger", "still", "contrast", "roomy"}


def stored(visitor):
    return Account.objects.get(pk=visitor.account.pk)


def sheets(page):
    """The reading sheets that apply whatever the browser asks for."""
    links = page.all('link[href*="/reading/"]:not([media])')
    return {link["href"].rpartition("/")[2].partition(".")[0] for link in links} - {"aloud"}


def teachers_form(teacher, classroom, pupil):
    return teacher.get(f"/teach/classes/{classroom.pk}/pupils/{pupil.account.pk}/").link("Reading support and language")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("aid", "linked"),
    [
        ("typeface", {"typeface", "roomy"}),
        ("larger", {"larger", "roomy"}),
        ("contrast", {"contrast"}),
        ("still", {"still"}),
        ("aloud", set()),
    ],
)
def test_an_aid_is_kept_with_the_account_until_it_is_unticked(player, aid, linked):
    assert "Saved." in player.get(OWN).submit(**{aid: "on"}).text
    assert stored(player).reading == [aid]
    elsewhere = TestVisitor(player.account)
    assert sheets(elsewhere.get("/")) == linked
    assert bool(elsewhere.start("road").all("#aloud")) == (aid == "aloud")
    assert sheets(elsewhere.get(OWN).submit(**{aid: None})) == set()
    assert stored(player).reading == []


@pytest.mark.slow
@pytest.mark.parametrize("url", ["/", "/leaderboard/", "/teach/", "/admin/", "/nowhere/", "/teach/invite/"])
def test_every_kind_of_page_has_the_aids_and_the_link_at_no_cost_in_queries(teacher, url):
    def queries():
        with CaptureQueriesContext(connection) as made:
            teacher.get(url)
        return len(made)

    teacher.get(url)
    without = queries()
    Account.objects.update(reading=list(AIDS))
    assert queries() == without
    assert sheets(teacher.get(url)) == EVERY_SHEET
    assert teacher.get(url).link("Reading support").url.startswith(OWN)


def test_the_next_person_at_the_computer_has_none(player):
    player.get(OWN).submit(larger="on")
    page = player.log_out()
    assert sheets(page) == set()
    assert "Reading support" not in page.text


@pytest.mark.slow
def test_the_way_back_leads_into_the_run_after_saving(player):
    shop = player.get(player.start("town").url + "buy/?shelf=armour&page=1")
    assert shop.link("Reading support").submit(larger="on").href("Back to where you were") == shop.url


@pytest.mark.parametrize("wish", ["//example.com/", "https://example.com/", "javascript:x", r"/\example.com", ""])
def test_the_way_back_stays_on_the_site(player, wish):
    assert player.get(f"{OWN}?next={wish}").href("Back to where you were") == "/"


def test_a_teacher_sets_the_aids_and_the_language(teacher, classroom, pupil):
    assert "Saved." in teachers_form(teacher, classroom, pupil).submit(contrast="on", language="de").text
    page = pupil.get("/")
    assert (sheets(page), page.one("html")["lang"]) == ({"contrast"}, "de")
    assert (stored(teacher).reading, stored(teacher).language) == ([], "")
    teachers_form(teacher, classroom, pupil).submit(language="")
    assert (stored(pupil).reading, stored(pupil).language) == (["contrast"], "")


def test_a_language_that_is_not_on_offer_saves_nothing_and_keeps_the_ticks(teacher, classroom, pupil):
    page = teachers_form(teacher, classroom, pupil).submit(larger="on", language="tlh")
    assert page.errors
    assert stored(pupil).reading == []
    page.submit()
    assert stored(pupil).reading == ["larger"]


def test_an_old_form_undoes_nobodys_newer_change(teacher, classroom, pupil):
    pupil.get(OWN).submit(still="on")
    old_of_teacher, old_of_pupil = teachers_form(teacher, classroom, pupil), pupil.get(OWN)
    pupil.get(OWN).submit(aloud="on", still=None)
    pupil.post("/language/", {"language": "fr"})
    old_of_teacher.submit(larger="on")
    assert (stored(pupil).reading, stored(pupil).language) == (["larger", "aloud"], "fr")
    old_of_pupil.submit(typeface="on")
    assert stored(pupil).reading == ["typeface", "larger", "aloud"]


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_teacher_neither_sees_nor_sets_those_of_an_account_that_only_typed_their_code(teacher, classroom, is_staff):
    guest = AccountFactory(reading=["aloud"], is_staff=is_staff)
    MembershipFactory(classroom=classroom, account=guest)
    url = f"/teach/classes/{classroom.pk}/pupils/{guest.pk}/"
    assert "They can set their own" in teacher.get(url).text
    assert teacher.get(url + "reading/").status == teacher.post(url + "reading/", {"larger": "on"}).status == 403
    assert Account.objects.get(pk=guest.pk).reading == ["aloud"]


def test_boards_the_projector_and_downloads_do_not_tell(teacher, classroom, class_world, pupil):
    pupil.start(class_world)
    AnswerFactory(player=pupil.run, question=QuestionFactory(topic__world=class_world))

    def shown():
        below = ("projector/", "results.csv", "answers.csv", "learning.csv")
        urls = [f"/worlds/{class_world.slug}/leaderboard/", *(f"/teach/classes/{classroom.pk}/{end}" for end in below)]
        return [(page.status, page.text) for page in map(teacher.get, urls)]

    before = shown()
    pupil.get(OWN).submit(**dict.fromkeys(AIDS, "on"))
    assert shown() == before
    assert {status for status, _text in before} == {200}
