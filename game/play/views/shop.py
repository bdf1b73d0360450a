"""The shop and the bag."""

from collections.abc import Iterator
from functools import cached_property
from operator import sub
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.models import Item
from game.play import menu_forms as forms
from game.play.views.menu_pages import MenuPage
from game.play.views.run_page import RunPage, hidden_fields
from game.roles import Attributes
from game.rules import outfits, town
from game.rules.encounters import encounter_of
from game.rules.options import Reason
from game.turns.loading import StoredRun
from game.turns.taking import wares_checksum
from game.web.responses import ENTRIES_A_PAGE, page_of
from game.words.amounts import effects
from game.words.choices import reason_text
from game.words.narration import in_brief
from game.words.vocabulary import WORDS, scene

# For each kind of item: the shelf's name in URLs, and its heading.
SHELVES = {
    "weapon": ("weapons", gettext_noop("Weapons")),
    "armour": ("armour", gettext_noop("Armour")),
    "helm": ("helms", gettext_noop("Helms")),
    "boots": ("boots", gettext_noop("Boots")),
    "consumable": ("supplies", gettext_noop("Supplies")),
}
EVENTS_OF = {"buy": {"bought", "bought_kit"}, "sell": {"sold"}, "inventory": {"wore", "removed", "used"}}


class Ware(NamedTuple):
    """Everything that an item's card shows, so that the rendered card can be cached."""

    revision: str  # the world's revision, because an edited Item still compares equal to its old version
    item: Item
    number: int
    price: int | None
    held: int
    worn_in_slot: Item | None
    menu: str
    choice: str
    blocked: Reason | None
    quantity: str

    def worn(self) -> bool:
        return self.worn_in_slot == self.item

    def rival(self) -> Item | None:
        return None if self.worn() else self.worn_in_slot

    def effects(self) -> list[tuple[str, bool]]:
        return effects(self.item.effects, self.item.is_gear)

    def differences(self) -> list[tuple[str, bool]]:
        assert self.worn_in_slot is not None
        return effects(Attributes(*map(sub, self.item.effects, self.worn_in_slot.effects)))

    def verb(self) -> str:
        return _(WORDS[self.menu].labels[self.choice])

    def reason(self) -> str:
        return reason_text(self.blocked) if self.blocked else ""


class ItemMenu(MenuPage):
    template = "play/items.html"
    refused = False

    def refuse(self, reason: Reason) -> Any:
        self.refused = True
        return super().refuse(reason)

    def next_page(self) -> RunPage:
        return super().next_page() if encounter_of(self.run) or self.run.player.ending else self

    @cached_property
    def page(self) -> "Page[Item]":
        """Do not read this until the move has been played, because a trade changes the list."""
        return page_of(self.request, town.ITEM_MENUS[self.menu].items(self.run))

    @property
    def url(self) -> str:
        return self.address(self.page.number, self.shelf_asked_for())

    def address(self, page: int, shelf: str) -> str:
        query = urlencode({name: value for name, value in (("page", page), ("shelf", shelf)) if value not in (1, "")})
        return f"{super().url}?{query}" if query else super().url

    def shelf_asked_for(self) -> str:
        asked_for = self.request.GET.get("shelf", "")
        return asked_for if any(asked_for == name for name, _heading in SHELVES.values()) else ""

    def context(self) -> dict[str, Any]:
        run = self.run
        shelves: dict[str, list[Ware]] = {}
        for ware in self.wares():
            shelves.setdefault(ware.item.kind, []).append(ware)
        just_traded = run.player.recent[0]["events"][0]["type"] in EVENTS_OF[self.menu]
        in_a_fight = (encounter := encounter_of(run)) and encounter.allows_supplies and not run.player.ending
        return {
            "menu": self.menu,
            "title": _(self.title),
            "role": run.role,
            "sign": scene(run).sign if in_a_fight else None,
            "page": self.page,
            "hidden": hidden_fields(self.request, self.run.player.turn),
            "shelves": [(*SHELVES[kind], wares) for kind, wares in shelves.items()],
            "latest": in_brief(run.player.recent[0]["events"]) if just_traded else "",
        }

    def wares(self) -> Iterator[Ware]:
        run, posted, shelf = self.run, self.request.POST, town.ITEM_MENUS[self.menu]
        retry = posted.get("choice") if self.refused else None
        for number, item in enumerate(self.page, self.page.start_index()):
            option = shelf.option(run, item, 1)
            yield Ware(
                run.world.revision,
                item,
                number,
                shelf.price(run, item),
                run.held(item),
                run.worn.get(item.kind),
                self.menu,
                option.choice,
                Reason("run_over") if run.player.ending else option.blocked,
                posted.get("quantity", "1")[:12] if retry == f"item:{option.item}" else "1",
            )


class InventoryMenu(ItemMenu):
    menu, form = "inventory", forms.InventoryForm
    path, title = "inventory/", gettext_noop("Your bag")

    @classmethod
    def in_state_of(cls, request: HttpRequest, run: StoredRun) -> type[RunPage]:
        # The bag can still be looked into when the run is over.
        return super().in_state_of(request, run) if request.method == "POST" else cls


class TradeMenu(ItemMenu):
    form = forms.TradeForm

    def context(self) -> dict[str, Any]:
        closed = town.shop_closed(self.run)
        context = {
            **super().context(),
            "shelf": wares_checksum(self.run, self.menu),
            "closed": closed and reason_text(closed),
        }
        return context if self.run.world.has_town and not self.run.journey else {**context, "shelves": ()}


class BuyMenu(TradeMenu):
    menu = "buy"
    path, title = "buy/", gettext_noop("The shop")

    def context(self) -> dict[str, Any]:
        context, kit = super().context(), outfits.suggested_kit(self.run)
        return {
            **context,
            "open_shelf": self.open_shelf([name for name, *_rest in context["shelves"]]),
            "shelf_links": list(self.shelf_links()),
            "kit": kit.items(),
            "kit_price": outfits.price_of(kit),
        }

    def open_shelf(self, on_this_page: list[str]) -> str:
        """The shelf to show. The other shelves are in the HTML too, but hidden."""
        asked_for = self.shelf_asked_for()
        return asked_for if asked_for in on_this_page else next(iter(on_this_page), "")

    def shelf_links(self) -> Iterator[tuple[str, str, str]]:
        """Each shelf's name, heading and URL. The URL is this page if it has any of the shelf, or else its first."""
        kinds, here = [item.kind for item in self.run.catalogue.shop], {item.kind for item in self.page}
        for kind in dict.fromkeys(kinds):
            name, heading = SHELVES[kind]
            page = self.page.number if kind in here else 1 + kinds.index(kind) // ENTRIES_A_PAGE
            yield name, heading, self.address(page, name)


class SellMenu(TradeMenu):
    menu = "sell"
    path, title = "sell/", gettext_noop("Sell")
