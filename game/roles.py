"""The four roles. Each is a stateless strategy over plain figures and dice."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from game.dice import Dice
from game.languages import translated

MOST_CRITICAL_ODDS = 75


def gettext_noop(text: str) -> str:
    """Marks text that is translated when it is shown. Django's own would need settings, and roles need none."""
    return text


class Attributes(NamedTuple):
    health: int  # health and mana are the maximums
    mana: int
    strength: int
    dexterity: int
    intellect: int
    armour: int


class Opponent(NamedTuple):
    armour: int
    floor: int
    boss: bool
    asleep: bool = False
    just_woken: bool = False


class Blow(NamedTuple):
    """Damage, with the sum that made it."""

    attribute: str
    power: int
    roll: int
    times: int
    armour: int

    @property
    def damage(self) -> int:
        return max(1, (self.power + self.roll) * self.times - self.armour)

    def keyed(self) -> "Blow":
        """The form that is stored, with the attribute's key in place of its name."""
        return Blow(self.attribute.lower(), *self[1:])


class Effect(NamedTuple):
    """What a special move did. An empty one is a move that failed."""

    blow: Blow | None = None
    sleep: int = 0
    slips_past: bool = False


def clamp_odds(percent: int) -> int:
    """Nothing in the dungeon is ever certain or hopeless."""
    return max(5, min(95, percent))


class Role(ABC):
    name: ClassVar[str]
    key: ClassVar[str]
    title: ClassVar[str]
    picture: ClassVar[str]
    pitch: ClassVar[str]
    special_rule: ClassVar[str]
    shopping_tip: ClassVar[str]
    special_cost: ClassVar[int]
    start: ClassVar[Attributes]  # Health here is added to the world's starting Health
    gain_per_ten_levels: ClassVar[Attributes]
    attack_roll: ClassVar[tuple[int, int]] = (1, 4)
    critical_per_dexterity: ClassVar[int] = 1
    steal_bonus: ClassVar[int] = 0
    talent: ClassVar[str] = ""
    aid: ClassVar[str] = "guard"  # its special move in a raid: a key of `game.rules.raid.aids.AIDS`
    special_failure: ClassVar[str] = gettext_noop("{move}! Nothing happens.")  # may also use {foe}
    obstacles: ClassVar[dict[str, str]] = {}  # the words for each key that `special_obstacle` returns
    chances: ClassVar[dict[str, str]] = {}  # the dice report's title for each kind of chance that it rolls

    @property
    @abstractmethod
    def special_move(self) -> str:
        """The special move's name."""

    @abstractmethod
    def use_special_move(self, me: Attributes, opponent: Opponent, dice: Dice) -> Effect: ...

    def special_odds(self, me: Attributes, opponent: Opponent) -> int | None:
        """The chance that the special move works, or None if it always does."""
        return None

    def special_obstacle(self, opponent: Opponent) -> str:
        """The key of the reason why the special move cannot be used on this opponent, if there is one."""
        return ""

    def mending(self, me: Attributes, mended_so_far: int) -> int:
        """Health regained with an attack."""
        return 0

    def attributes(self, level: int) -> Attributes:
        pairs = zip(self.start, self.gain_per_ten_levels, strict=True)
        return Attributes(*(start + gain * (level - 1) // 10 for start, gain in pairs))

    def critical_odds(self, me: Attributes) -> int:
        return min(MOST_CRITICAL_ODDS, me.dexterity * self.critical_per_dexterity)

    def attack(self, me: Attributes, armour: int, dice: Dice) -> Blow:
        roll = dice.between("damage", *self.attack_roll)
        times = 2 if dice.chance("critical", self.critical_odds(me)) else 1
        return Blow("Strength", me.strength, roll, times, armour)


class Knight(Role):
    name, key, title, picture = "knight", "k", gettext_noop("Knight"), "black-knight-helm"
    pitch = gettext_noop("Tough and steady. Solves most problems by hitting them.")
    talent = gettext_noop("Starts with armour, and never rolls a feeble blow.")
    shopping_tip = gettext_noop("A Knight wants Strength and armour, and a few HP Potions.")
    special_move = gettext_noop("Slash with Sword")
    special_rule = gettext_noop("One heavy strike: (Strength + roll) × 2 − armour.")
    special_cost = 3
    start = Attributes(health=0, mana=4, strength=5, dexterity=2, intellect=1, armour=1)
    gain_per_ten_levels = Attributes(health=25, mana=3, strength=8, dexterity=3, intellect=2, armour=0)
    attack_roll = (2, 3)

    def use_special_move(self, me: Attributes, opponent: Opponent, dice: Dice) -> Effect:
        roll = dice.between("damage", *self.attack_roll)
        return Effect(blow=Blow("Strength", me.strength, roll, 2, opponent.armour))


class Healer(Role):
    name, key, title, picture = "healer", "h", gettext_noop("Healer"), "caduceus"
    pitch = gettext_noop("Mends while fighting, and puts monsters down for a nap.")
    talent = gettext_noop("Each attack mends 1 Health, and 1 more for every 8 Intellect, up to Intellect in one fight.")
    shopping_tip = gettext_noop("A Healer wants Strength and armour, and MP Potions for more Sleeping Powder.")
    aid = "mend"
    special_move = gettext_noop("Use Sleeping Powder")
    special_rule = gettext_noop(
        "The monster loses this round and the next two. Once awake, it gets at least one round."
    )
    special_cost = 6
    obstacles = {"already_asleep": gettext_noop("Already asleep"), "just_woken": gettext_noop("Only just woke up")}
    start = Attributes(health=0, mana=6, strength=4, dexterity=2, intellect=4, armour=0)
    gain_per_ten_levels = Attributes(health=22, mana=4, strength=9, dexterity=3, intellect=7, armour=0)

    def use_special_move(self, me: Attributes, opponent: Opponent, dice: Dice) -> Effect:
        return Effect(sleep=3)

    def special_obstacle(self, opponent: Opponent) -> str:
        if opponent.asleep:
            return "already_asleep"
        return "just_woken" if opponent.just_woken else ""  # otherwise it could be kept asleep for ever

    def mending(self, me: Attributes, mended_so_far: int) -> int:
        return max(0, min(1 + me.intellect // 8, me.intellect - mended_so_far))


class Wizard(Role):
    name, key, title, picture = "wizard", "w", gettext_noop("Wizard"), "wizard-face"
    pitch = gettext_noop("Weak arms, huge spells. Armour is no help against either eyebrow.")
    talent = gettext_noop("Has the most Mana.")
    shopping_tip = gettext_noop("A Wizard wants Intellect and Mana, and plenty of MP Potions.")
    aid = "spell"
    special_move = gettext_noop("Cast a Spell")
    special_rule = gettext_noop("(Intellect + roll) × 2. It ignores armour, even when the monster guards.")
    special_cost = 4
    start = Attributes(health=0, mana=12, strength=3, dexterity=3, intellect=4, armour=0)
    gain_per_ten_levels = Attributes(health=18, mana=8, strength=4, dexterity=3, intellect=9, armour=0)

    def use_special_move(self, me: Attributes, opponent: Opponent, dice: Dice) -> Effect:
        return Effect(blow=Blow("Intellect", me.intellect, dice.between("damage", *self.attack_roll), 2, 0))


class Thief(Role):
    name, key, title, picture = "thief", "t", gettext_noop("Thief"), "hood"
    pitch = gettext_noop("Lucky hits and light fingers. Was never here.")
    talent = gettext_noop("Lands critical hits four times as often as the others, and is the best at stealing.")
    shopping_tip = gettext_noop("A Thief wants Dexterity and Strength, and a few HP Potions.")
    aid = "open"
    special_move = gettext_noop("Sneak By")
    special_rule = gettext_noop(
        "Slips past for part of the reward. The chance is 70% + 2 × Dexterity − 3 × floor. It never passes a boss."
    )
    special_cost = 3
    start = Attributes(health=0, mana=4, strength=4, dexterity=5, intellect=2, armour=0)
    gain_per_ten_levels = Attributes(health=24, mana=3, strength=12, dexterity=8, intellect=2, armour=0)
    critical_per_dexterity = 4
    steal_bonus = 25
    special_failure = gettext_noop("You try to {move}, but {foe} spots you.")
    obstacles = {"boss_blocks": gettext_noop("No way past a boss")}
    chances = {"sneak": gettext_noop("Sneaking by")}

    def use_special_move(self, me: Attributes, opponent: Opponent, dice: Dice) -> Effect:
        return Effect(slips_past=dice.chance("sneak", self.special_odds(me, opponent)))

    def special_odds(self, me: Attributes, opponent: Opponent) -> int:
        return clamp_odds(70 + 2 * me.dexterity - 3 * opponent.floor)

    def special_obstacle(self, opponent: Opponent) -> str:
        return "boss_blocks" if opponent.boss else ""


ROLES: dict[str, Role] = {role.name: role for role in (Knight(), Healer(), Wizard(), Thief())}


def role_choices() -> list[tuple[str, str]]:
    return [(role.name, translated(role.title)) for role in ROLES.values()]
