"""The numbers and letters that Word puts before a list's paragraphs. They are not in the text, but a key names them."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from game.library.formats.markup import ROMAN

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LEVELS = 9
MOST_STYLES_DEEP = 5


def value_at(element: Element | None, path: str) -> str:
    """`path` is as in `pPr/numPr/ilvl`."""
    found = None if element is None else element.find("/".join(W + name for name in path.split("/")))
    return "" if found is None else found.get(f"{W}val", "")


def _whole(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else default


class Numbering:
    """Takes the document's paragraphs in order."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self.lists = {each.get(f"{W}numId"): each for each in numbering.iterfind(f"{W}num")}
        self.designs = {each.get(f"{W}abstractNumId"): each for each in numbering.iterfind(f"{W}abstractNum")}
        self.styles = {each.get(f"{W}styleId"): each for each in styles.iterfind(f"{W}style")}
        self.counts = defaultdict[str, dict[int, int]](dict)  # lists of one design count on from each other
        self.restarted: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> str:
        list_id, depth = self._place_of(paragraph)
        if (level := self._level(list_id, depth)) is None:
            return ""
        if value_at(level, "numFmt") == "bullet":
            return "•"
        counts = self.counts[value_at(self.lists[list_id], "abstractNumId")]
        start = _whole(value_at(level, "start"), 1)
        counts[depth] = counts.get(depth, start - 1) + 1
        if (restart := value_at(self._override(list_id, depth), "startOverride")) and (
            (list_id, depth) not in self.restarted
        ):
            counts[depth] = _whole(restart, 1)
            self.restarted.add((list_id, depth))
        for deeper in range(depth + 1, LEVELS):
            counts.pop(deeper, None)

        def figure(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            return _written(counts.get(at, 1), value_at(self._level(list_id, at), "numFmt"))

        return re.sub("%([1-9])", figure, value_at(level, "lvlText")[:60])

    def _place_of(self, paragraph: Element) -> tuple[str, int]:
        """Its list and its depth, which it may have from its style."""
        holders: list[Element | None] = [paragraph, self.styles.get(value_at(paragraph, "pPr/pStyle"))]
        while len(holders) < MOST_STYLES_DEEP:
            holders.append(self.styles.get(value_at(holders[-1], "basedOn")))
        list_id, depth = (
            next(filter(None, (value_at(each, f"pPr/numPr/{name}") for each in holders)), "")
            for name in ("numId", "ilvl")
        )
        return list_id, _whole(depth, 0)

    def _override(self, list_id: str, depth: int) -> Element | None:
        return self.lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']")

    def _level(self, list_id: str, depth: int) -> Element | None:
        if list_id not in self.lists:
            return None
        design, override = (
            self.designs.get(value_at(self.lists[list_id], "abstractNumId")),
            self._override(list_id, depth),
        )
        if override is not None and (own := override.find(f"{W}lvl")) is not None:
            return own
        return None if design is None else design.find(f"{W}lvl[@{W}ilvl='{depth}']")


def _written(count: int, form: str) -> str:
    names = {"Letter": "abcdefghijklmnopqrstuvwxyz", "Roman": ROMAN}.get(form[5:], ())
    name = names[count - 1] if 0 < count <= len(names) else str(count)
    return "" if form == "none" else name.upper() if form.startswith("upper") else name
