"""Imports questions: a paste or a file, a preview, and then one change set."""

from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.files.encodings import NotText
from game.files.grid import SheetError
from game.i18n.formats import number
from game.jobs import progress
from game.library import cards
from game.library.announcing import announce
from game.library.destination import Destination, folders_of
from game.library.formats.links import attach
from game.library.formats.parsed import ParsedQuestion
from game.library.formats.registry import FORMATS, read_questions
from game.library.forms import ImportForm, PreviewForm
from game.library.import_plan import QuestionPlan, summary_of, topic_named_after
from game.library.listing import lines_for
from game.library.preview import entries
from game.library.revisions import Revisions
from game.library.topic_forms import key_of
from game.library.views.access import id_in, library_for, owns, plans_named
from game.media.access import usable
from game.media.storing import Uploader
from game.models import Account, Classroom, Topic
from game.questions.asked import TYPED
from game.web.access import account_of
from game.web.long_work import is_post, long_work
from game.web.teacher_access import teachers_only
from game.worlds.changes import Conflict

QUESTIONS_A_PAGE = 100
MOST_REMARKS = 100  # of each kind, on the preview page
LONGEST_PASTE_KEPT = 500_000  # characters


class Origin(NamedTuple):
    owner: Account | None  # of the library that new topics go to
    plans: list[Classroom | None]
    topic: Topic | None

    def way_back(self) -> dict[str, Any]:
        return {"classroom": next(iter(self.plans), None), "topic": self.topic}


@long_work(is_post)
@teachers_only
def import_questions(request: HttpRequest) -> HttpResponse:
    """Its address may name the class or the topic that the teacher came from."""
    origin = _origin(request)
    if "encoded" in request.POST:
        return _preview_or_import(request, origin, request.POST)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    data = QueryDict(mutable=True)
    if form.is_valid():
        try:
            data.update(form.carried(Uploader(account_of(request), origin.owner.pk if origin.owner else None)))
        except SheetError as error:
            form.add_error("file", str(error))
    data["folder"] = origin.topic.folder if origin.topic else ""
    data.setlist("classes", list(map(key_of, origin.plans)))
    if form.is_valid():
        return _preview_or_import(request, origin, data)
    form.fields["text"].widget.attrs["autofocus"] = not form.is_bound
    return render(request, "library/import.html", {**origin.way_back(), "import_form": form})


def _origin(request: HttpRequest) -> Origin:
    teacher, plans, topic_id = account_of(request), plans_named(request), id_in(request, "topic")
    if topic_id is None:
        return Origin(library_for(teacher, plans), plans, None)
    topic = get_object_or_404(Topic.objects.editable_by(teacher), pk=topic_id)
    return Origin(topic.owner if owns(teacher, topic) else teacher, plans, topic)


def _preview_or_import(request: HttpRequest, origin: Origin, posted: QueryDict) -> HttpResponse:
    form = PreviewForm(posted)
    form.fields["classes"].offer(account_of(request), origin.plans)  # type: ignore[attr-defined]
    form.is_valid()  # carry on if invalid: the preview shows a bad topic name beside its field
    chosen = form.cleaned_data
    data, filename = form.content(), chosen.get("filename", "")
    paste = data if isinstance(data, str) and len(data) <= LONGEST_PASTE_KEPT else ""
    context: dict[str, Any] = {**origin.way_back(), "form": form, "import_form": ImportForm(initial={"text": paste})}
    revisions = chosen.get("revisions", Revisions())
    just_edited = revisions.take(request.POST)
    form.data = shown = posted.copy()
    shown["revisions"] = revisions.encoded()
    try:
        if "encoded" not in chosen:
            raise SheetError(_("The file was damaged on its way back. Bring it in again."))
        progress.show(_("Reading the questions…"))
        parsed = read_questions(data, *form.reading())
        attach(parsed, chosen.get("stored", {}), partial(usable, account_of(request)))
        reading = ascii([parsed.format, parsed.source, chosen.get("separator", "")])
        unticked = revisions.apply(parsed, reading, form.sides() if parsed.are_cards else "front")
        if parsed.are_cards and chosen["choices"]:
            cards.draw_choices(parsed.found)
        destination = Destination(origin.owner, chosen.get("classes", []), chosen.get("folder", ""), origin.topic)
        if filename and not origin.topic:
            suggested = topic_named_after(filename)
        else:
            suggested = destination.name_for_paste([found.values["text"] for found in parsed.found])
        topic = form.own_topic() or suggested
        plan = QuestionPlan(destination, parsed, topic)
        if "import" in request.POST and _is_agreed(form, plan, reading, just_edited):
            return _import(request, origin, plan, chosen)
    except (SheetError, Conflict) as error:
        is_text = isinstance(error, NotText) or chosen.get("encoding")
        context |= {"error": error, "offers_encodings": is_text, "offers_formats": any(form.reading()[1:])}
        return render(request, "library/import.html", context)
    if "topic" not in form.errors:
        shown["topic"], shown["suggested"] = topic, suggested
    return render(request, "library/preview.html", context | _preview(request, plan, unticked) | {"reading": reading})


def _is_agreed(form: PreviewForm, plan: QuestionPlan, reading: str, just_edited: set[str]) -> bool:
    chosen = form.cleaned_data
    if any(each.draft and each.draft.ref in just_edited for each in plan.refusals()):
        form.add_error(None, _("A question that you edited cannot be asked yet. Put it right, or import without it."))
    elif not plan.outcomes:
        form.add_error(None, _("No question is ready to import."))
    elif chosen["previewed"] not in ("", reading) or plan.fingerprint() not in ("", chosen["fingerprint"]):
        form.add_error(None, _("What would happen has changed since the last preview. Check it, and import again."))
    return not form.errors


def _import(request: HttpRequest, origin: Origin, plan: QuestionPlan, chosen: dict[str, Any]) -> HttpResponse:
    progress.show(_("Saving the questions…"))
    change_set = plan.apply(account_of(request), summary_of(chosen["filename"]), chosen["arrival"])
    announce(request, change_set)
    if not change_set:
        messages.info(request, _("The library has all of those questions already."))
    if count := len(plan.refusals()):
        text = ngettext(
            "{count} question was left out, because it cannot be asked.",
            "{count} questions were left out, because they cannot be asked.",
            count,
        )
        messages.warning(request, text.format(count=number(count)))
    for classroom in origin.plans:
        return redirect("class", classroom.pk) if classroom else redirect("site_plan")
    return redirect(plan.topics[0] if len(plan.topics) == 1 else "library")


def _preview(request: HttpRequest, plan: QuestionPlan, unticked: list[ParsedQuestion]) -> dict[str, Any]:
    parsed, refusals = plan.parsed, plan.refusals()
    wanted = request.POST.get("page") or request.POST.get("this_page")
    typed = [outcome.question.right for outcome in plan.outcomes if outcome.question.kind == TYPED]
    return {
        "plan": plan,
        "format_name": FORMATS[parsed.format].name,
        "page": Paginator(entries(plan, unticked), QUESTIONS_A_PAGE).get_page(wanted),
        "refusals": refusals,
        "stored_topics": lines_for(account_of(request), plan.stored_topics()),
        "folders": folders_of(plan.destination.owner_id),
        "most_remarks": MOST_REMARKS,
        "needs_topic": not all(each and each.topic for each in [*parsed.found, *(each.draft for each in refusals)]),
        "hard_to_type": sum(all(map(cards.is_hard_to_type, right)) for right in typed),
        "offers_encodings": parsed.encoding_is_doubtful,
    }
