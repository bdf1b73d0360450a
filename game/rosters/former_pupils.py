"""Which pupils on a list may have an account from one of the teacher's archived classes.

Two children can share a name, so a match is only suggested to the teacher. It is assumed only when most of the list
comes from one archived class.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from game.accounts import custody
from game.models import Account, Classroom, Membership

K = TypeVar("K")


class Candidates(NamedTuple):
    places: list[Membership]  # in archived classes, one for each account
    assumed: Membership | None = None


def former_places(classroom: Classroom, teacher: Account) -> QuerySet[Membership]:
    """Memberships of archived classes, newest class first. Pupils removed from this class are restored elsewhere."""
    removed = classroom.memberships.filter(removed=True).values("account")
    places = custody.former_pupils(teacher).exclude(account__in=removed)
    return places.select_related("account__managed_by", "classroom").order_by("-classroom_id", "pk")


def candidates(teacher: Account, fitting: Mapping[K, list[Membership]], length: int) -> dict[K, Candidates]:
    """`fitting` maps each row to the memberships that match its name. `length` is the length of the whole list."""
    allowed = manageable(teacher, {place.account for places in fitting.values() for place in places})
    fitting = {row: [place for place in places if place.account in allowed] for row, places in fitting.items()}
    main = _main_class(fitting.values(), length)
    in_main = {row: [place for place in places if place.classroom_id == main] for row, places in fitting.items()}
    claims = Counter(place for places in in_main.values() for place in places)
    found = {}
    for row, places in fitting.items():
        by_account: dict[int, Membership] = {}
        for place in [*in_main[row], *places]:
            by_account.setdefault(place.account_id, place)
        # Nothing on a list says which of two namesakes is which.
        is_clear = len(in_main[row]) == 1 and claims[in_main[row][0]] == 1
        found[row] = Candidates(list(by_account.values()), in_main[row][0] if is_clear else None)
    return found


def manageable(teacher: Account, accounts: Collection[Account]) -> set[Account]:
    """A list must not give a teacher an account whose password they cannot reset already."""
    return {account for account in accounts if custody.may_manage(teacher, account)}


def _main_class(rows: Collection[list[Membership]], length: int) -> int | None:
    """The id of the class that had most of the list, if one did. One name is never most of a list."""
    row_counts = Counter(class_id for places in rows for class_id in {place.classroom_id for place in places})
    members = defaultdict(set)
    for place in (place for places in rows for place in places):
        members[place.classroom_id].add(place)
    shares = ((min(count, len(members[class_id])), class_id) for class_id, count in row_counts.items())
    share, class_id = max(shares, default=(0, None))
    return class_id if share > max(1, length / 2) else None
