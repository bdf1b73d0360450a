"""The admin pages that list change sets and undo them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.admin import columns
from game.admin.base import ScopedAdmin, WorldFilter, editor, worlds_of
from game.i18n.formats import when
from game.models import Change, ChangeSet, Item, Story
from game.models.summaries import shown_name
from game.text import ID
from game.words.names import untranslated
from game.worlds.announcing import announce, announce_what_was_kept, with_undo_link
from game.worlds.changes import Conflict
from game.worlds.describing import what_changed
from game.worlds.history import Undone, how_undone, made_with
from game.worlds.undo import undo

CHANGES_IN_LIST = 3


class RowFilter(admin.SimpleListFilter):
    """Filters to one row's changes, for the History button of a world or one of its entries."""

    title = gettext_lazy("row")
    parameter_name = "row"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, _("Only this one")) for value in filter(None, [self.value()])]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if row := re.fullmatch(rf"([a-z]+)-({ID})", self.value() or ""):
            return queryset.filter(changes__model=row[1], changes__row_id=row[2])
        return queryset


def told(changes: list[Change], world_id: int | None) -> list[tuple[str, str]]:
    names = {
        field: dict(model.objects.filter(world=world_id).values_list("pk", "name"))
        for field, model in (("drop_id", Item), ("story_id", Story))
        if any(field in (change.after or ()) for change in changes)
    }
    return [(shown_name(change.model, change.name), what_changed(change, names)) for change in changes]


class ChangeSetAdmin(ScopedAdmin):
    list_display = [columns.summary, "old_and_new", "who", "when", "world", "undone"]
    list_filter = [WorldFilter, RowFilter]
    list_select_related = ["world__classroom", "author"]
    list_per_page = 30
    search_fields = ["summary", "changes__name"]
    actions = None

    @admin.display(description=gettext_lazy("old → new"))
    def old_and_new(self, change_set: ChangeSet) -> str:
        lines = told(list(change_set.changes.all()[: CHANGES_IN_LIST + 1]), change_set.world_id)
        context = {"lines": lines[:CHANGES_IN_LIST], "there_are_more": len(lines) > CHANGES_IN_LIST}
        return render_to_string("admin/game/parts/old_and_new.html", context)

    @admin.display(description=gettext_lazy("who"))
    def who(self, change_set: ChangeSet) -> str:
        return untranslated(change_set.author) if change_set.author else _("the command line, or a deleted account")

    @admin.display(description=gettext_lazy("when"), ordering="made_at")
    def when(self, change_set: ChangeSet) -> str:
        return when(change_set.made_at, "moment")

    @admin.display(description=pgettext_lazy("column heading", "undone"))
    def undone(self, change_set: ChangeSet) -> str:
        return str(how_undone(change_set).label)

    def stored_texts(self, queryset: QuerySet[Any]) -> Iterator[tuple[str, str, Iterable[str]]]:
        for kind in ("world", "item", "creature", "scene", "story"):
            changes = Change.objects.filter(change_set__in=queryset, model=kind).order_by()
            yield "changes__name", kind, changes.values_list("name", flat=True).distinct()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Changes: open one to undo it")})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if (change_set := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method == "POST":
            self._undo(request, change_set)
            return redirect("admin:game_changeset_changelist")
        return self.page(
            request,
            "change_set",
            change_set.shown_summary,
            change_set=change_set,
            who=self.who(change_set),
            lines=told(list(change_set.changes.all()), change_set.world_id),
            undone=how_undone(change_set),
            others=self._others_standing(request, change_set),
        )

    def _undo(self, request: HttpRequest, change_set: ChangeSet) -> None:
        try:
            undone = undo(change_set, editor(request))
        except Conflict as conflict:
            messages.error(request, str(conflict))
            return
        announce(request, undone.change_set)
        announce_what_was_kept(request, undone)
        for other in self._others_standing(request, change_set):
            text = _("The same action changed {world} too, and that still stands.").format(world=other.world)
            messages.warning(request, with_undo_link(text, other))

    def _others_standing(self, request: HttpRequest, change_set: ChangeSet) -> list[ChangeSet]:
        others = made_with(change_set).filter(world__in=worlds_of(request)).select_related("world__classroom")
        return [other for other in others if how_undone(other) != Undone.WHOLLY]
