"""The scene card: where the player is, and who is there."""

from typing import NamedTuple

from game.rules import dungeon, wilds
from game.rules.run import Event, Run
from game.words.choices import span

INTENTS = {
    "strike": ("crossed-swords", "About to strike", "{threat} damage."),
    "heavy": ("warhammer", "Winding up a heavy blow", "{threat} damage. Defend!"),
    "guard": ("shield", "On guard", "Armour {armour}, and it will not attack."),
    "drain": ("magic-potion", "Reaching for your Mana", "Defending stops it."),
    "mend": ("hearts", "About to mend itself", "It will not attack."),
    "reel": ("knocked-out-stars", "Off balance", "No armour, and it will not attack."),
    "sleep": ("sleepy", "Fast asleep", "Rounds left: {sleep}."),
}
ELEMENT_PICTURES = {"fire": "flame", "water": "water-drop", "leaf": "oak-leaf"}
PLACES = {"road": "The road", "town": "The town", "dungeon": "The dungeon", "wilds": "The wilds"}
# After these events the card shows: area, picture (or the event's own), title, line.
AFTERMATHS = {
    "ran_away": ("road", "run", "You got away", "Heroes call this a tactical stroll."),
    "battle_won": ("road", "trophy-cup", "Victory!", "The road is yours again."),
    "battle_lost": ("road", "knocked-out-stars", "Ouch", "You pick yourself up, and most of your dignity."),
    "won": ("dungeon", "stairs", "Floor cleared!", "The stairs go further down. They usually do."),
    "sneaked": (
        "dungeon",
        "stairs",
        "Nobody saw a thing",
        "The stairs go further down. Mind the creaky one.",
    ),
    "fled": ("dungeon", "run", "Back upstairs", "A good moment to heal, or to rethink your outfit."),
    "found_nothing": ("wilds", "high-grass", "Only grass", "Something rustles. It is more grass."),
    "knocked_out": ("wilds", "knocked-out-stars", "Knocked out", "A catch would have scored more."),
    "caught": ("wilds", "", "Caught!", "It joins your collection, and asks about snacks."),
    "left_wild": ("wilds", "high-grass", "Another time", "You both pretend that this never happened."),
    "potion": ("wilds", "round-potion", "Much better", "Your companion burps bravely."),
}


class Card(NamedTuple):
    area: str
    caption: str
    picture: str
    title: str
    line: str
    hp: int = 0
    max_hp: int = 0
    sign: tuple[str, str, str] | None = None  # picture, heading, detail


def scene(run: Run) -> Card:
    foe = run.foe
    if foe is None:
        return _aftermath(run, run.player.recent[0]["events"])
    area, caption, sign = "road", "Ambush!", None
    if run.player.menu == "duel":
        picture, heading, detail = INTENTS[foe.intent]
        figures = {
            "threat": span(*dungeon.threat(run)),
            "armour": dungeon.armour_now(foe),
            "sleep": foe.sleep,
        }
        area, sign = "dungeon", (picture, heading, detail.format_map(figures))
        caption = f"Floor {run.player.floor} · Level {foe.level} {'boss' if foe.boss else 'monster'}"
    elif run.player.menu == "wild":
        area, caption, sign = "wilds", "New species!" if foe.new_species else "Wild creature", _match(run)
    title = foe.name[0].upper() + foe.name[1:]
    return Card(area, caption, foe.picture, title, foe.description, foe.hp, foe.max_hp, sign)


def _match(run: Run) -> tuple[str, str, str]:
    mine, theirs = wilds.companion_element(run), run.facing.element
    verdict = "An even match."
    if wilds.STRONG_AGAINST.get(mine) == theirs:
        verdict = "Your companion is strong against it."
    elif wilds.STRONG_AGAINST.get(theirs) == mine:
        verdict = "It is strong against your companion."
    return ELEMENT_PICTURES.get(theirs, "paw-print"), f"{theirs.capitalize() or 'No'} kind", verdict


def _aftermath(run: Run, events: list[Event]) -> Card:
    for event in events:
        if event["type"] == "quiet":
            return Card("road", PLACES["road"], event["picture"], event["scene"], event["line"])
        if event["type"] in AFTERMATHS:
            area, picture, title, line = AFTERMATHS[event["type"]]
            return Card(area, PLACES[area], picture or event["picture"], title, line)
    world = run.world
    advice = world.description
    if world.has_town and world.has_dungeon and not run.worn:
        advice = "Your purse is heavy and your hands are empty. Buy some gear before you go down the dungeon."
    return Card(world.areas[0], "Where next?", world.picture, world.name, advice)
