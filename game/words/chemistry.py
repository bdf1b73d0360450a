r"""Turns the plainest uses of mhchem's \ce into ordinary LaTeX."""

import re

SIGNS = {"+": "+", "=": "=", "->": "⟶", "<-": "⟵", "<->": "⟷", "<=>": "⇌", "*": "·", "·": "·"}
SPECIES = re.compile(
    r"""(?x)(?P<count>[0-9]*)
    (?P<atoms>e|(?:[A-Z][a-z]?(?:_?[0-9]+|_\{[0-9]+\})?|[(\[](?=[A-Z(])|[)\]][0-9]*)+|)
    (?:\^(?P<charge>[0-9]*[+-]|\{[0-9]*[+-]\})|(?P<sign>[+-]))?
    (?P<state>\((?:aq|[slg])\)|)"""
)
# Is the last digit of Ca2+ or SO42- a count or a charge?
UNCLEAR = re.compile(r"^[0-9]*[A-Z][a-z]?[0-9][+-]|[0-9\])][0-9][+-]")


def as_latex(equation: str) -> str:
    """The equation in LaTeX, or "" if any part of it is not understood."""
    parts = []
    for word in re.sub("([*·])", r" \1 ", equation).split():
        if word in SIGNS:
            parts.append(SIGNS[word])
        elif (species := SPECIES.fullmatch(word)) and not UNCLEAR.search(word):
            atoms = re.sub(r"_?\{?([0-9]+)\}?", r"_{\1}", species["atoms"])
            charge = (species["charge"] or species["sign"] or "").strip("{}")
            raised = f"{{{atoms}}}^{{{charge}}}" if charge else atoms
            parts.append(rf"{species['count']}\mathrm{{{raised}{species['state']}}}")
        else:
            return ""
    return " ".join(parts)
