"""The reading aids that an account has switched on."""

from collections.abc import Mapping

from django.db import transaction

from game.models import Account

AIDS = ("typeface", "larger", "contrast", "still", "aloud")


def aids_of(reader: object) -> tuple[str, ...]:
    """Empty for an anonymous visitor."""
    return tuple(aid for aid in AIDS if aid in getattr(reader, "reading", ()))


@transaction.atomic
def switch(account: Account, changes: Mapping[str, bool]) -> None:
    """Changes only the aids in `changes`, since a pupil and a teacher may both have the form open."""
    row = Account.objects.filter(pk=account.pk)
    stored = row.select_for_update().get().reading
    row.update(reading=[aid for aid in AIDS if changes.get(aid, aid in stored)])
