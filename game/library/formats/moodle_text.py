"""A text in one of Moodle's styles, as GIFT and Moodle XML both have them."""

from game.library.formats.markup import REFERS_TO_EMPHASIS, from_html, is_html
from game.library.formats.text import markdown


def from_moodle(text: str, style: str, question: str = "", is_typed: bool = False) -> str:
    """`style` is "html", "markdown", "plain" or blank. Moodle shows HTML in any text that is not marked as plain."""
    text = text.strip()
    if style == "html" and not is_typed:
        return from_html(text, question=question)
    if style == "markdown" and not REFERS_TO_EMPHASIS.search(text):
        text = markdown.plain(text)[0]
    return from_html(text.replace("\n", "<br>"), is_typed, question) if style != "plain" and is_html(text) else text
