"""HTML as the text that a pupil will see."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape, unescape
from html.parser import HTMLParser

import nh3
from django.utils.translation import gettext as _

from game.files.small_forms import small
from game.library.formats.links import link_to
from game.library.formats.parsed import Unsupported

UNPLAYABLE = re.compile(r"<(video|iframe|object|embed|svg)\s[^<>]*=", re.IGNORECASE)
MEDIA = re.compile(
    r"""<img\s(?:"[^"]*"|'[^']*'|[^<>"'])*+> | <audio\b[^<>]*>(?:(?!</?audio).){0,2000}+</audio>
      | <a\s[^<>]*\.(?:mp3|m4a|ogg|wav)["'?][^<>]*>[^<>]*</a> | \[sound:(?P<sound>[^\[\]]{1,300})\]""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
MATHML = re.compile(r"<math[\s>](?:(?!</?math).)*+</math>", re.IGNORECASE | re.DOTALL)
ITS_LATEX = re.compile(r"""<annotation [^<>]*tex["']>([^<>]*)<""", re.IGNORECASE)
CELLS = {"td", "th"}
MOST_TAGS = 2000  # nested ones take quadratic time
BLOCKS = {
    "p",
    "div",
    "br",
    "li",
    "ol",
    "ul",
    "pre",
    "blockquote",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "table",
    "caption",
}
EMPHASES = {"b": "**", "strong": "**", "i": "*", "em": "*", "u": "_", "ins": "_", "mark": "**"}
STYLES = {r"text-decoration[^;]*underline": "_", r"font-weight: *(bold|[6-9]00)": "**", r"font-style: *italic": "*"}
INLINE = {*EMPHASES, "sup", "sub", "span", "font", "code", "a"}
CLEANER = nh3.Cleaner(
    tags=BLOCKS | INLINE | CELLS | {"tr"}, attributes={"*": set(), "ol": {"start", "type"}, "span": {"style"}}
)
SIGNS_OF_HTML = re.compile(
    rf"</({'|'.join(BLOCKS | INLINE)})>|\S ?<br ?/?>|&(\w{{2,8}}|#\w{{2,6}});|<(img|audio) [^<>]*src=", re.IGNORECASE
)
REFERS_TO_EMPHASIS = re.compile(
    r"""\b(bold(ed|face)?|italic\w*|underlined|highlighted|emphasi[sz]ed|marked|en\ gras|italique|soulign\w+|surlign\w+
        |negritas?|cursiva|subrayad\w+|destacad\w+|resaltad\w+|fett\w*|kursiv\w*|unterstrichen\w*|markierte\w*)\b""",
    re.IGNORECASE | re.VERBOSE,
)
ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]


def with_links(text: str, protect: Callable[[str], str] = str) -> str:
    """With a link for each picture or sound that HTML, or Anki's `[sound:…]`, names. Raises Unsupported."""
    if UNPLAYABLE.search(text):
        raise Unsupported(_("It has a video, or a drawing that is not a picture."))
    return MEDIA.sub(lambda found: protect(_link(found)), text)


def _link(found: re.Match[str]) -> str:
    if found["sound"]:
        return link_to(unescape(found["sound"]))
    reader = _Attributes()
    reader.feed(found[0])
    given = reader.found
    if "equation_image" in given.get("class", ""):  # Canvas's picture of an equation
        return rf"\({given.get('data-equation-content') or given.get('title', '')}\)"
    return link_to(given.get("src") or given.get("href", ""), given.get("alt", ""))


class _Attributes(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found = {name: value for name, value in attrs if value} | self.found


def is_html(text: str) -> bool:
    """A lone tag is more likely what the question is about."""
    return bool(SIGNS_OF_HTML.search(text))


def from_html(html: str, is_typed: bool = False, question: str = "") -> str:
    """An answer to type keeps no emphasis. Bold and italics are kept if the text, or its `question`, refers to them."""
    if "<" not in html and "&" not in html and "[sound:" not in html:
        return " ".join(html.split())
    if html.count("<") > MOST_TAGS:
        raise Unsupported(_("It has too much formatting."))
    html = with_links(MATHML.sub(_formula, html) if "<math" in html else html, escape)
    writer = _Writer(set() if is_typed else {"_", "*", "**"} if REFERS_TO_EMPHASIS.search(html + question) else {"_"})
    writer.feed(CLEANER.clean(html))
    writer.close()
    text = re.sub("\1 ?\0", "\1", re.sub(" +", " ", writer.text).replace("\xa0", " "))
    return re.sub(r"( ?\0 ?)+", "\n", text).replace("\1 ", "\1").replace("\1", " ").replace("\2", " ").strip()


def _formula(found: re.Match[str]) -> str:
    """Canvas hides MathML beside its picture of an equation, which has the LaTeX too."""
    if "equation_image" in found.string:
        return ""
    if latex := ITS_LATEX.search(found[0]):
        return rf"\({latex[1]}\)"
    raise Unsupported(_("It has MathML. Write the formula in LaTeX."))


class _Writer(HTMLParser):
    """Takes cleaned HTML, with every tag closed. In its text, \\0 is a block's edge and \\1 ends a list's marker.

    \\2 is a space that must be kept.
    """

    def __init__(self, emphases: set[str]) -> None:
        super().__init__()
        self.emphases, self.text = emphases, ""
        self.open: list[tuple[int, str]] = []  # where each inline element began, and its mark
        self.lists: list[tuple[str, int]] = []  # each open list's style, and its next number
        self.depths = Counter[str]()
        self.cells: list[int] = []  # where each open cell began

    def handle_data(self, data: str) -> None:
        is_kept = self.depths["pre"]
        self.text += data.replace(" ", "\2") if is_kept else re.sub(r"[^\S\xa0]+", " ", data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self.depths[tag] += 1
        if tag in CELLS:
            self.cells.append(len(self.text))
            return
        if tag in INLINE:
            styled = (mark for style, mark in STYLES.items() if re.search(style, given.get("style", "")))
            self.open.append((len(self.text), EMPHASES.get(tag) or next(styled, "")))
            return
        self.text += "\0|" if tag == "tr" else "\0"
        if tag in ("ol", "ul"):
            start = int(given["start"]) if re.fullmatch(r"\d{1,4}", given.get("start", "")) else 1
            self.lists.append((given.get("type", "1") if tag == "ol" else "•", start))
        elif tag == "li" and self.lists:
            style, number = self.lists.pop()
            self.lists.append((style, number + 1))
            self.text += _marker(style, number) + "\1"

    def handle_endtag(self, tag: str) -> None:
        self.depths[tag] -= 1
        if tag in CELLS and self.cells:
            start = self.cells.pop()
            words = " ".join(re.sub(r"(?<![\\(])\|(?![^()]*\\\))|[\0\1]", " ", self.text[start:]).split())
            self.text = f"{self.text[:start].rstrip(' ')}\2{words}\2|"
        elif tag not in INLINE:
            self.text += "\0"
            self.lists = self.lists[:-1] if tag in ("ol", "ul") else self.lists
        elif self.open:
            start, mark = self.open.pop()
            inside = self.text[start:]
            if tag in ("sup", "sub"):
                inside = small(inside.strip(), tag)
            elif mark in self.emphases and (words := inside.strip()) and not re.search("[*_\0]", words):
                inside = inside.replace(words, mark + words + mark)
            self.text = self.text[:start] + inside


def _marker(style: str, number: int) -> str:
    names = {"a": "abcdefghijklmnopqrstuvwxyz", "i": ROMAN}.get(style.lower(), ())
    name = names[number - 1] if 0 < number <= len(names) else str(number)
    return "•" if style == "•" else f"{name.upper() if style.isupper() else name}."
