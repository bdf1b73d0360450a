"""The kinds of question. Each file here registers its own, so a new one needs no mention anywhere else."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from game.dice import Dice
from game.questions.asked import Asked, Given
from game.questions.kinds.base import KINDS, Kind, Written

__all__ = ["KINDS", "Kind", "in_order", "kind_of", "mark", "shuffled", "usual_kind", "with_keys"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def in_order() -> list[Kind]:
    """As the editor lists them."""
    return sorted(KINDS.values(), key=lambda kind: kind.position)


def usual_kind(written: Written) -> Kind:
    """For a question whose teacher has not said."""
    return max(KINDS.values(), key=lambda kind: kind.sureness(written))


def kind_of(asked: Asked) -> Kind:
    return KINDS[asked.kind]


def mark(asked: Asked, given: Given) -> bool | None:
    """Whether the answer is right. None if it cannot be marked, as when it is words where a number is wanted."""
    kind = kind_of(asked)
    return kind.mark(asked, given) if given and kind.fits(given) else None


def shuffled(asked: Asked, dice: Dice, purpose: str = "order") -> Asked:
    return kind_of(asked).shuffled(asked, dice, purpose)


def with_keys(questions: Sequence[Asked]) -> list[Asked]:
    """Gives one topic's questions the buttons under their answer boxes."""
    by_kind = defaultdict(list)
    for asked in questions:
        by_kind[asked.kind].append(asked)
    keys = {name: KINDS[name].keypad(own) for name, own in by_kind.items()}
    return [each._replace(keys=keys[each.kind]) if keys[each.kind] else each for each in questions]
