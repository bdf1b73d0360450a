"""The languages that a topic can be in. Browsers choose a voice by these codes."""

from functools import cache

from babel import Locale

from game import languages
from game.text import loose

CODES = """af am ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gd gl grc gu he hi hr hu hy id is it ja
    ka kk km kn ko ku la lt lv mi mk ml mn mr ms mt my nb ne nl pa pl ps pt ro ru si sk sl so sq sr sv sw ta te th tr uk
    ur uz vi yi yo yue zh zu""".split()  # noqa: SIM905
RIGHT_TO_LEFT = {"ar", "fa", "he", "ps", "ur", "yi"}


def choices() -> list[tuple[str, str]]:
    return _choices_in(languages.current())


@cache
def _choices_in(language: str) -> list[tuple[str, str]]:
    names = Locale.parse(language, sep="-").languages
    return sorted(((code, names.get(code, code)) for code in CODES), key=lambda each: loose(each[1]))


def code_of(text: str) -> str:
    """For a code such as `fr` or `fr-CA`, or a language's name in any of the site's languages. Blank if unknown."""
    key = loose(text)
    if (code := key.replace("_", "-").partition("-")[0]) in CODES:
        return code
    named = (each for language in languages.codes() for each in _choices_in(language))
    return next((code for code, name in named if loose(name) == key), "")
