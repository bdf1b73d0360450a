"""The ways in which a teacher's typed answer may be given: either side of a slash, or without its brackets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise, product

from game.questions import units
from game.text import MATHS, latex_of

MOST_VARIANTS = 64
WORD = re.compile(r"[^\W\d_]{2}|[\u3040-\ud7af]")  # one character is a word in Chinese, Japanese and Korean
LONG_WORD = re.compile(r"[^\W\d_]{3}")
OPERATOR = re.compile(r"[=+×*^÷<>\\√∫]|\s[-−]\s\S{1,3}(\s|$)")
FUNCTION = re.compile(r"\b(sin|cos|tan|log|ln|exp|sqrt|abs|len|min|max|int|str|print|input|range|d[a-z]|pi) ?$")
BRACKET = re.compile(r"\(([^()]+)\)|(?<!\S)\[([^\[\]]+)\]")
SLASH = re.compile(r"(\s*/\s*)(?![^()]*\))")
# What may be written onto a word in brackets, as in ami(e), colo(u)r and Lehrer(in).
ENDING = re.compile(r"-?(e|s|es|a|o|as|os|n|en|in|innen|ne|le|se|te|ve|x|u|ère|euse|trice)")
OXIDATION_STATE = re.compile(r"[IV]{1,4}")
ONE_LETTER_WORDS = {"I", "a", "à", "e", "o", "u", "y"}
# With these, a slash divides.
ASKS_FOR_A_FORMULA = re.compile(r"f[oó]rmul|formel|[eé][qc]ua[tc]i|gleichung|calcul|berechn", re.IGNORECASE)
MEASURES = re.compile(
    r"distance|time|mass|volume|force|area|work|energy|charge|voltage|current|resistance|speed|velocity|rise|run"
    r"|opposite|adjacent|hypotenuse|temps|masse|distancia|tiempo|masa|volumen|strecke|weg|zeit",
    re.IGNORECASE,
)
LATEX_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "pi": "π", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥"}
LATEX_SIGNS |= {"geq": "≥", "neq": "≠", "sqrt": "√", "theta": "θ", "degree": "°", "left": "", "right": ""}


@lru_cache(maxsize=1024)
def variants(key: str, question: str = "") -> tuple[str, ...]:
    """The key itself comes first."""
    if MATHS.search(key):
        return key, MATHS.sub(lambda formula: _as_typed(formula[0]), key)
    sides = [] if ASKS_FOR_A_FORMULA.search(question) else _alternatives(key)
    found = (variant for side in (key, *sides) for variant in _with_and_without_brackets(side))
    return tuple(dict.fromkeys(islice(found, MOST_VARIANTS)))


def _as_typed(formula: str) -> str:
    """A formula as a pupil would type it."""
    text = latex_of(formula).replace("{,}", ",")
    text = re.sub(r"\\(?:text|mathrm|ce|boxed)\{([^{}]*)\}", r"\1", re.sub(r"\^\{?\\circ\}?", "°", text))
    text = re.sub(r"\\sqrt\{([^{}]*)\}", lambda root: "√" + _grouped(root[1]), text)
    text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", lambda f: f" {_grouped(f[1])}/{_grouped(f[2])}", text)
    text = re.sub(r"\\([a-z]+)", lambda command: LATEX_SIGNS.get(command[1], command[1]), text)
    return re.sub(r"\\[,;! ]|\\(?=[%$])", " ", text).strip()


def _grouped(latex: str) -> str:
    return f"({latex})" if re.search(r".[-+]", latex) else latex


def _alternatives(key: str) -> list[str]:
    """`big / tall` gives both words. `km/h` and `distance / time` give nothing."""
    pieces = SLASH.split(key)
    sides, is_spaced = pieces[::2], all(slash != "/" for slash in pieces[1::2])
    bare = [" ".join(BRACKET.sub("", side).split()) for side in sides]
    if len(sides) < 2 or not all(bare) or OPERATOR.search(" ".join(bare)) or _divides(bare):
        return []
    if len(sides) == 2 and (gendered := re.fullmatch(r"(.+[^\W\d_])o(s?)/-?a\2", "/".join(bare))):  # amigo/a
        return [sides[0], f"{gendered[1]}a{gendered[2]}"]
    if is_spaced:
        return sides if all(WORD.search(side) or side in ONE_LETTER_WORDS for side in bare) else []
    return _unspaced(sides) if all(map(_are_words, pairwise(bare))) else []


def _divides(sides: list[str]) -> bool:
    before, after = sides[0].split()[-1], sides[1].split()[0]
    is_rate = units.symbol_of(f"{before.lstrip('0123456789.,')}/{after}")
    return bool(is_rate or all(map(MEASURES.fullmatch, sides)) or all(FUNCTION.match(s.split()[0]) for s in sides))


def _are_words(sides: tuple[str, str]) -> bool:
    """Whether an unspaced slash stands between two words, unlike in TCP/IP, n/a and and/or."""
    pair = sides[0].split()[-1], sides[1].split()[0]
    are_words = all(re.fullmatch(r"[^\W\d_][^\d_.:]+\.?", word) and not word.isupper() for word in pair)
    return are_words and max(map(len, pair)) > 2 and pair != ("and", "or")


def _unspaced(sides: list[str]) -> list[str]:
    """In `to run/to jog` the slash parts two phrases, and in `he/she is` two words."""
    phrases = [side.split() for side in sides]
    if len(set(map(len, phrases))) == 1 or len(sides) > 2:
        return sides
    (*start, first), (second, *end) = phrases
    by_word = [" ".join([*start, word, *end]) for word in (first, second)]
    return by_word + [side for side in sides if len(side) > 3]


def _with_and_without_brackets(key: str) -> Iterator[str]:
    rest = BRACKET.sub("", key)
    if OPERATOR.search(rest):
        yield key
        return
    parts, start = [], 0
    for bracket in BRACKET.finditer(key):
        if _is_optional(bracket, rest):
            inside = bracket[1] or bracket[2]
            parts += [[key[start : bracket.start()]], [bracket[0], "", inside.lstrip("-"), *_alternatives(inside)]]
            start = bracket.end()
    for chosen in product(*parts, [key[start:]]):
        yield " ".join("".join(chosen).split()) if parts else key


def _is_optional(bracket: re.Match[str], rest: str) -> bool:
    """`rest` is the key without any of its brackets. Those of f(x), (3, 4) and iron (III) oxide are needed."""
    inside, before, after = bracket[1] or bracket[2], bracket.string[: bracket.start()], bracket.string[bracket.end() :]
    if FUNCTION.search(before) or (before and OXIDATION_STATE.fullmatch(inside)):
        return False
    if before and not before[-1].isspace():
        return bool(LONG_WORD.search(before[-3:]) and ENDING.fullmatch(inside))
    if after[:1].isalnum():  # (un)happy, (s')appeler
        return bool(LONG_WORD.match(after)) and not re.search(r"[\d+]", inside)
    if OPERATOR.search(inside) or not WORD.search(rest):
        return bool(LONG_WORD.search(rest) or (rest.strip() and LONG_WORD.search(inside)))
    return True
