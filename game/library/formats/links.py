"""The pictures and sounds that a file's questions link to.

A reader writes each link into the text, as Markdown would. Once the files are stored, `attach` puts in their names.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from django.utils.translation import gettext as _

from game.library.formats.parsed import ParsedFile, ParsedQuestion, Remark, located
from game.media.cleaned import is_sound
from game.media.packages import ADDRESS, name_in
from game.media.storing import Stored, is_name
from game.models.question import LISTS
from game.questions.attachments import PICTURE, PLACES, Picture
from game.text import loose, quoted, tidy

LONGEST_LINK = 400
LINK = re.compile(rf'!\[([^\[\]\n]{{0,1000}})\]\(([^()"\n]{{1,{LONGEST_LINK}}}?)(?: "(?:({PLACES})|[^"\n]*)")?\)')
DRAWN_IN_WORD, LINKED_IN_WORD = "word:drawing", "word:link"
FILE_NAME = re.compile(r".*\.(jpe?g|png|gif|webp|bmp|svg|tiff?|mp3|m4a|ogg|wav)", re.IGNORECASE)
IN_TEXT, OWN_COLUMNS = ("text", *LISTS, "explanation"), ("picture", "sound")
FOR_A_MISS = ("explanation", "replies")  # a question can be asked without their pictures


def link_to(address: str, description: str = "") -> str:
    """A description that is only the file's name is dropped: it helps nobody, and may give the answer away."""
    link = re.sub(r'[\s()"]', lambda sign: quote(sign[0]), address.strip())[:LONGEST_LINK] or "?"
    is_a_name = FILE_NAME.fullmatch(description) or loose(description) == loose(PurePosixPath(name_in(link)).stem)
    return str(Picture("" if is_a_name else description, link))


def links_in(parsed: ParsedFile) -> list[str]:
    drafts = [each.draft for each in (*parsed.mistakes, *parsed.unsupported) if each.draft]
    return list(dict.fromkeys(link for each in (*parsed.found, *drafts) for link in _links(each.values)))


def _links(values: dict[str, Any]) -> Iterator[str]:
    yield from filter(None, map(values.get, OWN_COLUMNS))
    for value in filter(None, map(values.get, IN_TEXT)):
        for text in [value] if isinstance(value, str) else value:
            yield from (found[2] for found in LINK.finditer(text)) if "![" in text else ()


def attach(parsed: ParsedFile, stored: Stored, usable: Callable[[set[str]], set[str]]) -> None:
    """A question that lacks a file is refused. `usable` says which stored names this teacher may use."""
    if not (links := links_in(parsed)):
        return
    outcomes = {link: stored.get(link, link) for link in links}
    names = usable(set(filter(is_name, outcomes.values())))
    faults = {link: _fault(link, stored.get(link, "")) for link, name in outcomes.items() if name not in names}
    for remarks in (parsed.mistakes, parsed.unsupported):
        remarks[:] = [
            each._replace(draft=_Attacher(parsed, outcomes, faults).run(each.draft)) if each.draft else each
            for each in remarks
        ]
    found, parsed.found = parsed.found, []
    for question in found:
        attacher = _Attacher(parsed, outcomes, faults)
        question = attacher.run(question)
        if attacher.needed:
            parsed.unsupported.append(Remark(question.place, " ".join(attacher.needed), question, lacks_files=True))
        else:
            parsed.found.append(question)
            parsed.notes += [located(question.place, each) for each in attacher.notes]


def _fault(link: str, why: str) -> str:
    name = quoted(name_in(link))
    if link == DRAWN_IN_WORD:
        return _("It has a chart or a drawing that was made in Word. Paste a screenshot in its place.")
    if link == LINKED_IN_WORD:
        return _("Its picture is missing: the document only links to it. Paste the picture itself in its place.")
    if why and not is_name(why):
        return _("Its file {name} cannot be used. {cause}").format(name=name, cause=why)
    if ADDRESS.match(link):
        cause = _("The picture or sound {name} is missing: it is only a link, and links are never fetched.")
        return cause.format(name=_("“{text}”").format(text=link[:120]))
    cause = _("The picture or sound {name} is missing. Zip the questions together with their files, and bring the zip.")
    return cause.format(name=name)


class _Attacher:
    """Rewrites one question."""

    def __init__(self, parsed: ParsedFile, outcomes: dict[str, str], faults: dict[str, str]) -> None:
        self.is_literal, self.outcomes, self.faults = parsed.is_literal, outcomes, faults
        self.needed: dict[str, None] = {}
        self.notes: list[str] = []
        self.sound = ""

    def run(self, question: ParsedQuestion) -> ParsedQuestion:
        if not any(_links(question.values)):
            return question
        values = dict(question.values)
        for field in filter(values.get, OWN_COLUMNS):
            values[field] = self._name(values[field], field)
        self.sound = values.get("sound", "")
        for field in filter(values.get, IN_TEXT):
            value = values[field]
            values[field] = (
                self._text(value, field) if isinstance(value, str) else [self._text(e, field) for e in value]
            )
        values |= {"sound": self.sound} if self.sound else {}
        if "picture" not in values:
            values |= _own_picture(values["text"])
        description = f" {loose(values.get('picture_description', ''))} "
        if any(len(each) > 2 and f" {loose(each)} " in description for each in values["right"]):
            self.notes.append(_("The description of its picture has the answer in it."))
        return question._replace(values=values)

    def _name(self, link: str, field: str) -> str:
        if link not in self.faults:
            return self.outcomes[link]
        if field in FOR_A_MISS:
            self.notes.append(self.faults[link])
        else:
            self.needed[self.faults[link]] = None
        return ""

    def _text(self, text: str, field: str) -> str:
        def stored(found: re.Match[str]) -> str:
            description, link, letters = found.groups("")
            if self.is_literal and link in self.faults and self.outcomes[link] == link and not is_name(link):
                return found[0]  # a question about Markdown
            if not (name := self._name(link, field)) or not is_sound(name):
                return name and str(Picture(description, name, letters))
            if field == "text" and self.sound in ("", name):
                self.sound = name
            elif field == "text" or (not LINK.sub("", text).strip() and field not in FOR_A_MISS):
                self.needed[_("Only the question itself can have a sound, and only one.")] = None
            else:
                self.notes.append(_("Only the question itself can have a sound, and only one."))
            return ""

        return LINK.sub(stored, text).strip() if "![" in text else text


def _own_picture(text: str) -> dict[str, str]:
    """A lone picture at either end of the text, or on a line of its own, is the question's own."""
    found = list(PICTURE.finditer(text))
    if len(found) != 1:
        return {}
    before, after = text[: found[0].start()], text[found[0].end() :]
    if before.rpartition("\n")[2].strip() and after.partition("\n")[0].strip():
        return {}
    description, name, letters = found[0].groups("")
    words = "\n".join(filter(None, (before.rstrip(), after.lstrip())))
    return {"text": words, "picture": name, "picture_description": tidy(description), "picture_letters": letters}
