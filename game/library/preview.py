"""The questions that a preview lists: those with a fault first, and those that would not change last."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from game.dice import QuickDice
from game.library.formats.parsed import ParsedQuestion
from game.library.import_plan import Outcome, QuestionPlan
from game.library.revisions import checksum, editable
from game.questions.asked import TYPED, Asked
from game.questions.kinds import shuffled
from game.questions.lines import from_lines
from game.questions.variants import variants

MOST_VARIANTS_SHOWN = 6


@dataclass
class Entry:
    found: ParsedQuestion
    outcome: Outcome | None = None
    fault: str = ""
    lacks_files: bool = False

    @property
    def status(self) -> str:
        return self.outcome.status if self.outcome else "faulty" if self.fault else "unticked"

    def status_label(self) -> str:
        return self.outcome.status_label() if self.outcome else _("left out")

    @cached_property
    def asked(self) -> Asked | None:
        return shuffled(self.outcome.asked(), QuickDice(self.found.ref)) if self.outcome else None

    def also_right(self) -> list[str]:
        asked = self.asked
        keys = asked.right if asked and asked.kind == TYPED else ()
        return [each for key in keys for each in variants(key, self.found.values["text"])[1:]][:MOST_VARIANTS_SHOWN]

    def editor(self) -> dict[str, Any]:
        fields = editable(self.found.values)
        needs_answer = not fields["right"] and "{{" not in fields["text"]
        to_pick = fields["wrong"].split("\n") if needs_answer and len(from_lines(fields["wrong"])) > 1 else []
        return {**fields, "shown": checksum(fields), "to_pick": to_pick}


def entries(plan: QuestionPlan, unticked: list[ParsedQuestion]) -> list[Entry]:
    faulty = [
        Entry(each.draft, fault=each.text, lacks_files=each.lacks_files) for each in plan.refusals() if each.draft
    ]
    others = [*(Entry(each.found, each) for each in plan.outcomes if each.found), *map(Entry, unticked)]
    return faulty + sorted(
        others,
        key=lambda each: (each.status == "unchanged", each.found.place.sheet, each.found.place.number, each.found.ref),
    )
