"""The menus that a run waits at, and the one way in which any menu takes a post."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_noop

from game import turns
from game.forms import menus as forms
from game.rules import menus
from game.rules.options import Reason, Refused
from game.turns import StoredRun
from game.views.access import run_or_404
from game.views.runs.ending import EndPage
from game.views.runs.page import RunPage, path_of
from game.words.choices import button, reason_text
from game.words.narration import in_brief, passage
from game.words.vocabulary import scene


class MenuPage(RunPage):
    form: type[forms.MenuForm] = forms.MenuForm

    @property
    def menu(self) -> str:
        return self.run.player.menu

    @classmethod
    def in_state_of(cls, request: HttpRequest, run: StoredRun) -> type[RunPage]:
        return EndPage if run.player.ending else cls

    def post(self, request: HttpRequest) -> HttpResponse:
        move, seen = self.form(request.POST, self.run, self.menu).posted()
        try:
            if page := menus.page_opened_by(move):
                turns.check(self.run, move, seen)
                menus.check_open(self.run, move)
                return HttpResponseRedirect(self.base_url + path_of(page))
            turns.take_turn(self.run, move, seen)
        except Refused as refusal:
            return self.refuse(refusal.reason)
        except turns.StaleTurn:
            self.run = run_or_404(request, self.run.player.pk)
            return self.refuse(Reason("stale"))
        onward = self.onward()
        return onward.show() if self.request.htmx else HttpResponseRedirect(onward.url)

    def refuse(self, reason: Reason) -> HttpResponse:
        page = self.onward() if reason.key == "stale" else self
        return page.show(reason_text(reason) + ".")

    def onward(self) -> RunPage:
        return CurrentMenu.in_state_of(self.request, self.run)(request=self.request, run=self.run)

    def context(self) -> dict[str, Any]:
        run, menu = self.run, self.menu
        options = enumerate(menus.options(run, menu), 1)
        return {
            "menu": menu,
            "hidden": self.hidden_fields(),
            "buttons": tuple(button(run, menu, option, number) for number, option in options),
        }


class CurrentMenu(MenuPage):
    template = "runs/play.html"
    shows_foe = True

    @classmethod
    def in_state_of(cls, request: HttpRequest, run: StoredRun) -> type[RunPage]:
        if run.player.ending:
            return EndPage
        return EncounterMenu if run.encounter else MainMenu

    def context(self) -> dict[str, Any]:
        latest, *earlier = self.run.player.recent
        return {
            **super().context(),
            "scene": scene(self.run),
            "latest": passage(**latest),
            "earlier": [in_brief(each["events"]) for each in earlier],
        }


class MainMenu(CurrentMenu):
    form = forms.MainForm


class EncounterMenu(CurrentMenu):
    form = forms.EncounterForm

    def templates(self) -> list[str]:
        return [f"runs/menus/{self.menu}.html", self.template]

    def context(self) -> dict[str, Any]:
        return {**super().context(), "run": self.run}


class QuitMenu(MenuPage):
    menu = "quit"
    template, path, title = "runs/quit.html", "quit/", gettext_noop("Quit?")
