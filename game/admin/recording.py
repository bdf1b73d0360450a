"""Sends every save in the admin through a change set."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.admin.base import ScopedAdmin, editor, worlds_of, worlds_on_offer
from game.admin.forms import EditForm
from game.models import Change, World
from game.models.summaries import Summary, world_named
from game.worlds.announcing import announce, warn_of_contests
from game.worlds.changes import Conflict, Edit, commit, summary_of_edits


def world_id_of(row: Any) -> int:
    return row.pk if isinstance(row, World) else row.world_id


def edit_from(form: Any) -> Edit:
    row = form.instance
    if row._state.adding:
        return Edit(row)
    names = {name: row._meta.get_field(name).attname for name in form.changed_data if name != "id"}
    values = {attname: getattr(row, attname) for attname in names.values()}
    return Edit(row, values, {attname: form.initial[name] for name, attname in names.items()})


def record(request: HttpRequest, verb: str, edits: Iterable[Edit], **figures: Any) -> None:
    """Saves the edits atomically, as one change set per world, so that no teacher is shown another's rows.

    `verb` is the start of the summary's message key. `figures` are any extra values that the message needs.
    """
    by_world = defaultdict(list)
    for edit in edits:
        by_world[world_id_of(edit.row)].append(edit)
    worlds = worlds_of(request).in_bulk(by_world) if len(by_world) > 1 else {}
    now = timezone.now()
    with transaction.atomic():
        made = [
            commit(world_id, editor(request), partial(_summary, verb, figures, worlds.get(world_id)), own, made_at=now)
            for world_id, own in sorted(by_world.items())
        ]
    for change_set in made:
        announce(request, change_set)
    if not any(made):
        messages.info(request, _("Nothing needed changing."))


def _summary(verb: str, figures: dict[str, Any], world: World | None, changes: list[Change]) -> Summary:
    summary = summary_of_edits(verb, changes, **figures)
    return Summary("in_world", summary=summary, world=world_named(world)) if world else summary


class RecordingAdmin(ScopedAdmin):
    form = EditForm

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "world":
            kwargs["queryset"] = worlds_on_offer(request)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        record(request, "edited" if change else "added", [edit_from(form)])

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
