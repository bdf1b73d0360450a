"""One pupil cannot keep the class or its teacher out, or spoil the projector."""

import pytest
from django.core.management import CommandError

from game.accounts import known_browsers
from game.classes.joining import key_for, link_to
from game.models import Account, Player, Tally
from game.web import limits
from tests.factories import PASSWORD, AccountFactory, ClassroomFactory, PlayerFactory
from tests.files.made_up import command
from tests.visitors import IN_PAGE, TestVisitor


def block_codes():
    TestVisitor().get("/join/WRONG/")
    Tally.objects.filter(key__startswith=limits.CODES_BY_ADDRESS).update(count=300)


def test_the_qr_code_gets_a_class_past_a_block_and_nothing_else_does(classroom):
    block_codes()
    for key in ("", "0" * 12, key_for(ClassroomFactory().code)):
        assert TestVisitor().get(f"/join/{classroom.code}/?key={key}").status == 429
    assert "Welcome to" in TestVisitor().sign_up("Ann", url=link_to(classroom)).text

    AccountFactory(username="Bo")
    logging_in = TestVisitor().get(link_to(classroom)).one("main a[href*=login]")["href"]
    assert "Welcome to" in TestVisitor().get(logging_in).submit(username="Bo", password=PASSWORD).submit().text


def test_a_block_does_not_stop_those_who_are_in_or_half_way_in(classroom, pupil, player, visitor):
    url = f"/join/{classroom.code}/"
    form, button = visitor.get(url), player.get(url)
    block_codes()
    assert "You are in" in pupil.get("/join/").submit(code=classroom.code.lower()).text
    assert pupil.get(f"/join/{ClassroomFactory().code}/").status == 429
    assert "Welcome to" in form.submit(username="Ann", password1=PASSWORD, password2=PASSWORD).text
    assert "Welcome to" in button.submit().text


@pytest.mark.slow
def test_the_teacher_sees_a_block_from_any_address_and_lifts_it(classroom, desk):
    teacher = TestVisitor(classroom.teacher, REMOTE_ADDR="::1")
    TestVisitor().get("/join/WRONG/")
    assert not teacher.get(desk).values("data-codes-blocked")
    block_codes()
    for page in (teacher.get(desk), teacher.get(desk, IN_PAGE), teacher.get(desk + "projector/")):
        assert page.values("data-codes-blocked")
    assert not teacher.get(desk, IN_PAGE).submit("form", action="unblock_codes").values("data-codes-blocked")
    assert TestVisitor().get(f"/join/{classroom.code}/").status == 200


def lock_out(account, browser=None):
    browser = browser or TestVisitor()
    form = browser.get("/accounts/login/")
    assert [form.submit(username=account.username, password="wrong").status for _ in range(10)][-2:] == [200, 429]


def used_by(*accounts):
    browser = TestVisitor()
    for account in accounts:
        browser.log_in(account.username)
        browser.log_out()
    return browser


def gets_in(browser, account):
    return browser.log_in(account.username).url == "/"


@pytest.mark.parametrize("is_staff", [True, False])
def test_a_browser_that_the_account_has_used_is_not_locked_out(db, is_staff):
    victim, other = AccountFactory.create_batch(2, is_staff=is_staff)
    own, spoiler = used_by(victim, other), used_by(other)
    lock_out(victim, spoiler)
    assert gets_in(own, victim)
    assert not gets_in(spoiler, victim)


def test_one_accounts_marks_buy_no_more_tries_at_anothers_password(db):
    victim, spoiler = AccountFactory.create_batch(2)
    lock_out(victim)
    assert not gets_in(used_by(spoiler), victim)


def test_a_known_browser_has_only_its_own_ten_tries(db):
    teacher = AccountFactory(is_staff=True)
    laptop, shared = used_by(teacher), used_by(teacher)
    lock_out(teacher, shared)
    assert (gets_in(shared, teacher), gets_in(laptop, teacher)) == (False, True)


def test_only_a_teachers_mark_outlives_the_browser_and_none_can_be_made_up(db):
    teacher = AccountFactory(is_staff=True, username="Sekrit")
    cookies = used_by(teacher, AccountFactory()).client.cookies
    assert [bool(cookies[name]["max-age"]) for name in known_browsers.LIFETIMES] == [False, True]
    lock_out(teacher)
    forger = TestVisitor()
    forger.client.cookies[known_browsers.TEACHERS] = "f" * 8 + cookies[known_browsers.TEACHERS].value[8:]
    assert not gets_in(forger, teacher)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["HEAD teacher"], ["--all"]])
def test_a_command_lifts_any_lockout(db, arguments):
    head, other = AccountFactory(username="Head Teacher", is_superuser=True), AccountFactory()
    known = used_by(head)
    for account, browser in ((head, known), (head, None), (other, None)):
        lock_out(account, browser)
    command("unlock", *arguments)
    assert (gets_in(known, head), gets_in(TestVisitor(), head)) == (True, True)
    assert gets_in(TestVisitor(), other) == (arguments == ["--all"])


@pytest.mark.parametrize(("arguments", "message"), [([], "either"), (["Nobody"], "no account called")])
def test_the_command_says_what_it_needs(db, arguments, message):
    with pytest.raises(CommandError, match=message):
        command("unlock", *arguments)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["\u2800\u2800", "\u3164", "A\u2e3b", "\ufdfd", "\U0001242b", "\ufe0f", "Z" + "\u0336" * 9]
)
def test_a_name_that_would_spoil_the_projector(teacher, desk, pupil, class_world, visitor, name):
    assert "can be seen" in pupil.start(class_world, name=name).errors
    assert "can be seen" in visitor.sign_up(name).errors
    PlayerFactory(account=pupil.account, world=class_world, name=name)  # as stored before forms refused it
    assert "can be seen" in teacher.get(f"{desk}runs/{pupil.run.pk}/rename/").submit().errors
    (shown,) = teacher.get(desk + "projector/").texts(".board bdi")
    assert shown in ("?", "A", "Z" + "\u0336" * 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["Nguyễn Ý", "کتاب\u200cها", "ကျွှော်", "བསྒྲུབས", "क्षत्रिय", "น้ำผึ้ง", "민준", "👩\u200d👩\u200d👧", "❤\ufe0f"]
)
def test_names_in_any_script_are_welcome(worlds, player, name):
    player.start("road", name=name)
    assert player.get("/worlds/road/leaderboard/").texts(".board bdi") == [Player.objects.get().name] == [name]


def test_an_account_with_such_a_name_still_logs_in(db):
    assert gets_in(TestVisitor(), Account.objects.create_user("A\u3164", PASSWORD))
