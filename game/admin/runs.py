from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.admin import columns
from game.admin.base import ScopedAdmin, WorldFilter
from game.i18n.formats import when
from game.models import Player
from game.turns import storing
from game.web.merging import MergingForm
from game.web.responses import link
from game.words.transcript import why_there_is_no_journal


class PlayerAdmin(ScopedAdmin):
    """Play state is read-only, except for the character's name."""

    form = MergingForm
    named_after_a_person = True
    list_display = [columns.character_name, "account_name", "world", "role", "score", "ending", "last_played"]
    list_filter = [WorldFilter, "role", "ending"]
    list_select_related = ()  # joins would be made for every run, before a page of them is chosen
    search_fields = ["name", "account__username"]
    readonly_fields = [
        "account_name",
        "world",
        "role",
        "score",
        "health",
        "gold",
        "steps",
        "ending",
        "journal",
    ]
    fields = ["name", *readonly_fields]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).prefetch_related("account", "world__classroom")

    @admin.display(description=gettext_lazy("account name"))
    def account_name(self, player: Player) -> str:
        return columns.username(player.account)

    @admin.display(description=gettext_lazy("last played"), ordering="played_at")
    def last_played(self, player: Player) -> str:
        return when(player.played_at, "moment")

    @admin.display(description=gettext_lazy("journal"))
    def journal(self, player: Player) -> str:
        return why_there_is_no_journal(player) or link(reverse("run_journal", args=[player.pk]), _("Read it"))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if form.has_changed():
            storing.rename(obj, obj.name)  # saving the whole row would undo a turn taken meanwhile
