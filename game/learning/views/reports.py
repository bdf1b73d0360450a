"""What a class has learnt: the grid, the missed questions, one pupil, and the downloads."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from game.errors import NotAllowed
from game.files.downloads import sheet_response
from game.files.writing import FORMATS
from game.i18n.formats import number
from game.jobs import progress
from game.learning import download_rows, homework, marks, missed, units
from game.learning.forms import ScopeForm
from game.learning.grid import BY_NAME, FIRST_TO_HELP, Grid
from game.learning.marking_again import changes_to_accept
from game.learning.pupil_report import PupilSheet
from game.learning.scope import Scope
from game.library.corrections import corrections, offer_to_mark_again, worlds_taught_by
from game.models import AuditEntry, Classroom, Topic
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work
from game.web.responses import page_of
from game.web.teacher_access import answer_or_404, any_class_view, membership_or_404

MISSED_AT_FIRST, MISSED_A_PAGE = 7, 20
UNITS_AT_FIRST = 12
ON_PAPER = {"topics": 8, "missed": 5, "fading": 4, "secure": 4}  # lines that fit one sheet, of A4 or of Letter
MOST_IN_A_WORKBOOK = 1_000_000  # answers; Excel has few more rows than this


def _scoped(request: HttpRequest, classroom: Classroom) -> tuple[Scope, dict[str, Any]]:
    form, today = ScopeForm(request.GET, classroom), timezone.localdate()
    scope = form.scope()
    spans = [(_("Today"), today), (_("Last 7 days"), today - timedelta(days=6)), (_("All dates"), None)]
    return scope, {
        "classroom": classroom,
        "form": form,
        "scope": scope,
        "query": form.query(),
        "spans": [
            (name, since and since.isoformat(), (scope.since, scope.until) == (since, None)) for name, since in spans
        ],
        "zone": settings.TIME_ZONE,
        "lines": marks,
    }


@lane("chores")
@any_class_view
def learning_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    scope, context = _scoped(request, classroom)
    grid, subjects, order = Grid(scope), missed.most_missed(scope), request.GET.get("sort") or BY_NAME
    in_need, worst = grid.needing_help(), missed.in_detail(scope, subjects[:MISSED_AT_FIRST])
    stands_out = bool(worst) and subjects[0].stands_out
    page, term = page_of(request, grid.columns, grid.columns_a_page), units.units_of(classroom, scope.pupils)
    context |= {
        "grid": grid,
        "page": page,
        "totals": grid.totals(page),
        "rows": [(row, [(column, row.cell(column)) for column in page]) for row in grid.sorted_rows(order)],
        "units": units.most_telling(term, UNITS_AT_FIRST) if any(each.best for each in term) else [],
        "unit_count": len(term),
        "fading": units.most_fading(term),
        "order": order,
        "in_need": in_need[:FIRST_TO_HELP],
        "more_in_need": len(in_need[FIRST_TO_HELP:]),
        "teach_again": worst[0] if stands_out else None,
        "missed": worst[1:] if stands_out else worst,
        "missed_count": len(subjects) if len(subjects) > len(worst) else 0,
    }
    return render(request, "learning/class.html", context)


@lane("chores")
@any_class_view
def missed_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    scope, context = _scoped(request, classroom)
    page = page_of(request, missed.most_missed(scope), MISSED_A_PAGE)
    context |= {"page": page, "missed": missed.in_detail(scope, list(page))}
    return render(request, "learning/missed.html", context)


@lane("chores")
@any_class_view
def question_page(request: HttpRequest, classroom: Classroom, answer_id: int) -> HttpResponse:
    answer = answer_or_404(classroom, answer_id)
    scope, context = _scoped(request, classroom)
    counts = missed.missed_with(answer, scope.answers())
    study = counts.study
    by_part: list[tuple[missed.Given, missed.WrongPart | None]] = [
        (each, part) for part in study.wrong_parts for each in part.given
    ]
    page = page_of(request, by_part or [(each, None) for each in study.wrong])
    teacher, question = account_of(request), study.question
    pending = corrections(worlds_taught_by(teacher, classroom.pk), [question.pk]) if question else []
    can_edit = bool(question and Topic.objects.editable_by(teacher).filter(pk=question.topic_id).exists())

    def can_accept(given: missed.Given, part: missed.WrongPart | None) -> bool:
        position = part.position if part else 0
        return bool(can_edit and question and changes_to_accept(question, given.parts or given.text, position))

    context |= {
        "counts": counts,
        "study": study,
        "asked": study.asked,
        "page": page,
        "wrong": [(each, part, can_accept(each, part)) for each, part in page],
        "can_edit": can_edit,
        "offer": pending and offer_to_mark_again(pending, classroom.pk),
    }
    return render(request, "learning/question.html", context)


@lane("chores")
@any_class_view
def pupil_sheet(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    scope, context = _scoped(request, classroom)
    context |= {
        "pupil": pupil,
        "sheet": PupilSheet(classroom, scope._replace(pupils=[pupil])),
        "last_day": scope.until or timezone.localdate(),
        "on_paper": ON_PAPER,
        "homework": homework.of_pupil(pupil, world__classroom=classroom),
    }
    return render(request, "learning/pupil.html", context)


def _scope_to_download(request: HttpRequest, classroom: Classroom, ending: str) -> Scope:
    if ending not in FORMATS:
        raise Http404
    form = ScopeForm(request.GET, classroom)
    for name, errors in form.errors.items():  # unlike a page, a file cannot warn that a filter was ignored
        raise NotAllowed(_("Nothing was downloaded. {field}: {cause}").format(field=form[name].label, cause=errors[0]))
    return form.scope()


@long_work()
@any_class_view
def answers_file(request: HttpRequest, classroom: Classroom, ending: str) -> HttpResponse:
    scope = _scope_to_download(request, classroom, ending)
    count = scope.answers().count()
    if ending == "xlsx" and count > MOST_IN_A_WORKBOOK:
        text = _("An Excel file can have {most} answers. Choose fewer days, or download the CSV.")
        raise NotAllowed(text.format(most=number(MOST_IN_A_WORKBOOK)))
    AuditEntry.objects.record(account_of(request), AuditEntry.Action.ANSWERS, classroom=classroom)
    rows = progress.counting(download_rows.every_answer(scope), _("Writing the answers…"), count)
    return sheet_response(f"answers {classroom.name}", ending, rows)


@long_work()
@any_class_view
def pupils_file(request: HttpRequest, classroom: Classroom, ending: str) -> HttpResponse:
    scope = _scope_to_download(request, classroom, ending)
    AuditEntry.objects.record(account_of(request), AuditEntry.Action.RESULTS, classroom=classroom)
    return sheet_response(f"learning {classroom.name}", ending, download_rows.every_pupil(scope))
