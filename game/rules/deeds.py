"""Counts notable events in a run, so that badges and the end page's tip do not need the journal."""

from collections.abc import Iterable, Iterator

from game.roles import Blow
from game.rules.run import Event

COUNTED_AS = {
    **{
        kind: kind for kind in ("won", "stole", "sneaked", "caught", "knocked_out", "missed", "mastered", "battle_lost")
    },
    **dict.fromkeys(("special_hit", "put_to_sleep", "special_failed"), "special"),
    **dict.fromkeys(("spark_in_blow", "spark_in_roll"), "spark"),
}


def deeds_in(events: Iterable[Event], against_boss: bool = False) -> Iterator[str]:
    for event in events:
        kind = event["type"]
        if kind == "won" and against_boss:
            yield "boss"
        if kind in COUNTED_AS:
            yield COUNTED_AS[kind]
        elif kind == "monster_hit" and Blow(*event["blow"]).times > 1:
            yield "blocked_heavy" if event["share"] > 1 else "took_heavy"
        elif kind == "gambled" and event["bet"] != "safe":
            yield "gambled"
