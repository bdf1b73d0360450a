"""Filters that show numbers, dates and maths in the reader's language. Every template has them."""

from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from game import languages
from game.i18n import formats
from game.words import emphasis, maths
from game.words.sums import prompt_for_scripts

register = template.Library()
register.filter(formats.number)
register.filter(formats.percent)
register.filter(formats.when)
register.filter(languages.translated)  # `{% translate text %}` fails to translate text with a per cent sign in it
register.filter(prompt_for_scripts)


@register.filter
@lru_cache(maxsize=4096)
def with_maths(text: str) -> SafeString:
    """A teacher's text, with its spaces kept, and its LaTeX and emphasis drawn."""
    pieces = "".join(piece if is_drawn else emphasis.as_html(piece) for piece, is_drawn in maths.pieces(text))
    return SafeString(f'<span class="as-typed">{pieces}</span>')
