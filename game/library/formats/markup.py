"""HTML as the text that a pupil will see."""

import re
from html.parser import HTMLParser

import nh3
from django.utils.translation import gettext as _

from game.files.small_forms import small
from game.library.formats.parsed import Unsupported

MEDIA = re.compile(
    r"<(img|audio|video|iframe|object|embed|svg)\s[^<>]*=|@@PLUGINFILE@@|!\[[^\[\]]*\]\(|\[sound:", re.IGNORECASE
)
LAYOUT = re.compile(r"<(table|math)[\s>]", re.IGNORECASE)
MOST_TAGS = 500  # nested ones take quadratic time
BLOCKS = {"p", "div", "br", "li", "ol", "ul", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
EMPHASES = {"b": "**", "strong": "**", "i": "*", "em": "*", "u": "_", "ins": "_", "mark": "**"}
STYLES = {r"text-decoration[^;]*underline": "_", r"font-weight: *(bold|[6-9]00)": "**", r"font-style: *italic": "*"}
INLINE = {*EMPHASES, "sup", "sub", "span", "font", "code", "a"}
CLEANER = nh3.Cleaner(tags=BLOCKS | INLINE, attributes={"*": set(), "ol": {"start", "type"}, "span": {"style"}})
SIGNS_OF_HTML = re.compile(rf"</({'|'.join(BLOCKS | INLINE)})>|\S ?<br ?/?>|&(\w{{2,8}}|#\w{{2,6}});", re.IGNORECASE)
REFERS_TO_EMPHASIS = re.compile(
    r"""\b(bold(ed|face)?|italic\w*|underlined|highlighted|emphasi[sz]ed|marked|en\ gras|italique|soulign\w+|surlign\w+
        |negritas?|cursiva|subrayad\w+|destacad\w+|resaltad\w+|fett\w*|kursiv\w*|unterstrichen\w*|markierte\w*)\b""",
    re.IGNORECASE | re.VERBOSE,
)
ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]


def refuse_media(text: str) -> None:
    if MEDIA.search(text):
        raise Unsupported(_("It has a picture, a sound or a video."))


def is_html(text: str) -> bool:
    """A lone tag is more likely what the question is about."""
    return bool(SIGNS_OF_HTML.search(text))


def from_html(html: str, is_typed: bool = False, question: str = "") -> str:
    """An answer to type keeps no emphasis. Bold and italics are kept if the text, or its `question`, refers to them."""
    if "<" not in html and "&" not in html:
        return " ".join(html.split())
    if html.count("<") > MOST_TAGS:
        raise Unsupported(_("It has too much formatting."))
    if LAYOUT.search(html):
        raise Unsupported(_("It has a table or MathML."))
    writer = _Writer(set() if is_typed else {"_", "*", "**"} if REFERS_TO_EMPHASIS.search(html + question) else {"_"})
    writer.feed(CLEANER.clean(html if "<pre" in html else " ".join(html.split())))
    writer.close()
    return re.sub(r"( ?\0 ?)+", "\n", writer.text.replace("\xa0", " ").replace("\1\0", "\1")).replace("\1", " ").strip()


class _Writer(HTMLParser):
    """Takes cleaned HTML, with every tag closed. In its text, \\0 is a block's edge and \\1 ends a list's marker."""

    def __init__(self, emphases: set[str]) -> None:
        super().__init__()
        self.emphases, self.text = emphases, ""
        self.open: list[tuple[int, str]] = []  # where each inline element began, and its mark
        self.lists: list[tuple[str, int]] = []  # each open list's style, and its next number

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in INLINE:
            styled = (mark for style, mark in STYLES.items() if re.search(style, given.get("style", "")))
            self.open.append((len(self.text), EMPHASES.get(tag) or next(styled, "")))
            return
        self.text += "\0"
        if tag in ("ol", "ul"):
            start = int(given["start"]) if re.fullmatch(r"\d{1,4}", given.get("start", "")) else 1
            self.lists.append((given.get("type", "1") if tag == "ol" else "•", start))
        elif tag == "li" and self.lists:
            style, number = self.lists.pop()
            self.lists.append((style, number + 1))
            self.text += _marker(style, number) + "\1"

    def handle_endtag(self, tag: str) -> None:
        if tag not in INLINE:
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
