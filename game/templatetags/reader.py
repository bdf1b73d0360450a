"""Tags and filters for the reader's language and reading aids. Every template has them."""

from functools import lru_cache
from html import escape

from django import template
from django.utils.safestring import SafeString

from game import languages
from game.accounts import reading_aids
from game.i18n import formats
from game.templatetags.fragments import cached_render
from game.words import maths
from game.words.sums import prompt_for_scripts

register = template.Library()
register.filter(formats.number)
register.filter(formats.percent)
register.filter(formats.when)
register.filter(languages.translated)  # `{% translate text %}` fails to translate text with a per cent sign in it
register.filter(prompt_for_scripts)
register.simple_tag(languages.current, name="language_code")


@register.simple_tag
def language_buttons() -> SafeString:
    return cached_render((languages.current(), tuple(languages.choices())), "web/language_buttons.html")


@register.simple_tag
def reading_styles(reader: object) -> SafeString:
    return cached_render(reading_aids.aids_of(reader), "accounts/reading_aids/styles.html")


@register.filter
@lru_cache(maxsize=4096)
def with_maths(text: str) -> SafeString:
    """A teacher's text, with its spaces kept and its LaTeX drawn."""
    pieces = "".join(piece if is_drawn else escape(piece) for piece, is_drawn in maths.pieces(text))
    return SafeString(f'<span class="as-typed">{pieces}</span>')
