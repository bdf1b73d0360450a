"""The state of a run's journey and of its perks, which is stored on the run as JSON."""

from dataclasses import dataclass, field
from typing import Any

Signpost = dict[str, Any]  # its "kind", and the "creature" or "event" that it names


@dataclass
class Journey:
    """The state of a run that has crossroads. It is stored as JSON, so a new field needs a default."""

    signposts: list[Signpost] = field(default_factory=list)  # for the next step: one for each direction, or a boss
    here: dict[str, Any] = field(default_factory=dict)  # what a pedlar or an event needs to remember
    events_offered: list[str] = field(default_factory=list)
    events_met: list[str] = field(default_factory=list)
    monsters_offered: list[int | None] = field(default_factory=list)  # the last few
    unusual_offered: list[Any] = field(default_factory=list)  # monsters' ids and events' keys
    explained: list[str] = field(default_factory=list)  # with those that the pupil knew already
    stamps: list[str] = field(default_factory=list)  # the kinds of signpost taken in this chapter, if they count


@dataclass
class Growth:
    """What a character has gained besides levels and gear. It is stored as JSON, so a new field needs a default."""

    perks: list[str] = field(default_factory=list)
    used_up: list[str] = field(default_factory=list)
    owed: int = 0  # perks still to be chosen
    boosts: dict[str, int] = field(default_factory=dict)  # by attribute
