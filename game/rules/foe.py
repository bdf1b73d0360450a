from dataclasses import dataclass, field
from typing import Any, Self

from game import pictures
from game.models import Creature


@dataclass
class Foe:
    """The creature being faced, with its figures fixed when the encounter began.

    It is stored on the run as JSON, so a new field needs a default.
    """

    creature: int | None
    name: str
    picture: str
    description: str
    hp: int = 0
    max_hp: int = 0

    level: int = 0
    boss: bool = False
    style: str = ""
    power: int = 0
    armour: int = 0
    score: int = 0
    experience: int = 0
    gold: int = 0
    drop: int | None = None
    drop_chance: int = 0
    intent: str = ""
    sleep: int = 0
    just_woken: bool = False
    robbed: bool = False
    mended: int = 0  # Health that the player has mended in this fight
    elite: bool = False
    rounds: int = 0
    last_move: str = ""  # the player's, if it was "attack", "special" or "defend"
    momentum: int = 0  # the player's
    enraged: bool = False

    element: str = ""
    new_species: bool = False
    misses: int = 0
    numbers: dict[str, int] = field(default_factory=dict)  # frozen copies of the fields in `Encounter.numbers`

    @classmethod
    def of(cls, creature: Creature, **figures: Any) -> Self:
        return cls(creature.pk, creature.name, creature.stored_picture, creature.description, **figures)

    @property
    def shown_picture(self) -> str:
        return pictures.shown(self.name, self.picture)

    def hurt(self, amount: int) -> None:
        self.hp = max(0, self.hp - amount)
