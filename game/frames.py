"""Draws the templates of a turn quickly.

Such a template is rendered once for each way through its `if`s and loops, with a `Gap` for every value. What comes
out is a frame. After that, drawing is finding the right frame and filling its gaps.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial, wraps
from html import escape
from operator import itemgetter
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game import languages

# These, and what they include, may print text and whole numbers, loop, and test with `if`, `==` and `length`.
# Any other filter or tag that is given a value must be `deferred`. The tests compare each drawing with Django's.
FRAMED = {
    *("play/play.html", "play/menus/question.html", "play/menus/review.html"),
    *("raids/play.html", "raids/front.html", "raids/invitation.html"),
    *(f"play/parts/{name}.html" for name in ("bar", "button", "counter", "hidden", "line", "passage", "scene", "tabs")),
    *("play/questions/answer.html", "play/questions/words.html"),
}
MARK = "\0"  # on each side of a gap's number

Values = Mapping[str, Any]
Find = Callable[[Values], Any]


class Frame(NamedTuple):
    start: str
    rest: list[tuple[Find, str]]  # each gap, and the markup that follows it

    def filled(self, values: Values) -> SafeString:
        pieces = [self.start]
        for find, markup in self.rest:
            value = find(values)
            pieces += (value if isinstance(value, SafeString) else escape(str(value)), markup)
        return SafeString("".join(pieces))


class Fork(NamedTuple):
    """Something that a template asked about its values, and where each answer leads."""

    find: Find
    ways: dict[Hashable, "Fork | Frame"]


_starts: dict[Hashable, Fork | Frame] = {}


def draw(template_name: str, values: Values) -> SafeString:
    return (from_frame if template_name in FRAMED else render_to_string)(template_name, values)


def from_frame(template_name: str, values: Values) -> SafeString:
    key = (template_name, languages.current(), *values)
    found = _starts.get(key)
    while isinstance(found, Fork):
        found = found.ways.get(found.find(values))
    return (found or Tracing(values, _starts, key).frame_of(template_name)).filled(values)


class Tracing:
    """One rendering with gaps. It answers the template's questions from the real values, and leaves a fork for each."""

    def __init__(self, values: Values, ways: dict[Hashable, Fork | Frame], way: Hashable) -> None:
        self.values, self.ways, self.way = values, ways, way
        self.printed: list[Find] = []

    def ask(self, find: Find) -> Any:
        fork: Any = self.ways.setdefault(self.way, Fork(find, {}))
        self.ways, self.way = fork.ways, find(self.values)
        return self.way

    def frame_of(self, template_name: str) -> Frame:
        gaps = {name: Gap(self, itemgetter(name)) for name in self.values}
        start, *rest = render_to_string(template_name, gaps).split(MARK)
        finds = [self.printed[int(number)] for number in rest[::2]]
        frame = self.ways[self.way] = Frame(start, list(zip(finds, rest[1::2], strict=True)))
        return frame


class Gap:
    """Stands for a value, and knows how to find it among the values of any later drawing."""

    def __init__(self, tracing: Tracing, find: Find) -> None:
        self._tracing, self._find = tracing, find

    def then(self, step: Callable[[Any], Any]) -> "Gap":
        find = self._find
        return Gap(self._tracing, lambda values: step(find(values)))

    def _ask(self, step: Callable[[Any], Hashable]) -> Any:
        return self._tracing.ask(self.then(step)._find)

    def __getitem__(self, name: str) -> "Gap":
        return self.then(itemgetter(int(name)) if name.isdecimal() else partial(_attribute, name))

    def __iter__(self) -> Iterator["Gap"]:
        return (self.then(itemgetter(at)) for at in range(len(self)))

    def __bool__(self) -> bool:
        return self._ask(bool)

    def __len__(self) -> int:
        return self._ask(len)

    def __eq__(self, other: object) -> bool:
        return self._ask(lambda value: value == other)

    def __str__(self) -> str:
        self._tracing.printed.append(self._find)
        return f"{MARK}{len(self._tracing.printed) - 1}{MARK}"


def _attribute(name: str, of: Any) -> Any:
    """As a template finds it: a method is called, and what is missing is blank."""
    value = getattr(of, name, "")
    return value() if callable(value) else value


def deferred(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a filter or tag. Given a gap, it waits to be applied to what fills the gap."""

    @wraps(function)
    def patient(value: Any, *arguments: Any) -> Any:
        if isinstance(value, Gap):
            return value.then(lambda real: function(real, *arguments))
        return function(value, *arguments)

    return patient
