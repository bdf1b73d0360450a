"""Lists with editable cells and bulk actions."""

from contextlib import suppress
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.admin import columns
from game.admin.base import WorldFilter, worlds_on_offer
from game.admin.forms import RowForm
from game.admin.recording import RecordingAdmin, edit_from, record, refuse
from game.models import Entry, World
from game.templatetags.picture_tags import picture
from game.text import is_id
from game.worlds.announcing import warn_of_contests
from game.worlds.changes import DELETE, Conflict, Edit, in_use


class EntryAdmin(RecordingAdmin):
    change_list_template = "admin/game/entry_list.html"
    list_per_page = list_max_show_all = 200
    list_display_links: Any = [columns.name]
    list_filter: ClassVar[Any] = [WorldFilter, "retired"]
    list_select_related = ["world__classroom"]
    search_fields = ["name", "description"]
    translated_fields: tuple[str, ...] = ("name", "description")
    actions = ["retire", "restore"]
    preserve_filters = True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["world"] if obj else []  # if moved, runs would hold another world's entries

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        world = self.world_on_show(request, QueryDict(request.GET.get("_changelist_filters", "")).get("world"))
        return {"world": world.pk} if world else {}

    def world_on_show(self, request: HttpRequest, slug: str | None) -> World | None:
        """The world that the list is filtered by, or the teacher's only world."""
        worlds = list((worlds_on_offer(request).filter(slug=slug) if slug else worlds_on_offer(request))[:2])
        return worlds[0] if len(worlds) == 1 else None

    @admin.display(description=gettext_lazy("picture"))
    def icon(self, entry: Entry) -> str:
        return picture(entry.shown_picture)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=RowForm, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and not messages.get_messages(request):
            slug = request.GET.get("world")
            warn_of_contests(request, worlds_on_offer(request).filter(slug=slug) if slug else worlds_on_offer(request))
        try:
            if request.method == "POST" and "_save" in request.POST and (saved := self._save_list(request)):
                return saved
            return super().changelist_view(request, extra_context)
        except Conflict as conflict:
            return refuse(request, conflict)

    def _save_list(self, request: HttpRequest) -> HttpResponse | None:
        """Saves all edited cells as one change set. Returns None if Django's own view should show errors."""
        rows = self._posted_rows(request)
        formset = self.get_changelist_formset(request)(
            request.POST, queryset=self.get_queryset(request).filter(pk__in=[row.pk for row in rows])
        )
        if formset.is_valid():
            # A colleague may save at this very moment. The stock view then finds the clash, and shows it by its row.
            with suppress(Conflict):
                record(request, "edited", [edit_from(form) for form in formset if form.has_changed()])
                return HttpResponseRedirect(request.get_full_path())
        request.posted_rows = rows  # type: ignore[attr-defined]
        return None

    def _posted_rows(self, request: HttpRequest) -> list[Entry]:
        """Rewrites the post without any row that is gone or not this teacher's, so the rest can be saved."""
        total = request.POST.get("form-TOTAL_FORMS", "")
        if not total.isdecimal() or len(total) > 3:
            raise BadRequest
        ids = [request.POST.get(f"form-{index}-id", "") for index in range(int(total))]
        usable = list(filter(is_id, ids))
        found = self.get_queryset(request).select_related("world__classroom").in_bulk(usable)
        kept = {index: found.pop(int(each)) for index, each in enumerate(ids) if each in usable and int(each) in found}
        if len(kept) < len(ids):
            messages.warning(request, _("Some rows have been deleted since this page was opened, and were left out."))
        data = QueryDict(mutable=True)
        data.update({"_save": "1", "form-TOTAL_FORMS": str(len(kept)), "form-INITIAL_FORMS": str(len(kept))})
        for new, old in enumerate(kept):
            for name in ("id", *self.list_editable):
                for prefix in ("form", "initial-form"):
                    if f"{prefix}-{old}-{name}" in request.POST:
                        data[f"{prefix}-{new}-{name}"] = request.POST[f"{prefix}-{old}-{name}"]
        request.POST = data  # type: ignore[assignment]
        return list(kept.values())

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        # Errors must be drawn beside the rows that were posted, even if the list has changed since.
        changelist.result_list = getattr(request, "posted_rows", changelist.result_list)
        return changelist

    @admin.action(description=gettext_lazy("Retire: stop selling, meeting or asking them"))
    def retire(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        record(request, "retired", (Edit(row, {"retired": True}) for row in queryset))

    @admin.action(description=gettext_lazy("Restore: bring retired ones back"))
    def restore(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        record(request, "restored", (Edit(row, {"retired": False}) for row in queryset))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        used = in_use(objs)
        line = _("{name}: in use, so it will be retired instead")
        lines = [line.format(name=row.shown_name) if row in used else row.shown_name for row in objs]
        return lines, {self.opts.verbose_name_plural: len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        verb = "withdrew" if in_use(queryset) else "deleted"
        record(request, verb, (Edit(row, DELETE) for row in queryset))
