"""The menus that a run waits at, and the one way in which any menu takes a post."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from game import turns
from game.forms import menus as forms
from game.rules import menus
from game.rules.options import Reason, Refused
from game.turns import StoredRun
from game.views.access import run_or_404
from game.views.runs.ending import EndPage
from game.views.runs.page import RunPage
from game.words import scenes
from game.words.choices import button, reason_text

# Options that only open a page.
PAGES = {
    "status": "status/",
    "inventory": "inventory/",
    "item": "inventory/",
    "buy": "buy/",
    "sell": "sell/",
    "quit": "quit/",
    "no": "",
}


class MenuPage(RunPage):
    form: type[forms.MenuForm]

    @classmethod
    def open(cls, request: HttpRequest, run: StoredRun) -> RunPage:
        return EndPage(request, run) if run.player.ending else cls(request, run)

    def post(self) -> HttpResponse:
        try:
            move = self.form(self.request.POST, self.run).move()
            if move.item is None and move.choice in PAGES:
                menus.check_open(self.run, move)
                return HttpResponseRedirect(self.base_url + PAGES[move.choice])
            turns.take_turn(self.run, move)
        except Refused as refusal:
            return self.refuse(refusal.reason)
        except turns.StaleTurn:
            self.run = run_or_404(self.request, self.run.player.pk)
            return self.refuse(Reason("stale"))
        onward = self.onward()
        return onward.show() if self.in_page else HttpResponseRedirect(onward.url)

    def refuse(self, reason: Reason) -> HttpResponse:
        page = self.onward() if reason.key == "stale" else self
        return page.show(reason_text(reason) + ".")

    def onward(self) -> RunPage:
        return CurrentMenu.open(self.request, self.run)

    def context(self) -> dict[str, Any]:
        options = menus.options(self.run, self.form.menu)
        return {
            "menu": self.form.menu,
            "hidden": self.hidden_fields(),
            "buttons": tuple(button(self.run, option, number) for number, option in enumerate(options, 1)),
        }


class CurrentMenu(MenuPage):
    template = "runs/play.html"
    shows_foe = True

    @classmethod
    def open(cls, request: HttpRequest, run: StoredRun) -> RunPage:
        return (EndPage if run.player.ending else WAITING_AT[run.player.menu])(request, run)

    def context(self) -> dict[str, Any]:
        latest, *earlier = self.recent()
        return {
            **super().context(),
            "scene": scenes.scene(self.run),
            "latest": latest,
            "earlier": [each.text for each in earlier],
        }


class MainMenu(CurrentMenu):
    form = forms.MainForm


class AmbushMenu(CurrentMenu):
    form = forms.AmbushForm


class BattleMenu(CurrentMenu):
    form = forms.BattleForm


class DuelMenu(CurrentMenu):
    form = forms.DuelForm


class WildMenu(CurrentMenu):
    form = forms.WildForm


class QuitMenu(MenuPage):
    form = forms.QuitForm
    template, path, title = "runs/quit.html", "quit/", "Quit?"


WAITING_AT = {page.form.menu: page for page in (MainMenu, AmbushMenu, BattleMenu, DuelMenu, WildMenu)}
