"""Filters that show numbers, dates and maths in the reader's language. Every template has them."""

from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from game import languages
from game.i18n import formats
from game.questions.attachments import with_pictures_described
from game.templatetags.question_tags import figure, file_address
from game.words import rich_text
from game.words.sums import prompt_for_scripts

register = template.Library()
register.filter(formats.number)
register.filter(formats.percent)
register.filter(formats.when)
register.filter(languages.translated)  # `{% translate text %}` fails to translate text with a per cent sign in it
register.filter(prompt_for_scripts)
register.filter(with_pictures_described)
register.filter(figure)
register.filter(file_address)


@register.filter
@lru_cache(maxsize=4096)
def with_maths(text: str) -> SafeString:
    """A teacher's text, with its spaces kept, and its tables, pictures, LaTeX and emphasis drawn."""
    return SafeString(f'<span class="as-typed">{rich_text.Drawing().html(text)}</span>')
