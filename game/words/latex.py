"""Checks a teacher's LaTeX, and rewrites it in the small part of LaTeX that the converter and browsers get right.

The converter guesses at whatever it does not know, so only what is listed here reaches it.
"""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from html import unescape

from latex2mathml.converter import convert_to_element

from game.words import chemistry

DEEPEST = 25  # groups within groups, well short of Python's limit on recursion
COLOURS = {"red", "orange", "green", "blue", "purple"}
# Only some browsers draw MathML's own boxes, strokes and rules, so questions.css draws them all.
CLASSES = {f"maths-{name}" for name in ("boxed", "cancel", "bcancel", "overline", "underline", "l", "c", "r")}
CLASSES |= {f"maths-rule-{side}" for side in ("top", "bottom", "left", "right")}
AS_THEY_ARE = """bar ddot dot hat tilde vec widehat overrightarrow overleftarrow overleftrightarrow overparen overbrace
    underbrace mathbb mathbf mathcal mathfrak mathit mathrm mathscr mathsf mathtt boldsymbol phantom sqrt"""
# Each %s is an argument.
COMMANDS = {
    **{rf"\{name}": rf"\{name} %s" for name in AS_THEY_ARE.split()},
    **{rf"\{name}": rf"\{name} %s %s" for name in ("frac", "dfrac", "tfrac", "overset", "underset", "stackrel")},
    **{rf"\{name}": rf"\class{{maths-{name}}} %s" for name in ("boxed", "cancel", "bcancel", "overline", "underline")},
    **dict.fromkeys((r"\binom", r"\dbinom", r"\tbinom"), r"\left( { %s \atop %s } \right)"),
    r"\xcancel": r"\class{maths-cancel} { \class{maths-bcancel} %s }",
    r"\xrightarrow": r"\overset %s { \longrightarrow }",
    r"\cfrac": r"\dfrac %s %s",
    r"\bm": r"\boldsymbol %s",
    r"\pmod": r"{ \; ( \bmod %s ) }",
}
INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
SWITCHES = {r"\displaystyle", r"\textstyle", r"\rm", r"\bf", r"\it"}  # each lasts to the end of its group
TEXTS = {"text": "text", "textrm": "text", "textnormal": "text", "mbox": "text", "fbox": "text", "emph": "textit"}
TEXTS |= {name: name for name in ("textbf", "textit", "textsf", "texttt")}
SIGNS = {
    **{space: space for space in (r"\,", r"\:", r"\;", r"\quad", r"\qquad", "~", r"\{", r"\}", r"\|")},
    **{rf"\{sign}": rf"\text{{&#{ord(sign)};}}" for sign in "%$&#_"},
    **{sign: rf"\text{{&#{ord(sign)};}}" for sign in "%$#"},  # % is a per cent sign, not a comment
    **{"\\ ": "~", "\\\n": "~", "{,}": r"\text{,}", "'": "′", r"\textdegree": "°", r"\celsius": r"\text{°C}"},
    r"\setminus": "∖",  # the converter's own sign is missing from most fonts
}
FENCE = re.compile(r"[()\[\]|.]|\\([{}|]|[lr]?[vV]ert|[lr](angle|floor|ceil|brace|brack))")
# The fences round each kind of table, and the columns that it repeats.
TABLES = {
    **dict.fromkeys(("array", "matrix", "smallmatrix", "gather", "gathered", "equation"), (".", ".", "c")),
    **dict.fromkeys(("align", "aligned", "split"), (".", ".", "rl")),
    **dict.fromkeys(("cases", "dcases"), (r"\{", ".", "l")),
    "pmatrix": ("(", ")", "c"),
    "bmatrix": ("[", "]", "c"),
    "Bmatrix": (r"\{", r"\}", "c"),
    "vmatrix": ("|", "|", "c"),
}
ENDS = {"", "}", "&", "\\\\", r"\right", r"\end"}
BRACED = r"\s*\{(?:\\.|[^\\{}]|\{[^{}]*\})*+\}"
# What falls outside the group is left out: it changes only sizes and spacing.
TOKEN = re.compile(
    rf"""(?sx)\\!|(?<=\\\\)\[-?[\d.]+[a-z]{{2}}\]
    |\\(?:[bB]igg?[lmr]?|middle|(?:no)?limits|nonumber|notag|small|[lL]arge|LARGE|[hH]uge)(?![a-zA-Z])
    |( \d+(?:\.\d+)? | \\(?:{"|".join(TEXTS)}|ce|operatorname|hspace|si){BRACED} | \\SI{BRACED}{BRACED}
    | \\[a-zA-Z]+ | \\. | \{{,\}} | __+ | \S )"""
)
# TeX raises only the first character of 2^10, x^-1 and 2^(n+1), which is seldom what was meant.
LOOSE_SCRIPT = re.compile(r"(?<!\\)[_^](\d\.?\d|-\w|\()")


class Undrawable(Exception):
    pass


def rewritten(latex: str) -> str:
    """LaTeX that is sure to be drawn rightly, or "" if there is none."""
    try:
        return _Reader(latex).formula()
    except Undrawable:
        return ""


class _Reader:
    """Each token that it writes stands apart and each argument is in braces, so the converter cannot misread them."""

    def __init__(self, latex: str) -> None:
        if LOOSE_SCRIPT.search(latex):
            raise Undrawable
        self.ahead = ["", *filter(None, reversed(TOKEN.findall(latex)))]  # the next token is last
        self.depth = 0

    def formula(self) -> str:
        tokens = self.ahead.copy()
        row = self.row()
        if self.ahead[-1] == "\\\\":  # lines with no table round them
            self.ahead = tokens
            row = self.table("c", "")
        if self.ahead[-1]:
            raise Undrawable
        return row

    def takes(self, token: str) -> bool:
        return self.ahead[-1] == token and bool(self.ahead.pop())

    def expect(self, token: str) -> None:
        if not self.takes(token):
            raise Undrawable

    def row(self, end: str = "") -> str:
        self.go_deeper()
        ahead, parts, scripts = self.ahead, list[str](), ""
        while ahead[-1] not in ENDS and ahead[-1] != end:
            token = ahead.pop()
            if token in ("^", "_"):
                if token in scripts:
                    raise Undrawable
                if not parts:
                    parts.append("{ }")
                elif parts[-1] in (r"\lim", r"\sum", r"\prod"):
                    parts.append(r"\limits")
                scripts += token
                parts.append(f"{token} {self.argument()}")
                continue
            if token in INFIXES:
                parts = [COMMANDS[INFIXES[token]] % (f"{{ {' '.join(parts)} }}", f"{{ {self.row(end)} }}")]
            elif token in SWITCHES:
                parts.append(f"{{ {token} {{ {self.row(end)} }} }}")
            elif token == r"\color" or token == r"\textcolor":
                colour = self.name(COLOURS)
                inside = self.argument() if ahead[-1] == "{" or token != r"\color" else f"{{ {self.row(end)} }}"
                parts.append(rf"{{ \color{{{colour}}} {inside} }}")
            else:
                if token[0].isdecimal() and parts and parts[-1][0].isdecimal():
                    parts.append(r"\;")  # or 1 1/2 would become 11/2
                parts.append(self.atom(token))
            scripts = ""
        self.depth -= 1
        return " ".join(parts)

    def go_deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Undrawable

    def argument(self) -> str:
        token = self.ahead.pop()
        if token == "{":
            return self.atom(token)
        if token in ENDS:
            raise Undrawable
        if token.isdecimal() and len(token) > 1:  # as in \frac12
            self.ahead.append(token[1:])
            token = token[0]
        self.go_deeper()
        atom = self.atom(token)
        self.depth -= 1
        return f"{{ {atom} }}"

    def atom(self, token: str) -> str:
        if token == "{":
            row = self.row()
            self.expect("}")
            return f"{{ {row} }}"
        if token == r"\sqrt" and self.takes("["):
            index = self.row("]")
            self.expect("]")
            return rf"\sqrt [ {{ {index} }} ] {self.argument()}"
        if template := COMMANDS.get(token):
            if self.ahead[-1] == "[":  # an option, which would be taken for the argument
                raise Undrawable
            arguments = [self.argument() for _ in range(template.count("%s"))]
            if token in (r"\boxed", r"\underline") and not arguments[0].strip("{ ~}"):  # a gap to fill
                arguments = [r"{ \phantom { 00 } }"]
            return template % tuple(arguments)
        if token == r"\left":
            opening, row = self.fence(), self.row()
            self.expect(r"\right")
            return rf"\left {opening} {{ {row} }} \right {self.fence()}"
        if token == r"\begin":
            return self.environment()
        if token == r"\not":
            sign = self.argument()
            plain = _symbol(sign) if sign.count(" ") == 2 else ""  # one token, in braces
            struck = unicodedata.normalize("NFC", f"{plain}\u0338")
            return struck if plain and len(struck) == 1 else COMMANDS[r"\cancel"] % sign
        return _leaf(token)

    def fence(self) -> str:
        token = self.ahead.pop()
        if not FENCE.fullmatch(token):
            raise Undrawable
        return token

    def word(self) -> str:
        self.expect("{")
        word = ""
        while self.ahead[-1] not in ENDS:
            word += self.ahead.pop()
        self.expect("}")
        return word

    def name(self, known: Container[str]) -> str:
        name = self.word().removesuffix("*")
        if name not in known:
            raise Undrawable
        return name

    def environment(self) -> str:
        name = self.name(TABLES)
        opening, closing, columns = TABLES[name]
        if name == "array" and not re.fullmatch(r"\|?([lcr]\|?)+", columns := self.word()):
            raise Undrawable
        table = self.table(columns, r"\end")
        self.expect(r"\end")
        self.name([name])
        return table if opening == "." else rf"\left {opening} {table} \right {closing}"

    def table(self, columns: str, end: str) -> str:
        formats = re.findall(r"(\|?)([lcr])(\|?)", columns)
        rows: list[tuple[list[str], list[str]]] = []  # the rules and the cells of each
        while True:
            rules = []
            while self.takes(r"\hline"):
                rules = ["top"]
            if rows and self.ahead[-1] == end:
                rows[-1][0].extend(["bottom"] if rules else [])
                break
            rows.append((rules, [self.row()]))
            while self.takes("&"):
                rows[-1][1].append(self.row())
            if not self.takes("\\\\"):
                break
        width = max(len(cells) for _, cells in rows)
        if width * len(rows) > 4 * sum(len(cells) for _, cells in rows):  # too ragged to fill out cheaply
            raise Undrawable
        lines = []
        for rules, cells in rows:
            line = []
            for at, cell in enumerate(cells + [""] * (width - len(cells))):  # so that rules cross short rows
                left, align, right = formats[at % len(formats)]
                sides = [*rules, *["left"] * len(left), *["right"] * len(right)]
                classes = " ".join([f"maths-{align}", *(f"maths-rule-{side}" for side in sides)])
                line.append(rf"\class{{{classes}}} {{ {'{ } ' if columns == 'rl' and at % 2 else ''}{cell} }}")
            lines.append(" & ".join(line))
        # With no list of columns, the converter would take a first cell of c, l or r for one.
        return r"\begin{array} { c } " + r" \\ ".join(lines) + r" \end{array}"


@lru_cache(maxsize=4096)
def _leaf(token: str) -> str:
    if token in SIGNS:
        return SIGNS[token]
    if token.startswith("__"):  # a gap to fill
        return _text("text", token)
    if token[0] != "\\" and token not in ("^", "_"):
        return token
    name, brace, inside = token[1:-1].partition("{")
    name = name.strip()
    if not brace and len(token) > 2 and _symbol(token):
        return token
    if brace and name in TEXTS:
        text = _text(TEXTS[name], inside)
        return COMMANDS[r"\boxed"] % f"{{ {text} }}" if name == "fbox" else text
    if name == "operatorname" and re.fullmatch("[a-zA-Z]+", inside):
        return token
    if name == "hspace" and (length := re.fullmatch(r"[\d.]+ ?(?:(cm|in|em)|mm|pt|ex)", inside)):
        return r"\qquad" if length[1] else r"\quad"
    if name in ("SI", "si") and (amount := re.fullmatch(r"(?:(-?[\d.]+)\}\s*\{)?([^\\.{}]+(?:\{-?\d\})?)", inside)):
        unit = rf"\mathrm{{{amount[2].replace(' ', '~')}}}"
        return _group(rf"{amount[1]}\,{unit}" if amount[1] else unit)
    if name == "ce" and (equation := chemistry.as_latex(inside)):
        return _group(equation)
    raise Undrawable


def _group(latex: str) -> str:
    return f"{{ {_Reader(latex).formula()} }}"


def _text(command: str, typed: str) -> str:
    if re.search(r"[\\{}]|\$.*\$", re.sub(r"\\[%$&#_ ,]", "", typed)):  # commands or maths within the text
        raise Undrawable
    text = re.sub(r"\s|~|\\[ ,]", "\u00a0", typed).replace("\\", "")
    # The converter would take % for a comment, and & for the start of an entity.
    return rf"\{command}{{{text.replace('&', '&#38;').replace('%', '&#37;')}}}"


@lru_cache(maxsize=4096)
def _symbol(latex: str) -> str:
    """The one sign or function's name that the converter makes of this, or ""."""
    try:
        (leaf,) = (each for each in convert_to_element(latex).iter() if each.tag not in ("math", "mrow"))
    except Exception:  # the library's errors have no common base class, and it lets built-in ones through
        return ""
    text = unescape(leaf.text or "")
    is_sign = text and leaf.tag in ("mi", "mo") and not re.match(r"\\.", text)
    return text if is_sign and unicodedata.category(text[0])[0] != "M" else ""
