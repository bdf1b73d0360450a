"""Adding pupils from a list, and looking after one."""

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game import turns
from game.accounts import lockouts
from game.classes import NotAllowed, deleting, pupils, rosters, slips
from game.forms.classes import ConfirmRosterForm, RenameForm, RosterForm
from game.forms.tickets import password_marks, ticket_of
from game.models import Account, Classroom, Membership, Player
from game.views.access import account_of
from game.views.accounts import posted
from game.views.onward import never_kept
from game.views.teach.common import class_view, confirmation, done, membership_or_404, site_address


def _slips(request: HttpRequest, classroom: Classroom, batch: slips.Batch) -> HttpResponse:
    context = {"classroom": classroom, "batch": batch, "address": site_address(request)}
    return never_kept(render(request, "teach/slips.html", context))


@class_view
def roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            newcomers = rosters.plan_accounts(classroom, form.cleaned_data["found"])
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            # One known name is probably a namesake. Several are the same list, pasted again.
            repeats = sum(each.already_here for each in newcomers) > 1
            context = {"classroom": classroom, "newcomers": newcomers, "repeats": repeats}
            return render(request, "teach/roster_preview.html", context)
    return render(request, "teach/roster.html", {"classroom": classroom, "form": form})


@class_view
@require_POST
def confirm_roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = ConfirmRosterForm(request.POST)
    if not form.is_valid():
        raise NotAllowed(f"No accounts were made. {form.errors['usernames'][0]}")
    batch = rosters.create_accounts(classroom, form.cleaned_data["usernames"], ticket_of(request))
    return _slips(request, classroom, batch)


@class_view
def new_slips(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    members = classroom.memberships.filter(removed=False).values("account")
    accounts = list(classroom.managed_accounts.filter(is_staff=False, pk__in=members).order_by("key"))
    if request.method != "POST":
        played = set(Player.objects.filter(account__in=accounts).values_list("account_id", flat=True))
        return render(request, "teach/new_slips.html", {"classroom": classroom, "accounts": accounts, "played": played})
    if not (chosen := [each for each in accounts if str(each.pk) in request.POST.getlist("pupil")]):
        raise NotAllowed("No pupil was ticked, so no password was changed.")
    return _slips(request, classroom, slips.reset_passwords(chosen, ticket_of(request), password_marks(request)))


@class_view
def pupil_page(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil = membership.account
    context = {
        "classroom": classroom,
        "membership": membership,
        "pupil": pupil,
        "managed": pupils.may_manage(account_of(request), pupil),
        "locked_out": lockouts.key_for(pupil.username) in lockouts.locked_keys(),
        "runs": pupil.players.filter(world__classroom=classroom).select_related("world", "season").order_by("-pk"),
    }
    return render(request, "teach/pupil.html", context)


@class_view
@require_POST
def pupil_action(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil, action = membership.account, request.POST.get("action")
    # Lifting lockouts too: any teacher whose code a pupil typed could otherwise guess at the password for ever.
    if action in ("reset", "unlock") and not pupils.may_manage(account_of(request), pupil):
        raise PermissionDenied
    if action == "reset":
        marks = {pupil.pk: request.POST["was"]} if "was" in request.POST else {}
        return _slips(request, classroom, slips.reset_passwords([pupil], ticket_of(request), marks))
    if action == "unlock":
        lockouts.lift([pupil.username])
        return done(request, classroom, f"{pupil.username} can try to log in again.")
    if action not in ("remove", "restore"):
        raise NotAllowed("That is not something that can be done to a pupil.")
    Membership.objects.filter(pk=membership.pk).update(removed=action == "remove")
    outcome = "is removed. Nothing is deleted, and you can put them back" if action == "remove" else "is back"
    return done(request, classroom, f"{pupil.username} {outcome}.")


@class_view
def delete_pupil(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil = membership.account
    managed = pupils.may_manage(account_of(request), pupil)
    if request.method == "POST":
        if managed:
            deleting.delete_accounts(Account.objects.filter(pk=pupil.pk))
        else:
            deleting.delete_from_class(membership)
        return done(request, classroom, "The pupil is deleted.")
    if managed:
        runs = pupil.players.count()
        facts = [
            ngettext(
                "The account goes, with {count} run in all worlds and its journal.",
                "The account goes, with {count} runs in all worlds and their journals.",
                runs,
            ).format(count=intcomma(runs))
        ]
        if pupil.memberships.count() > 1:
            facts.append(_("The pupil is also in other classes, and leaves those too."))
    else:
        runs = pupil.players.filter(world__classroom=classroom).count()
        facts = [
            ngettext(
                "Their place in this class goes, with {count} run in its worlds.",
                "Their place in this class goes, with {count} runs in its worlds.",
                runs,
            ).format(count=intcomma(runs)),
            _("The account stays, because this class did not make it."),
        ]
    return confirmation(request, classroom, f"Delete {pupil.username}?", "Delete", *facts, "This cannot be undone.")


@class_view
def rename_character(request: HttpRequest, classroom: Classroom, run_id: int) -> HttpResponse:
    player = get_object_or_404(Player, world__classroom=classroom, pk=run_id)
    form = RenameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        turns.rename(player, form.cleaned_data["name"])
        messages.success(request, "The character is renamed.")
        return redirect("class", classroom.pk)
    return render(request, "teach/rename.html", {"classroom": classroom, "form": form})
