"""The columns of the item and creature sheets, and what else teachers call them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from game.models import Creature, Item, World


def spellings(**synonyms: str) -> dict[str, str]:
    """Maps each name, and each of its comma-separated synonyms, to the name."""
    return {
        spelling.strip(): name
        for name, others in synonyms.items()
        for spelling in (name.replace("_", " "), *others.split(","))
        if spelling
    }


class Layout(NamedTuple):
    model: type[Item] | type[Creature]
    title: str
    headings: dict[str, str]
    values: dict[str, dict[str, str]]  # other spellings of a column's choices

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.headings.values()))

    def rows(self, world: World) -> Iterator[list[Any]]:
        yield self.columns
        entries: QuerySet[Any] = self.model.objects.filter(world=world)
        for entry in entries.select_related("drop") if self.model is Creature else entries:
            yield [_exported(getattr(entry, column)) for column in self.columns]


def _exported(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.name if isinstance(value, Item) else value


COMMON = spellings(
    description="desc, line, joke, blurb, flavour, flavor, flavour text, flavor text",
    picture="icon, image, pic",
    retired="retire, is retired",
)
ITEMS = Layout(
    Item,
    "items",
    spellings(
        name="item, item name, name of item, names, title",
        kind="type, item type, item kind, category, slot",
        price="cost, gold, gp, prices, value, price in gold, price gp, price gold, cost in gold, gold cost",
        health="hp, hit points, heal, heals",
        mana="mp",
        strength="str",
        dexterity="dex, agility",
        intellect="int, intelligence",
        armour="armor, defence, defense",
    )
    | COMMON
    | spellings(kit="starting kit"),
    {
        "kind": spellings(
            weapon="weapons",
            armour="armor, armours, armors, body armour, body armor",
            helm="helms, helmet, helmets, hat, hats",
            boots="boot, shoes, shoe, footwear",
            consumable="consumables, potion, potions, food, supplies",
        )
    },
)
CREATURES = Layout(
    Creature,
    "creatures",
    spellings(
        name="creature, creature name, monster, monster name, foe, foe name, names, title",
        kind="type, creature type, category",
        level="lvl, lv, floor",
        style="fighting style",
        hp="health, hit points",
        power="attack, damage, strength",
        armour="armor, defence, defense",
        score="points",
        experience="xp, exp",
        gold="gp",
        drop="drops, loot, drop item",
        drop_chance="drop rate, drop odds, chance",
        element="",
    )
    | COMMON,
    {
        "kind": spellings(
            foe="foes, road foe",
            monster="monsters, dungeon monster",
            boss="bosses, dungeon boss",
            wild="wild creature",
            starter="starters, starter companion, companion",
        ),
        "element": spellings(fire="", water="", leaf="grass, plant"),
    },
)
LAYOUTS = {layout.title: layout for layout in (ITEMS, CREATURES)}
