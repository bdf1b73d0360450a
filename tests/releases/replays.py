"""Long seeded runs, with every event and roll.

A recording is a line of JSON for the start and for each turn. Each world is recorded by one release only.
"""

import json
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from game.balance.bots import POLICIES, despite_interruptions
from game.dice import QuickDice, SeededDice
from game.models import Account, Creature, Player, World
from game.models.player import RULES_VERSION
from game.rules import menus
from game.rules.options import Move
from game.turns import loading, starting, taking

FIGURES = ["menu", "ending", "steps", "floor", "health", "mana", "score", "experience", "gold", "companion_hp"]
# The careful bot goes far, and the random one does what the careful one never would.
RUNS = {
    "adventure": [("thief", "careful"), ("knight", "random"), ("wizard", "random")],
    "road": [("wizard", "random")],
    "town": [("healer", "careful"), ("thief", "random"), ("wizard", "random"), ("knight", "random")],
    "wilds": [("", "careful"), ("", "random")],
    "quest": [("healer", "careful"), ("knight", "random"), ("thief", "random")],
}
RECORDINGS = sorted(Path(__file__).parent.glob("*/replays/*.jsonl"))


class Replay:
    """One run through the database, loaded afresh for each turn, as in real play."""

    def __init__(self, world, role, starter, seed, rules_version=1):
        """A recording names its rules' version, unless it is from release 1.0 or 1.1."""
        self.world = World.objects.get(built_in=world)
        self.account = Account.objects.create(username=seed)
        companion = self.world.creatures.filter(name=starter).first()
        with patch("game.turns.starting.secrets", SimpleNamespace(token_hex=lambda length: seed)):
            self.pk = starting.start_run(self.account, self.world, "Pip", role, companion).pk
        Player.objects.filter(pk=self.pk).update(rules_version=rules_version)
        self.run = loading.StoredRun(self.pk, self.account)

    def turn(self, menu, choice, item, quantity, text=""):
        faces, between = [], SeededDice.between

        def watched(dice, purpose, low, high):
            faces.append([purpose, low, high, between(dice, purpose, low, high)])
            return faces[-1][-1]

        item_id = next((pk for pk, each in self.run.catalogue.items.items() if each.name == item), None)
        with patch.object(SeededDice, "between", watched):
            taking.take_turn(self.run, Move(menu, choice, item_id, quantity, (text,)))
        self.run = loading.StoredRun(self.pk, self.account)
        player = self.run.player
        return {
            "move": [menu, choice, item, quantity, text] if text else [menu, choice, item, quantity],
            "faces": faces,
            "figures": [getattr(player, name) for name in FIGURES],
            "open": {option.choice: option.odds for option in menus.options(self.run) if not option.blocked},
        }

    def journal(self):
        """What was stored for each turn after the start."""
        rolls = list(self.run.player.rolls.order_by("pk").values_list("turn", "kind", "encounter", "odds", "hit"))
        for turn in self.run.player.turns.order_by("number")[1:]:
            yield {"events": turn.events, "rolls": [roll for number, *roll in rolls if number == turn.number]}


def recording(world, role, policy):
    starter = Creature.objects.filter(world__built_in=world, kind="starter").first()
    start = {"world": world, "role": role, "starter": starter and starter.name, "seed": f"{world} {role} {policy}"}
    start["rules_version"] = RULES_VERSION
    replay, played = Replay(**start), []
    ahead = loading.StoredRun(replay.pk, replay.account)  # a bot needs one run that it can keep watching
    dice = QuickDice(start["seed"])
    for move in despite_interruptions(ahead, dice, POLICIES[policy](ahead, dice, "")):
        item = ahead.catalogue.items.get(move.item)
        menus.play(ahead, move, SeededDice(start["seed"], ahead.player.roll_counts))
        played.append(replay.turn(move.menu, move.choice, item and item.name, move.quantity, *move.answer))
        if ahead.player.ending:
            break
    return [start, *(turn | stored for turn, stored in zip(played, replay.journal(), strict=True))]


def record(folder):
    recorded = {path.name.partition("-")[0] for path in RECORDINGS}
    for world in RUNS.keys() - recorded:
        folder.mkdir(exist_ok=True)
        for role, policy in RUNS[world]:
            lines = (json.dumps(each, ensure_ascii=False, separators=",:") for each in recording(world, role, policy))
            name = "-".join(filter(None, (world, role, policy)))
            (folder / f"{name}.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
