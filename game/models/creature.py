from typing import Any

from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext_lazy

from game.models.entry import Entry
from game.models.fields import within
from game.models.item import Item

DEFAULT_PICTURES = {"foe": "bandit", "monster": "imp-laugh", "boss": "crowned-skull"}


def from_level(low: int, high: int, help_text: str = "") -> dict[str, Any]:
    return {"null": True, "blank": True, **within(low, high, help_text)}


class Creature(Entry):
    """A kind of creature. The one being fought lives on the run, with its figures fixed."""

    class Kind(models.TextChoices):
        FOE = "foe", "Road foe"
        MONSTER = "monster", "Dungeon monster"
        BOSS = "boss", "Dungeon boss"
        WILD = "wild", "Wild creature"
        STARTER = "starter", "Starter companion"

    class Style(models.TextChoices):
        STEADY = "steady", "Steady: a bit of everything"
        BRUTE = "brute", "Brute: many heavy blows"
        WARDEN = "warden", "Warden: armoured, guards a lot"
        SWIFT = "swift", "Swift: frail, never lets up"
        LEECH = "leech", "Leech: drains Mana"
        MENDER = "mender", "Mender: heals itself"
        CHARGER = "charger", gettext_lazy("Charger: charges every third round")
        BITER = "biter", gettext_lazy("Biter: its bites heal it")
        NAPPER = "napper", gettext_lazy("Napper: dozes, then wakes up furious")
        SPIKY = "spiky", gettext_lazy("Spiky: hurts those who hit its spikes")
        COPYCAT = "copycat", gettext_lazy("Copycat: repeats the player’s last move")
        PHANTOM = "phantom", gettext_lazy("Phantom: fades out of reach")
        RAGER = "rager", gettext_lazy("Rager: hits harder below half HP")
        SNUFFER = "snuffer", gettext_lazy("Snuffer: puts out sparks and Mana")
        GROWER = "grower", gettext_lazy("Grower: gets stronger as it goes")

    class Element(models.TextChoices):
        FIRE = "fire"
        WATER = "water"
        LEAF = "leaf"

    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MONSTER)
    level = IntegerField(default=1, **within(1, 200, "A monster is met on about this floor."))
    style = models.CharField("fighting style", max_length=12, choices=Style, default=Style.STEADY)
    hp = IntegerField("HP", **from_level(1, 100_000))
    power = IntegerField(**from_level(0, 1000, "A strike deals this, plus a roll of 0 to 2, less armour."))
    armour = IntegerField(**from_level(0, 1000, "Taken off every blow but a spell."))
    score = IntegerField(**from_level(0, 10_000))
    experience = IntegerField(**from_level(0, 10_000))
    gold = IntegerField(**from_level(0, 1_000_000))
    drop = models.ForeignKey(
        Item,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="dropped_by",
        help_text="An item that it may leave behind.",
    )
    drop_chance = IntegerField("drop chance (%)", default=25, **within(0, 100))
    element = models.CharField(
        max_length=12,
        choices=Element,
        blank=True,
        help_text="For wild creatures and starters. Fire beats leaf, leaf beats water, water beats fire.",
    )

    @property
    def in_dungeon(self) -> bool:
        return self.kind in (self.Kind.MONSTER, self.Kind.BOSS)

    def default_picture(self) -> str:
        return DEFAULT_PICTURES.get(self.kind, "paw-print")

    def field_errors(self) -> dict[str, str]:
        if self.drop is not None and self.drop.world_id != self.world_id:
            return {"drop": "Choose an item from this creature’s own world."}
        return {}
