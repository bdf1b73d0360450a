"""The special moves of a raid. Each helps the others, and has a limit, so that no one role makes a class safe."""

from abc import ABC, abstractmethod

from game.models import Raider
from game.rules.raid.battle import STRIKE, Battle
from game.rules.run import Event


class Aid(ABC):
    @abstractmethod
    def full(self, battle: Battle) -> int:
        """How much one move gives."""

    @abstractmethod
    def room(self, battle: Battle) -> int:
        """How much more the class can use."""

    @abstractmethod
    def give(self, battle: Battle, raider: Raider, amount: int) -> None: ...

    @abstractmethod
    def is_needed(self, battle: Battle) -> bool:
        """Whether this aid would now help more than a strike. Pages show this as advice, and bots follow it."""

    def amount(self, battle: Battle, raider: Raider) -> int:
        return max(0, min(battle.effort(raider, self.full(battle)), self.room(battle)))


class Guard(Aid):
    """Blocks part of the next blow: as much as a few raiders would take."""

    RAIDERS = 2
    WORTH_IT = 20

    def full(self, battle: Battle) -> int:
        return battle.threat.force * self.RAIDERS

    def room(self, battle: Battle) -> int:
        return battle.most_guard - battle.guarded

    def give(self, battle: Battle, raider: Raider, amount: int) -> None:
        battle.raid.guard += amount

    def is_needed(self, battle: Battle) -> bool:
        return min(self.full(battle), self.room(battle)) >= self.WORTH_IT


class Mend(Aid):
    HEALTH = 15

    def full(self, battle: Battle) -> int:
        return self.HEALTH

    def room(self, battle: Battle) -> int:
        return battle.raid.bruises

    def give(self, battle: Battle, raider: Raider, amount: int) -> None:
        battle.raid.health += amount
        battle.raid.bruises -= amount

    def is_needed(self, battle: Battle) -> bool:
        return self.room(battle) >= self.HEALTH


class Spell(Aid):
    """Doubles others' next strikes."""

    STRIKES = 2

    def full(self, battle: Battle) -> int:
        return self.STRIKES

    def room(self, battle: Battle) -> int:
        return battle.raiders + 1 - len(battle.raid.spells)

    def give(self, battle: Battle, raider: Raider, amount: int) -> None:
        battle.raid.spells += [raider.name] * amount

    def is_needed(self, battle: Battle) -> bool:
        is_wasted = battle.raiders == 1 or (battle.threat.armour > STRIKE // 2 and not battle.raid.openings)
        return not is_wasted and len(battle.raid.spells) <= battle.raiders // 8


class Open(Aid):
    """Lets the next strikes past the armour."""

    STRIKES = 2

    def full(self, battle: Battle) -> int:
        return self.STRIKES

    def room(self, battle: Battle) -> int:
        return battle.raiders + self.STRIKES - len(battle.raid.openings)

    def give(self, battle: Battle, raider: Raider, amount: int) -> None:
        battle.raid.openings += [raider.name] * amount

    def is_needed(self, battle: Battle) -> bool:
        pays = battle.threat.armour * self.STRIKES > STRIKE
        return pays and len(battle.raid.openings) <= battle.raiders // 8


AIDS: dict[str, Aid] = {"guard": Guard(), "mend": Mend(), "spell": Spell(), "open": Open()}


def special(battle: Battle, raider: Raider) -> Event:
    """Plays the raider's aid. If the class can use no more of it, the raider strikes instead of wasting the move."""
    key = raider.strategy.aid
    if not (amount := AIDS[key].amount(battle, raider)):
        return battle.strike(raider) | {"instead_of": key}
    AIDS[key].give(battle, raider, amount)
    raider.aids += 1
    return battle.note_move(raider, {"type": key, "amount": amount})
