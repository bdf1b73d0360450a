"""The events. Their words are in `game/words/gamble_list.py`. Journals name them, so never drop one."""

from typing import NamedTuple

# Amounts of health, mana, gold, score, experience or potions. "more_" and an attribute raises it for good.
Outcome = dict[str, int]


class Bet(NamedTuple):
    odds: int
    win: Outcome
    lose: Outcome = {}
    stake: int = 0  # gold, paid either way


class Gamble(NamedTuple):
    picture: str
    gamble: Bet
    safe: Outcome
    long_shot: Bet | None = None

    @property
    def bets(self) -> dict[str, Bet]:
        long_shot = {"long_shot": self.long_shot} if self.long_shot else {}
        return {"gamble": self.gamble, **long_shot, "safe": Bet(100, self.safe)}


GAMBLES = {
    "vending": Gamble("vending-machine", Bet(60, {"health": 14, "gold": 120}, {"health": -4}), {"gold": 70}),
    "sword": Gamble("sword-altar", Bet(40, {"more_strength": 2}, {"health": -6}), {"experience": 8}),
    "well": Gamble("well", Bet(75, {"score": 5}, stake=30), {"gold": 40}, long_shot=Bet(20, {"score": 20}, stake=30)),
    "potion": Gamble("fizzing-flask", Bet(50, {"more_intellect": 2, "more_mana": 2}, {"health": -6}), {"mana": 6}),
    "bees": Gamble("beehive", Bet(70, {"health": 16, "score": 2}, {"health": -7}), {"health": 5}),
    "chest": Gamble("locked-chest", Bet(50, {"gold": 400}, {"health": -8}), {"gold": 90}),
    "piano": Gamble(
        "grand-piano", Bet(80, {"score": 4}, {"mana": -3}), {"mana": 5}, long_shot=Bet(25, {"score": 14}, {"mana": -6})
    ),
    "sphinx": Gamble("egyptian-sphinx", Bet(50, {"experience": 26}, {"gold": -60}), {"experience": 8}),
    "slide": Gamble("kid-slide", Bet(75, {"more_dexterity": 2, "score": 1}, {"health": -6}), {"score": 2}),
    "penalty": Gamble(
        "soccer-ball",
        Bet(70, {"score": 5}, {"health": -3}),
        {"experience": 8},
        long_shot=Bet(30, {"score": 13}, {"health": -6}),
    ),
    "lamp": Gamble("magic-lamp", Bet(35, {"more_armour": 1}, {"mana": -4}), {"gold": 100}),
    "van": Gamble("ice-cream-cone", Bet(65, {"more_health": 6}, {"health": 3}, stake=60), {"health": 4}),
    "bin": Gamble("trash-can", Bet(55, {"gold": 260, "potions": 1}, {"health": -5}), {"score": 2}),
    "library": Gamble("bookshelf", Bet(60, {"experience": 18, "more_mana": 2}, {"health": -6}), {"mana": 8}),
    "raffle": Gamble(
        "ticket", Bet(50, {"gold": 250}, stake=50), {"score": 2}, long_shot=Bet(10, {"gold": 1250}, stake=50)
    ),
    "bus": Gamble("bus", Bet(50, {"health": 20, "mana": 10}, {"mana": -2}), {"more_health": 2}),
    "kite": Gamble("kite", Bet(60, {"score": 7}, {"health": -8}), {"more_dexterity": 1}),
    "coach": Gamble(
        "whistle",
        Bet(80, {"more_health": 3}, {"health": -4}),
        {"health": 4},
        long_shot=Bet(30, {"more_health": 5, "more_strength": 2}, {"health": -9}),
    ),
    "soup": Gamble("cooking-pot", Bet(45, {"more_strength": 1, "more_intellect": 1}, {"health": -5}), {"potions": 2}),
    "door": Gamble("secret-door", Bet(40, {"gold": 250, "score": 6}, {"gold": -50}), {"experience": 8}),
}
