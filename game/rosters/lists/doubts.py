"""Reasons to think that a name on a list is not a pupil's. The teacher can overrule each with a tick."""

import re

from django.utils.translation import gettext as _

from game.rosters.lists import labels, names
from game.rosters.lists.layout import MOSTLY, Line
from game.rosters.lists.names import Name
from game.rosters.lists.sections import MOST_COLUMNS, Section
from game.rosters.lists.vocabulary import is_word, known, role_of, words_in
from game.text import quoted

PHRASE = re.compile(r"( [a-z]+){2}$| (of|de|van|von)$")


class Doubts:
    """Most doubts come from how a row differs from the rest of its table."""

    def __init__(self, section: Section, people: list[tuple[Line, Name]]) -> None:
        self.section, self.lines = section, [line for line, _name in people]
        self.role_at, self.status_at = map(section.layout.headed.get, ("role", "status"))
        self.pupils_are_marked = any(role_of(line.at(self.role_at)) == "pupil" for line in self.lines)
        self.salutes_are_rare = sum(_has_salutation(name) for _line, name in people) < len(people) * MOSTLY
        self.bulleted = [line.number for line in self.lines if names.LIST_MARK.match(str(line))]
        self.form_columns = list(filter(self._holds_forms, range(MOST_COLUMNS)))
        self.switches = [
            (at, title, off)
            for at, title in enumerate(section.heading.cells if section.heading else ())
            for kind, off in (("active", "no"), ("gone", "yes"))
            if is_word(title, kind)
        ]
        self.subheadings = [
            line
            for line in section.lines
            if len(line.filled()) == 1 and labels.is_label(str(line)) and role_of(str(line))
        ]

    def about(self, line: Line, name: Name, text: str) -> str:
        role, status = line.at(self.role_at) or self._role_among_forms(line), line.at(self.status_at)
        if role_of(role) == "adult" or (role and self.pupils_are_marked and not role_of(role)):
            return _("Their role is {role}").format(role=quoted(role))
        if status := status if is_word(status, "gone") else self._switched_off(line):
            return _("Their status is {status}").format(status=quoted(status))
        if heading := self._adults_heading_over(line):
            return _("Listed under {heading}").format(heading=quoted(heading))
        if names.role_beside(text) == "adult" or (_has_salutation(name) and self.salutes_are_rare):
            return _("Looks like an adult")
        if not text.islower() and PHRASE.search(names.ASIDE.split(names.unmarked(text))[0].partition(",")[0]):
            return _("Does not look like a name")
        if len(self.bulleted) > 2 and not self.bulleted[0] <= line.number <= self.bulleted[-1]:
            return _("Outside the numbered or bulleted list")
        if self.section.heading and not name.family and not line.at(self.section.layout.columns.given):
            return "" if line.at(self.section.layout.columns.preferred) else _("No given name")
        return ""

    def _switched_off(self, line: Line) -> str:
        """Such as No under "Active", or Yes under "Suspended"."""
        return next((f"{title}: {line.at(at)}" for at, title, off in self.switches if is_word(line.at(at), off)), "")

    def _role_among_forms(self, line: Line) -> str:
        """Finds "teacher" in a column of forms (7B) or blanks. In other columns it may describe a pupil's contact."""
        return next((cell for cell in map(line.at, self.form_columns) if cell.isalpha() and is_word(cell, "adult")), "")

    def _holds_forms(self, column: int) -> bool:
        cells = [line.at(column) for line in self.lines]
        if column in self.section.layout.columns[:3] or (self.section.heading and not all(cells)):
            return False
        return sum(bool(re.search(r"\d|^$", cell)) for cell in cells) >= len(cells) * MOSTLY

    def _adults_heading_over(self, line: Line) -> str:
        nearest = next((str(each) for each in reversed(self.subheadings) if each.number < line.number), "")
        return nearest if known("adult").issuperset(words_in(names.unmarked(nearest))) else ""


def _has_salutation(name: Name) -> bool:
    return is_word(name.given.split()[0], "salutation")
