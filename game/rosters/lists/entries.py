"""Decides whether each row is a pupil, and gives the reason for any row that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rosters.lists import labels, names
from game.rosters.lists.doubts import Doubts
from game.rosters.lists.layout import MOSTLY, NO_TEXT, Columns, Layout, Line
from game.rosters.lists.names import Habits, Name
from game.rosters.lists.sections import Section, cell_by_cell, is_comment, twins_apart
from game.rosters.lists.vocabulary import is_word, known, words_in

NOBODY = Name()
IDENTIFYING = re.compile(r"@|\d{4}")  # an email address, an ID or a date


@dataclass
class Entry:
    line: Line
    name: Name = NOBODY  # blank if the row names nobody, or repeats an earlier row
    left_out: str = ""  # the reason
    text: str = ""  # the cells that the name came from

    def quotation(self) -> str:
        """Enough of the row's text for the teacher to recognise it."""
        return self.text if self.name.given else str(self.line)


def entries_of(sections: list[Section], chosen: Columns | None) -> list[Entry]:
    """`chosen` is the teacher's choice of columns. It applies to each section that was guessed to be like the first."""
    entries: list[Entry] = []
    earlier: dict[str, Entry] = {}
    for section in sections:
        guessed = section.layout.columns
        section = _one_person_per_line(section, chosen if chosen and guessed == sections[0].layout.columns else guessed)
        entries += [Entry(line, left_out=_("Above the headings")) for line in section.above]
        if section.heading:
            entries.append(Entry(section.heading, left_out=_("Headings")))
        habits = _habits(section)
        own = [_entry(line, section.layout, habits) for line in section.lines]
        people = [entry for entry in own if entry.name.given]
        _number(people)
        doubts = Doubts(section, [(entry.line, entry.name) for entry in people])
        for entry in people:
            entry.left_out = doubts.about(entry.line, entry.name, entry.text)
        for entry, first in list(_repeats(people, earlier, section)):
            entry.name, entry.left_out = NOBODY, _("The same name as row {row}").format(row=first.line.number)
        earlier = {names.comparison_key(entry.name): entry for entry in people} | earlier
        entries += own
    return entries


def _one_person_per_line(section: Section, columns: Columns) -> Section:
    """The section with these columns applied, and any line that names several people split up."""
    if columns.every_cell:
        # Keep the "visit" heading: an attendance log repeats names, whichever cells they are in.
        headed = {meaning: at for meaning, at in section.layout.headed.items() if meaning == "visit"}
        return section._replace(lines=list(cell_by_cell(section.lines)), layout=Layout(Columns(0), headed))
    lines = list(twins_apart(section.lines)) if columns.family is None else section.lines
    return section._replace(lines=lines, layout=section.layout._replace(columns=columns))


def _habits(section: Section) -> Habits:
    columns = section.layout.columns
    texts = [line.at(columns.given) for line in section.lines if line.at(columns.given) and not is_comment(line)]
    heading = section.heading.at(columns.given) if section.heading else ""
    return Habits(
        columns.family_first,
        1 if known("two_families").isdisjoint(words_in(heading)) else 2,
        sum(map(names.may_give_sex, texts)) >= max(2, len(texts) * MOSTLY),
    )


def _entry(line: Line, layout: Layout, habits: Habits) -> Entry:
    columns, headed = layout.columns, layout.headed
    given, family, preferred = line.at(columns.given), line.at(columns.family), line.at(columns.preferred)
    if columns.family is not None and columns.family == headed.get("family", columns.family):
        family = _unless_blank(line.at(headed.get("preferred_family"))) or family
        family = f"{line.at(headed.get('particle'))} {family} {line.at(headed.get('second_family'))}".strip()
    preferred = _unless_blank(preferred)
    if (first := names.part_of_name(preferred or given, habits)) and (last := names.part_of_name(family, habits)):
        name = names.joined(first, last)
    else:
        name = names.whole_name(given or family, habits)
        name = names.joined(names.part_of_name(preferred, habits), name.family) if preferred else name
    text = " ".join(filter(None, (preferred or given, family)))
    if fault := _fault(line, name, text):
        return Entry(line, left_out=fault, text=text)
    return Entry(line, name, text=text)


def _unless_blank(text: str) -> str:
    return "" if is_word(text, "blank") or not names.part_of_name(text) else text


def _fault(line: Line, name: Name, text: str) -> str:
    if is_comment(line) or is_word(str(name), "nobody") or labels.is_label(text) or is_word(str(line), "adult"):
        return _("Not a person")
    if names.is_garbled(text):
        return _("Some of its letters are garbled")
    if text.split()[:1] == [NO_TEXT]:
        return _("The spreadsheet has a date or an error in place of the name")
    return "" if any(map(str.isalpha, name.given)) else _("No name")


def _number(people: list[Entry]) -> None:
    """A number after a name stays only where it tells people apart. Elsewhere it may be an age or a year."""
    numbers = defaultdict(set)
    for entry in people:
        numbers[entry.name].add(names.last_number(entry.text))
    for entry in people:
        if len(numbers[entry.name]) > 1:
            entry.name = Name(f"{entry.name} {names.last_number(entry.text)}".strip())


def _repeats(people: list[Entry], earlier: dict[str, Entry], section: Section) -> Iterator[tuple[Entry, Entry]]:
    """Yields (repeat, original). In one table, equal names are two pupils unless they share an ID or it logs visits."""
    owned = {(cell, names.comparison_key(entry.name)) for entry in people for cell in entry.line.cells}
    owners = Counter(cell for cell, _name in owned)
    seen: dict[tuple[str, str], Entry] = {}
    for entry in people:
        person = names.comparison_key(entry.name)
        signs = [cell for cell in entry.line.cells if IDENTIFYING.search(cell) and owners[cell] == 1]
        signs += ["any visit"] * ("visit" in section.layout.headed)
        if first := earlier.get(person) or next((seen[person, sign] for sign in signs if (person, sign) in seen), None):
            yield entry, first
        else:
            seen.update({(person, sign): entry for sign in signs})
