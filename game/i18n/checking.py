"""What would go wrong on a page, if a translation were used as it stands."""

import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from babel.messages import Catalog, Message

PERCENT_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]")
TAG = re.compile(r"<[^<>]*>")
ENTITY = re.compile(r"&#?\w+;")


def faults(catalogue: Catalog, marked: Catalog) -> Iterator[str]:
    for original in filter(lambda each: each.id, marked):
        message = catalogue.get(original.id, original.context)
        if fault := _fault(original, message, catalogue.num_plurals):
            yield f"{fault}: {forms(original.id)[0]}"
    for message in catalogue:
        if message.id and not marked.get(message.id, message.context):
            yield f"No longer used: {forms(message.id)[0]}"


def forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _fault(original: Message, message: Message | None, plurals: int) -> str:
    if message is None or message.fuzzy or not all(said := forms(message.string)):
        return "Untranslated"
    if len(said) != (plurals if original.pluralizable else 1):
        return "Wrong number of plural forms"
    english = forms(original.id)
    in_template = any(place.startswith("templates/") for place, _line in original.locations)
    return next(filter(None, (_difference(english, each, in_template, each is said[-1]) for each in said)), "")


def _difference(english: list[str], said: str, in_template: bool, is_last_form: bool) -> str:
    """How a translation differs. Only a form before the last may omit a placeholder, if the English singular does."""
    try:
        found, needed = _placeholders(said), list(map(_placeholders, english))
    except ValueError:
        return "A stray brace"
    if lost := (needed[-1] if is_last_form else needed[0] & needed[-1]) - found:
        return f"Has lost {', '.join(sorted(lost))}"
    if unknown := found - needed[0] - needed[-1]:
        return f"Has gained {', '.join(sorted(unknown))}"
    takes_percents = in_template or any(map(PERCENT_PLACEHOLDER.search, english))
    if takes_percents and "%" in PERCENT_PLACEHOLDER.sub("", said.replace("%%", "")):
        return "Needs %% for a per cent sign"
    if Counter(TAG.findall(said)) not in [Counter(TAG.findall(each)) for each in english]:
        return "Its tags differ"
    # A template's own text is not escaped, and some of it stands in attributes.
    if in_template and set('<>"&') & set(ENTITY.sub("", TAG.sub("", said))):
        return 'Cannot hold <, >, & or a straight "'
    return ""


def _placeholders(text: str) -> set[str]:
    fields = ((name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None)
    braces = {f"{{{name}:{spec}}}" if spec else f"{{{name}}}" for name, spec in fields}
    return braces | set(PERCENT_PLACEHOLDER.findall(text.replace("%%", "")))
