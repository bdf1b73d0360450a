from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game import turns
from game.admin.base import ScopedAdmin, WorldFilter
from game.forms.merging import MergingForm
from game.models import Player


class PlayerAdmin(ScopedAdmin):
    """Play state is read-only, except for the character's name."""

    form = MergingForm
    list_display = ["name", "account_name", "world", "role", "score", "ending", "played_at"]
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

    def journal(self, player: Player) -> str:
        return format_html('<a href="{}">Read it</a>', reverse("run_journal", args=[player.pk]))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if form.has_changed():
            turns.rename(obj, obj.name)  # saving the whole row would undo a turn taken meanwhile
