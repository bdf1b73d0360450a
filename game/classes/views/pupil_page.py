"""Looking after one pupil: password, lockout, names and reading aids."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.accounts import custody, lockouts
from game.accounts.forms import AccountNameForm
from game.accounts.reading_aids import PupilReadingForm
from game.accounts.school import identities
from game.classes.forms import RenameForm
from game.errors import NotAllowed
from game.goals.filling import update_goal
from game.models import Account, Classroom, Membership, Player
from game.rosters import slips
from game.rosters.views.slips_page import slips_page
from game.turns import storing
from game.web.access import account_of
from game.web.responses import done, posted
from game.web.teacher_access import any_class_view, membership_or_404
from game.web.tickets import ticket_of
from game.words.names import naming


@any_class_view
def pupil_page(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil = membership.account
    context = {
        "classroom": classroom,
        "membership": membership,
        "pupil": pupil,
        "managed": custody.may_manage(account_of(request), pupil),
        "leads": classroom.is_led_by(account_of(request)),
        "characters": public_characters(classroom, pupil),
        "locked_out": bool(lockouts.locked_among([pupil.username])),
        "is_linked": pupil.school_identities.exists(),
        "runs": pupil.players.filter(world__classroom=classroom).select_related("world", "season").order_by("-pk"),
    }
    return render(request, "classes/pupil.html", context)


@any_class_view
@require_POST
def pupil_action(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    membership = membership_or_404(classroom, account_id)
    pupil, action = membership.account, request.POST.get("action")
    # Unlocking is restricted too, or a teacher whose class the pupil merely joined could guess passwords without limit.
    if action in ("reset", "unlock", "unlink") and not custody.may_manage(account_of(request), pupil):
        raise PermissionDenied
    if action == "reset":
        order, marks = slips.Order(ticket_of(request), classroom), {pupil.pk: request.POST.get("was", "")}
        return slips_page(request, classroom, slips.replace([pupil], order, marks, account_of(request)))
    if action == "unlink":
        identities.unlink(pupil)
        return done(request, classroom, naming(_("No school account opens {name} now."), name=pupil.username))
    if action == "unlock":
        lockouts.lift([pupil.username])
        return done(request, classroom, naming(_("{name} can try to log in again."), name=pupil.username))
    if action not in ("remove", "restore"):
        raise NotAllowed(_("That is not something that can be done to a pupil."))
    update_goal(classroom)
    Membership.objects.filter(pk=membership.pk).update(removed=action == "remove")
    if action == "remove":
        text = _("{name} is removed. Nothing is deleted, and you can put them back.")
    else:
        text = _("{name} is back.")
    return done(request, classroom, naming(text, name=pupil.username))


@any_class_view
def rename_account(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    if not custody.may_manage(account_of(request), pupil):
        raise PermissionDenied
    old_name, form = pupil.username, AccountNameForm(posted(request), instance=pupil)
    if form.is_valid():
        rename(pupil, old_name)
        messages.success(request, naming(_("They now log in as {name}, with the same password."), name=pupil.username))
        return redirect("pupil", classroom.pk, pupil.pk)
    return render(request, "classes/rename_account.html", {"classroom": classroom, "form": form, "name": old_name})


@any_class_view
def rename_character(request: HttpRequest, classroom: Classroom, run_id: int) -> HttpResponse:
    player = get_object_or_404(runs_to_rename(classroom), pk=run_id)
    form = RenameForm(posted(request), initial={"name": player.name})
    if not player.world.classroom_id and Classroom.objects.governing(player.account).filter(generated_names=True):
        form.fields["name"].help_text = _(
            "Public leaderboards show only made-up names for this pupil, whatever is typed here."
        )
    if form.is_valid():
        storing.rename(player, form.cleaned_data["name"])
        messages.success(request, _("The character is renamed."))
        return redirect("class", classroom.pk)
    return render(request, "classes/rename.html", {"classroom": classroom, "form": form})


@any_class_view
def pupil_reading(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    # Reading aids apply in all of the pupil's classes, so only a teacher who manages the account may set them.
    if not custody.may_manage(account_of(request), pupil):
        raise PermissionDenied
    form = PupilReadingForm(posted(request), pupil)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved. The pupil will see it when they next open or reload a page."))
        return redirect("pupil", classroom.pk, pupil.pk)
    return render(request, "accounts/reading_aids/pupil.html", {"classroom": classroom, "pupil": pupil, "form": form})


def rename(pupil: Account, old_name: str) -> None:
    """Saves the new username, which is already set on `pupil`. The password stays, and nobody is logged out."""
    pupil.save(update_fields=["username"])
    lockouts.lift([old_name, pupil.username])


def runs_to_rename(classroom: Classroom) -> QuerySet[Player]:
    """All runs in the class's worlds, and its pupils' runs in public worlds."""
    theirs = Classroom.objects.filter(pk=classroom.pk).governed_accounts()
    return Player.objects.filter(Q(world__classroom=classroom) | Q(world__classroom=None, account__in=theirs))


def public_characters(classroom: Classroom, pupil: Account) -> QuerySet[Player]:
    """The pupil's public runs that are on a leaderboard or in progress, since others could read those names."""
    runs = runs_to_rename(classroom).filter(account=pupil, world__classroom=None)
    return runs.filter(Q(ending="") | Q(pk__in=pupil.standings.values("player"))).order_by("-pk")
