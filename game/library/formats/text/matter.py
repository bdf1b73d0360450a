"""Front and back matter: a worksheet's heading and a chatbot's tips, which can look like cards or questions."""

from game.library.formats.text.items import Item
from game.library.formats.text.lines import Kind

FEWEST_CARDS = 4  # that make a list of their own, beside a quiz or a table


def split_off_matter(items: list[Item], table_lines: list[int]) -> tuple[list[Item], list[Item]]:
    """Returns the questions, and the items before and after them that are too unlike them to be any."""
    firm = table_lines + [item.head.number for item in items if _is_firm(item)]
    body = firm or [item.head.number for item in items if item.answer]
    if not body:
        return items, []
    first, last, matter = min(body), max(body), []
    for side in ([e for e in items if e.head.number < first], [e for e in items if e.head.number > last]):
        if firm and sum(bool(item.answer) for item in side) < FEWEST_CARDS:
            answered = [item for item in side if item.answer and item.head.text.endswith("?")]
            is_title = len(answered) == 1 and answered[0] is items[0] and items[-1].head.kind is Kind.START
            matter += side if is_title else [item for item in side if item not in answered]
        else:
            matter += [item for item in side if item.is_open and _stands_apart(item, items, first)]
    dropped = set(map(id, matter))
    return [item for item in items if id(item) not in dropped], matter


def _is_firm(item: Item) -> bool:
    """Whether it has a number, a label or choices."""
    return item.head.kind is Kind.START or bool(item.choices) or bool(item.answer and item.answer.kind is Kind.ANSWER)


def _stands_apart(item: Item, items: list[Item], first: int) -> bool:
    return item.head.follows_gap if item.head.number > first else item is items[0] and first > item.head.number + 1
