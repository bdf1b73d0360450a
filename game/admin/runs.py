from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from game import turns
from game.admin.base import ScopedAdmin, WorldFilter, with_zone
from game.forms.merging import MergingForm
from game.models import Player
from game.views.teach.announcing import link


class PlayerAdmin(ScopedAdmin):
    """Play state is read-only, except for the character's name."""

    form = MergingForm
    list_display = ["name", "account_name", "world", "role", "score", "ending", "last_played"]
    list_filter = [WorldFilter, "role", "ending"]
    list_select_related = ["account", "world__classroom"]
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

    def account_name(self, player: Player) -> str:
        return player.account.username

    @admin.display(ordering="played_at")
    def last_played(self, player: Player) -> str:
        return with_zone(player.played_at)

    def journal(self, player: Player) -> str:
        return link(reverse("run_journal", args=[player.pk]), _("Read it"))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if form.has_changed():
            turns.rename(obj, obj.name)  # saving the whole row would undo a turn taken meanwhile
