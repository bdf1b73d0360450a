import os
from pathlib import Path
from typing import Any

from django.core.management.commands import dumpdata

from game.files.private import GROUP_AND_OTHERS, make_private


class Command(dumpdata.Command):
    """Django's `dumpdata`, but the file is private, since it holds pupils' names and password hashes."""

    def handle(self, *app_labels: str, **options: Any) -> None:
        make_private(Path(options["output"] or "/dev/stdout"))  # /dev/stdout covers `dumpdata > site.json`
        usual = os.umask(GROUP_AND_OTHERS)  # Django opens the file itself
        try:
            super().handle(*app_labels, **options)
        finally:
            os.umask(usual)
