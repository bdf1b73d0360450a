"""Whether a typed answer is one of the teacher's, with the allowances that a teacher would make."""

import re

from game.questions import numbers, units
from game.questions.asked import Asked
from game.questions.spelling import comparable
from game.questions.variants import OPERATOR, WORD, variants

OPENING_MARKS = re.compile("[¿¡]")
CLOSING_MARKS = re.compile(r"[?!.…؟]+(?=[\s'\"»”]|$)|[？！。]|(?<=\b[A-Za-z])\.(?=[A-Za-z]\b)")  # U.S.A. too
INITIALS = re.compile(r"\b[A-Za-z]\.[A-Za-z]\b")
COMMAS = re.compile(r"(?<!\d)[,،，、]|[,،，、](?!\s?\d)")
LAST_MARK = re.compile(r"[?!]$")
# The last two lines are what follows the musical note, the blood group, and the “a” or “an” of other languages.
ARTICLE = re.compile(
    r"""(?i:the)\s+ | (?i:an?)\s+(?=[\0-\x7f]*$)
        (?!(?i:lot|few|little|priori|posteriori|and|or|to|is|l[aeo]s?|el|veces|menudo|pie|de[rmn]|die|das)\b)
        (?!(?<=A\s)(?i:minor|major|flat|sharp|levels?|(positive|negative|natural)$)\b)""",
    re.VERBOSE,
)
ASKS_FOR_AN_ARTICLE = re.compile(r"\b(?:(?:the|an|definite|indefinite|its) article|a\W+(?:or\W+)?an)\b", re.IGNORECASE)
ALGEBRA = re.compile(r"[+×*^²=]|\s[-−]\s|simplif|express|expand|factor|vereinfach", re.IGNORECASE)
MOST_GIVEN = 4  # alternatives in one answer
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


def key_met_by(asked: Asked, given: str) -> str | None:
    """The right answer that `given` counts as, if there is one."""
    for key in asked.right:
        accepted = variants(key, asked.text)
        if any(_is_same(asked, each, given) for each in accepted):
            return key
        # Somebody who knows both words of `big / tall` may give both.
        parts = re.split(r"[/,;]", given, maxsplit=MOST_GIVEN - 1)
        is_each_right = (any(_is_same(asked, each, part) for each in accepted[1:]) for part in parts)
        if "/" in key and len(parts) > 1 and all(is_each_right):
            return key
    return None


def spelling_to_show(asked: Asked, given: str) -> str:
    """The teacher's spelling of a right answer, if a slip was forgiven. Otherwise blank."""
    for key in asked.right:
        written = {" ".join(each.split()).replace("’", "'") for each in variants(key, asked.text)}
        if _without_article(given.replace("’", "'")) in map(_without_article, written):
            return ""
    return key_met_by(asked, given) or ""


def _is_same(asked: Asked, key: str, given: str) -> bool:
    def form(text: str) -> str:
        return comparable(text, asked.accents, asked.capitals)

    if form(key) == form(given) or _is_same_quantity(asked, key, given):
        return True
    if len({mark[0] for text in (key, given) if (mark := LAST_MARK.search(form(text)))}) > 1:
        return False  # a mark may be left off, but not changed
    # A question that prints the sentence without its commas is asking for them.
    needs_commas = "," in key and comparable(_without_marks(key, False)) in comparable(asked.text)
    key, given = _without_marks(key, needs_commas), _without_marks(given, needs_commas)
    keys = {key} if asked.accents else {key, key.translate(UMLAUTS)}
    pairs = [(each, given) for each in keys]
    if not ASKS_FOR_AN_ARTICLE.search(asked.text):
        pairs += [(_without_article(key), given), (key, _without_article(given))]
    return any(form(first) == form(second) for first, second in pairs)


def _without_marks(text: str, keeps_commas: bool) -> str:
    """Without a sentence's marks. In 5! and in a formula they mean something, and stay."""
    if not (WORD.search(text) or INITIALS.search(text)) or OPERATOR.search(text):
        return text
    text = CLOSING_MARKS.sub("", OPENING_MARKS.sub("", text))
    return (text if keeps_commas else COMMAS.sub(" ", text)).strip()


def _without_article(text: str) -> str:
    article = ARTICLE.match(text)
    return text[article.end() :] if article and WORD.search(text, article.end()) else text


def _is_same_quantity(asked: Asked, key: str, given: str) -> bool:
    wanted = units.split(key)
    if not wanted or not _is_optional(wanted.unit, asked.text) or not (typed := units.split(given)):
        return False
    if typed.unit and not units.are_same(typed.unit, wanted.unit, asked.capitals):
        return False
    if "/" in comparable(wanted.number):  # the form of a typed fraction matters
        return comparable(typed.number) == comparable(wanted.number)
    value = numbers.stated(wanted.number)
    values = set(numbers.readings(wanted.number).values()) if value is None else {value}
    return not values.isdisjoint(numbers.readings(typed.number).values())


def _is_optional(unit: str, question: str) -> bool:
    """A unit may be left off, and so may the “legs” of “How many legs?”. The x of 2x and the BC of 44 BC may not."""
    if len(unit) == 1 and unit.isalpha() and ALGEBRA.search(question):
        return False
    word = unit.strip().casefold()
    return bool(units.symbol_of(unit)) or (len(word) > 3 and word in re.findall(r"\w+", question.casefold()))
