"""Asking before a class, one of its worlds or a pupil is deleted."""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.accounts import custody
from game.classes import deleting
from game.i18n.formats import number
from game.models import Account, AuditEntry, Classroom, Player
from game.upkeep.erasing import about_backups
from game.web.access import account_of
from game.web.long_work import is_post, long_work
from game.web.responses import confirmation, done
from game.web.teacher_access import any_class_view, lead_only, membership_or_404

MANY_RUNS = 500


@long_work(is_post)
@any_class_view
@lead_only
def delete_world(request: HttpRequest, classroom: Classroom, slug: str) -> HttpResponse:
    world = get_object_or_404(classroom.worlds, slug=slug)
    if request.method == "POST":
        AuditEntry.objects.record(account_of(request), AuditEntry.Action.DELETED_WORLD, classroom=classroom)
        deleting.delete_world(world)
        return done(request, classroom, _("{world} is deleted.").format(world=world.shown_name), "class_game")
    return confirmation(
        request,
        classroom,
        _("Delete {name}?").format(name=world.shown_name),
        _("Delete the world"),
        _("Its shop, creatures, scenes, answers and leaderboards go. Questions stay in the library."),
        _runs_go_too(world.players.count()),
        about_backups(),
        _("This cannot be undone."),
        way_back="class_game",
    )


@long_work(is_post)
@any_class_view
@lead_only
def delete_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        deleting.delete_class(classroom, account_of(request))
        return redirect("teach")
    title = _("Delete {name}?").format(name=classroom.name)
    return confirmation(request, classroom, title, _("Delete the class"), *_what_goes_with(classroom))


def _what_goes_with(classroom: Classroom) -> Iterator[str]:
    accounts = deleting.accounts_that_go_with(classroom)
    going, staying = accounts.count(), classroom.memberships.exclude(account__in=accounts).count()
    runs = Player.objects.filter(world__classroom=classroom).count()
    yield _("Its game, plan and results go. Its topics stay in the library.")
    yield _runs_go_too(runs)
    yield ngettext(
        "So does {count} account that this class made, with all its runs.",
        "So do {count} accounts that this class made, with all their runs.",
        going,
    ).format(count=number(going))
    if staying:
        yield ngettext(
            "{count} account made elsewhere or used by another class will stay.",
            "{count} accounts made elsewhere or used by another class will stay.",
            staying,
        ).format(count=number(staying))
    yield about_backups()
    if runs > MANY_RUNS:
        yield _("With so many runs it can take a minute or more. It goes on if you leave the page.")
    yield _("This cannot be undone. If you need the results, first download those of all seasons and contests.")


def _runs_go_too(runs: int) -> str:
    text = ngettext("So does {count} run, with its journal.", "So do {count} runs, with their journals.", runs)
    return text.format(count=number(runs))


@long_work(is_post)
@any_class_view
@lead_only
def delete_pupil(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership, teacher = membership_or_404(classroom, account_id), account_of(request)
    pupil = membership.account
    whole = custody.may_delete_account(teacher, pupil)
    if request.method == "POST":
        scope = request.POST.get("scope")
        if scope == "class":
            deleting.delete_from_class(membership, teacher)
            return done(request, classroom, _("The pupil is deleted from this class. The account stays."))
        if scope != "account" or not whole:
            raise PermissionDenied
        deleting.delete_accounts(Account.objects.filter(pk=pupil.pk), teacher, classroom)
        return done(request, classroom, _("The pupil is deleted."))
    other_classes = pupil.memberships.count() - 1
    context = {
        "classroom": classroom,
        "pupil": pupil,
        "whole": whole,
        "about_backups": about_backups(),
        "alone": not whole or other_classes or teacher.is_superuser,
        "other_classes": other_classes,
        "runs": pupil.players.count(),
        "runs_here": pupil.players.filter(world__classroom=classroom).count(),
    }
    return render(request, "classes/delete_pupil.html", context)
