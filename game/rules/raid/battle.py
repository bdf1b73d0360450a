"""What the class shares: the boss's HP, its own Health, and the blow that is coming. No dice are rolled."""

from typing import NamedTuple

from game.models import Raid, Raider
from game.rules.raid.bosses import BOSSES, THREATS, Threat
from game.rules.run import Event

STRIKE = 10
# Limits for each pupil between two blows. Without them, one quick pupil or a script would decide the raid.
MOST_TRIES, MOST_COUNTED = 3, 2
FEWEST_FOR_HALVING = 4  # with fewer raiders than this, somebody is bound to make most of the moves
FEED_LENGTH = 7


class Strike(NamedTuple):
    damage: int
    spell_by: str = ""
    opened_by: str = ""


class Battle:
    def __init__(self, raid: Raid, present: int) -> None:
        """`present` is how many have joined or answered lately."""
        self.raid, self.present = raid, present
        self.raiders = max(1, present)

    @property
    def threat(self) -> Threat:
        return THREATS[self.raid.threat]

    @property
    def full_blow(self) -> int:
        """The blow before guards. It scales with the raiders present, so one who has left costs the rest no Health."""
        return self.threat.force * self.raiders

    @property
    def most_guard(self) -> int:
        return self.full_blow // 2

    @property
    def guarded(self) -> int:
        return min(self.raid.guard, self.most_guard)

    @property
    def blow(self) -> int:
        return self.full_blow - self.guarded

    @property
    def answers_to_go(self) -> int:
        return max(1, self.raiders - self.raid.charge)

    def is_practising(self, raider: Raider) -> bool:
        return raider.round == self.raid.blows and raider.tries >= MOST_TRIES

    def is_halved(self, raider: Raider) -> bool:
        """Whether this raider's moves count half, for outnumbering all the others'. Nobody should win alone."""
        others = self.raid.moves - raider.moves
        return self.raiders >= FEWEST_FOR_HALVING and raider.moves >= others + MOST_TRIES

    def effort(self, raider: Raider, full: int) -> int:
        return (full + 1) // 2 if self.is_halved(raider) else full

    def count(self, raider: Raider, right: bool) -> bool:
        """Records an answer, which may make the boss's blow land. Returns whether the answer earned a move."""
        raid, is_real_try = self.raid, not self.is_practising(raider)
        if raider.round != raid.blows:
            raider.round, raider.tries, raider.counted = raid.blows, 0, []
        if is_real_try:
            raider.tries += 1
            if len(raider.counted) < MOST_COUNTED and (right or all(raider.counted)):
                raider.counted.append(right)
                raid.charge += 1
        if raid.charge >= self.raiders:  # even after practice, since raiders may have left
            self._land()
        return is_real_try and right

    def _land(self) -> None:
        raid, threats = self.raid, BOSSES[self.raid.boss].threats
        harm = min(self.blow, raid.health)
        raid.last_blow = {"threat": raid.threat, "harm": harm, "guarded": self.guarded}
        raid.health -= harm
        raid.bruises += harm * self.threat.bruising // 100
        raid.blows += 1
        raid.threat, raid.charge, raid.guard = threats[raid.blows % len(threats)], 0, 0
        if not raid.health:
            raid.ending = "lost"

    def strike_by(self, raider: Raider) -> Strike:
        """What a strike would do now."""
        raid = self.raid
        spell_by = next((name for name in raid.spells if name != raider.name), "")
        opened_by = raid.openings[0] if raid.openings and self.threat.armour else ""
        damage = (STRIKE - (0 if opened_by else self.threat.armour)) * (2 if spell_by else 1)
        return Strike(min(self.effort(raider, damage), raid.boss_hp), spell_by, opened_by)

    def strike(self, raider: Raider) -> Event:
        raid, strike = self.raid, self.strike_by(raider)
        if strike.spell_by:
            raid.spells.remove(strike.spell_by)
        if strike.opened_by:
            raid.openings.remove(strike.opened_by)
        raid.boss_hp -= strike.damage
        raider.dealt += strike.damage
        if not raid.boss_hp:
            raid.ending = "won"
        return self.note_move(raider, {"type": "strike", **strike._asdict()})

    def note_move(self, raider: Raider, event: Event) -> Event:
        event |= {"who": raider.name, "role": raider.role}
        self.raid.feed = [event, *self.raid.feed[: FEED_LENGTH - 1]]
        self.raid.moves += 1
        raider.moves += 1
        return event
