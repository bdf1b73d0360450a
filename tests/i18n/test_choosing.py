"""Whose wish decides the language, and the switch."""

from datetime import date

import pytest
from django.utils import translation
from django.utils.formats import localize

from game.errors import SetupError
from game.models import Account, Classroom
from rpgsite import environment
from tests.factories import PASSWORD, AccountFactory, MembershipFactory, PlayerFactory
from tests.visitors import IN_PAGE, TestVisitor
from tests.web.routes import SecretClass, routes

FRENCH = {"Accept-Language": "fr"}


def spoken(page):
    assert page.headers["Content-Language"] == page.one("html")["lang"]
    return page.one("html")["lang"]


def switch(page, code, **options):
    return page.submit("form.languages", language=code, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("own", "of_class", "of_browser", "expected"),
    [
        ("en", "de", "fr", "en"),
        ("", "de", "fr", "de"),
        ("", "en", "fr", "en"),
        ("", "", "fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("", "", "en-US", "en"),
        ("", "", "pl,de;q=0.4,fr;q=0.6", "fr"),
        ("", "", "pl,fr;q=0", "es"),
        ("", "", "*", "es"),
        ("", "", "not;a=header", "es"),
        ("", "", "", "es"),
        ("pl", "pl", "de", "de"),  # its file has been taken away
    ],
)
def test_a_choice_then_the_class_then_the_browser_then_the_site(
    settings, new_pupil, own, of_class, of_browser, expected
):
    settings.SITE_LANGUAGE = "es"
    pupil = new_pupil(language=own)
    Classroom.objects.update(language=of_class)
    assert spoken(pupil.get("/", {"Accept-Language": of_browser})) == expected


@pytest.mark.slow
def test_a_pupil_of_two_classes_plays_each_world_in_its_own_classs_language(pupil, classroom, class_world):
    Classroom.objects.update(language="de")
    latest = MembershipFactory(account=pupil.account)
    Classroom.objects.filter(pk=latest.classroom_id).update(language="fr")
    MembershipFactory(account=pupil.account)
    run = PlayerFactory(account=pupil.account, world=class_world).get_absolute_url()
    assert [spoken(pupil.get(url)) for url in ("/", run, f"/worlds/{class_world.slug}/rules/")] == ["fr", "de", "de"]
    latest.removed = True
    latest.save()
    assert spoken(pupil.get("/")) == "de"
    assert spoken(switch(pupil.get(run), "es")) == "es"


def test_a_choice_is_kept_with_the_account_and_can_be_taken_back(player):
    page = switch(player.get("/leaderboard/?page=1"), "de")
    assert (page.url, spoken(page)) == ("/leaderboard/?page=1", "de")
    assert page.one(".languages [aria-current]")["value"] == "de"
    elsewhere = TestVisitor(player.account)
    assert spoken(elsewhere.get("/", FRENCH)) == "de"
    elsewhere.get("/language/").submit(language="")
    assert spoken(player.get("/", FRENCH)) == "fr"


@pytest.mark.parametrize(("had", "has"), [("", "es"), ("de", "de")])
def test_a_choice_before_logging_in_goes_to_an_account_with_none_and_not_to_the_next_pupil(visitor, had, has):
    account = AccountFactory(language=had)
    page = switch(visitor.get("/accounts/login/?next=/me/"), "es")
    assert (page.url, spoken(page)) == ("/accounts/login/?next=/me/", "es")
    assert spoken(page.submit(username=account.username, password=PASSWORD)) == has
    assert Account.objects.get(pk=account.pk).language == has
    assert spoken(visitor.log_out()) == "en"


def test_the_switch_leads_to_the_page_in_the_address_bar_and_never_off_the_site(player):
    page = player.get("/")
    assert switch(page, "de", headers={"Referer": "http://127.0.0.1/me/"}).url == "/me/"
    assert switch(page, "de", headers={"Referer": "http://elsewhere.example/"}, next="//elsewhere.example/").url == "/"


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["klingon", "../de", "\0", "e" * 5000])
def test_a_language_that_is_not_on_offer_changes_nothing(player, junk):
    switch(player.get("/"), "en")
    assert "not on offer" in switch(player.get("/"), junk).text
    assert Account.objects.get(pk=player.account.pk).language == "en"


@pytest.mark.slow
@pytest.mark.parametrize("who", ["nobody", "pupil", "teacher"])
def test_every_page_has_the_switch_or_a_link_to_it(worlds, small_previews, who):
    secret = SecretClass()
    viewer = TestVisitor(getattr(secret, who, None))
    urls = [secret.address(route) for route in routes() if who == "teacher" or not route.startswith(("admin", "teach"))]
    pages = [page for page in map(viewer.get, urls) if b"<html" in page.content[:200]]
    assert len(pages) > 20
    assert [page.url for page in pages if not page.all("[action='/language/'], [href='/language/']")] == []


def test_a_request_that_is_refused_at_the_gate_is_told_so_in_its_browsers_language(visitor):
    page = visitor.get("/", {"Host": "elsewhere.example", **FRENCH})
    assert (page.status, page.one("html")["lang"]) == (400, "fr")


def test_a_language_does_not_outlast_its_request(pupil, class_world):
    Classroom.objects.update(language="de")
    assert pupil.start(class_world).choose("north", headers=IN_PAGE).headers["Content-Language"] == "de"
    assert translation.get_language() == "en"


@pytest.mark.parametrize(("value", "code"), [("", "en"), ("DE", "de"), ("de_AT.UTF-8", "de"), ("pt_BR", "pt-br")])
def test_the_sites_language_is_read_as_people_write_it(monkeypatch, value, code):
    monkeypatch.setenv("RPGSITE_LANGUAGE", value)
    assert environment.language(["en", "de", "pt-br"]) == code


def test_a_site_does_not_start_in_a_language_that_it_lacks(monkeypatch):
    monkeypatch.setenv("RPGSITE_LANGUAGE", "German")
    with pytest.raises(SetupError, match="one of en, de, not 'German'"):
        environment.language(["en", "de"])


def test_english_dates_are_british():
    assert localize(date(2030, 3, 4)) == "4 Mar 2030"
