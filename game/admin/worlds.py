from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from game.admin import columns
from game.admin.base import ArchiveFilter
from game.admin.previews import PreviewAdmin, render_study
from game.balance.bots import USUAL_ACCURACY
from game.models import World
from game.web.long_work import long_work
from game.web.tickets import only_once
from game.worlds.describing import label_of
from game.worlds.dumps import InvalidWorld, copy_world, dump_for_study

OWNERS_SECTION = (gettext_lazy("Address and access"), {"fields": ["slug", "classroom", "visible"]})
SECTIONS = {
    gettext_noop("Starting out"): "start_health start_score start_experience start_gold",
    gettext_noop("Questions"): "asks_questions question_every question_score free_sparks",
    gettext_noop("Quest"): "crossroads stories_open chapters win_score offers_perks get_up_before campfire_percent",
    gettext_noop("Road"): "ambush_chance quiet_score run_chance run_score battle_chance battle_score battle_damage",
    gettext_noop("Town"): "sell_percent carry_limit",
    gettext_noop("Dungeon"): "monster_percent monster_extra_hp monster_extra_power monster_gold_percent boss_every "
    "unsparked_percent patience flee_chance steal_chance sneak_percent",
    gettext_noop(
        "Wilds"
    ): "companion_hp start_potions potion_heal search_below wild_hp_min wild_hp_max companion_damage_min "
    "companion_damage_max wild_damage_min wild_damage_max wild_strikes_back companion_swaps",
    gettext_noop("Catching"): "catch_die knockout_score catch_score new_species_score miss_penalty",
}


class WorldAdmin(PreviewAdmin):
    world_field = "pk"
    list_display = [columns.name, "classroom", "area_names", "step_limit", "contents", "visible"]
    list_filter = [ArchiveFilter]
    list_select_related = ["classroom"]
    search_fields = ["name", "classroom__name"]
    translated_fields = ("name",)
    actions = ["copy_publicly"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser  # teachers add worlds from their class page

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        areas = ("has_road", "has_town", "has_dungeon", "has_wilds")
        return [
            (None, {"fields": ["name", "description", areas, "step_limit"]}),
            *([OWNERS_SECTION] if request.user.is_superuser else []),
            *((_(title), {"fields": names.split()}) for title, names in SECTIONS.items()),
            (_("How it looks"), {"fields": ["picture", "featured"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Moving a world would show one class's runs to another, and new classes copy the built-in worlds.
        return ["classroom"] if obj else []

    def save_model(self, request: HttpRequest, obj: World, form: Any, change: bool) -> None:
        if change:
            super().save_model(request, obj, form, change)
        else:
            obj.save()
            text = _("Added “{name}”. It has no items or creatures yet.")
            messages.success(request, text.format(name=obj.shown_name))

    @admin.display(description=gettext_lazy("areas"))
    def area_names(self, world: World) -> str:
        return ", ".join(label_of(World, f"has_{area}") for area in world.areas)

    @admin.display(description=gettext_lazy("contents"))
    def contents(self, world: World) -> str:
        return render_to_string("admin/game/parts/contents.html", {"world": world})

    @admin.action(description=gettext_lazy("Copy as a new public world"), permissions=["add"])
    def copy_publicly(self, request: HttpRequest, queryset: QuerySet[World]) -> None:
        name = _("{name} (copy)")
        try:
            with only_once(request):
                copies = [copy_world(world, None, name.format(name=world.shown_name[:53])[:60]) for world in queryset]
        except InvalidWorld as error:
            messages.error(request, _("Nothing was copied. {cause}").format(cause=error))
            return
        for world in copies:
            messages.success(request, _("Added “{name}”.").format(name=world.shown_name))

    def preview(self, unsaved: World, accuracy: int) -> SafeString:
        if unsaved.pk is None:
            return render_to_string("admin/game/parts/unsaved_world.html")
        before, after = dump_for_study(World.objects.get(pk=unsaved.pk)), dump_for_study(unsaved)
        versions = {"after": after} if before == after else {"before": before, "after": after}
        return render_study("study_world", versions, accuracy)

    def get_urls(self) -> list[Any]:
        return [self.route("<path:object_id>/balance/", self.balance, "balance"), *super().get_urls()]

    @long_work()
    def balance(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The saved world's report, which its page loads by itself."""
        if (world := self.get_object(request, object_id)) is None:
            raise Http404
        return HttpResponse(render_study("study_world", {"after": dump_for_study(world)}, USUAL_ACCURACY))
