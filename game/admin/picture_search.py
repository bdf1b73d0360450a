"""Finds pictures by words in the reader's language: our own drawings first, then emoji, then one-colour icons."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext

from game import content, languages, pictures
from game.art import lexicon, recipes
from game.art.icons import icons
from game.art.lexicon import singulars, spaced, words_of

CONTENT = Path(content.__file__).parent
KINDS = {"creatures": "creature", "items": "item", "scenes": "scene"}


class Listing(NamedTuple):
    picture: str
    label: str
    name: str
    keywords: str


def search(query: str) -> list[Listing]:
    """Those that have every word, or a word that begins with it. The closest come first."""
    language = languages.current() if languages.current() in lexicon.LANGUAGES else languages.ENGLISH
    listings = _listings(languages.current(), language)
    wanted = [singulars(word, language) for word in words_of(query)]
    scores = ([_closeness(each, forms) for forms in wanted] for each in listings)
    found = [(sum(score), each) for score, each in zip(scores, listings, strict=True) if all(score)]
    return [each for _score, each in sorted(found, key=lambda pair: -pair[0])]


def _closeness(listing: Listing, forms: list[str]) -> int:
    if any(f" {form} " in listing.name for form in forms):
        return 3
    if any(f" {form} " in listing.keywords for form in forms):
        return 2
    return int(f" {forms[0]}" in listing.name or f" {forms[0]}" in listing.keywords)


@cache
def _listings(_active_language: str, language: str) -> list[Listing]:
    labels = dict(_built_in_names())
    keywords: dict[str, str] = {}
    translations = {}
    for english, term in zip(lexicon.terms(languages.ENGLISH), lexicon.terms(language), strict=True):
        labels.setdefault(term.picture, term.label)
        keywords[term.picture] = keywords.get(term.picture, "") + term.name + term.keywords
        translations[english.name.strip()] = term.name
    for (_name, icon), recipe in recipes.replacements().items():
        keywords[recipe] = keywords.get(recipe, "") + spaced(icon)
        keywords[icon] = keywords.get(icon, "") + spaced(labels.get(recipe, ""))

    def listing(picture: str) -> Listing:
        label = labels.get(picture, picture.replace("-", " "))
        # The words of a picture's own name are English, and most are also the name of an emoji.
        words = [*words_of(picture.removeprefix("emoji-")), *keywords.get(picture, "").split()]
        more = [translations.get(word, "") for word in words if not picture.startswith("emoji-")]
        return Listing(picture, label, spaced(label), spaced(" ".join([picture, *words, *more])))

    emoji = (term.picture for term in lexicon.terms(language))
    return [listing(each) for each in dict.fromkeys([*_drawings(labels), *emoji, *icons()])]


def _drawings(named: Iterable[str]) -> list[str]:
    """Those of built-in things first."""
    return [*(name for name in named if name in recipes.recipes()), *recipes.recipes()]


def _built_in_names() -> Iterator[tuple[str, str]]:
    """The picture of each built-in creature, item, scene and event, with its name in the reader's language."""
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(CONTENT.rglob("*.toml"))]
    for table, kind in KINDS.items():
        for row in (row for file in files for row in file.get(table, ())):
            yield pictures.shown(row["name"], row["picture"]), languages.built_in(kind, row["name"])
    for event in (event for file in files for event in file.get("events", {}).values()):
        yield event["picture"], gettext(event["title"])
