from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.models.entry import Entry
from game.models.fields import MOST_GOLD, within
from game.roles import Attributes, role_choices

SLOTS = ("weapon", "armour", "helm", "boots")
DEFAULT_PICTURES = {
    "weapon": "broadsword",
    "armour": "chain-mail",
    "helm": "visored-helm",
    "boots": "leather-boot",
    "consumable": "round-potion",
}
EVERY_ROLE = "everyone"


def kit_choices() -> list[tuple[str, str]]:
    return [(EVERY_ROLE, _("Everyone")), *role_choices()]


class Item(Entry):
    class Kind(models.TextChoices):
        WEAPON = "weapon"
        ARMOUR = "armour"
        HELM = "helm"
        BOOTS = "boots"
        CONSUMABLE = "consumable"

    kind = models.CharField(
        max_length=12, choices=Kind, help_text="Gear is worn, one of each kind. A consumable is used up."
    )
    price = IntegerField(**within(0, MOST_GOLD, "In gold."))
    health = IntegerField(
        default=0, **within(-1000, 1000, "A consumable restores this much. Gear changes the maximum.")
    )
    mana = IntegerField(default=0, **within(-1000, 1000, "Like Health. Special moves spend it."))
    strength = IntegerField(default=0, **within(-100, 100, "Added to the damage of every attack."))
    dexterity = IntegerField(default=0, **within(-100, 100, "Helps critical hits, stealing and fleeing."))
    intellect = IntegerField(default=0, **within(-100, 100, "Helps spells, mending and regaining Mana."))
    armour = IntegerField(default=0, **within(-100, 100, "Taken off every monster’s blow."))
    kit = models.CharField(
        gettext_lazy("in the starting kit of"),
        max_length=20,
        choices=kit_choices,
        blank=True,
        help_text=gettext_lazy("A new character gets one. Gear is already worn."),
    )

    @property
    def is_gear(self) -> bool:
        return self.kind in SLOTS

    @property
    def effects(self) -> Attributes:
        return Attributes(self.health, self.mana, self.strength, self.dexterity, self.intellect, self.armour)

    def default_picture(self) -> str:
        return DEFAULT_PICTURES[self.kind]

    def field_errors(self) -> dict[str, str]:
        if self.kind != self.Kind.CONSUMABLE:
            return {}
        errors = {}
        for name, amount in self.effects._asdict().items():
            if name not in {"health", "mana"} and amount:
                errors[name] = "A consumable can only restore Health or Mana. Make this 0."
            elif amount and amount < 0:
                errors[name] = "A consumable cannot take Health or Mana away."
        return errors
