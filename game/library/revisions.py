"""A teacher's edits to a preview, and the questions that they have unticked. The preview's form carries them."""

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.http import QueryDict

from game.library import cards
from game.library.formats.choices import in_order
from game.library.formats.parsed import LONGEST_DRAFT, ParsedFile, ParsedQuestion
from game.models.question_checks import MOST_RIGHT
from game.questions.asked import CHOICE, LETTERS, NUMBER, TYPED
from game.questions.lines import as_lines, from_lines
from game.text import tidy_lines

EDITABLE = ("text", "right", "wrong", "explanation")
LONGEST_EDIT = MOST_RIGHT * LONGEST_DRAFT // 8  # characters. Validation gives the real limits


def editable(values: Mapping[str, Any]) -> dict[str, str]:
    """The fields as an editor shows them, and as a browser sends them back."""
    written = (as_lines(each) if isinstance(each := values.get(name, ""), list) else each for name in EDITABLE)
    texts = (each[:LONGEST_EDIT].replace("\0", "�") for each in written)
    return dict(zip(EDITABLE, map(tidy_lines, texts), strict=True))


def checksum(fields: Mapping[str, str]) -> str:
    return f"{zlib.crc32(ascii(list(fields.values())).encode()):x}"


@dataclass
class Revisions:
    edits: dict[str, dict[str, str]] = field(default_factory=dict)  # by `ParsedQuestion.ref`
    unticked: set[str] = field(default_factory=set)

    def take(self, data: QueryDict) -> set[str]:
        """Adds what was changed on the page that was posted. Returns the refs of the questions that were edited."""
        edited, ticked = set(), set(data.getlist("keep"))
        self.unticked = (self.unticked | set(data.getlist("tickable"))) - ticked
        for name in data:
            if ref := name.removeprefix("shown-") if name.startswith("shown-") else "":
                fields = editable({each: data.get(f"{each}-{ref}", "") for each in EDITABLE})
                picked = data.get(f"pick-{ref}", "")
                if picked or f"without-{ref}" in data or checksum(fields) != data[name]:
                    self.edits[ref] = self.edits.get(ref, {}) | _with_answer(fields, tidy_lines(picked))
                    edited.add(ref)
        return edited

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()

    def apply(self, parsed: ParsedFile, reading: str, sides: str) -> list[ParsedQuestion]:
        """Changes `parsed`, and returns the unticked questions. `sides` is "front", "back" or "both".

        Refs include the `reading`, since another format or encoding may find other questions in the same lines.
        """
        prefix, seen = zlib.crc32(ascii(reading).encode()) % 1000, Counter[Any]()
        sheets: dict[str, int] = {}

        def with_ref(question: ParsedQuestion) -> ParsedQuestion:
            place = question.place
            seen[place] += 1
            return question._replace(
                ref=f"{prefix}-{sheets.setdefault(place.sheet, len(sheets))}-{place.number}-{seen[place]}"
            )

        found = [self._edited(with_ref(each)) for each in parsed.found]
        for remarks in (parsed.mistakes, parsed.unsupported):
            drafts = [(remark, with_ref(remark.draft)) for remark in remarks if remark.draft]
            found += [self._edited(draft) for _remark, draft in drafts if draft.ref in self.edits]
            remarks[:] = [remark._replace(draft=draft) for remark, draft in drafts if draft.ref not in self.edits]
        found.sort(key=lambda each: (sheets[each.place.sheet], each.place.number))
        fronts = [each for each in found if each.ref not in self.unticked]
        backs = [self._edited(cards.reversed_card(each)) for each in fronts if sides != "front"]
        parsed.found = [
            each for each in [*(fronts if sides != "back" else ()), *backs] if each.ref not in self.unticked
        ]
        return [each for each in [*found, *backs] if each.ref in self.unticked]

    def _edited(self, question: ParsedQuestion) -> ParsedQuestion:
        if not (edit := self.edits.get(question.ref)):
            return question
        texts = editable(edit)
        values = question.values | texts | {side: from_lines(texts[side]) for side in ("right", "wrong")}
        letter, right = edit.get("fixed_letter") or values.get("fixed_letter", ""), values["right"]
        letters = LETTERS[: len(right) + len(values["wrong"])]
        values["fixed_letter"] = letter if len(letter) == len(right) and set(letter) <= set(letters) else ""
        if (kind := values.get("kind", "")) == CHOICE or (values["wrong"] and kind in ("", TYPED, NUMBER)):
            values |= {"kind": "", "tolerance": "", "unit": "", "asks_unit": False}  # go by the answers
        if not values["explanation"] and "explanation" not in question.values:
            del values["explanation"]  # a stored one stays
        return question._replace(values=values, truth=None)


def _with_answer(fields: dict[str, str], picked: str) -> dict[str, str]:
    """A choice that is picked or typed as the answer is no longer a wrong one."""
    choices, right = from_lines(fields["wrong"]), from_lines(fields["right"] or picked)
    if len(right) != 1 or right[0] not in choices:
        return fields | {"right": as_lines(right)}
    values = in_order("", choices, [choices.index(right[0])])
    return fields | {
        "right": as_lines(right),
        "wrong": as_lines(values["wrong"]),
        "fixed_letter": values.get("fixed_letter", ""),
    }
