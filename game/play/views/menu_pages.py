"""The pages where a run waits for a choice. `MenuPage.post` handles the choice for every menu."""

from collections.abc import Container
from functools import cache, cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import select_template
from django.utils.translation import gettext_noop

from game.play import menu_forms as forms
from game.play.views.ending import EndPage
from game.play.views.run_page import RunPage, hidden_fields, path_of
from game.rules import asking, menus
from game.rules.options import Reason, Refused
from game.turns import homework, storing, taking
from game.turns.loading import StoredRun
from game.web.access import run_or_404
from game.web.fields import posted_answer
from game.words.asking import is_aside, verdict, who_asks
from game.words.choices import Button, button, reason_text
from game.words.narration import in_brief, passage
from game.words.scene_effects import sounds_of
from game.words.staging import Staging, staged
from game.words.sums import in_words
from game.words.vocabulary import scene


@cache
def _first_that_exists(*template_names: str) -> str:
    return str(select_template(template_names, using="jinja2").origin.template_name)


class MenuPage(RunPage):
    lane = "turns"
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
                taking.check(self.run, move, seen)
                menus.check_open(self.run, move)
                return HttpResponseRedirect(self.base_url + path_of(page))
            taking.take_turn(self.run, move, seen)
        except Refused as refusal:
            return self.refuse(refusal.reason)
        except storing.StaleTurn:
            self.run = run_or_404(request, self.run.player.pk)
            return self.refuse(Reason("stale"))
        next_page = self.next_page()
        return next_page.show() if self.request.htmx else HttpResponseRedirect(next_page.url)

    def refuse(self, reason: Reason) -> HttpResponse:
        page = self.next_page() if reason.key == "stale" else self
        return page.show(reason_text(reason) + ".")

    def next_page(self) -> RunPage:
        return CurrentMenu.in_state_of(self.request, self.run)(request=self.request, run=self.run)

    @cached_property
    def buttons(self) -> tuple[Button, ...]:
        options = enumerate(menus.options(self.run, self.menu), 1)
        return tuple(button(self.run, self.menu, option, number) for number, option in options)

    def context(self) -> dict[str, Any]:
        hidden = hidden_fields(self.request, self.run.player.turn)
        return {"menu": self.menu, "hidden": hidden, "buttons": self.buttons}


class CurrentMenu(MenuPage):
    template = "play/turn.jinja"
    shows_foe = True

    @classmethod
    def in_state_of(cls, request: HttpRequest, run: StoredRun) -> type[RunPage]:
        if run.player.ending:
            return EndPage
        return OWN_PAGES.get(run.player.menu, EncounterMenu)

    @cached_property
    def staging(self) -> Staging:
        return staged(self.run, self.look, scene(self.run))

    def sounds(self) -> list[str]:
        return sounds_of(self.run, self.staging.moments)

    def context(self) -> dict[str, Any]:
        latest, *earlier = self.run.player.recent
        return {
            **super().context(),
            "scene": self.staging,
            "latest": passage(**latest),
            "verdict": (marked := verdict(latest["events"])),
            "spelling": self.run.memory.spelling if marked == "right" else "",
            "towards": marked == "right"
            and self.run.has_homework
            and homework.towards(self.run.catalogue, self.run.memory.homework),
            "earlier": [in_brief(each["events"]) for each in earlier if not is_aside(each["events"])],
        }


class MainMenu(CurrentMenu):
    form = forms.MainForm

    def on_the_menu(self) -> Container[str]:
        return {each.choice for each in self.buttons}


class EncounterMenu(CurrentMenu):
    form: type[forms.MenuForm] = forms.EncounterForm

    def template_name(self) -> str:
        return _first_that_exists(f"play/menus/{self.menu}.jinja", self.template)

    def context(self) -> dict[str, Any]:
        return {**super().context(), "run": self.run}


class ReviewMenu(EncounterMenu):
    def context(self) -> dict[str, Any]:
        asked, asker = in_words(asking.current(self.run)), who_asks(self.run, self.staging.card)
        return {**super().context(), "asked": asked, "asker": asker, "given": self.run.notes.get("given")}


class QuestionMenu(ReviewMenu):
    form = forms.QuestionForm
    kept: tuple[str, ...] = ()  # what was typed, if it could not be marked

    def refuse(self, reason: Reason) -> HttpResponse:
        self.kept = posted_answer(self.request.POST)
        return super().refuse(reason)

    @cached_property
    def buttons(self) -> tuple[Button, ...]:
        return ()  # the question's template renders the answer buttons itself

    def context(self) -> dict[str, Any]:
        return {**super().context(), "kept": self.kept}


class PedlarMenu(EncounterMenu):
    def context(self) -> dict[str, Any]:
        return {**super().context(), "shelf": taking.wares_checksum(self.run, self.menu)}


OWN_PAGES: dict[str, type[RunPage]] = {
    "main": MainMenu,
    "pedlar": PedlarMenu,
    "question": QuestionMenu,
    "review": ReviewMenu,
}


class QuitMenu(MenuPage):
    menu = "quit"
    template, path, title = "play/quit.html", "quit/", gettext_noop("Quit?")

    def on_the_menu(self) -> Container[str]:
        return ("quit",)
