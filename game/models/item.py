from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.art import naming
from game.models.entry import Entry
from game.models.fields import MOST_GOLD, within
from game.roles import Attributes, role_choices

SLOTS = ("weapon", "armour", "helm", "boots")
DEFAULT_PICTURES = {
    "weapon": "sword-of-diligence",
    "armour": "prefects-breastplate",
    "helm": "berserker-helm",
    "boots": "iron-clompers",
    "consumable": "moment-potion",
}
EVERY_ROLE = "everyone"


def kit_choices() -> list[tuple[str, str]]:
    return [(EVERY_ROLE, _("Everyone")), *role_choices()]


class Item(Entry):
    class Kind(models.TextChoices):
        WEAPON = "weapon", gettext_lazy("Weapon")
        ARMOUR = "armour", gettext_lazy("Armour")
        HELM = "helm", gettext_lazy("Helm")
        BOOTS = "boots", gettext_lazy("Boots")
        CONSUMABLE = "consumable", gettext_lazy("Consumable")

    kind = models.CharField(
        pgettext_lazy("field", "kind"),
        max_length=12,
        choices=Kind,
        help_text=gettext_lazy("Gear is worn, one of each kind. A consumable is used up."),
    )
    price = IntegerField(gettext_lazy("price"), **within(0, MOST_GOLD, gettext_lazy("In gold.")))
    health = IntegerField(
        gettext_lazy("health"),
        default=0,
        **within(-1000, 1000, gettext_lazy("A consumable restores this much. Gear changes the maximum.")),
    )
    mana = IntegerField(
        gettext_lazy("mana"), default=0, **within(-1000, 1000, gettext_lazy("Like Health. Special moves spend it."))
    )
    strength = IntegerField(
        gettext_lazy("strength"), default=0, **within(-100, 100, gettext_lazy("Added to the damage of every attack."))
    )
    dexterity = IntegerField(
        gettext_lazy("dexterity"),
        default=0,
        **within(-100, 100, gettext_lazy("Helps critical hits, stealing and fleeing.")),
    )
    intellect = IntegerField(
        gettext_lazy("intellect"),
        default=0,
        **within(-100, 100, gettext_lazy("Helps spells, mending and regaining Mana.")),
    )
    armour = IntegerField(
        gettext_lazy("armour"), default=0, **within(-100, 100, gettext_lazy("Taken off every monster’s blow."))
    )
    kit = models.CharField(
        gettext_lazy("in the starting kit of"),
        max_length=20,
        choices=kit_choices,
        blank=True,
        help_text=gettext_lazy("A new character gets one. Gear is already worn."),
    )

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("item")
        verbose_name_plural = gettext_lazy("items")

    @property
    def is_gear(self) -> bool:
        return self.kind in SLOTS

    @property
    def effects(self) -> Attributes:
        return Attributes(self.health, self.mana, self.strength, self.dexterity, self.intellect, self.armour)

    def default_picture(self) -> str:
        return naming.of_item(self.name) or DEFAULT_PICTURES.get(self.kind, "emoji-package")

    def field_errors(self) -> dict[str, str]:
        if self.kind != self.Kind.CONSUMABLE:
            return {}
        errors = {}
        for name, amount in self.effects._asdict().items():
            if name not in {"health", "mana"} and amount:
                errors[name] = _("A consumable can only restore Health or Mana. Make this 0.")
            elif amount and amount < 0:
                errors[name] = _("A consumable cannot take Health or Mana away.")
        return errors
