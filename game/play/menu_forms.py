"""The menus' forms. A button and typed input post the same `choice` field."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext as _

from game.languages import here_and_in_english
from game.models import Item
from game.rules import menus, outfits, town
from game.rules.options import Move, Option
from game.rules.run import Run
from game.text import fold, loose
from game.turns.taking import Seen
from game.web.fields import posted_answer
from game.words.asking import Question
from game.words.choices import label
from game.words.main import Main

T = TypeVar("T")
QUIT = Main.labels["quit"]


def find_by_name(typed: str, pairs: Callable[[], list[tuple[str, T]]]) -> T | None:
    """The value whose name was typed, in the player's language or English, ignoring accents and case."""
    meant = loose(typed)
    return next((each for found in here_and_in_english(pairs) for name, each in found if loose(name) == meant), None)


def is_called(typed: str, english: str) -> bool:
    return loose(typed) in (loose(english), loose(_(english)))


def choice_among(options: list[Option], typed: str, label_of: Callable[[Option], str]) -> str:
    """The choice that `typed` means, or "". Keys are tried before labels, which may be translated or in English."""
    for number, option in enumerate(options, 1):
        if typed in (option.choice, option.key, str(number)):
            return option.choice
    return find_by_name(typed, lambda: [(label_of(each), each.choice) for each in options]) or ""


def answer_in(data: Any, typed: str) -> Move:
    """Only its letter picks a choice, because a choice's text may itself be a number or another choice's letter."""
    choice = typed
    if typed == "q" or is_called(typed, QUIT):
        choice = "quit"
    elif typed == "?" or is_called(typed, Question.labels["pass"]):
        choice = "pass"
    answer = posted_answer(data)
    if not choice and answer:  # some browsers post no button when Enter is pressed in a box
        choice = "answer"
    return Move("question", choice, answer=answer)


class TurnForm(forms.Form):
    """Parses a post into the move and the state that the player saw. The rules decide whether the move is legal."""

    turn = forms.IntegerField()
    choice = forms.CharField(required=False, max_length=200)
    shelf = forms.CharField(required=False)

    def posted(self) -> tuple[Move, Seen]:
        self.is_valid()
        data = self.cleaned_data
        return self.read(fold(data.get("choice", ""))), Seen(
            data.get("turn"), data.get("price", ""), data.get("shelf", "")
        )

    def read(self, typed: str) -> Move:
        raise NotImplementedError


class MenuForm(TurnForm):
    def __init__(self, data: Any, run: Run, menu: str) -> None:
        super().__init__(data)
        self.run, self.menu = run, menu

    def read(self, typed: str) -> Move:
        return Move(self.menu, self.choice_among(menus.options(self.run, self.menu), typed))

    def choice_among(self, options: list[Option], typed: str) -> str:
        return choice_among(options, typed, partial(label, self.run, self.menu))


class MainForm(MenuForm):
    def read(self, typed: str) -> Move:
        return super().read("quit" if typed == "0" else typed)


class EncounterForm(MenuForm):
    def choice_among(self, options: list[Option], typed: str) -> str:
        if is_called(typed, QUIT):
            return "quit"
        if len(options) == 1 and not options[0].key:  # a "press any key" menu: any input will do, even q or nothing
            return options[0].choice
        return "quit" if typed == "q" else super().choice_among(options, typed)


class QuestionForm(MenuForm):
    def read(self, typed: str) -> Move:
        return answer_in(self.data, typed)


class ItemForm(MenuForm):
    """Buttons name an item by its id, since numbers and names shift when a teacher edits the shop."""

    def find(self, typed: str) -> Item | None:
        items = self.run.catalogue.items
        prefix, _, key = typed.partition(":")
        if prefix == "item" and key.isdecimal() and int(key) in items:
            return items[int(key)]
        if typed.isdecimal() and 1 <= int(typed) <= len(listed := town.ITEM_MENUS[self.menu].items(self.run)):
            return listed[int(typed) - 1]
        return self.run.catalogue.items_by_key.get(typed) or find_by_name(typed, self.translated_items)

    def translated_items(self) -> list[tuple[str, Item]]:
        return [(name, item) for item in self.run.catalogue.items.values() if (name := item.shown_name) != item.name]


class InventoryForm(ItemForm):
    def read(self, typed: str) -> Move:
        item = self.find(typed)
        return Move(self.menu, town.bag_option(self.run, item).choice, item.pk) if item else Move(self.menu, "")


class TradeForm(ItemForm):
    quantity = forms.IntegerField(min_value=1, max_value=1_000_000)
    price = forms.CharField(required=False)

    def read(self, typed: str) -> Move:
        if self.menu == "buy" and typed == "kit:suggested":
            return outfits.BUY_KIT
        item = self.find(typed)
        quantity = self.cleaned_data.get("quantity", 0) if "quantity" in self.data else 1  # the rules refuse 0
        return Move(self.menu, self.menu, item.pk if item else None, quantity)
