from collections.abc import Iterator
from typing import Any

from django.core import checks
from django.core.management.commands import check
from django.db import DatabaseError

from game.upkeep import backups, checkup
from game.upkeep.checkup import Finding


class Command(check.Command):
    """Django's `check`. With --deploy, it also looks at the site itself, and its faults count as warnings."""

    def handle(self, *app_labels: Any, **options: Any) -> None:
        if options["deploy"]:
            findings = [*checkup.of_the_way_in(), *_of_the_data()]
            faults = [each for each in findings if each.verdict == "fault"]
            for each in findings:
                if each not in faults:
                    self.stdout.write(f"{'Fine' if each.verdict == 'fine' else 'Note'}  {each.title}: {each.text}")
            warnings = [checks.Warning(each.text, obj=each.title, id=f"rpgsite.{each.subject}") for each in faults]
            checks.register(lambda **details: warnings, "site", deploy=True)
        super().handle(*app_labels, **options)


def _of_the_data() -> Iterator[Finding]:
    try:
        if backups.has_data():
            yield from checkup.of_the_data(is_the_server=False)
        else:
            yield Finding("backups", "unknown", "The game has never been started, so there is no data to check.")
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        yield Finding("backups", "fault", f"The database cannot be read, or `serve` has yet to upgrade it: {cause}")
