"""From a slip, or a borrowed tablet, to the game."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from game.models import Account, Classroom
from game.models.account import SLIP_PASSWORD
from game.rosters.passwords import word_lists
from tests.factories import PASSWORD, AccountFactory, MembershipFactory
from tests.visitors import TestVisitor


def who_is(typed):
    return TestVisitor().log_in(typed).texts("header .me")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë Müller", "zoe muller"),
        ("Zoe", "Zoë"),
        ("Michał Søren", "michal soren"),
        ("Nguyễn Đức", "nguyen duc"),
        ("Işıl İnce", "isil ince"),
        ("Işıl İnce", "İŞİL ınce"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("علی\u200cرضا", "علیرضا"),
        ("علیرضا", "علی\u200cرضا"),
        ("علی\u200cرضا", "علي رضا"),
    ],
)
def test_a_name_works_as_a_child_would_type_it(visitor, name, typed):
    visitor.sign_up(name)
    assert who_is(typed) == [name]
    assert "already has that name" in TestVisitor().sign_up(typed).errors


@pytest.mark.parametrize(("name", "other"), [("राम", "रमा"), ("かき", "がき"), ("Ann Lee", "AnnLee")])
def test_marks_that_make_another_word_still_count(db, name, other):
    AccountFactory(username=name)
    assert not who_is(other)


def test_old_accounts_that_differ_only_in_accents_all_log_in(visitor, owner):
    names = ["Zoë", "Zoé", "René", "Rene"]
    accounts = [AccountFactory(username=name) for name in names]
    Account.objects.update(loose_key="")
    import_module("game.migrations.0008_loose_keys_of_old_accounts").fill_in(apps, None)
    assert [who_is(name.upper()) for name in names] == [[name] for name in names]
    assert "Type yours with its accents" in visitor.log_in("zoe").errors
    assert not owner.get(f"/admin/game/account/{accounts[0].pk}/change/").submit().errors


def test_other_spellings_give_no_more_guesses(visitor):
    AccountFactory(username="Zoë")
    form = visitor.get("/accounts/login/")
    assert [form.submit(username=f"Zo{e}", password="no").status for e in "eéèêëēěėęẽ"] == [200] * 9 + [429]


def test_the_code_on_an_older_releases_slip_opens_the_login_page_with_the_name_in_it(visitor):
    AccountFactory(username="Zoë O'Neil")
    form = visitor.get("/accounts/login/?username=Zo%C3%AB+O%27Neil")
    assert form.one("[autofocus]")["name"] == "password"
    assert form.submit(password=PASSWORD).texts("header .me") == ["Zoë O'Neil"]


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
@pytest.mark.slow
def test_a_slips_password_is_short_and_in_the_classs_language(teacher, desk, classroom, language):
    words = word_lists()[language]
    assert len(set(words)) == len(words) > 250 and all(SLIP_PASSWORD.fullmatch(f"{each}234{each}") for each in words)
    Classroom.objects.update(language=language)
    passwords = teacher.get(desk + "roster/").submit(names="Ann\nBo\nCy").submit().texts("[data-password]")
    assert len(set(passwords)) == 3 and all(map(SLIP_PASSWORD.fullmatch, passwords))
    assert {word for each in passwords for word in re.split(r"\d+", each)} <= set(words)


def test_guesses_from_many_addresses_add_up_until_the_teacher_lifts_the_lockout(teacher, desk, new_pupil, monkeypatch):
    monkeypatch.setattr("game.accounts.lockouts.GUESSES_A_DAY", 3)
    ann, own_browser = new_pupil(username="Ann").account, TestVisitor()
    own_browser.log_in("Ann")
    for name in ("Ann", teacher.account.username):
        for number in range(3):
            TestVisitor(REMOTE_ADDR=f"127.0.1.{number}").log_in(name, "guess")
    refused = TestVisitor().log_in("Ann")
    assert (refused.status, refused.headers["Retry-After"]) == (429, str(24 * 3600))
    assert who_is(teacher.account.username) and own_browser.log_in("Ann").status == 200
    page = teacher.get(f"{desk}pupils/{ann.pk}/")
    assert "locked out" in page.text
    page.submit(action="unlock")
    assert who_is("Ann") == ["Ann"]


@pytest.mark.slow
def test_a_class_with_a_list_offers_the_slip_first(teacher, desk, classroom, visitor, pupil):
    url = f"/join/{classroom.code}/"
    assert visitor.get(url).texts("main .primary") == ["Sign up and join"]
    (password,) = teacher.get(desk + "roster/").submit(names="Ann").submit().texts("[data-password]")
    page = visitor.get(url)
    assert page.texts("main .primary") == ["I have a slip"]
    assert f"You are in {classroom.name}" in page.link("I have a slip").submit(username="ann", password=password).text


@pytest.mark.slow
@pytest.mark.parametrize("by_way_of_login", [False, True])
def test_sign_up_in_the_header_keeps_the_class_or_the_world(classroom, by_way_of_login):
    def sign_up_from(url, name):
        page = TestVisitor().get(url)
        page = page.link("Log in") if by_way_of_login else page
        form = page.visitor.get(page.one("header .button")["href"].partition("#")[0])
        return form.submit(username=name, password1=PASSWORD, password2=PASSWORD)

    sign_up_from(f"/join/{classroom.code}/", "Ann")
    assert Account.objects.get(username="Ann").managed_by == classroom
    assert sign_up_from("/worlds/road/rules/", "Bo").url == "/worlds/road/"


@pytest.mark.slow
@pytest.mark.parametrize("where", ["/", "/worlds/road/", "/join/{code}/"])
def test_not_you_is_one_click_from_a_fresh_start(pupil, classroom, where):
    page = pupil.get(where.format(code=classroom.code))
    button = page.one(".not-you button")
    after = page.submit(f"#{button['form']}", next=button["value"])
    assert not after.texts("header .me") and after.all("main [name=username]")


def test_a_slip_scanned_on_somebody_elses_tablet_changes_the_account(pupil, new_pupil):
    new_pupil(username="Bo")
    assert pupil.get("/accounts/login/?username=Bo").submit(password=PASSWORD).texts("header .me") == ["Bo"]


def test_a_teacher_renames_an_account_that_their_class_made(teacher, desk, classroom, pupil):
    AccountFactory(username="Zoë")
    old, form = pupil.account.username, teacher.get(f"{desk}pupils/{pupil.account.pk}/").link("Rename the account")
    assert "already has that name" in form.submit(username="zoe").errors
    assert "Use letters" in form.submit(username="<b>").errors
    assert "now log in as Renée" in form.submit(username="Renée").text
    assert (who_is("renee"), who_is(old), pupil.get("/").texts("header .me")) == (["Renée"], [], ["Renée"])
    guest = MembershipFactory(classroom=classroom).account
    assert teacher.post(f"{desk}pupils/{guest.pk}/rename/", {"username": "Mine"}).status == 403


@pytest.mark.slow
@pytest.mark.parametrize(
    ("password", "typed", "works"),
    [
        ("red-fox-42", "red-fox-42 ", True),
        ("red-fox-42", "\u00a0red-fox-42", True),
        ("own words ", "own words ", True),
        ("own words ", "own words", False),
        ("red-fox-42", "red-fox-4 2", False),
        ("fox472lamp", "Fox 472 Lamp ", True),
        ("fox472lamp", "fox472lamb", False),
        ("purpleotter", "Purpleotter", False),
    ],
)
def test_stray_spaces_round_a_password(db, password, typed, works):
    AccountFactory(username="Ann", password=password)
    assert TestVisitor().log_in("Ann", typed).texts("header .me") == ["Ann"] * works
