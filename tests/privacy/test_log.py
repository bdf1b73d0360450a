"""The owner's log, and the page that tells children what is kept."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from game.models import Account, AuditEntry, Classroom
from game.privacy.unused_deletion import follow_the_rule
from tests.admin.pages import bulk

LOG = "/teach/site/log/"


def logged():
    return list(AuditEntry.objects.order_by("pk").values_list("action", "actor__username", "pupil__username"))


def test_resets_cards_and_pictures_are_logged_once_each(teacher, desk, new_pupil, classroom, owner):
    ann, who = new_pupil(username="Ann").account, teacher.account.username
    Classroom.objects.update(picture_login=True)
    reset = teacher.get(f"{desk}pupils/{ann.pk}/")
    for _ in range(2):
        reset.submit(action="reset")
    teacher.get(f"{desk}slips/").submit(cards_only="yes")
    teacher.post(f"{desk}pupils/{ann.pk}/pictures/", {"action": "replace", "ticket": "one"})
    teacher.get(f"{desk}roster/").submit(names="Bo Peep").submit("form[action$='confirm/']")
    bulk(owner, "new_passwords", [teacher.account])
    assert logged() == [
        *((action, who, "Ann") for action in ("slip", "card", "pictures")),
        ("enrolled", who, Account.objects.latest("pk").username),
        ("password", owner.account.username, who),
    ]


def test_downloads_are_logged(teacher, desk, pupil):
    for file in ("answers.csv", "learning.csv", "results.csv"):
        teacher.get(desk + file)
    teacher.get(f"/teach/pupils/{pupil.account.pk}/data.zip")
    assert [action for action, *_who in logged()] == ["answers", "results", "results", "pupil_data"]


def test_a_merge_keeps_both_accounts_lines(teacher, new_pupil, owner):
    ann, second = (new_pupil(username=name).account for name in ("Ann", "Ann 2"))
    AuditEntry.objects.record(teacher.account, "card", [second.pk])
    teacher.get(f"/teach/pupils/{ann.pk}/merge/{second.pk}/").submit()
    page = owner.get(LOG + "?name=ann")
    assert page.values("data-logged") == ["merged", "card"]
    assert f"Ann · account number {second.pk}" in owner.get(LOG).text


def test_deletions_are_logged_and_leave_no_name(teacher, desk, new_pupil, classroom, class_world, owner):
    ann, bo, cy = (new_pupil(username=f"Gone {number}").account for number in range(3))
    teacher.post(f"{desk}pupils/{ann.pk}/delete/", {"scope": "account"})
    teacher.post(f"{desk}pupils/{bo.pk}/delete/", {"scope": "class"})
    teacher.post(f"{desk}worlds/{class_world.slug}/delete/")
    teacher.post(f"{desk}delete/")
    bulk(owner, "delete_selected", [bo], post="yes")
    page = owner.get(LOG)
    assert page.values("data-logged") == ["deleted", "deleted_class", "deleted_world", "deleted_from_class", "deleted"]
    assert f"{teacher.account.username} · class number {classroom.pk} account number {cy.pk}" in page.text
    assert ("Gone" in page.text, classroom.name in page.text) == (False, False)


def test_a_command_is_logged_and_lines_go_after_two_years(pupil, owner, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a-long-new-password")
    call_command("changepassword", pupil.account.username, stdout=io.StringIO())
    assert "A command on the server" in owner.get(LOG).text
    for days, count in ((729, 1), (731, 0)):
        AuditEntry.objects.update(at=timezone.now() - timedelta(days=days))
        follow_the_rule()
        assert AuditEntry.objects.count() == count


def test_the_privacy_page_gives_the_schools_contact_as_text(visitor, owner):
    assert visitor.get("/privacy/").texts("[data-contact]") == ["Ask your teacher."]
    form = owner.get("/teach/site/").link("Change the contact")
    assert "at most 300" in form.submit(contact="x" * 301).errors
    form.submit(contact="Ms <b>Data</b>, room 4")
    assert visitor.get("/privacy/").texts("[data-contact]") == ["Ask your teacher, or: Ms <b>Data</b>, room 4"]


@pytest.mark.slow
@pytest.mark.parametrize("url", ["/", "/nowhere/", "/admin/", "{desk}projector/", "/accounts/login/"])
def test_every_kind_of_page_links_to_it(teacher, desk, url):
    assert teacher.get(url.format(desk=desk)).href("Your data") == "/privacy/"


def test_the_admin_deletes_an_account_by_name_but_never_a_lead_or_the_owners_own(owner, teacher, new_pupil):
    accounts = [new_pupil(username="Ann").account, teacher.account, owner.account]
    pages = [owner.post(f"/admin/game/account/{each.pk}/delete/", {"post": "yes"}) for each in accounts]
    assert "The account “Ann” was deleted" in pages[0].text
    assert [Account.objects.filter(pk=each.pk).exists() for each in accounts] == [False, True, True]
    assert logged() == [("deleted", owner.account.username, None)]
