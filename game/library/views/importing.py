"""Imports questions: a paste or a file, a preview, and then one change set."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.files.encodings import NotText
from game.files.grid import SheetError
from game.i18n.formats import number
from game.library import cards
from game.library.corrections import announce_with_corrections
from game.library.formats.parsed import ParsedFile, ParsedQuestion
from game.library.formats.registry import FORMATS, read_questions
from game.library.forms import ImportForm, PreviewForm
from game.library.import_plan import QuestionPlan, summary_of, topic_named_after
from game.library.preview import entries
from game.library.revisions import Revisions
from game.models import World
from game.questions.asked import TYPED
from game.text import fold, tidy
from game.web.access import account_of
from game.web.lanes import lane
from game.web.teacher_access import world_view
from game.worlds.changes import Conflict

QUESTIONS_A_PAGE = 100
MOST_REMARKS = 100  # of each kind, on the preview page
LONGEST_PASTE_KEPT = 500_000  # characters


@lane("chores")
@world_view
def import_questions(request: HttpRequest, world: World) -> HttpResponse:
    if "encoded" in request.POST:
        return _preview_or_import(request, world, PreviewForm(request.POST))
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        return _preview_or_import(request, world, form.first_preview())
    return render(request, "library/import.html", {"world": world, "import_form": form})


def _preview_or_import(request: HttpRequest, world: World, form: PreviewForm) -> HttpResponse:
    form.is_valid()  # carry on if invalid: the preview shows a bad topic name beside its field
    chosen = form.cleaned_data
    data, filename = form.content(), chosen.get("filename", "")
    paste = data if isinstance(data, str) and len(data) <= LONGEST_PASTE_KEPT else ""
    context: dict[str, Any] = {"world": world, "form": form, "import_form": ImportForm(initial={"text": paste})}
    revisions = chosen.get("revisions", Revisions())
    just_edited = revisions.take(request.POST)
    form.data = {**dict(form.data.items()), "revisions": revisions.encoded()}
    try:
        if "encoded" not in chosen:
            raise SheetError(_("The file was damaged on its way back. Bring it in again."))
        parsed = read_questions(data, *form.reading())
        reading = ascii([parsed.format, parsed.source, chosen.get("separator", "")])
        unticked = revisions.apply(parsed, reading, form.sides() if parsed.are_cards else "front")
        if parsed.are_cards and chosen["choices"]:
            cards.draw_choices(parsed.found)
        suggested = topic_named_after(filename) if filename else _topic_for_paste(world, parsed)
        topic = form.own_topic() or suggested
        plan = QuestionPlan(world, parsed, topic)
        if "import" in request.POST and _is_agreed(form, plan, reading, just_edited):
            return _import(request, world, plan, chosen)
    except (SheetError, Conflict) as error:
        is_text = isinstance(error, NotText) or chosen.get("encoding")
        context |= {"error": error, "offers_encodings": is_text, "offers_formats": any(form.reading()[1:])}
        return render(request, "library/import.html", context)
    if "topic" not in form.errors:
        form.data = {**form.data, "topic": topic, "suggested": suggested}
    return render(request, "library/preview.html", context | _preview(request, plan, unticked) | {"reading": reading})


def _topic_for_paste(world: World, parsed: ParsedFile) -> str:
    """The topic that has at least half of these questions, so that pasting again updates it. Otherwise a new name."""
    wordings = {tidy(found.values["text"]) for found in parsed.found}
    held = Counter(name for name, text in world.questions.values_list("topic__name", "text") if tidy(text) in wordings)
    for name, count in held.most_common(1):
        if 2 * count >= len(wordings):
            return name
    taken = set(world.topics.values_list("key", flat=True))
    names = (_("Questions {number}").format(number=each) for each in range(1, len(taken) + 2))
    return next(name for name in names if fold(name) not in taken)


def _is_agreed(form: PreviewForm, plan: QuestionPlan, reading: str, just_edited: set[str]) -> bool:
    chosen = form.cleaned_data
    if any(each.draft and each.draft.ref in just_edited for each in plan.refusals()):
        form.add_error(None, _("A question that you edited cannot be asked yet. Put it right, or import without it."))
    elif not plan.outcomes:
        form.add_error(None, _("No question is ready to import."))
    elif chosen["previewed"] not in ("", reading) or plan.fingerprint() not in ("", chosen["fingerprint"]):
        form.add_error(None, _("What would happen has changed since the last preview. Check it, and import again."))
    return not form.errors


def _import(request: HttpRequest, world: World, plan: QuestionPlan, chosen: dict[str, Any]) -> HttpResponse:
    if chosen["only_these"] and plan.topics:
        plan.ask_only_these()
    change_set = plan.apply(account_of(request), summary_of(chosen["filename"]))
    announce_with_corrections(request, change_set)
    if not change_set:
        messages.info(request, _("This world has all of those questions already."))
    if count := len(plan.refusals()):
        text = ngettext(
            "{count} question was left out, because it cannot be asked.",
            "{count} questions were left out, because they cannot be asked.",
            count,
        )
        messages.warning(request, text.format(count=number(count)))
    return redirect("questions", world.slug)


def _preview(request: HttpRequest, plan: QuestionPlan, unticked: list[ParsedQuestion]) -> dict[str, Any]:
    parsed, refusals = plan.parsed, plan.refusals()
    wanted = request.POST.get("page") or request.POST.get("this_page")
    typed = [outcome.question.right for outcome in plan.outcomes if outcome.question.kind == TYPED]
    return {
        "plan": plan,
        "format_name": FORMATS[parsed.format].name,
        "page": Paginator(entries(plan, unticked), QUESTIONS_A_PAGE).get_page(wanted),
        "refusals": refusals,
        "switched_off": [topic.shown_name for topic in plan.others_on()],
        "switched_on": [topic.shown_name for topic in plan.topics_off()],
        "most_remarks": MOST_REMARKS,
        "needs_topic": not all(each and each.topic for each in [*parsed.found, *(each.draft for each in refusals)]),
        "hard_to_type": sum(all(map(cards.is_hard_to_type, right.split("\n"))) for right in typed),
        "offers_encodings": parsed.encoding_is_doubtful,
    }
