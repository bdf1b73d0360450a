"""HTML as the plain text that a pupil will see."""

import re
from html import unescape

import nh3
from django.utils.translation import gettext as _

from game.library.formats.parsed import Unsupported

MEDIA = re.compile(r"<(img|audio|video|iframe|object|embed|svg)\s[^<>]*=|@@PLUGINFILE@@|!\[[^\[\]]*\]\(", re.IGNORECASE)
LAYOUT = re.compile(r"<(table|math)[\s>]", re.IGNORECASE)
MOST_TAGS = 500  # nested ones take quadratic time
BLOCKS = {"p", "div", "br", "li", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
CLEANER = nh3.Cleaner(tags={*BLOCKS, "sup", "sub", "u"}, attributes={"*": set()})
SMALL_FORMS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ", strict=True))),
}


def refuse_media(text: str) -> None:
    if MEDIA.search(text):
        raise Unsupported(_("It has a picture, a sound or a video."))


def from_html(html: str) -> str:
    if "<" not in html and "&" not in html:
        return " ".join(html.split())
    if html.count("<") > MOST_TAGS:
        raise Unsupported(_("It has too much formatting."))
    if LAYOUT.search(html):
        raise Unsupported(_("It has a table or MathML."))
    text = CLEANER.clean(html if "<pre" in html else " ".join(html.split()))
    text = re.sub(r"<(sup|sub)>([^<]*)</\1>", _small, text)
    text = re.sub(r"</?u>", "_", text)  # a question may ask about "the underlined word"
    text = re.sub(r"( ?</?\w+> ?)+", "\n", text)
    return unescape(text.replace("&nbsp;", " ")).strip()


def _small(match: re.Match[str]) -> str:
    """Without this, 10² would become 102."""
    (sign, forms), text = SMALL_FORMS[match[1]], match[2].strip()
    if text in ("st", "nd", "rd", "th"):
        return text
    return "".join(forms[each] for each in text) if set(text) <= forms.keys() else f"{sign}({text})"
