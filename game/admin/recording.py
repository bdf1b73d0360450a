"""Sends every save in the admin through a change set."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone

from game.admin.base import ScopedAdmin, editor, worlds_of
from game.admin.forms import EditForm, PicturePicker
from game.editing.changes import MODELS, Conflict, Edit, Row, commit
from game.models import Change, World
from game.views.teach.announcing import announce, warn_of_contests


def world_id_of(row: Row) -> int:
    return row.pk if isinstance(row, World) else row.world_id


def edit_from(form: Any) -> Edit:
    row = form.instance
    if row._state.adding:
        return Edit(row)
    names = {name: row._meta.get_field(name).attname for name in form.changed_data if name != "id"}
    values = {attname: getattr(row, attname) for attname in names.values()}
    return Edit(row, values, {attname: form.initial[name] for name, attname in names.items()})


def record(request: HttpRequest, verb: str, edits: Iterable[Edit]) -> None:
    """One change set for each world, so that no teacher is ever shown another's rows. All, or none."""
    by_world = defaultdict(list)
    for edit in edits:
        by_world[world_id_of(edit.row)].append(edit)
    named = worlds_of(request).in_bulk(by_world) if len(by_world) > 1 else {}
    now = timezone.now()
    with transaction.atomic():
        made = [
            commit(world_id, editor(request), partial(_summary, verb, named.get(world_id)), own, made_at=now)
            for world_id, own in sorted(by_world.items())
        ]
    for change_set in made:
        announce(request, change_set)
    if not any(made):
        messages.info(request, "Nothing needed changing.")


def _summary(verb: str, world: World | None, changes: list[Change]) -> str:
    kinds = {model: list(own) for model, own in groupby(changes, lambda change: change.model)}
    what = " and ".join(
        f"“{own[0].name}”" if len(own) == 1 else f"{len(own)} {MODELS[model]._meta.verbose_name_plural}"
        for model, own in kinds.items()
    )
    return f"{verb} {what} in {world}" if world else f"{verb} {what}"


class RecordingAdmin(ScopedAdmin):
    form = EditForm

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "picture":
            kwargs["widget"] = PicturePicker(optional=db_field.blank)
        elif db_field.name == "world":
            kwargs["queryset"] = worlds_of(request)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        record(request, "Edited" if change else "Added", [edit_from(form)])

    def message_user(
        self, request: HttpRequest, message: Any, level: Any = messages.INFO, *args: Any, **kw: Any
    ) -> None:
        if level != messages.SUCCESS:  # `record` has said it already, with a link to undo
            super().message_user(request, message, level, *args, **kw)

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *args: Any, **kw: Any) -> Any:
        row = self.get_object(request, object_id) if object_id and request.method == "GET" else None
        if row and not messages.get_messages(request):
            warn_of_contests(request, World.objects.filter(pk=world_id_of(row)))
        try:
            return super().changeform_view(request, object_id, *args, **kw)
        except Conflict as conflict:
            return refuse(request, conflict)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        query = f"?row={self.opts.model_name}-{row.pk}" if row else ""
        return HttpResponseRedirect(reverse("admin:game_changeset_changelist") + query)


def refuse(request: HttpRequest, conflict: Conflict) -> HttpResponse:
    messages.error(request, str(conflict))
    return HttpResponseRedirect(request.get_full_path())
