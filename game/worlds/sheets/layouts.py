"""The columns of the item and creature sheets, and what else teachers call them."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import pgettext_lazy

from game.files.spellings import Spellings
from game.models import Creature, Entry, Item, World
from game.text import fold


class Layout:
    def __init__(
        self,
        model: type[Item] | type[Creature],
        title: str,
        sheet_name: object,
        headings: Mapping[str, object],
        values: Mapping[str, Mapping[str, object]],
    ) -> None:
        """`values` has other spellings of a column's choices. The admin's own labels are accepted too."""
        self.model, self.title, self.sheet_name = model, title, sheet_name
        self._titles = Spellings({title: sheet_name})
        self.columns = list(headings)
        self.fields: dict[str, Any] = {name: model._meta.get_field(name) for name in headings}
        self.headings = Spellings(headings, lambda: [(name, each.verbose_name) for name, each in self.fields.items()])
        self.values = {name: _choices(field, values.get(name, {})) for name, field in self.fields.items()}

    def is_called(self, title: str) -> bool:
        return fold(title) == self.title or bool(title and self._titles.meaning(title))

    def rows(self, world: World) -> Iterator[list[Any]]:
        yield list(self.columns)
        entries: QuerySet[Any] = self.model.objects.filter(world=world)
        for entry in entries.select_related("drop", "story") if self.model is Creature else entries:
            yield [_exported(getattr(entry, column)) for column in self.columns]


def _choices(field: Any, lists: Mapping[str, object]) -> Spellings[str]:
    """Uses a label only up to its colon, since a style's label continues with a description."""
    return Spellings(lists, lambda: [(value, str(label).partition(":")[0]) for value, label in field.choices])


def _exported(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.name if isinstance(value, Entry) else value


COMMON = {
    # Translators: the line that players see. List what teachers really type.
    "description": pgettext_lazy(
        "column headings, separated by commas",
        "description, desc, line, joke, blurb, flavour, flavor, flavour text, flavor text",
    ),
    # Translators: the name of its picture. List what teachers really type.
    "picture": pgettext_lazy("column headings, separated by commas", "picture, icon, image, pic"),
    # Translators: whether it is out of use. List what teachers really type.
    "retired": pgettext_lazy("column headings, separated by commas", "retired, retire, is retired"),
}
ITEM_HEADINGS = {
    # Translators: an item's name. List what teachers really type.
    "name": pgettext_lazy("column headings, separated by commas", "name, item, item name, name of item, names, title"),
    # Translators: weapon, helm and so on. List what teachers really type.
    "kind": pgettext_lazy("column headings, separated by commas", "kind, type, item type, item kind, category, slot"),
    # Translators: what an item costs. List what teachers really type.
    "price": pgettext_lazy(
        "column headings, separated by commas",
        "price, cost, gold, gp, prices, value, price in gold, price gp, price gold, cost in gold, gold cost",
    ),
    # Translators: an item's effect on Health. List what teachers really type.
    "health": pgettext_lazy("column headings, separated by commas", "health, hp, hit points, heal, heals"),
    # Translators: an item's effect on Mana. List what teachers really type.
    "mana": pgettext_lazy("column headings, separated by commas", "mana, mp"),
    # Translators: the attribute. List what teachers really type.
    "strength": pgettext_lazy("column headings, separated by commas", "strength, str"),
    # Translators: the attribute. List what teachers really type.
    "dexterity": pgettext_lazy("column headings, separated by commas", "dexterity, dex, agility"),
    # Translators: the attribute. List what teachers really type.
    "intellect": pgettext_lazy("column headings, separated by commas", "intellect, int, intelligence"),
    # Translators: how much it takes off a blow. List what teachers really type.
    "armour": pgettext_lazy("column headings, separated by commas", "armour, armor, defence, defense"),
    **COMMON,
    # Translators: which role starts with the item. List what teachers really type.
    "kit": pgettext_lazy("column headings, separated by commas", "kit, starting kit"),
}
ITEM_KINDS = {
    # Translators: a kind of item. List what teachers really type.
    "weapon": pgettext_lazy("cell values, separated by commas", "weapon, weapons"),
    # Translators: a kind of item. List what teachers really type.
    "armour": pgettext_lazy(
        "cell values, separated by commas", "armour, armor, armours, armors, body armour, body armor"
    ),
    # Translators: a kind of item. List what teachers really type.
    "helm": pgettext_lazy("cell values, separated by commas", "helm, helms, helmet, helmets, hat, hats"),
    # Translators: a kind of item. List what teachers really type.
    "boots": pgettext_lazy("cell values, separated by commas", "boots, boot, shoes, shoe, footwear"),
    # Translators: a kind of item. List what teachers really type.
    "consumable": pgettext_lazy(
        "cell values, separated by commas", "consumable, consumables, potion, potions, food, supplies"
    ),
}
CREATURE_HEADINGS = {
    # Translators: a creature's name. List what teachers really type.
    "name": pgettext_lazy(
        "column headings, separated by commas",
        "name, creature, creature name, monster, monster name, foe, foe name, names, title",
    ),
    # Translators: foe, boss and so on. List what teachers really type.
    "kind": pgettext_lazy("column headings, separated by commas", "kind, type, creature type, category"),
    # Translators: a creature's level. List what teachers really type.
    "level": pgettext_lazy("column headings, separated by commas", "level, lvl, lv, floor"),
    # Translators: how a creature fights. List what teachers really type.
    "style": pgettext_lazy("column headings, separated by commas", "style, fighting style"),
    # Translators: a creature's HP. List what teachers really type.
    "hp": pgettext_lazy("column headings, separated by commas", "hp, health, hit points"),
    # Translators: how hard a creature hits. List what teachers really type.
    "power": pgettext_lazy("column headings, separated by commas", "power, attack, damage, strength"),
    # Translators: how much it takes off a blow. List what teachers really type.
    "armour": pgettext_lazy("column headings, separated by commas", "armour, armor, defence, defense"),
    # Translators: the points for beating it. List what teachers really type.
    "score": pgettext_lazy("column headings, separated by commas", "score, points"),
    # Translators: the experience for beating it. List what teachers really type.
    "experience": pgettext_lazy("column headings, separated by commas", "experience, xp, exp"),
    # Translators: the gold for beating it. List what teachers really type.
    "gold": pgettext_lazy("column headings, separated by commas", "gold, gp"),
    # Translators: the item that it may leave behind. List what teachers really type.
    "drop": pgettext_lazy("column headings, separated by commas", "drop, drops, loot, drop item"),
    # Translators: how likely it is to leave that item. List what teachers really type.
    "drop_chance": pgettext_lazy("column headings, separated by commas", "drop chance, drop rate, drop odds, chance"),
    # Translators: fire, water or leaf. List what teachers really type.
    "element": pgettext_lazy("column headings, separated by commas", "element"),
    **COMMON,
    # Translators: the story in which it is met. List what teachers really type.
    "story": pgettext_lazy("column headings, separated by commas", "story"),
    # Translators: whether it is seldom met. List what teachers really type.
    "rare": pgettext_lazy("column headings, separated by commas", "rare, is rare"),
    # Translators: the one week in six in which it is met. List what teachers really type.
    "week": pgettext_lazy("column headings, separated by commas", "week, only in week"),
}
CREATURE_KINDS = {
    # Translators: a kind of creature. List what teachers really type.
    "foe": pgettext_lazy("cell values, separated by commas", "foe, foes, road foe"),
    # Translators: a kind of creature. List what teachers really type.
    "monster": pgettext_lazy("cell values, separated by commas", "monster, monsters, dungeon monster"),
    # Translators: a kind of creature. List what teachers really type.
    "boss": pgettext_lazy("cell values, separated by commas", "boss, bosses, dungeon boss"),
    # Translators: a kind of creature. List what teachers really type.
    "wild": pgettext_lazy("cell values, separated by commas", "wild, wild creature"),
    # Translators: a kind of creature. List what teachers really type.
    "starter": pgettext_lazy("cell values, separated by commas", "starter, starters, starter companion, companion"),
}
ELEMENTS = {
    # Translators: an element. List what teachers really type.
    "fire": pgettext_lazy("cell values, separated by commas", "fire"),
    # Translators: an element. List what teachers really type.
    "water": pgettext_lazy("cell values, separated by commas", "water"),
    # Translators: an element. List what teachers really type.
    "leaf": pgettext_lazy("cell values, separated by commas", "leaf, grass, plant"),
}
ITEMS = Layout(Item, "items", pgettext_lazy("name of a sheet", "Items"), ITEM_HEADINGS, {"kind": ITEM_KINDS})
CREATURES = Layout(
    Creature,
    "creatures",
    pgettext_lazy("name of a sheet", "Creatures"),
    CREATURE_HEADINGS,
    {"kind": CREATURE_KINDS, "element": ELEMENTS},
)
LAYOUTS = {layout.title: layout for layout in (ITEMS, CREATURES)}
