"""Finds a picture for a name that a teacher has typed, in whichever language. The reader's language plays no part."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from game.art import critters, recipes
from game.art.lexicon import LANGUAGES, SHORTEST_WORD, Term, singulars, terms, words_of

# Whatever follows one of these only describes the noun before it, as in "Bag of Snakes".
LINKS = {
    "en": {"of", "with", "in", "from", "on", "for", "that", "who"},
    "fr": {"de", "d", "du", "des", "a", "au", "aux", "en", "avec", "sans", "qui"},
    "es": {"de", "del", "con", "sin", "en", "que"},
    "de": {"der", "des", "von", "vom", "mit", "aus", "im", "ohne"},
}
ARTICLES = {
    "en": {"the", "a", "an", "and"},
    "fr": {"le", "la", "les", "l", "un", "une", "et"},
    "es": {"el", "la", "los", "las", "un", "una", "y"},
    "de": {"der", "die", "das", "ein", "eine", "und"},
}
# These say nothing of what a thing looks like, and "the" must not be taken for French tea.
VAGUE = frozenset(
    words_of(
        "the face tête cara monster beast creature thing boss "
        "big little small great old young evil bad good mad super mega angry scary "
        "red blue green black white monstre bête chose grand grande petit petite vieux rouge bleu vert noir blanc "
        "monstruo bestia criatura cosa gran pequeño viejo rojo azul verde negro blanco "
        "ungeheuer wesen ding groß große großer klein kleine kleiner alt alte alter rot blau grün schwarz weiß"
    )
)
HEAD_COMES_LAST = {"en", "de"}  # which also join nouns into one word
MOST_SHARING = 4  # a keyword of more pictures than this, such as "animal", singles none out
SHORTEST_ENDING = 4


class Fit(IntEnum):
    PART_OF_NAME = 1  # "fire" in "fire engine"
    KEYWORD = 2
    ENDING = 3  # "drache" in "Feuerdrache"
    HEAD_OF_NAME = 4  # "whale" in "spouting whale"
    NAME = 5
    PHRASE = 6  # "polar bear"


def of_creature(name: str) -> str:
    return _best(name, beings=True) or critters.picture_of(" ".join(words_of(name)) or name)


def of_item(name: str) -> str:
    """Blank if nothing matches."""
    return _best(name, beings=False)


def of_scene(name: str) -> str:
    """Blank if nothing matches."""
    return _best(name, beings=None)


@lru_cache(maxsize=2048)
def _best(name: str, beings: bool | None) -> str:
    words = words_of(name)
    if "-".join(words) in recipes.recipes():
        return "-".join(words)
    ranked = []
    for language in LANGUAGES:
        matches = [(at, *match) for at in range(len(words)) for match in _matches(words, at, language)]
        # "Gift" and "chat" are words in two languages, so the rest of the name decides between them.
        known = len({at for at, *_ in matches}) + len((LINKS[language] | ARTICLES[language]) & set(words))
        order = _head_first(words, language)
        for at, fit, term in matches:
            is_wanted, is_close = term.is_being == beings, fit > Fit.KEYWORD
            # A loose fit is enough only for the sort that is wanted: "Pop Quiz" is better as a critter than as popcorn.
            if is_close or (is_wanted and fit == Fit.KEYWORD):
                rank = is_wanted and is_close, known, -order.index(at), is_wanted, fit
                ranked.append((rank, term.picture))
    return max(ranked, key=lambda each: each[0])[1] if ranked else ""


def _head_first(words: list[str], language: str) -> list[int]:
    """The positions of the words, from the likeliest to be the main noun."""
    link = next((at for at, word in enumerate(words) if at and word in LINKS[language]), len(words))
    before, after = range(link), range(link, len(words))
    return [*reversed(before), *reversed(after)] if language in HEAD_COMES_LAST else [*before, *after]


def _matches(words: list[str], at: int, language: str) -> Iterator[tuple[Fit, Term]]:
    word = words[at]
    if len(word) < SHORTEST_WORD - 1 or word in VAGUE or word in LINKS[language] or word in ARTICLES[language]:
        return
    whole = f" {' '.join(words)} "
    for form in singulars(word, language):
        key = f" {form} "
        sharing = [term for term in terms(language) if key in term.name or key in term.keywords]
        for term in sharing:
            fit = _fit(term, key, whole, language)
            if fit > Fit.KEYWORD or (len(sharing) <= MOST_SHARING and len(form) >= SHORTEST_WORD):
                yield fit, term
        if not sharing and len(word) - len(form) <= 1 and language in HEAD_COMES_LAST:
            endings = {f" {form[start:]} " for start in range(SHORTEST_WORD, len(form) - SHORTEST_ENDING + 1)}
            yield from ((Fit.ENDING, term) for term in terms(language) if term.name in endings)


def _fit(term: Term, key: str, whole: str, language: str) -> Fit:
    if term.name == key:
        return Fit.NAME
    if key not in term.name:
        return Fit.KEYWORD
    if term.name in whole:
        return Fit.PHRASE
    words = [word for word in term.name.split() if word not in VAGUE]
    is_head = bool(words) and "-" not in term.label and words[_head_first(words, language)[0]] == key.strip()
    return Fit.HEAD_OF_NAME if is_head else Fit.PART_OF_NAME
