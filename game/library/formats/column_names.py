"""The headings that people put over a list of cards, in our four languages. A sheet's own are in `headings.py`."""

import re
from collections.abc import Sequence

from game.text import loose

# Each line is one meaning, without accents or capitals.
LANGUAGES = [
    "english anglais ingles englisch",
    "french francais frances franzosisch",
    "spanish espagnol espanol spanisch castellano",
    "german allemand aleman deutsch",
    "italian italien italiano italienisch",
    "latin latein",
]
SIDES = [
    "word words term terms vocabulary vocab mot terme palabra termino wort begriff vokabel",
    "phrase sentence expression frase oracion satz",
    "question pregunta frage",
    "answer reponse respuesta antwort",
    "translation traduction traduccion ubersetzung",
    "definition definicion meaning sens signification significado bedeutung description descripcion beschreibung",
    "correction correccion korrektur",
    "country pays pais land",
    "capital capitale hauptstadt",
    "name nom nombre",
    "element elemento",
    "symbol symbole simbolo formula formule formel",
    "date year annee fecha ano datum jahr",
    "event evenement acontecimiento ereignis",
    "verb verbe verbo infinitive infinitif infinitivo infinitiv",
    "past preterit preterito prateritum participle participe participio partizip",
    "singular singulier",
    "plural pluriel",
    "function fonction funcion funktion",
    "opposite antonym contraire antonimo gegenteil",
    "synonym synonyme sinonimo",
]
MEANINGS = {name: at for at, names in enumerate(LANGUAGES + SIDES) for name in names.split()}
LOWER_CASE_TOO = {*" ".join(LANGUAGES).split(), "word", "translation", "sentence", "correction"}
# Columns that stand beside a card's two sides.
BESIDE = re.compile(
    r"""(\#|n[or]?\W*|ipa|api|card|carte|tarjeta|karte|emoji|icon\w*|image|notes?|)$
      | prono?un|pronon|phon|fonet|aussprache|lautschrift|gen(der|re|ero|us)|artikel|article|part\ of|type|tipo|class
      | nature|categor|wortart|ex[ae]mple|ejemplo|beispiel""",
    re.VERBOSE,
)


def _meaning(heading: str) -> int | None:
    """A language, if the heading names one, as “Mot anglais” does."""
    words = re.findall(r"\w+", loose(heading[:40]).partition("(")[0])
    return min((MEANINGS[word] for word in words if word in MEANINGS), default=None) if len(words) < 4 else None


def _is_beside(heading: str) -> bool:
    return bool(BESIDE.match(loose(heading[:40])))


def sides_of(headings: Sequence[str]) -> list[int]:
    """The two columns that hold the cards."""
    useful = [at for at, name in enumerate(headings) if not _is_beside(name)]
    return (useful if len(useful) > 1 else list(range(len(headings))))[:2]


def are_headings(cells: Sequence[str]) -> bool:
    """“French | English” heads two columns. “anglais | English” is a card, and so is “word | meaning”."""
    sides = [cells[at] for at in sides_of(cells)]
    meanings = {_meaning(side) for side in sides} - {None}
    is_sure = all(side[:1].isupper() for side in sides) or all(loose(side[:40]) in LOWER_CASE_TOO for side in sides)
    return len(meanings) == 2 and is_sure
