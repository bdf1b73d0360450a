"""Superscripts and subscripts as plain text. Without this, 10² would become 102."""

SMALL_FORMS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ", strict=True))),
}


def small(text: str, tag: str) -> str:
    """`tag` is "sup" or "sub". Spaces around the text are dropped."""
    (sign, forms), text = SMALL_FORMS[tag], text.strip()
    if text in ("st", "nd", "rd", "th"):
        return text
    return "".join(forms[each] for each in text) if set(text) <= forms.keys() else f"{sign}({text})"
