"""The admin pages for items, creatures, scenes and stories."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.admin import columns
from game.admin.base import StoryFilter, WorldFilter
from game.admin.forms import CreatureForm, PercentForm
from game.admin.lists import EntryAdmin
from game.admin.previews import PreviewAdmin, render_study
from game.admin.recording import record
from game.admin.sheets import SheetAdmin
from game.models import Creature, Item, Story
from game.models.fields import MOST_GOLD
from game.roles import Attributes
from game.rules.monsters import Figures
from game.text import is_id
from game.turns.courses import week_of
from game.web.responses import link
from game.words.amounts import effects
from game.worlds.changes import Edit
from game.worlds.dumps import dump_for_study
from game.worlds.sheets import layouts

LOOK: Any = (gettext_lazy("How it looks"), {"fields": ["description", "picture"]})


def _this_week() -> str:
    return _("It is now week {week} of the six.").format(week=week_of())


class ItemAdmin(SheetAdmin):
    layout = layouts.ITEMS
    download_title = gettext_lazy("Download items")
    upload_title = gettext_lazy("Upload items")
    preview_title = gettext_lazy("Preview: items for {world}")
    list_display = ["icon", columns.name, "kind", "price", "effect", "retired", "world"]
    list_editable = ["price", "retired"]
    list_filter = [WorldFilter, "kind", "retired"]
    actions = ["change_prices", "retire", "restore"]
    fieldsets = [
        (None, {"fields": ["world", "name", "kind", "price", "kit", "retired"]}),
        (
            gettext_lazy("What it does"),
            {"fields": Attributes._fields, "description": gettext_lazy("Use a minus for a drawback.")},
        ),
        LOOK,
    ]

    @admin.display(description=gettext_lazy("effect"))
    def effect(self, item: Item) -> str:
        return ", ".join(text for text, _is_gain in effects(item.effects, item.is_gear))

    @admin.action(description=gettext_lazy("Change prices by a percentage"))
    def change_prices(self, request: HttpRequest, queryset: QuerySet[Item]) -> HttpResponse | None:
        form = PercentForm(request.POST if "percent" in request.POST else None)
        if not form.is_valid():
            context = {"form": form, "items": queryset, "checkbox": ACTION_CHECKBOX_NAME}
            return self.page(request, "percent", _("Change prices"), **context)
        percent: Decimal = form.cleaned_data["percent"]

        def edit(item: Item) -> Edit:
            # From the price that the page showed, so that sending the form twice does not compound.
            shown = request.POST.get(f"price-{item.pk}", "")
            old = int(shown) if is_id(shown) else item.price
            price = (old * (100 + percent) / 100).to_integral_value(ROUND_HALF_UP)
            return Edit(item, {"price": min(MOST_GOLD, int(price))}, {"price": old})

        record(request, "repriced", map(edit, queryset), change={"percent": float(percent)})
        return None


class CreatureAdmin(PreviewAdmin, SheetAdmin):
    layout = layouts.CREATURES
    download_title = gettext_lazy("Download creatures")
    upload_title = gettext_lazy("Upload creatures")
    preview_title = gettext_lazy("Preview: creatures for {world}")
    form = CreatureForm
    list_display = ["icon", columns.name, "kind", columns.story, "level", "style", columns.drop, "retired", "world"]
    list_editable = ["level", "retired"]
    list_filter = [WorldFilter, StoryFilter, "kind", "retired"]
    list_select_related = ["world__classroom", "drop", "story"]
    fieldsets = [
        (None, {"fields": ["world", "name", "kind", "level", "retired"]}),
        (
            gettext_lazy("Where it is met"),
            {"fields": ["story", "rare", "week"], "description": lazy(_this_week, str)()},
        ),
        (
            gettext_lazy("In the dungeon"),
            {
                "fields": [
                    "style",
                    "hp",
                    "power",
                    "armour",
                    ("score", "experience", "gold"),
                    "drop",
                    "drop_chance",
                ],
                "description": gettext_lazy(
                    "A name and a level are enough: blank figures follow from the level and the style."
                ),
            },
        ),
        (gettext_lazy("In the wilds"), {"fields": ["element"]}),
        LOOK,
    ]

    def save_model(self, request: HttpRequest, obj: Creature, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.in_dungeon and {"level", "drop", *Figures._fields} & set(form.changed_data):
            text = _(
                "Only monsters and bosses use a level, figures and a drop. The world’s numbers decide for the rest."
            )
            messages.warning(request, text)

    def preview(self, unsaved: Creature, accuracy: int) -> SafeString:
        if not unsaved.in_dungeon:
            return render_to_string("admin/game/no_study.html", {"creature": unsaved})
        versions = {"after": dump_for_study(unsaved.world, unsaved)}
        names = {"after": unsaved.name}
        stored = Creature.objects.filter(pk=unsaved.pk).first()
        if stored and stored.in_dungeon:
            versions, names = {"before": dump_for_study(unsaved.world), **versions}, {"before": stored.name, **names}
        return render_study("study_creature", versions, accuracy, names)


class SceneAdmin(EntryAdmin):
    list_display = ["icon", columns.name, columns.description, columns.story, "retired", "world"]
    list_filter = [WorldFilter, StoryFilter, "retired"]
    list_select_related = ["world__classroom", "story"]
    list_editable = ["retired"]
    fieldsets = [(None, {"fields": ["world", "name", "story", "retired"]}), LOOK]


class StoryAdmin(EntryAdmin):
    list_display = ["icon", columns.name, "scenery", "rule", "monster_percent", "cast", "retired", "world"]
    list_editable = ["monster_percent", "retired"]
    fieldsets = [
        (
            None,
            {
                "fields": ["world", "name", "retired"],
                "description": gettext_lazy(
                    "Give creatures and scenes to a story on their own pages. Where it has none of a kind, it borrows "
                    "those of the first story, which is not listed here."
                ),
            },
        ),
        (gettext_lazy("How it plays"), {"fields": ["scenery", "rule", "monster_percent"]}),
        (LOOK[0], {"fields": ["description", "opening", "ending", "picture"]}),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in ("description", "opening", "ending"):
            kwargs["widget"] = forms.Textarea({"rows": 3, "class": "vLargeTextField"})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=gettext_lazy("creatures"))
    def cast(self, story: Story) -> str:
        query = {"world": story.world.slug, StoryFilter.parameter_name: story.key}
        return link(reverse("admin:game_creature_changelist", query=query), _("Foes"))
