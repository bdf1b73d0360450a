"""The built-in worlds' names and descriptions, as messages to be translated."""

from collections.abc import Iterator

from babel.messages import Message

from game.content import read
from game.content.sceneries import GAMBLES, SCENERIES
from game.rules.catalogue import FIRST_STORY, STAND_INS
from game.words.foe_names import with_articles
from game.worlds.built_in_worlds import built_in

PLACE = [("game/content", 0)]


def built_in_messages() -> Iterator[Message]:
    rows = [("scene" if kind == "scene" else "creature", {"name": name}) for kind, name in STAND_INS.items()]
    rows.append(("story", FIRST_STORY))
    for world in map(built_in, read("worlds")):
        rows += [
            ("world", world),
            *((kind, row) for kind in ("item", "creature", "scene") for row in world[f"{kind}s"]),
            *(("story", row) for row in world["stories"]),
        ]
    for kind, row in rows:
        name = row["name"]
        notes = [f"Its picture is “{row['picture']}”."] if "picture" in row else []
        yield Message(name, locations=PLACE, auto_comments=notes, context=kind)
        for text in (
            *map(row.get, ("description", "opening", "ending")),
            *(with_articles(name) if kind == "creature" else ()),
        ):
            if text:
                yield Message(text, locations=PLACE, auto_comments=[f"Of “{name}”."], context=kind)
    yield from _scenery_messages()


def _scenery_messages() -> Iterator[Message]:
    groups: list[tuple[str, ...]] = [(place.name, place.line) for each in SCENERIES.values() for place in each.places]
    groups += [(way.name,) for each in SCENERIES.values() for way in each.ways.values()]
    for event in GAMBLES.values():
        told = (text for bet in event.bets.values() for text in (bet.label, bet.won, bet.lost))
        groups.append((event.title, event.joke, *filter(None, told)))
    for name, *others in groups:
        yield Message(name, locations=PLACE)
        yield from (Message(text, locations=PLACE, auto_comments=[f"Of “{name}”."]) for text in others)
