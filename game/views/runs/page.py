from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.turns import StoredRun
from game.views.access import run_or_404
from game.words import status
from game.words.narration import Passage, passage


class Tab(NamedTuple):
    url: str
    label: str
    picture: str
    current: bool
    is_way_back: bool


class RunPage:
    template: str
    path = ""  # below the run's own address
    title = ""
    teachers_too = False
    shows_foe = False  # whether the page itself draws the foe's HP, or leaves it to the status strip

    def __init__(self, request: HttpRequest, run: StoredRun) -> None:
        self.request = request
        self.run = run
        self.base_url = run.player.get_absolute_url()
        self.in_page = "HTTP_HX_REQUEST" in request.META

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponse]:
        @login_required
        def view(request: HttpRequest, run_id: int) -> HttpResponse:
            run = run_or_404(request, run_id, cls.teachers_too)
            page = PausedPage(request, run) if run.paused else cls.open(request, run)
            return page.post() if request.method == "POST" else page.get()

        return view

    @classmethod
    def open(cls, request: HttpRequest, run: StoredRun) -> "RunPage":
        return cls(request, run)

    @property
    def url(self) -> str:
        return self.base_url + self.path

    def get(self) -> HttpResponse:
        return self.show()

    def post(self) -> HttpResponse:
        return HttpResponseNotAllowed(["GET"])

    def context(self) -> dict[str, Any]:
        return {}

    def show(self, notice: str = "") -> HttpResponse:
        run, url = self.run, self.url
        context = {
            "player": run.player,
            "world": run.world,
            "url": url,
            "base_url": self.base_url,
            "notice": notice,
            "tabs": self.tabs(),
            "is_own": run.is_own,
            "bars": (*status.bars(run), *(() if self.shows_foe else status.foe_bar(run))),
            "counters": tuple(status.counters(run)),
            **self.context(),
        }
        if self.in_page:
            response = HttpResponse(render_to_string(self.template, context))
            if url != self.request.get_full_path():
                response["HX-Replace-Url"] = url
            return response
        context |= {"play_area": self.template, "title": self.title or run.world.name}
        return HttpResponse(render_to_string("runs/page.html", context, self.request))

    def tabs(self) -> tuple[Tab, ...]:
        run, world = self.run, self.run.world
        playing = run.is_own and not run.player.ending
        pages = [
            ("", "Play" if playing else "The end", "crossed-swords", run.is_own),
            ("status/", "Status", "hearts", True),
            ("inventory/", "Bag", "knapsack", run.is_own and run.uses_gear),
            ("buy/", "Buy", "shop", playing and world.has_town),
            ("sell/", "Sell", "two-coins", playing and world.has_town),
            ("collection/", "Collection", "paw-print", "wilds" in run.areas),
            ("journal/", "Journal", "open-book", True),
            ("dice/", "Dice", "dice-six-faces-five", True),
            ("rules/", "Rules", "uncertainty", True),
            ("quit/", "Quit", "exit-door", playing),
        ]
        return tuple(
            Tab(self.base_url + path, label, picture, path == self.path, is_way_back=bool(self.path) and not path)
            for path, label, picture, shown in pages
            if shown
        )

    def hidden_fields(self) -> SafeString:
        # Masking a token afresh protects compressed pages. An in-page answer is not one, so its own will do.
        token = self.in_page and self.request.POST.get("csrfmiddlewaretoken")
        return format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="turn" value="{}">',
            token or get_token(self.request),
            self.run.player.turn,
        )

    def recent(self) -> list[Passage]:
        return [passage(**turn) for turn in self.run.player.recent]


class PausedPage(RunPage):
    template = "runs/paused.html"
    title = "Paused"

    def get(self) -> HttpResponse:
        return HttpResponse(status=204) if self.in_page else self.show()  # 204: nothing new for a poll

    def post(self) -> HttpResponse:
        return self.show("The game is paused, so that choice was not played.")

    def tabs(self) -> tuple[Tab, ...]:
        return ()
