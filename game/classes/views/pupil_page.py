"""Password slips, and looking after one pupil."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game import languages, turns
from game.accounts import lockouts
from game.accounts.forms import AccountNameForm
from game.accounts.views.login import posted
from game.classes import NotAllowed, deleting, pupils
from game.classes.forms import RenameForm
from game.models import Account, Classroom, Membership, Player
from game.rosters import slips
from game.web import addresses
from game.web.access import account_of
from game.web.redirects import never_kept
from game.web.teacher_access import about_backups, any_class_view, done, lead_only, membership_or_404
from game.web.tickets import password_marks, ticket_of
from game.words.names import naming


def slips_page(
    request: HttpRequest, classroom: Classroom, batch: slips.Batch, returning: Sequence[Account] = ()
) -> HttpResponse:
    address = addresses.site_address(request)
    links = (f"{address}{reverse('login')}?{urlencode({'username': slip.username})}" for slip in batch.slips)
    usual = languages.offered(classroom.language) or languages.current()
    codes = (languages.offered(slip.language) or usual for slip in batch.slips)
    context = {
        "classroom": classroom,
        "batch": batch,
        "returning": returning,
        "address": address,
        "slips": zip(batch.slips, links, codes, strict=True),
    }
    return never_kept(render(request, "teach/slips.html", context))


@any_class_view
def new_slips(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    members = Account.objects.filter(memberships__classroom=classroom, memberships__removed=False)
    teacher = account_of(request)
    accounts = [
        each for each in members.select_related("managed_by").order_by("key") if pupils.may_manage(teacher, each)
    ]
    if request.method != "POST":
        played = set(Player.objects.filter(account__in=accounts).values_list("account_id", flat=True))
        asked_for = request.GET.getlist("pupil")
        # Anyone else chose their own password, or has a slip from another class that is still in use.
        own = [each for each in accounts if (maker := each.managed_by) and (maker == classroom or maker.archived_at)]
        unused = [each for each in own if each.pk not in played]
        ticked = [each for each in accounts if str(each.pk) in asked_for] if asked_for else unused
        context = {"classroom": classroom, "accounts": accounts, "ticked": ticked, "asked_for": asked_for}
        return render(request, "teach/new_slips.html", context)
    if not (chosen := [each for each in accounts if str(each.pk) in request.POST.getlist("pupil")]):
        raise NotAllowed(_("No pupil was ticked, so no password was changed."))
    return slips_page(request, classroom, slips.reset_passwords(chosen, ticket_of(request), password_marks(request)))


@any_class_view
def pupil_page(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil = membership.account
    context = {
        "classroom": classroom,
        "membership": membership,
        "pupil": pupil,
        "managed": pupils.may_manage(account_of(request), pupil),
        "leads": classroom.is_led_by(account_of(request)),
        "characters": pupils.public_characters(classroom, pupil),
        "locked_out": lockouts.key_for(pupil.username) in lockouts.locked_keys(),
        "runs": pupil.players.filter(world__classroom=classroom).select_related("world", "season").order_by("-pk"),
    }
    return render(request, "teach/pupil.html", context)


@any_class_view
@require_POST
def pupil_action(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil, action = membership.account, request.POST.get("action")
    # Lifting lockouts too: any teacher whose code a pupil typed could otherwise guess at the password for ever.
    if action in ("reset", "unlock") and not pupils.may_manage(account_of(request), pupil):
        raise PermissionDenied
    if action == "reset":
        marks = {pupil.pk: request.POST["was"]} if "was" in request.POST else {}
        return slips_page(request, classroom, slips.reset_passwords([pupil], ticket_of(request), marks))
    if action == "unlock":
        lockouts.lift([pupil.username])
        return done(request, classroom, naming(_("{name} can try to log in again."), name=pupil.username))
    if action not in ("remove", "restore"):
        raise NotAllowed(_("That is not something that can be done to a pupil."))
    Membership.objects.filter(pk=membership.pk).update(removed=action == "remove")
    if action == "remove":
        text = _("{name} is removed. Nothing is deleted, and you can put them back.")
    else:
        text = _("{name} is back.")
    return done(request, classroom, naming(text, name=pupil.username))


@any_class_view
def rename_account(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    if not pupils.may_manage(account_of(request), pupil):
        raise PermissionDenied
    old_name, form = pupil.username, AccountNameForm(posted(request), instance=pupil)
    if form.is_valid():
        pupils.rename(pupil, old_name)
        messages.success(request, naming(_("They now log in as {name}, with the same password."), name=pupil.username))
        return redirect("pupil", classroom.pk, pupil.pk)
    return render(request, "teach/rename_account.html", {"classroom": classroom, "form": form, "name": old_name})


@any_class_view
@lead_only
def delete_pupil(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership, teacher = membership_or_404(classroom, account_id), account_of(request)
    pupil = membership.account
    whole = pupils.may_delete_account(teacher, pupil)
    if request.method == "POST":
        scope = request.POST.get("scope", "account" if whole else "class")
        if scope == "class":
            deleting.delete_from_class(membership)
            return done(request, classroom, _("The pupil is deleted from this class. The account stays."))
        if scope != "account" or not whole:
            raise PermissionDenied
        deleting.delete_accounts(Account.objects.filter(pk=pupil.pk))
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
    return render(request, "teach/delete_pupil.html", context)


@any_class_view
def rename_character(request: HttpRequest, classroom: Classroom, run_id: int) -> HttpResponse:
    player = get_object_or_404(pupils.runs_to_rename(classroom), pk=run_id)
    form = RenameForm(posted(request), initial={"name": player.name})
    if not player.world.classroom_id and Classroom.objects.governing(player.account).filter(generated_names=True):
        form.fields["name"].help_text = _(
            "Public leaderboards show only made-up names for this pupil, whatever is typed here."
        )
    if form.is_valid():
        turns.rename(player, form.cleaned_data["name"])
        messages.success(request, _("The character is renamed."))
        return redirect("class", classroom.pk)
    return render(request, "teach/rename.html", {"classroom": classroom, "form": form})
