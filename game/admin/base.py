"""The admin site, and the base classes that limit each teacher to their own worlds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import SEARCH_VAR
from django.core.exceptions import BadRequest
from django.core.validators import slug_re
from django.db.models import CharField, IntegerField, QuerySet, SlugField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from game.admin.picture_picker import gallery_page
from game.admin.searching import TranslatedSearch
from game.admin.sorting import SortedAsShown
from game.models import Account, Content, Story, World
from game.models.world import WorldQuerySet
from game.text import is_id
from game.web.fields import NameField, WholeNumberField
from game.words.names import untranslated

LONGEST_SEARCH = 200  # characters. The box shows what was searched for


class GameAdminSite(admin.AdminSite):
    site_header = site_title = "Chalk & Dagger"
    index_title = gettext_lazy("Edit the game")
    enable_nav_sidebar = False

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Lists the models in the order in which they were registered, not alphabetically."""
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"].sort(key=lambda entry: list(self._registry).index(entry["model"]))
        return apps

    def get_urls(self) -> list[Any]:
        # Drop "view_on_site", which redirects to any object's page without checking who owns it.
        stock = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        return [path("pictures/", self.admin_view(partial(gallery_page, self)), name="pictures"), *stock]

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password")


def editor(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account), "the admin lets nobody else in"
    return request.user


def worlds_of(request: HttpRequest) -> WorldQuerySet:
    return World.objects.editable_by(editor(request)).select_related("classroom")


def worlds_on_offer(request: HttpRequest) -> WorldQuerySet:
    """For lists and pickers, where an archived class's world appears only if it is asked for by name."""
    named = request.GET.get("world") or request.POST.get("world", "")
    worlds = worlds_of(request)
    return worlds.live() | worlds.filter(slug=named) if slug_re.match(named) else worlds.live()


def shown_as(row: Any) -> str:
    return row.shown_name if isinstance(row, Content) else str(row)


class WorldFilter(admin.SimpleListFilter):
    """The stock filter would list every teacher's worlds."""

    title = gettext_lazy("world")
    parameter_name = "world"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(world.slug, str(world)) for world in worlds_on_offer(request)]

    def has_output(self) -> bool:
        return True  # otherwise Django skips the filter for a teacher whose classes are all archived

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value():
            return queryset.filter(world__slug=self.value())
        is_one_rows_history = "row" in request.GET
        return queryset if is_one_rows_history else queryset.filter(world__in=worlds_of(request).live())


class StoryFilter(admin.SimpleListFilter):
    """By a story's key, so that it suits a list of several worlds."""

    title = gettext_lazy("story")
    parameter_name = "in_story"
    FIRST = "-"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        worlds, slug = worlds_on_offer(request), request.GET.get("world")
        stories = Story.objects.filter(world__in=worlds.filter(slug=slug) if slug else worlds).only("key", "name")
        names = {each.key: each.shown_name for each in stories}
        return [(self.FIRST, _("The first story")), *names.items()] if names else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == self.FIRST:
            return queryset.filter(story=None)
        return queryset.filter(story__key=self.value()) if self.value() else queryset


class ArchiveFilter(admin.SimpleListFilter):
    """For classes and worlds. Archived ones are listed apart."""

    title = gettext_lazy("class")
    parameter_name = "archived"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", pgettext("classes", "Archived"))]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": pgettext("classes", "In use")}, *others]

    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Any]:
        return queryset.archived() if self.value() else queryset.live()


class UnloggedAdmin(admin.ModelAdmin):
    """Keeps no admin log: it would hold pupils' names after their accounts are deleted."""

    formfield_overrides = {
        CharField: {"form_class": NameField},
        SlugField: {},
        IntegerField: {"form_class": WholeNumberField},
    }
    view_on_site = False
    named_after_a_person = False
    show_facets = admin.ShowFacets.NEVER

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        return None

    log_change = log_deletions = log_addition

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if isinstance(field, forms.ModelChoiceField):
            field.widget = getattr(field.widget, "widget", field.widget)  # no pop-ups to add or delete
        return field

    def action_checkbox(self, obj: Any) -> SafeString:
        # Without autocomplete="off", Back restores ticks by position, which may now select a different row.
        label = _("Select {name} for an action").format(name=shown_as(obj))
        attrs = {"class": "action-select", "aria-label": label, "autocomplete": "off"}
        return forms.CheckboxInput(attrs, lambda value: False).render(ACTION_CHECKBOX_NAME, str(obj.pk))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if len(request.GET.get(SEARCH_VAR, "")) > LONGEST_SEARCH:
            request.GET = request.GET.copy()  # type: ignore[assignment]
            request.GET[SEARCH_VAR] = request.GET[SEARCH_VAR][:LONGEST_SEARCH]  # type: ignore[misc]
        # Django puts the ticked ids into a query unchecked.
        if not all(map(is_id, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest
        return super().changelist_view(request, extra_context)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if row := context["original"]:
            context |= {"subtitle": shown_as(row), "heading": self._heading(row)}
        return super().render_change_form(request, context, *args, **kwargs)

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        return super().render_delete_form(request, context | {"heading": self._heading(context["object"])})

    def _heading(self, row: Any) -> str:
        return untranslated(row) if self.named_after_a_person else shown_as(row)

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=f"game_{self.opts.model_name}_{name}")

    def page(self, request: HttpRequest, template: str, title: Any, **context: Any) -> TemplateResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/game/{template}.html", shared | context)


class ScopedAdmin(TranslatedSearch, UnloggedAdmin):
    """Every teacher may use it, and reaches only rows of their own worlds."""

    world_field = "world"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.world_field}__in": worlds_of(request)})

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> Any:
        return SortedAsShown

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the listed filters. With others, a crafted URL could test guesses at a run's secret seed."""
        shown = {getattr(each, "parameter_name", each) for each in self.list_filter}
        return lookup.removesuffix("__exact") in shown

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
