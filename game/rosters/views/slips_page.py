"""The printable slips. Their wording is in `templates/rosters/slips.html`."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from game.accounts import custody
from game.errors import NotAllowed
from game.models import Account, Classroom, Player, Practice, Raider
from game.rosters import pupil_requests, slips
from game.web import addresses
from game.web.access import account_of
from game.web.lanes import lane
from game.web.teacher_access import any_class_view
from game.web.tickets import password_marks, ticket_of

NO_SLIPS = slips.Batch([], [])


def slips_page(
    request: HttpRequest, classroom: Classroom, batch: slips.Batch = NO_SLIPS, returning: Sequence[Account] = ()
) -> HttpResponse:
    address, teacher = addresses.site_address(request), account_of(request)
    context = {
        "classroom": classroom,
        "batch": batch,
        "returning": returning,
        "resettable": [each for each in returning if custody.may_manage(teacher, each)],
        "requests": pupil_requests.outcome_for(classroom),
        "address": address,
        "slips": batch.with_links(address),
        "linked": Account.objects.filter(username__in=[each.username for each in batch.slips]).exclude(
            school_identities=None
        ),
    }
    return render(request, "rosters/slips.html", context)


@lane("chores")
@any_class_view
def new_slips(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    members = Account.objects.filter(memberships__classroom=classroom, memberships__removed=False)
    teacher = account_of(request)
    accounts = [
        each for each in members.select_related("managed_by").order_by("key") if custody.may_manage(teacher, each)
    ]
    if request.method != "POST":
        rows = (model.objects.filter(account__in=accounts) for model in (Player, Practice, Raider))
        played = {pk for each in rows for pk in each.values_list("account_id", flat=True)}
        asked_for = request.GET.getlist("pupil")
        # Tick only accounts made by this class or an archived one. The rest chose a password, or have a slip in use.
        own = [each for each in accounts if (maker := each.managed_by) and (maker == classroom or maker.archived_at)]
        unused = [each for each in own if each.pk not in played]
        ticked = [each for each in accounts if str(each.pk) in asked_for] if asked_for else unused
        context = {"classroom": classroom, "accounts": accounts, "ticked": ticked, "asked_for": asked_for}
        return render(request, "rosters/reset_form.html", context)
    if not (chosen := [each for each in accounts if str(each.pk) in request.POST.getlist("pupil")]):
        raise NotAllowed(_("No pupil was ticked, so no password was changed."))
    order = slips.Order(ticket_of(request), classroom, with_passwords="cards_only" not in request.POST)
    return slips_page(request, classroom, slips.replace(chosen, order, password_marks(request), teacher))
