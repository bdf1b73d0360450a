"""A run in memory: the player's row, with everything else that the rules need."""

from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from math import isqrt
from typing import Any

from game.content.sceneries import SCENERIES, Place
from game.models import Catch, Creature, Inventory, Item, Player
from game.questions.bank import Bank
from game.questions.memory import Memory
from game.roles import Attributes, Role
from game.rules.catalogue import Catalogue, shelf_order
from game.rules.foe import Foe
from game.rules.pets import Pet
from game.rules.progress import Growth, Journey

Event = dict[str, Any]
LEVEL_COST = 10
TOP_RANK = 10
TWIST_KEYS = [f"rank_{rank}" for rank in range(1, TOP_RANK + 1)]


def experience_for(level: int) -> int:
    return LEVEL_COST * (level - 1) ** 2


def level_for(experience: int) -> int:
    return 1 + isqrt(experience // LEVEL_COST)


def as_attributes(amounts: Mapping[str, int]) -> Attributes:
    return Attributes(*(amounts.get(name, 0) for name in Attributes._fields))


def attributes_of(
    role: Role, level: int, base_health: int, gear: Iterable[Item], boosts: Mapping[str, int] | None = None
) -> Attributes:
    parts = [role.attributes(level), *(item.effects for item in gear)]
    if boosts:
        parts.append(as_attributes(boosts))
    health, *others = map(sum, zip(*parts, strict=True))
    return Attributes(max(1, base_health + health), *(max(0, each) for each in others))


class Run:
    def __init__(
        self,
        player: Player,
        catalogue: Catalogue,
        inventory: Iterable[Inventory] = (),
        caught: Container[int] = (),
    ) -> None:
        self.player = player
        self.catalogue = catalogue
        self.world = catalogue.world
        self.role = player.strategy
        self.bag = {row.item_id: row for row in inventory}
        self.foe = Foe(**player.foe) if player.foe else None
        self.story = catalogue.stories[player.story_id]
        self.cast = catalogue.casts[player.story_id]
        self.pet = Pet(**player.pet) if player.pet else None
        self.companion = catalogue.creatures.get(player.companion_id) or (self.pet.species() if self.pet else None)
        self.journey = Journey(**player.journey) if player.journey else None
        if self.journey:
            player.journey = vars(self.journey)  # shares the dict, so that changes are stored
        # The keys of what changes the rules as a perk does, but from the start: see `perks.CONDITIONS`.
        self.conditions = [*filter(None, (player.trick, self.story.rule)), *TWIST_KEYS[: player.rank]]
        self._caught_before = caught
        self._caught_since: set[int] = set()
        self.new_rows: list[Any] = []  # of any model, to be added with the turn that made them
        self.events: list[Event] = []
        self.acted = False  # whether the latest turn was a step, or a round of an encounter
        self.has_won = False  # whether the latest turn beat the last boss
        player.companion_hp = min(player.companion_hp, self.world.companion_hp)
        self.refit()

    @classmethod
    def begin(cls, catalogue: Catalogue, role: str, starter: Creature | None, **fields: Any) -> "Run":
        world = catalogue.world
        player = Player(
            role=role,
            health=world.start_health,
            base_health=world.start_health,
            score=world.start_score,
            experience=world.start_experience,
            gold=world.start_gold,
            companion_id=starter.pk if starter else None,
            companion_hp=world.companion_hp,
            potions=world.start_potions,
            **{"step_limit": world.step_limit, "journey": vars(Journey()) if world.crossroads else None, **fields},
        )
        run = cls(player, catalogue)
        run.refresh()
        run.tell("began_journey" if run.journey else "began")
        for area in () if run.journey else world.areas:
            run.tell("introduced", area=area)
        return run

    def refit(self) -> None:
        """Work out the attributes again, after a change of gear or level, or a teacher's edit."""
        player = self.player
        self.level = level_for(player.experience)
        self.worn: dict[str, Item] = {}
        for item_id, row in self.bag.items():
            if row.worn:
                item = self.catalogue.items[item_id]
                # An edit can turn a worn sword into a potion, or into a second helm.
                row.worn = item.is_gear and self.worn.setdefault(item.kind, item) is item
        boosts = player.growth and self.growth.boosts
        self.attributes = attributes_of(self.role, self.level, player.base_health, self.worn.values(), boosts)
        player.cap_health(self.attributes.health)
        player.mana = min(player.mana, self.attributes.mana)

    def refresh(self) -> None:
        self.player.heal(self.attributes.health, self.attributes.health)
        self.player.mana = self.attributes.mana

    def heal(self, amount: int) -> int:
        return self.player.heal(amount, self.attributes.health)

    def restore_mana(self, amount: int) -> int:
        gained = min(amount, self.attributes.mana - self.player.mana)
        self.player.mana += gained
        return gained

    def held(self, item: Item) -> int:
        row = self.bag.get(item.pk)
        return row.quantity if row else 0

    def owned(self) -> list[Item]:
        return sorted((self.catalogue.items[item_id] for item_id in self.bag), key=shelf_order)

    def stow(self, item: Item, quantity: int) -> None:
        """Add to the bag or, with a negative quantity, take from it."""
        if item.pk not in self.bag:
            self.bag[item.pk] = Inventory(player_id=self.player.pk, item_id=item.pk, quantity=0)
        row = self.bag[item.pk]
        row.quantity += quantity
        if not row.quantity:
            del self.bag[item.pk]
            if row.worn:
                self.refit()

    def has_caught(self, creature_id: int) -> bool:
        return creature_id in self._caught_since or creature_id in self._caught_before

    def collect(self, creature: Creature, hp: int) -> None:
        self._caught_since.add(creature.pk)
        self.new_rows.append(Catch(player_id=self.player.pk, creature_id=creature.pk, hp=hp))

    @property
    def foe(self) -> Foe | None:
        return self._foe

    @foe.setter
    def foe(self, foe: Foe | None) -> None:
        self._foe = foe
        self.player.foe = vars(foe) if foe else None  # the foe's own dict, so a change to either is stored

    @property
    def facing(self) -> Foe:
        assert self._foe is not None, "no foe has been met"
        return self._foe

    @cached_property
    def memory(self) -> Memory:
        memory = Memory(**self.player.memory or {})
        self.player.memory = vars(memory)  # shares the dict, so that changes are stored
        return memory

    @cached_property
    def bank(self) -> Bank:
        return self.catalogue.bank

    @property
    def has_topics(self) -> bool:
        """The world's own bank is tried first, since a stored run's may cost a query."""
        return bool(self.catalogue.bank.topics or self.bank.topics)

    @cached_property
    def growth(self) -> Growth:
        growth = Growth(**self.player.growth or {})
        self.player.growth = vars(growth)  # shares the dict, so that changes are stored
        return growth

    @property
    def perks(self) -> list[str]:
        return self.growth.perks if self.player.growth else []

    @property
    def travels(self) -> Journey:
        assert self.journey is not None, "this run has no crossroads"
        return self.journey

    @property
    def chapter(self) -> int:
        """The chapter of the step being played or, between steps, of the next step."""
        return 1 + (self.player.steps - bool(self.foe or self.player.ending == "won")) // self.world.boss_every

    @property
    def place(self) -> Place:
        return SCENERIES[self.story.scenery].place_in(self.chapter)

    @property
    def uses_sparks(self) -> bool:
        asked = self.player.memory and self.player.memory["asked"]
        return bool(asked or self.world.free_sparks or self.player.sparks or self.has_topics)

    @property
    def steps_left(self) -> int | None:
        player = self.player
        return None if player.step_limit is None else player.step_limit - player.steps

    def number(self, name: str) -> int:
        """One of the world's numbers, as it was when this encounter began."""
        fixed = self.facing.numbers
        return fixed[name] if name in fixed else getattr(self.world, name)

    def leave_encounter(self, kind: str, **figures: Any) -> None:
        self.tell(kind, foe=self.facing.name, picture=self.facing.picture, **figures)
        self.foe = None
        self.player.menu = "main"

    def visit(self, menu: str, **here: Any) -> None:
        """Stop at a place that a signpost led to."""
        self.travels.here = here
        self.player.menu = menu

    def move_on(self, kind: str, **figures: Any) -> None:
        self.tell(kind, **figures)
        self.visit("main")

    def interrupt(self, menu: str, **notes: Any) -> None:
        """Go to an encounter that has no foe of its own. Whatever was going on waits for `resume`."""
        player = self.player
        player.interruptions = [*player.interruptions, {"back_to": player.menu, "notes": notes}]
        player.menu = menu

    @property
    def notes(self) -> dict[str, Any]:
        """The latest interruption's notes. They are stored as JSON, and may be changed in place."""
        return self.player.interruptions[-1]["notes"]

    def resume(self) -> None:
        *self.player.interruptions, finished = self.player.interruptions
        self.player.menu = finished["back_to"]

    def tell(self, kind: str, **figures: Any) -> None:
        """Records an event. Events are stored, so they hold keys, numbers and names, but never sentences."""
        figures["type"] = kind
        self.events.append(figures)
