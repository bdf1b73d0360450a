"""Downloading what is stored about an account: for itself, for the owner, and for the lead of its classes."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from game.files.downloads import file_response
from game.models import Account, AuditEntry
from game.privacy.exporting import Export
from game.web.access import account_of
from game.web.long_work import long_work
from game.web.teacher_access import teachers_only


@long_work()
@login_required
@require_GET
def own_data(request: HttpRequest) -> HttpResponse:
    return _download(request, Export(account_of(request), is_own=True))


@long_work()
@teachers_only
@require_GET
def pupils_data(request: HttpRequest, account_id: int) -> HttpResponse:
    teacher = account_of(request)
    if teacher.is_superuser:
        return _download(request, Export(get_object_or_404(Account, pk=account_id)))
    pupils = Account.objects.filter(memberships__classroom__teacher=teacher).distinct()
    return _download(request, Export(get_object_or_404(pupils, pk=account_id), teacher.classrooms.all()))


def _download(request: HttpRequest, export: Export) -> HttpResponse:
    data = export.zipped()
    AuditEntry.objects.record(account_of(request), AuditEntry.Action.PUPIL_DATA, [export.account.pk])
    return file_response(data, "application/zip", f"data {export.account.username}", "zip")
