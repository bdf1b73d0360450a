"""The shop and the bag."""

from collections.abc import Iterator
from functools import cached_property
from html import escape
from operator import sub
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.forms import menus as forms
from game.models import Item
from game.roles import Attributes
from game.rules import menus, town
from game.rules.options import Reason
from game.templatetags.look import drawn_by
from game.turns import StoredRun
from game.views.paging import ENTRIES_A_PAGE, page_of
from game.views.runs.page import RunPage
from game.views.runs.play import MenuPage
from game.words.choices import reason_text
from game.words.scenes import scene
from game.words.status import effects

SHELVES = {
    "weapon": "Weapons",
    "armour": "Armour",
    "helm": "Helms",
    "boots": "Boots",
    "consumable": "Supplies",
}
VERBS = {"buy": "Buy", "sell": "Sell", "wear": "Wear", "remove": "Take off", "use": "Use"}
EVENTS_OF = {"buy": {"bought"}, "sell": {"sold"}, "inventory": {"wore", "removed", "used"}}


class Ware(NamedTuple):
    """All that an item's card shows, so that the drawn card can be cached."""

    revision: str  # of the world, since an edited item still equals its old self
    item: Item
    number: int
    price: int | None
    held: int
    worn_in_slot: Item | None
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
        return VERBS[self.choice]

    def reason(self) -> str:
        return reason_text(self.blocked) if self.blocked else ""


class ItemMenu(MenuPage):
    template = "runs/items.html"
    refused = False

    def refuse(self, reason: Reason) -> Any:
        self.refused = True
        return super().refuse(reason)

    def onward(self) -> RunPage:
        return super().onward() if self.run.foe or self.run.player.ending else self

    @cached_property
    def page(self) -> "Page[Item]":
        """Read only once the move is settled, since a trade changes the list."""
        return page_of(self.request, menus.ITEM_LISTS[self.form.menu](self.run))

    @property
    def url(self) -> str:
        return super().url if self.page.number == 1 else f"{super().url}?page={self.page.number}"

    def price(self, item: Item) -> int | None:
        return None

    def context(self) -> dict[str, Any]:
        shelves: dict[str, list[Ware]] = {}
        for ware in self.wares():
            shelves.setdefault(SHELVES[ware.item.kind], []).append(ware)
        hidden = self.hidden_fields()
        just_traded = self.run.player.recent[0]["events"][0]["type"] in EVENTS_OF[self.form.menu]
        return {
            "menu": self.form.menu,
            "title": self.title,
            "role": self.run.role,
            "sign": scene(self.run).sign if self.run.player.menu == "duel" and not self.run.player.ending else None,
            "page": self.page,
            "hidden": hidden,
            "shelves": [(heading, self.forms_for(wares, hidden)) for heading, wares in shelves.items()],
            "latest": self.recent()[0] if just_traded else None,
        }

    def forms_for(self, wares: list[Ware], hidden: SafeString) -> SafeString:
        """Each cached card inside a form of its own. A template loop would be most of a long shop's cost."""
        start = format_html(
            '<form method="post" action="{0}" hx-post="{0}" class="card ware" novalidate data-menu="{1}"',
            self.url,
            self.form.menu,
        )
        cards = (
            f'{start} data-item="{escape(w.item.name)}">{hidden}{drawn_by(w, "runs/parts/ware.html")}</form>'
            for w in wares
        )
        return SafeString("".join(cards))

    def wares(self) -> Iterator[Ware]:
        run, posted = self.run, self.request.POST
        retry = posted.get("choice") if self.refused else None
        for number, item in enumerate(self.page, self.page.start_index()):
            option = menus.ITEM_OPTIONS[self.form.menu](run, item)
            yield Ware(
                run.world.revision,
                item,
                number,
                self.price(item),
                run.held(item),
                run.worn.get(item.kind),
                option.choice,
                Reason("run_over") if run.player.ending else option.blocked,
                posted.get("quantity", "1")[:12] if retry == f"item:{option.item}" else "1",
            )


class InventoryMenu(ItemMenu):
    form = forms.InventoryForm
    path, title = "inventory/", "Your bag"

    @classmethod
    def open(cls, request: HttpRequest, run: StoredRun) -> RunPage:
        # The bag can still be looked into when the run is over.
        return super().open(request, run) if request.method == "POST" else cls(request, run)


class TradeMenu(ItemMenu):
    form: type[forms.TradeForm]

    def price(self, item: Item) -> int:
        return self.form.price_of(self.run, item)

    def context(self) -> dict[str, Any]:
        closed = town.shop_closed(self.run)
        context = {
            **super().context(),
            "shelf": self.form.shelf_mark(self.run),
            "closed": closed and reason_text(closed),
        }
        return context if self.run.world.has_town else {**context, "shelves": ()}


class BuyMenu(TradeMenu):
    form = forms.BuyForm
    path, title = "buy/", "The shop"

    def context(self) -> dict[str, Any]:
        return {**super().context(), "shelf_links": list(self.shelf_links())}

    def shelf_links(self) -> Iterator[tuple[str, int | None]]:
        """Each shelf, with the page that it starts on unless that is this one."""
        kinds, here = [item.kind for item in self.run.catalogue.shop], self.page.number
        for kind in dict.fromkeys(kinds):
            first = 1 + kinds.index(kind) // ENTRIES_A_PAGE
            yield SHELVES[kind], None if first == here else first


class SellMenu(TradeMenu):
    form = forms.SellForm
    path, title = "sell/", "Sell"
