"""The base class of a run's pages. For an htmx request, a page returns only its play area."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from django.contrib.auth.mixins import AccessMixin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import View

from game.play.views.bell import invitation, send_to
from game.play.views.sounds import SoundSwitch, cue, switch_in_class, switch_in_public
from game.rules import town
from game.rules.areas import areas_of, uses_gear
from game.turns.loading import StoredRun
from game.web.access import Request, account_of, run_or_404
from game.web.lanes import LaneName
from game.web.responses import render_part
from game.words import status

TABS = {
    "play": (gettext_noop("Play"), "crossed-swords"),
    "end": (gettext_noop("The end"), "crossed-swords"),
    "status": (gettext_noop("Status"), "hearts"),
    "inventory": (gettext_noop("Bag"), "knapsack"),
    "buy": (gettext_noop("Buy"), "shop"),
    "sell": (gettext_noop("Sell"), "two-coins"),
    "collection": (gettext_noop("Collection"), "paw-print"),
    "journal": (gettext_noop("Journal"), "open-book"),
    "dice": (gettext_noop("Dice"), "dice-six-faces-five"),
    "rules": (gettext_noop("Rules"), "uncertainty"),
    "quit": (gettext_noop("Quit"), "exit-door"),
}


def path_of(page: str) -> str:
    return "" if page in ("play", "end") else f"{page}/"


def hidden_fields(request: Request, turn: int) -> str:
    """The CSRF token and turn number as hidden inputs. Rendered once per page, since a shop has hundreds of forms."""
    # Only compressed responses need a newly masked token. htmx responses are not compressed, so reuse the posted one.
    token = (request.htmx and request.POST.get("csrfmiddlewaretoken")) or get_token(request)
    return render_part("play/hidden.jinja", {"token": token, "turn": turn})


class Tab(NamedTuple):
    page: str
    url: str
    current: bool
    is_way_back: bool

    def label(self) -> str:
        return _(TABS[self.page][0])

    def picture(self) -> str:
        return TABS[self.page][1]


class RunPage(AccessMixin, View):
    request: Request
    run: StoredRun
    template: str
    path = ""  # relative to the run's URL
    title = ""
    lane: LaneName = "pages"
    teachers_too = False
    shows_foe = False  # whether the page itself draws the foe's HP, or leaves it to the status strip

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Hands the request to the page class that suits the run's state, which may not be this class."""
        if not request.user.is_authenticated:
            return self.handle_no_permission()
        run = run_or_404(request, kwargs["run_id"], self.teachers_too)
        if run.hold and run.hold.instead:
            return send_to(request, run.hold.instead)
        page = (PausedPage if run.hold else self.in_state_of(request, run))(run=run)
        page.setup(request)
        return View.dispatch(page, request)

    @classmethod
    def in_state_of(cls, request: HttpRequest, run: StoredRun) -> type["RunPage"]:
        return cls

    @property
    def base_url(self) -> str:
        return self.run.player.get_absolute_url()

    @property
    def url(self) -> str:
        return self.base_url + self.path

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()

    def context(self) -> dict[str, Any]:
        return {}

    def template_name(self) -> str:
        """The template of the play area."""
        return self.template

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
        invited = invitation(run.invited_to)
        play_area = render_part(self.template_name(), context)
        if self.request.htmx:
            sounds = cue(self.request, run.is_silenced, [] if notice else self.sounds())
            response = HttpResponse(f"{invited}{play_area}{sounds}".encode())
            if url != self.request.get_full_path():
                response["HX-Replace-Url"] = url
            return response
        context |= {
            "play_area": play_area,
            "invitation": invited,
            "title": _(self.title) if self.title else run.world.shown_name,
            "bell_query": "" if run.player.ending else "playing=1",
            "sound": run.is_own and self.sound_switch(),
        }
        return HttpResponse(render_to_string("play/page.html", context, self.request))

    def tabs(self) -> tuple[Tab, ...]:
        run, base_url = self.run, self.base_url
        playing = run.is_own and not run.player.ending
        trading = playing and (self.path in ("buy/", "sell/") or not town.shop_closed(run))
        on_the_menu = self.on_the_menu()
        offered = {
            "play": playing and bool(self.path),
            "end": run.is_own and not playing,
            "inventory": run.is_own and uses_gear(run),
            "buy": trading,
            "sell": trading,
            "collection": "wilds" in areas_of(run),
            "quit": playing,
        }
        paths = {page: path_of(page) for page in TABS if offered.get(page, True) and page not in on_the_menu}
        return tuple(
            Tab(page, base_url + path, path == self.path, is_way_back=bool(self.path) and not path)
            for page, path in paths.items()
        )

    def on_the_menu(self) -> Container[str]:
        """Pages that have a button here, and so need no tab."""
        return ()

    def sounds(self) -> list[str]:
        """Those of the turn that led to this page."""
        return []

    def sound_switch(self) -> SoundSwitch:
        account, run = account_of(self.request), self.run
        return switch_in_class(account, run.is_silenced) if run.world.classroom_id else switch_in_public(account)

    @property
    def look(self) -> Mapping[str, str]:
        return (account_of(self.request) if self.run.is_own else self.run.player.account).look


class PausedPage(RunPage):
    template, title = "play/paused.html", gettext_noop("Paused")

    def get(self, request: HttpRequest) -> HttpResponse:
        knows_already = self.request.htmx and "pausing" not in request.GET
        return HttpResponse(status=204) if knows_already else self.show()

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.show(_("The game is paused, so that choice was not played."))

    def tabs(self) -> tuple[Tab, ...]:
        return ()
