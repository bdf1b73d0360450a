"""Tags and filters for the reader's language and reading aids. Every template has them."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from game import languages
from game.accounts import reading_aids
from game.frames import deferred
from game.i18n import formats
from game.templatetags.fragments import drawn_by
from game.words import maths
from game.words.sums import prompt_for_scripts

register = template.Library()
register.filter(deferred(formats.number))
register.filter(formats.percent)
register.filter(formats.when)
register.filter(languages.translated)  # `{% translate text %}` would miss one with a per cent sign in it
register.filter(deferred(prompt_for_scripts))
register.simple_tag(languages.current, name="language_code")


@register.simple_tag
def language_buttons() -> SafeString:
    return drawn_by((languages.current(), tuple(languages.choices())), "web/language_buttons.html")


@register.simple_tag
def reading_styles(reader: object) -> SafeString:
    return drawn_by(reading_aids.aids_of(reader), "accounts/reading_aids/styles.html")


@register.filter
@deferred
def with_maths(text: str) -> SafeString:
    return SafeString("".join(piece if is_drawn else escape(piece) for piece, is_drawn in maths.pieces(text)))
