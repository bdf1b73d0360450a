"""Reasons to think that a name on a list is not a pupil's. The teacher can overrule each with a tick."""

import re

from django.utils.translation import gettext as _

from game.sheets.people import labels, names
from game.sheets.people.layout import MOSTLY, Line
from game.sheets.people.names import Name
from game.sheets.people.sections import Section
from game.sheets.people.vocabulary import is_word, role_of
from game.text import quoted


class Doubts:
    """Most come from how a row differs from the rest of its table."""

    def __init__(self, section: Section, people: list[tuple[Line, Name]]) -> None:
        self.section, self.lines = section, [line for line, _name in people]
        self.role_at, self.status_at = map(section.layout.headed.get, ("role", "status"))
        self.pupils_are_marked = any(role_of(line.at(self.role_at)) == "pupil" for line in self.lines)
        self.salutes_are_rare = sum(_is_saluted(name) for _line, name in people) < len(people) * MOSTLY
        self.bulleted = [line.number for line in self.lines if names.LIST_MARK.match(str(line))]
        self.subheadings = [
            line
            for line in section.lines
            if len(line.filled()) == 1 and labels.is_label(str(line)) and role_of(str(line))
        ]

    def about(self, line: Line, name: Name, text: str) -> str:
        role, status = line.at(self.role_at) or self._role_among_forms(line), line.at(self.status_at)
        if role_of(role) == "adult" or (role and self.pupils_are_marked and not role_of(role)):
            return _("Their role is {role}").format(role=quoted(role))
        if is_word(status, "gone"):
            return _("Their status is {status}").format(status=quoted(status))
        if heading := self._adults_heading_over(line):
            return _("Listed under {heading}").format(heading=quoted(heading))
        if names.role_beside(text) == "adult" or (_is_saluted(name) and self.salutes_are_rare):
            return _("Looks like an adult")
        if len(self.bulleted) > 2 and not self.bulleted[0] <= line.number <= self.bulleted[-1]:
            return _("Outside the numbered or bulleted list")
        if self.section.heading and not name.family and not line.at(self.section.layout.columns.given):
            return "" if line.at(self.section.layout.columns.preferred) else _("No given name")
        return ""

    def _role_among_forms(self, line: Line) -> str:
        """A "teacher" where the pupils have 7B, or nothing. Among other words it may be who a pupil's contact is."""
        for at, cell in enumerate(line.cells):
            if at not in self.section.layout.columns[:3] and is_word(cell, "adult"):
                alike = sum(bool(re.search(r"\d|^$", other.at(at))) for other in self.lines)
                if alike >= len(self.lines) * MOSTLY and (not self.section.heading or self._all_have(at)):
                    return cell
        return ""

    def _all_have(self, column: int) -> bool:
        return all(line.at(column) for line in self.lines)

    def _adults_heading_over(self, line: Line) -> str:
        nearest = next((str(each) for each in reversed(self.subheadings) if each.number < line.number), "")
        return nearest if is_word(names.unmarked(nearest), "adult") else ""


def _is_saluted(name: Name) -> bool:
    return is_word(name.given.split()[0], "salutation")
