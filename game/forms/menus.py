"""One form for each menu. A button and typed input post the same `choice` field."""

import zlib
from typing import Any

from django import forms

from game.models import Item
from game.rules import menus, town
from game.rules.options import Move, Reason, Refused
from game.rules.run import Run
from game.text import fold
from game.words.choices import label


class MenuForm(forms.Form):
    menu: str

    turn = forms.IntegerField()
    choice = forms.CharField(required=False, max_length=200)

    def __init__(self, data: Any, run: Run) -> None:
        super().__init__(data)
        self.run = run

    def move(self) -> Move:
        """The move that was posted. Raises Refused if the form is stale or names no option."""
        self.is_valid()
        if self.cleaned_data.get("turn") != self.run.player.turn:
            raise Refused(Reason("stale"))
        return self.read(fold(self.cleaned_data.get("choice", "")))

    def read(self, typed: str) -> Move:
        for number, option in enumerate(menus.options(self.run, self.menu), 1):
            if typed in (option.choice, option.key, str(number)) or typed == label(self.run, option).lower():
                return Move(self.menu, option.choice)
        raise Refused(menus.NOT_ON_MENU)


class MainForm(MenuForm):
    menu = "main"

    def read(self, typed: str) -> Move:
        return super().read("quit" if typed == "0" else typed)


class EncounterForm(MenuForm):
    def read(self, typed: str) -> Move:
        return Move(self.menu, "quit") if typed in ("q", "quit") else super().read(typed)


class AmbushForm(EncounterForm):
    menu = "ambush"


class BattleForm(MenuForm):
    menu = "battle"

    def read(self, typed: str) -> Move:
        return Move(self.menu, "quit" if typed == "quit" else "continue")  # any key, even q, or none


class DuelForm(EncounterForm):
    menu = "duel"


class WildForm(EncounterForm):
    menu = "wild"


class QuitForm(MenuForm):
    menu = "quit"


class ItemForm(MenuForm):
    """Buttons name an item by its id, since numbers and names shift when a teacher edits the shop."""

    def find(self, typed: str) -> Item:
        items = self.run.catalogue.items
        prefix, _, key = typed.partition(":")
        if prefix == "item" and key.isdecimal() and int(key) in items:
            return items[int(key)]
        if typed.isdecimal() and 1 <= int(typed) <= len(listed := menus.ITEM_LISTS[self.menu](self.run)):
            return listed[int(typed) - 1]
        if item := self.run.catalogue.items_by_key.get(typed):
            return item
        raise Refused(menus.NOT_ON_MENU)


class InventoryForm(ItemForm):
    menu = "inventory"

    def read(self, typed: str) -> Move:
        item = self.find(typed)
        return Move(self.menu, town.bag_option(self.run, item).choice, item.pk)


class TradeForm(ItemForm):
    """The turn number cannot notice a teacher's edit, so these also post what the page showed."""

    quantity = forms.IntegerField(min_value=1, max_value=1_000_000)
    price = forms.CharField(required=False)
    shelf = forms.CharField(required=False)

    @classmethod
    def price_of(cls, run: Run, item: Item) -> int:
        raise NotImplementedError

    @classmethod
    def shelf_mark(cls, run: Run) -> str:
        """Stands for the whole list, for typed input, which could mean any line of it."""
        items = menus.ITEM_LISTS[cls.menu](run)
        return f"{zlib.crc32(repr([(item.pk, cls.price_of(run, item)) for item in items]).encode()):08x}"

    def read(self, typed: str) -> Move:
        run, data = self.run, self.cleaned_data
        if data.get("shelf") and data["shelf"] != self.shelf_mark(run):
            raise Refused(Reason("shop_changed"))
        item = self.find(typed)
        if "quantity" in self.data and "quantity" not in data:
            raise Refused(Reason("bad_quantity"))
        price = self.price_of(run, item)
        if data.get("price") and data["price"] != str(price):
            raise Refused(Reason("price_changed", price))
        return Move(self.menu, self.menu, item.pk, data.get("quantity", 1))


class BuyForm(TradeForm):
    menu = "buy"

    @classmethod
    def price_of(cls, run: Run, item: Item) -> int:
        return item.price


class SellForm(TradeForm):
    menu = "sell"

    @classmethod
    def price_of(cls, run: Run, item: Item) -> int:
        return town.selling_price(run, item)
