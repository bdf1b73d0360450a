"""Bold, italic and underlined words in a teacher's text, which are written **so**, *so* and _so_."""

import re
from html import escape

TAGS = {"**": "strong", "*": "em", "_": "u"}
# Only whole words, so that 2*3*4, a_b_c, __init__, a blank of _____ and `code` all stay as they are.
EMPHASIS = re.compile(
    r"`[^`\n]{1,300}`|(?<![\w*)\\])(\*\*|\*|_)(?=[^\W_]|[¿¡'\"“‘«])([^*_\n]{1,300})(?<!\s)\1(?![\w*(])"
)


def as_html(text: str) -> str:
    pieces, start = [], 0
    for found in EMPHASIS.finditer(text):
        if tag := TAGS.get(found[1]):
            pieces += [escape(text[start : found.start()]), f"<{tag}>{escape(found[2])}</{tag}>"]
            start = found.end()
    return "".join([*pieces, escape(text[start:])])
