from typing import Any

from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.art import naming
from game.models.entry import Entry
from game.models.fields import within
from game.models.item import Item
from game.models.story import StoryEntry

WEEKS_IN_A_CYCLE = 6


def from_level(low: int, high: int, help_text: Any = "") -> dict[str, Any]:
    return {"null": True, "blank": True, **within(low, high, help_text)}


class Creature(StoryEntry):
    """A kind of creature. The individual being fought is a `Foe`, which is stored on the run."""

    class Kind(models.TextChoices):
        FOE = "foe", gettext_lazy("Road foe")
        MONSTER = "monster", gettext_lazy("Dungeon monster")
        BOSS = "boss", gettext_lazy("Dungeon boss")
        WILD = "wild", gettext_lazy("Wild creature")
        STARTER = "starter", gettext_lazy("Starter companion")

    class Style(models.TextChoices):
        STEADY = "steady", gettext_lazy("Steady: a bit of everything")
        BRUTE = "brute", gettext_lazy("Brute: many heavy blows")
        WARDEN = "warden", gettext_lazy("Warden: armoured, guards a lot")
        SWIFT = "swift", gettext_lazy("Swift: frail, never lets up")
        LEECH = "leech", gettext_lazy("Leech: drains Mana")
        MENDER = "mender", gettext_lazy("Mender: heals itself")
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
        FIRE = "fire", gettext_lazy("Fire")
        WATER = "water", gettext_lazy("Water")
        LEAF = "leaf", gettext_lazy("Leaf")

    kind = models.CharField(pgettext_lazy("field", "kind"), max_length=12, choices=Kind, default=Kind.MONSTER)
    level = IntegerField(
        gettext_lazy("level"), default=1, **within(1, 200, gettext_lazy("A monster is met on about this floor."))
    )
    style = models.CharField(gettext_lazy("fighting style"), max_length=12, choices=Style, default=Style.STEADY)
    hp = IntegerField(gettext_lazy("HP"), **from_level(1, 100_000))
    power = IntegerField(
        pgettext_lazy("field", "power"),
        **from_level(0, 1000, gettext_lazy("A strike deals this, plus a roll of 0 to 2, less armour.")),
    )
    armour = IntegerField(
        gettext_lazy("armour"), **from_level(0, 1000, gettext_lazy("Taken off every blow but a spell."))
    )
    score = IntegerField(pgettext_lazy("field", "score"), **from_level(0, 10_000))
    experience = IntegerField(gettext_lazy("experience"), **from_level(0, 10_000))
    gold = IntegerField(gettext_lazy("gold"), **from_level(0, 1_000_000))
    drop = models.ForeignKey(
        Item,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="dropped_by",
        # Translators: the item that a beaten monster leaves behind.
        verbose_name=pgettext_lazy("field", "drop"),
        help_text=gettext_lazy("An item that it may leave behind."),
    )
    drop_chance = IntegerField(gettext_lazy("drop chance (%)"), default=25, **within(0, 100))
    element = models.CharField(
        gettext_lazy("element"),
        max_length=12,
        choices=Element,
        blank=True,
        help_text=gettext_lazy("For wild creatures and starters. Fire beats leaf, leaf beats water, water beats fire."),
    )
    rare = models.BooleanField(
        gettext_lazy("rare"),
        default=False,
        help_text=gettext_lazy("It is seldom met. If it names no story, it can turn up in any."),
    )
    week = IntegerField(
        gettext_lazy("only in week"),
        null=True,
        blank=True,
        **within(1, WEEKS_IN_A_CYCLE, gettext_lazy("From 1 to 6. It visits in that week of every six.")),
    )

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("creature")
        verbose_name_plural = gettext_lazy("creatures")

    @property
    def in_dungeon(self) -> bool:
        return self.kind in (self.Kind.MONSTER, self.Kind.BOSS)

    def default_picture(self) -> str:
        return naming.of_creature(self.name)

    def field_errors(self) -> dict[str, str]:
        errors = super().field_errors()
        if self.drop is not None and self.drop.world_id != self.world_id:
            errors["drop"] = _("Choose an item from this creature’s own world.")
        if self.is_unusual and self.kind in (self.Kind.BOSS, self.Kind.STARTER):
            errors["rare" if self.rare else "week"] = _("A boss or a starter cannot be rare, or keep to one week.")
        return errors

    @property
    def is_unusual(self) -> bool:
        return self.rare or self.week is not None
