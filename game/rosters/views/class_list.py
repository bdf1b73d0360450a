"""Adding pupils from a list. The list is never stored, since it may hold dates of birth."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.errors import NotAllowed
from game.files.encodings import NotText
from game.files.grid import SheetError
from game.models import Classroom
from game.models.account import NAME_TAKEN
from game.rosters import enrolling, known_pupils, pupil_requests
from game.rosters.forms import DAMAGED, Pick, PreviewForm, RosterForm, Row, Source, faults_in, picks_in
from game.rosters.lists.names import Name
from game.rosters.lists.reader import read_list
from game.rosters.offers import Offer, offers_for
from game.rosters.views.slips_page import slips_page
from game.text import loose
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work, posts
from game.web.responses import posted
from game.web.teacher_access import class_view
from game.web.tickets import Repeated, only_once, ticket_of


@long_work(posts(lambda request: request.FILES))
@class_view
def roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            return _preview(request, classroom, form.source(), {}, {})
        except (SheetError, NotAllowed) as refusal:
            form.add_error("file" if form.cleaned_data["file"] else "names", str(refusal))
    return render(request, "rosters/upload.html", {"classroom": classroom, "form": form})


@lane("chores")  # not a job, whose reply would put the slips' passwords on the disk
@class_view
@require_POST
def confirm_roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = PreviewForm(request.POST)
    if not form.is_valid():
        raise NotAllowed(str(DAMAGED))
    picks, faults = picks_in(request.POST, form.cleaned_data["shown"]["rows"]), {}
    is_final = "again" not in request.POST and request.POST.get("all") != "same"
    if is_final and not form.changes() and not (faults := faults_in(picks)):
        try:
            return _make(request, classroom, form.source(), picks)
        except SheetError as error:
            raise NotAllowed(str(DAMAGED)) from error
        except enrolling.NamesTaken as taken:
            new = {key: pick.username for key, pick in picks.items() if pick.is_new}
            faults = {key: str(NAME_TAKEN) for key, name in new.items() if name in taken.usernames}
            faults = faults or {"": _("Something has changed since the preview. Here is the list as it stands now.")}
    try:
        return _preview(request, classroom, form.source(), {} if "sheet" in form.changes() else picks, faults)
    except SheetError as error:
        raise NotAllowed(str(error)) from error


def _make(request: HttpRequest, classroom: Classroom, source: Source, picks: dict[str, Pick]) -> HttpResponse:
    teacher = account_of(request)
    chosen = [
        (pick, pick.mark or known_pupils.name_digest(classroom, Name(pick.username)))
        for pick in picks.values()
        if pick.ticked
    ]
    new = {pick.username: mark for pick, mark in chosen if pick.is_new}
    kept = {pick.keeps: mark for pick, mark in chosen if pick.keeps}
    # The preview could not carry whom it had matched in colleagues' classes, so they are found again.
    offers = offers_for(classroom, teacher, read_list(source.data, source.corrections).entries, source.style, {})
    if _is_out_of_date(picks, offers):
        raise enrolling.NamesTaken([])
    batch, returning = enrolling.enrol(classroom, teacher, new, kept, ticket_of(request))
    with suppress(Repeated), only_once(request):  # or a reload would ask again for what has been refused
        classroom.pupil_requests.filter(list_mark__in=list(new.values())).delete()
        asked_for = {key for key, pick in picks.items() if pick.ticked and pick.asks}
        pupil_requests.ask(classroom, (each for each in offers if each.key in asked_for))
    return slips_page(request, classroom, batch, returning)


def _is_out_of_date(picks: dict[str, Pick], offers: list[Offer]) -> bool:
    """Whether a pupil has since joined with an account that this form does not name, or can no longer be asked for."""
    named = {loose(pick.username) for pick in picks.values() if pick.ticked}
    for offer in offers:
        if not (pick := picks.get(offer.key)) or not pick.ticked:
            continue
        if offer.member and pick.is_new and not pick.reticked and loose(offer.member.account.username) not in named:
            return True
        if pick.asks and not (offer.member or offer.elsewhere):
            return True
    return False


def _preview(
    request: HttpRequest, classroom: Classroom, source: Source, picks: dict[str, Pick], faults: dict[str, str]
) -> HttpResponse:
    try:
        found = read_list(source.data, source.corrections)
    except NotText as error:
        asking = {"classroom": classroom, "form": PreviewForm.showing(source), "error": error}
        return render(request, "rosters/encoding.html", asking)
    typed = {key: pick.username for key, pick in picks.items() if pick.renamed or pick.keeps}
    offers = offers_for(classroom, account_of(request), found.entries, source.style, typed)
    rows = [_row(offer, picks.get(offer.key), faults) for offer in offers]
    context = {
        "classroom": classroom,
        "form": PreviewForm.showing(source, found, rows),
        "found": found,
        "new": [row for row in rows if row.offer.ticked],
        "known": [row for row in rows if row.offer.member],
        "left_out": [row for row in rows if not row.offer.ticked and not row.offer.member],
        "assumed": sum(bool(row.offer.assumed) for row in rows),
        "asked": [row for row in rows if row.offer.former and not row.offer.assumed],
        "elsewhere": [row for row in rows if row.offer.elsewhere],
        "is_colleagues_class": any(row.offer.is_with_colleagues_class for row in rows),
        "refused": bool(faults),
        "faults": [row for row in rows if row.fault],
        "other_faults": [faults[""]] if "" in faults else [],
    }
    return render(request, "rosters/preview.html", context)


def _row(offer: Offer, pick: Pick | None, faults: dict[str, str]) -> Row:
    """The offer as it stands now, with what the teacher changed in the last preview."""
    assumed = offer.assumed.account_id if offer.assumed else None
    if not pick:
        return Row(offer, offer.new_name, offer.ticked, assumed)
    old_names = {place.account_id: loose(place.account.username) for place in offer.former}
    keeps = pick.keeps if pick.asked and pick.mark == offer.mark else None if pick.renamed else assumed
    keeps = keeps if keeps in old_names else None
    fault = faults.get(offer.key, "") if pick.renamed or pick.keeps else ""
    if fault and not pick.keeps and loose(pick.username) in old_names.values():
        fault = _("A pupil of yours has that account. If this is the same child, say so. If not, type another name.")
    ticked = pick.ticked if pick.reticked else offer.ticked
    return Row(
        offer,
        pick.username if pick.renamed else offer.new_name,
        ticked,
        keeps,
        fault,
        pick.asks and bool(offer.elsewhere),
    )
