"""The built-in worlds' names and descriptions, as messages to be translated."""

from collections.abc import Iterator

from babel.messages import Message

from game.content import read
from game.rules.catalogue import STAND_INS
from game.words.foe_names import with_articles
from game.worlds.built_in_worlds import built_in


def built_in_messages() -> Iterator[Message]:
    rows = [("scene" if kind == "scene" else "creature", {"name": name}) for kind, name in STAND_INS.items()]
    for world in map(built_in, read("worlds")):
        rows += [
            ("world", world),
            *((kind, row) for kind in ("item", "creature", "scene") for row in world[f"{kind}s"]),
        ]
    for kind, row in rows:
        name = row["name"]
        notes = [f"Its picture is “{row['picture']}”."] if "picture" in row else []
        yield Message(name, locations=[("game/content", 0)], auto_comments=notes, context=kind)
        for text in (row.get("description"), *(with_articles(name) if kind == "creature" else ())):
            if text:
                yield Message(text, locations=[("game/content", 0)], auto_comments=[f"Of “{name}”."], context=kind)
