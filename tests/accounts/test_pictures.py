"""Logging in by a name and three pictures."""

import pytest

from game.accounts import picture_keys
from game.models import Account, Classroom, Membership, PictureKey
from tests.factories import AccountFactory, MembershipFactory
from tests.visitors import IN_PAGE, TestVisitor


@pytest.fixture
def classroom(db):
    return Classroom.objects.create(name="1A", teacher=AccountFactory(is_staff=True), picture_login=True)


@pytest.fixture
def ann(new_pupil, switch):
    account, _bo = new_pupil(username="Ann").account, new_pupil(username="Bo")
    switch("open_pictures")
    return account


@pytest.fixture
def link(classroom):
    return f"/join/{classroom.code}/"


def right(name):
    return PictureKey.objects.get(account__username=name).pictures


def tap(page, pictures):
    """As a browser with no JavaScript does."""
    for picture in pictures:
        page = page.submit(picture=[*page.form()[1].get("picture", []), picture])
    return page


def shows_names(visitor, ann):
    return ["Ann" in visitor.get(f"/accounts/pictures/{ending}").html for ending in ("", f"{ann.pk}/")]


def test_a_child_gets_in_and_hands_the_tablet_on_in_two_taps(ann, visitor, link, switch):
    switch("close_joining")
    names = visitor.get(link)
    assert names.texts("[data-names] bdi") == ["Ann", "Bo"] and len(set(names.values("src"))) >= 3
    page = names.link("Ann")
    assert len(page.all("button[name=picture]")) == 12
    first, *rest = right("Ann")
    home = tap(page, [first, first, *rest])  # with a double tap
    assert home.texts("header .me") == ["Ann"]
    button = home.one(".not-you button")
    page = home.submit(f"#{button['form']}", next=button["value"]).link("Bo")
    assert not visitor.client.session.items()
    assert {name for name, cookie in visitor.client.cookies.items() if cookie.value} <= {
        "csrftoken",
        "class",
        "sessionid",
    }
    assert tap(page, right("Bo")).texts("header .me") == ["Bo"]


@pytest.mark.parametrize("ending", ["closed", "opened again", "lapsed", "new code", "turned off", "archived"])
def test_names_show_only_on_a_device_that_came_by_the_link_in_this_opening(
    move_clock, ann, visitor, link, switch, teacher, desk, ending
):
    assert shows_names(visitor, ann) == [False, False]
    form = visitor.get(link).link("Ann")
    switch_twice = teacher.post(desk + "switch/", {"action": "open_pictures"})
    assert switch_twice.all("[data-picture-login=open]") and shows_names(visitor, ann) == [True, True]
    move_clock(minutes=121 if ending == "lapsed" else 1)
    for action in {"closed": ["close_pictures"], "opened again": ["close_pictures", "open_pictures"]}.get(ending, []):
        switch(action)
    if ending == "new code":
        switch("new_code")
    elif ending == "turned off":
        for value in (None, "on"):
            teacher.get(desk + "settings/").submit(picture_login=value)
    elif ending == "archived":
        teacher.post(desk + "archive/")
    assert shows_names(visitor, ann) == [False, False]
    assert "Picture login is not open" in form.submit(picture=right("Ann")).text
    assert ("Ann" in visitor.get(link).html) == (ending == "opened again")


def test_a_device_of_one_class_reaches_no_other_classs_pupil_or_a_removed_one(ann, visitor, link, classroom):
    page = visitor.get(link).link("Ann")
    other = Classroom.objects.create(name="2B", teacher=classroom.teacher, picture_login=True)
    cy = MembershipFactory(classroom=other, account__username="Cy", account__managed_by=other).account
    picture_keys.open_for_lesson(other, other.teacher)
    Membership.objects.filter(account=ann).update(removed=True)
    for account in (ann, cy):
        refused = visitor.post(
            f"/accounts/pictures/{account.pk}/", page.form()[1] | {"picture": right(account.username)}
        )
        assert refused.texts("[data-names] bdi") == ["Bo"]
    visitor.client.cookies["class"] = f"{other.pk}.{visitor.client.cookies['class'].value.partition('.')[2]}"
    assert "Cy" not in visitor.get("/accounts/pictures/").html


def test_five_wrong_tries_wait_for_the_teacher_who_sees_it(move_clock, ann, visitor, link, teacher, desk):
    page, open_tab, wrong = visitor.get(link).link("Ann"), teacher.get(desk), right("Ann")[::-1]
    for _try in range(4):
        page.submit(picture=wrong)
        page = page.submit(picture=wrong)  # sent twice, and counted once
        assert page.all("[data-wrong]")
    assert page.submit(picture=wrong).all("[data-locked]")
    move_clock(minutes=30)
    for _twice in range(2):
        assert page.submit(picture=right("Ann")).all("[data-locked]")
    news = teacher.get(f"{desk}?showing={open_tab.one('#lesson-state')['value']}", IN_PAGE)
    assert news.values("data-wrong-pictures") == ["Ann"]
    assert "Ann" not in teacher.get(desk + "projector/").html
    news.submit("[data-wrong-pictures] form")
    assert tap(visitor.get(link).link("Ann"), right("Ann")).texts("header .me") == ["Ann"]


def test_all_twelve_at_once_is_a_wrong_try(ann, visitor, link):
    everything = list(dict.fromkeys([*right("Ann"), *picture_keys.PICTURES]))
    assert visitor.get(link).link("Ann").submit(picture=everything).all("[data-wrong]")


def test_pictures_never_work_for_a_teacher(ann, visitor, link):
    tap(visitor.get(link).link("Ann"), right("Ann"))
    Account.objects.filter(pk=ann.pk).update(is_staff=True)
    assert not visitor.get("/").texts("header .me") and visitor.get(link).texts("[data-names] bdi") == ["Bo"]


def test_the_teacher_prints_and_replaces_pictures_and_a_late_arrival_gets_some(ann, teacher, desk, visitor, link):
    teacher.get(desk + "roster/").submit(names="Cy").submit()
    assert visitor.get(link).texts("[data-names] bdi") == ["Ann", "Bo", "Cy"]
    PictureKey.objects.filter(pk=ann.pk).update(pictures=["sun"] * 3)
    sheet = teacher.get(desk).link("Pupils’ pictures")
    assert sheet.values("data-key-picture") == ["sun"] * 3 + right("Bo") + right("Cy")
    new = sheet.submit("[data-pupil=Ann] form", action="replace").values("data-key-picture")[:3]
    sheet.submit("[data-pupil=Ann] form", action="replace")
    assert new == right("Ann") and len(set(new)) == 3
    assert len(set(PictureKey.objects.values_list("face"))) == 3


def test_somebody_new_can_still_sign_up_or_log_in_while_it_is_open(ann, link, classroom):
    form = TestVisitor().get(link).link("Log in another way")
    assert "Welcome to 1A" in form.submit(username="Cy", password1="own words 9", password2="own words 9").text
    form = TestVisitor().get(link).link("Log in another way").link("Log in")
    assert form.url.startswith("/accounts/login/") and form.all("main a[href='/accounts/pictures/']")
    assert "You are in 1A" in form.submit(username="Cy", password="own words 9").text


def test_new_pictures_log_out_whoever_came_in_by_the_old_ones(ann, visitor, link, teacher, desk):
    typist = TestVisitor(ann)
    tap(visitor.get(link).link("Ann"), right("Ann"))
    teacher.get(desk + "pictures/").submit("[data-pupil=Ann] form", action="replace")
    assert [each.get("/").texts("header .me") for each in (visitor, typist)] == [[], ["Ann"]]


def test_the_names_page_does_not_hide_that_somebody_is_logged_in(ann, teacher, link):
    page = teacher.get(link)
    assert teacher.account.username in page.texts("[data-still-in]")[0]
    page = page.submit("[data-still-in]")
    assert page.all("[data-names]") and not page.all("[data-still-in]")


@pytest.mark.slow
def test_a_child_who_is_locked_out_counts_among_those_who_may_need_the_teacher(ann, teacher, desk):
    before = teacher.get(desk).text
    PictureKey.objects.filter(pk=ann.pk).update(wrong_tries=5)
    assert "may need you" not in before and "may need you" in teacher.get(desk).text


def test_a_pupil_from_another_class_gets_an_animal_that_is_free_in_both(ann, classroom):
    other = Classroom.objects.create(name="2B", teacher=classroom.teacher, picture_login=True)
    cy, *_rest = (
        each.account for each in MembershipFactory.create_batch(3, classroom=other, account__managed_by=other)
    )
    picture_keys.hand_out(other, other.teacher)
    before = {key.pk: (key.face, key.pictures) for key in PictureKey.objects.all()}
    classroom.memberships.create(account=cy)
    picture_keys.hand_out(classroom, classroom.teacher)
    assert [len({key.face for key in picture_keys.keys_in(each)}) for each in (classroom, other)] == [3, 3]
    changed = [key for key in PictureKey.objects.all() if (key.face, key.pictures) != before[key.pk]]
    assert [(key.pk, key.pictures) for key in changed] == [(cy.pk, before[cy.pk][1])]
