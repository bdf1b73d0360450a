"""Word's equations, as LaTeX."""

import re
from xml.etree.ElementTree import Element

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# How each structure is written, from its parts.
FORMS = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{{{e}}}",
    "bar": r"\overline{{{e}}}",
    "limLow": "{{{e}}}_{{{lim}}}",
    "limUpp": "{{{e}}}^{{{lim}}}",
}
PARTS = ("e", "num", "den", "sup", "sub", "lim", "deg")
ACCENTS = {"\u20d7": "vec", "\u0305": "overline", "\u0304": "bar", "\u0307": "dot", "\u0303": "tilde"}
SIGNS = {"{": r"\{", "}": r"\}", "%": r"\%", "#": r"\#", "&": r"\&", "$": r"\$", "": "."}
FUNCTIONS = re.compile(r"\b(sin|cos|tan|log|ln|lim|exp|min|max)\b")


def as_text(equation: Element) -> str:
    """A plain sum stays plain."""
    latex = _latex(equation).strip()
    return rf"\({latex}\)" if re.search(r"[\\^_]", latex) else latex


def _latex(element: Element) -> str:
    name = element.tag.removeprefix(M)
    if name == "t":
        text = re.sub("[{}%#&$]", lambda sign: SIGNS[sign[0]], element.text or "")
        return FUNCTIONS.sub(r"\\\1 ", text)
    inside = [(child.tag.removeprefix(M), _latex(child)) for child in element]
    parts = dict.fromkeys(PARTS, "") | dict(inside)
    members = [latex for part, latex in inside if part in ("e", "mr")]

    def setting(key: str, default: str) -> str:
        found = element.find(f"{M}{name}Pr/{M}{key}")
        return default if found is None else found.get(f"{M}val", "")

    if name in FORMS:
        return re.sub(r"^\{(\w)\}", r"\1", FORMS[name].format_map(parts))
    if name == "rad":
        return rf"\sqrt[{parts['deg']}]{{{parts['e']}}}".replace("[]", "", not parts["deg"])
    if name == "acc":
        return rf"\{ACCENTS.get(setting('chr', ''), 'hat')}{{{parts['e']}}}"
    if name == "nary":
        return f"{setting('chr', '∫')}_{{{parts['sub']}}}^{{{parts['sup']}}} {parts['e']}"
    if name == "d":
        left, right = (SIGNS.get(sign, sign) for sign in (setting("begChr", "("), setting("endChr", ")")))
        return rf"\left{left}{setting('sepChr', '|').join(members)}\right{right}"
    if name in ("m", "eqArr"):
        return r"\begin{matrix}" + r" \\ ".join(members) + r"\end{matrix}"
    return " & ".join(members) if name == "mr" else "".join(latex for _part, latex in inside)
