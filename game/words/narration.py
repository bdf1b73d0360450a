"""What happened, in words. Stored turns are told from here, so no event type may ever be dropped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.roles import Blow
from game.rules.run import Event

ENDINGS = {
    "died": "You ran out of Health.",
    "fainted": "Your companion fainted, and has earned a long nap.",
    "steps": "You spent your last step.",
    "turns": "You played 10,000 turns. Even legends have to stop.",
    "quit": "You chose to quit.",
    "season": "Your teacher started a new season.",
    "contest_began": "Your teacher started a contest.",
    "contest_closed": "Your teacher closed the contest.",
}
INTRODUCTIONS = {
    "road": "Walk the road for small, steady points.",
    "town": "Buy gear and supplies in town.",
    "dungeon": "Descend for big points, and real danger.",
    "wilds": "Search for creatures to tire out and catch.",
}
FIGURE_NAMES = {
    "health": "Health",
    "mana": "Mana",
    "companion_hp": "companion HP",
    "score": "score",
    "gold": "gold",
    "experience": "experience",
}


def _used(event: Event) -> str:
    gains = [f"{event[name]} {FIGURE_NAMES[name]}" for name in ("health", "mana") if event[name]]
    return "You use {item} and regain " + " and ".join(gains) + "."


def _monster_hit(event: Event) -> str:
    heavy = Blow(*event["blow"]).times > 1
    if event["share"] == 1:
        return "{foe} lands a heavy blow for {damage}." if heavy else "{foe} hits you for {damage}."
    return "You block the heavy blow, and take {damage}." if heavy else "You block, and take {damage}."


SENTENCES: dict[str, str | Callable[[Event], str]] = {
    "began": "Your story begins. Score all that you can!",
    "introduced": lambda event: INTRODUCTIONS[event["area"]],
    "ended": lambda event: ENDINGS[event["ending"]],
    "quiet": "You walk {direction}. {scene}",
    "ambushed": "You walk {direction}. Ambush! {a_foe} blocks the road.",
    "ran_away": "You outrun {foe}.",
    "run_failed": "You try to run, but {foe} is faster.",
    "called_to_battle": "Prepare for battle!",
    "battle_won": "{move}! You beat {foe}.",
    "battle_lost": "{move}! It is not enough: {foe} wins this one.",
    "status": "You have {health} Health and a score of {score}.",
    "bought": "You buy {count}{item} for {gold:,} gold.",
    "stowed": "It goes in your bag. You are still wearing {worn}.",
    "sold": "You sell {count}{item} for {gold:,} gold.",
    "wore": "You put on {item}.",
    "removed": "You take off {item}.",
    "used": _used,
    "descended": "You go down to floor {floor}. {foe} is waiting.",
    "returned": "You go back to floor {floor}. {foe} has healed, and remembers you.",
    "attacked": lambda event: ("Critical hit! " if event["blow"][3] > 1 else "") + "You hit for {damage}.",
    "mended": "You mend {health} Health.",
    "special_hit": "{move}! You hit for {damage}.",
    "special_failed": "You try to {move}, but {foe} spots you.",
    "put_to_sleep": "{move}! {foe} loses {rounds} rounds.",
    "defended": lambda event: "You defend, and regain {mana} Mana." if event["mana"] else "You defend.",
    "stole": "You steal {gold:,} gold, and it is still your go.",
    "steal_failed": "Your hand finds an empty pocket.",
    "fled": "You get away. {foe} will be waiting on floor {floor}.",
    "flee_failed": "You run for the stairs, but {foe} gets there first.",
    "monster_hit": _monster_hit,
    "monster_drained": lambda event: "{foe} drains {mana} Mana." if event["mana"] else "{foe} drains nothing.",
    "monster_mended": "{foe} mends {hp} HP.",
    "monster_guard": "{foe} stays on guard.",
    "monster_reel": "{foe} gets its balance back.",
    "monster_sleep": "{foe} snores.",
    "won": "You beat {foe}!",
    "sneaked": "You tiptoe past {foe}.",
    "levelled": "You reach level {level}!",
    "dropped": "It drops {item}, which goes in your bag.",
    "drop_left": "It drops {item}, but you cannot carry another.",
    "found_nothing": "You roll {roll}, and needed less than {below}. You find nothing.",
    "found": "You roll {roll}, and find a wild {foe} with {hp} HP!",
    "companion_hit": lambda event: "Your companion hits for {damage}." + " A strong match!" * event["strong"],
    "wild_hit": "{foe} hits back for {damage}.",
    "knocked_out": "{foe} faints, and will wake up wondering what happened.",
    "caught": lambda event: "You roll {roll}, and catch {foe}!" + " A new species!" * event["new"],
    "missed": lambda event: (
        "You roll {roll}, and needed {faces} or less. The orb bounces off."
        if event["faces"]
        else "The orb bounces off. At full HP, nothing can be caught."
    ),
    "potion": "Your companion drinks a potion, and regains {hp} HP.",
    "left_wild": "You back away from {foe}.",
}


class Line(NamedTuple):
    text: str
    working: str = ""  # the sum behind a blow


class Change(NamedTuple):
    text: str
    good: bool


class Passage(NamedTuple):
    """One turn, told."""

    lines: tuple[Line, ...]
    changes: tuple[Change, ...]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def passage(events: list[Event], changes: dict[str, int]) -> Passage:
    # In a fixed order, because PostgreSQL does not keep the order of JSON keys.
    told = [Change(f"{signed(changes[k])} {name}", changes[k] > 0) for k, name in FIGURE_NAMES.items() if k in changes]
    return Passage(tuple(map(line, events)), tuple(told))


def line(event: Event) -> Line:
    sentence = SENTENCES[event["type"]]
    figures: dict[str, Any] = {
        **event,
        "count": f"{event['quantity']} × " if event.get("quantity", 1) > 1 else "",
    }
    if foe := event.get("foe"):
        # A name in lower case is a kind of person, such as "bandit", and needs an article.
        common = foe[0].islower()
        figures["foe"] = f"the {foe}" if common else foe
        figures["a_foe"] = f"{'An' if foe[0] in 'aeiou' else 'A'} {foe}" if common else foe
    text = (sentence if isinstance(sentence, str) else sentence(event)).format_map(figures)
    return Line(text[0].upper() + text[1:], working(event) if "blow" in event else "")


def working(event: Event) -> str:
    blow = Blow(*event["blow"])
    text = f"{blow.attribute} {blow.power} + roll {blow.roll}"
    if blow.times > 1:
        text = f"({text}) × {blow.times}"
    if blow.armour:
        text += f" − armour {blow.armour}"
    floored = (blow.power + blow.roll) * blow.times - blow.armour < blow.damage
    text += ", but at least 1" if floored else f" = {blow.damage}"
    share = event.get("share", 1)
    if share == 1:
        return text
    rounding = ", rounded down," if blow.damage % share else ""
    return f"{text}; then ÷ {share}{rounding} = {event['damage']}"


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")
