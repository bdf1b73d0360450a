"""People's names and addresses, marked so that a browser's own page translation leaves them alone."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString


def untranslated(name: object) -> SafeString:
    return format_html('<bdi translate="no">{}</bdi>', name)


def naming(sentence: str, **fields: str | int) -> SafeString:
    """Formats a sentence as HTML, marking every string field as a name not to be translated."""
    marked = {key: untranslated(each) if isinstance(each, str) else each for key, each in fields.items()}
    return format_html(escape(sentence), **marked)
