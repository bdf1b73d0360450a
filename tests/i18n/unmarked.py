"""Finds English in the source that is not marked for translation, on pages that no test opens too."""

import ast
import re
from html.parser import HTMLParser

from game.i18n.extracting import CODE, MARKERS, templates

TRANSLATED = re.compile(r"\{% blocktranslate .*?\{% endblocktranslate %\}|\{#.*?#\}", re.DOTALL)
TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
MARKED_IN_A_TAG = re.compile(r"""(\{% translate |_\(|pgettext\("[^"]*", |context |when:)("[^"]*"|'[^']*')""")
READ_OUT = {"aria-label", "title", "placeholder", "alt", "label", "data-label"}
WORD = re.compile(r"(?<![{\w])[A-Za-z]{2,}")
PROSE = re.compile(r"^[A-Z][a-z’']*( [a-z]|[a-z]{2}\b(?!-[A-Z]))|[a-z]{2} [a-z]{2,}[.?!]?$(?<=[.?!])")
ATTRIBUTE = re.compile(r'[\w-]+="[^"]*"')  # in a block that another template puts inside a tag
# Names, keys, headers and words for whoever runs the site.
STAYS_ENGLISH = re.compile(
    r"Chalk & Dagger|Excel|CSV|Anki|Moodle XML|Bmatrix|/join|False,True"
    r"|^(Strength|Intellect|Power|Lax|Accept|Referer|Range|Prefer|Refresh|Location|Word|Answer: )$"
    r"|The database cannot be written to"
)
# Their words are for whoever runs the site or reads the code, in English.
NOT_FOR_PAGES = (
    "management/",
    "migrations/",
    "upkeep/",
    "i18n/checking.py",
    "i18n/extracting.py",
    "i18n/updating.py",
    "i18n/po_files.py",
    "worlds/translatable_content.py",
    "errors.py",
)
# These hold the words of XML formats.
NOT_FOR_PAGES += ("library/exporting/moodle.py", "library/formats/qti_items.py")
NOT_FOR_PAGES += ("library/formats/word/numbering.py", "library/formats/word/preparing.py")
FOR_PROGRAMMERS = {
    "ValueError",
    "TypeError",
    "NotImplementedError",
    "RuntimeError",
    "ChildProcessError",
    "TypeVar",
    "TypeVarTuple",
}
NOT_PROSE = {"compile", "fullmatch", "match", "sub", "search", "warning", "error", "ForeignKey", "cast", "execute"}


class _Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.open_tag = [], ""

    def handle_starttag(self, tag, attributes):
        self.open_tag = tag
        is_button = ("type", "submit") in attributes and tag == "input"
        self.found += [value for name, value in attributes if name in READ_OUT or (is_button and name == "value")]

    def handle_endtag(self, tag):
        self.open_tag = ""

    def handle_data(self, data):
        if self.open_tag not in ("code", "style"):
            self.found.append(data)


def reads_as(pattern, text):
    return pattern.search(STAYS_ENGLISH.sub("", text))


def in_template(text):
    text = TRANSLATED.sub(" ", re.sub(r"\{% block (body|stage)_?class %\}.*?\{% endblock %\}", "", text))
    words = _Words()
    words.feed(TAG.sub(" ", text))
    words.close()
    yield from (" ".join(each.split()) for each in words.found if each and reads_as(WORD, ATTRIBUTE.sub("", each)))
    for tag in TAG.findall(text):
        literals = re.findall(r""""([^"]*)"|'([^']*)'""", MARKED_IN_A_TAG.sub("", tag))
        if "pluralize" in tag or any(reads_as(PROSE, a or b) for a, b in literals):
            yield tag


def in_templates():
    return [f"{name}: {found}" for name, text in templates() for found in in_template(text)]


def is_for_programmers(node):
    names = {getattr(node, "name", ""), *(getattr(each, "id", "") for each in getattr(node, "targets", ()))}
    return isinstance(node, ast.Assert) or names & {"__str__", "__all__", "STAND_INS"}


def in_python(node):
    if is_for_programmers(node):
        return
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if name in {*MARKERS, *FOR_PROGRAMMERS, *NOT_PROSE}:
            yield from (
                each
                for arg in node.args
                if name in MARKERS and isinstance(arg, ast.JoinedStr)
                for each in in_python(arg)
            )
            return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and reads_as(PROSE, node.value):
        yield node.value
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "bases", "slice"):
            for child in value if isinstance(value, list) else [value]:
                yield from in_python(child) if isinstance(child, ast.AST) else ()


def in_code():
    for file in sorted(CODE.rglob("*.py")):
        name = file.relative_to(CODE).as_posix()
        if not name.startswith(NOT_FOR_PAGES):
            yield from ((name, found) for found in in_python(ast.parse(file.read_text(encoding="utf-8"))))
