from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.i18n import checking, extracting, po_files, updating
from game.worlds.translatable_content import built_in_messages

MOST_LISTED = 50


class Command(BaseCommand):
    help = "Bring the languages' .po files up to date with the code, and list what is untranslated or wrong."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="CODE", help="such as es or pt-br. A new one gets a new file")

    def handle(self, *, codes: list[str], **options: Any) -> None:
        marked, count = extracting.marked(built_in_messages()), 0
        for code in map(str.lower, codes or po_files.translated()):
            faults = list(checking.faults(updating.update(code, marked), marked))
            count += len(faults)
            self.stdout.write(f"{po_files.po_file(code)}: {len(marked):,} messages, {len(faults):,} to put right")
            for fault in faults[:MOST_LISTED]:
                self.stdout.write(f"  {fault}")
        if count:
            raise CommandError("Put those right, and run this again.")
