"""The editor's places for pictures and sounds. An answer's or an explanation's picture is stored in its text.

A slot with the prefix P posts the stored name as `P`, and `P_file`, `P_description`, `P_letters` and `P_remove`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from game.media.cleaned import Unusable, is_sound
from game.media.storing import Uploader, is_name
from game.questions.asked import MOST_PARTS
from game.questions.attachments import PICTURE, PICTURE_NAME, Picture
from game.text import is_id, quoted, tidy, tidy_lines

PREFIX = re.compile(r"(sound|picture|explanation_picture|(right|wrong)_picture_[0-9]{1,2})(?=_file$|_remove$)")
MOST_SLOTS = 2 * MOST_PARTS


@dataclass
class Slot:
    prefix: str
    name: str = ""
    description: str = ""
    letters: str = ""
    words: str = ""  # that go with an answer's picture
    was: str = ""  # the text that it was taken from
    at: str = ""  # that answer's position in its list
    error: str = ""

    @classmethod
    def of(cls, prefix: str, text: str, at: str = "") -> "Slot":
        """For the first picture in a text."""
        if not (found := PICTURE.search(text)):
            return cls(prefix, words=text)
        description, name, letters = found.groups("")
        words = " ".join(filter(None, (text[: found.start()].rstrip(), text[found.end() :].lstrip())))
        return cls(prefix, name, description, letters, words, text, at)

    @classmethod
    def posted(cls, prefix: str, data: Mapping[str, Any]) -> "Slot":
        name = data.get(prefix, "") if is_name(data.get(prefix, "")) else ""
        description, letters, words = (tidy(data.get(f"{prefix}_{each}", "")[:5000]) for each in DETAILS)
        was, at = tidy_lines(data.get(f"{prefix}_was", "")[:5000]), data.get(f"{prefix}_at", "")
        return cls(prefix, name, description, re.sub(" ?, ?", ",", letters), words, was, at)

    @property
    def picture(self) -> Picture | None:
        return Picture(self.description, self.name, self.letters) if re.fullmatch(PICTURE_NAME, self.name) else None

    def text(self, pattern: str) -> str:
        """Exactly as it was, unless something has been changed."""
        before = Slot.of(self.prefix, self.was)
        if (before.picture, tidy_lines(before.words)) == (self.picture, tidy_lines(self.words)):
            return self.was
        return pattern.format(picture=self.picture or "", words=self.words).strip()


DETAILS = ("description", "letters", "words")


def with_uploads(request: HttpRequest, uploader: Uploader) -> tuple[QueryDict, dict[str, str]]:
    """The post, with each chosen file stored and named in its slot. Also why any was refused, by prefix."""
    data, errors = request.POST.copy(), {}
    for key in request.POST:
        if slot := key.endswith("_remove") and PREFIX.match(key):
            data[slot[0]] = data[f"{slot[0]}_letters"] = ""
    for key, file in request.FILES.dict().items():
        if slot := key.endswith("_file") and PREFIX.match(key):
            try:
                data[slot[0]] = store_for(slot[0], file, uploader)
            except Unusable as cause:
                errors[slot[0]] = str(cause)
    return data, errors


def store_for(prefix: str, file: Any, uploader: Uploader) -> str:
    """Raises Unusable, with a message that names the file."""
    try:
        if is_sound(name := uploader.store(file, file.name)) != (prefix == "sound"):
            raise Unusable(_("This place is for a sound.") if prefix == "sound" else _("This place is for a picture."))
    except Unusable as cause:
        raise Unusable(_("{name} cannot be used. {cause}").format(name=quoted(file.name), cause=cause)) from cause
    return name


class AnswersBox(forms.Textarea):
    """Answers that have a picture are left out of the box, and are posted by their slots."""

    def format_value(self, value: Any) -> str:
        return "\n".join(line for line in (value or "").split("\n") if not PICTURE.search(line))

    def slots(self, name: str, value: str, data: Mapping[str, Any] | None) -> list[Slot]:
        """Those that are filled, or that have something typed in them."""
        prefixes = (f"{name}_picture_{number}" for number in range(MOST_SLOTS))
        if data is not None:
            posted = (Slot.posted(prefix, data) for prefix in prefixes)
            return [each for each in posted if each.name or each.description or each.words]
        lines = ((line, str(at)) for at, line in enumerate(value.split("\n")) if PICTURE.search(line))
        return [Slot.of(prefix, *line) for prefix, line in zip(prefixes, lines, strict=False)]

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        lines = data.get(name, "").split("\n")
        for slot in self.slots(name, "", data):
            if slot.name or slot.was:
                lines.insert(int(slot.at) if is_id(slot.at) else len(lines), slot.text("{picture} {words}"))
        return "\n".join(lines)


class ExplanationBox(forms.Textarea):
    def format_value(self, value: Any) -> str:
        return Slot.of("", value or "").words

    def slot(self, name: str, value: str, data: Mapping[str, Any] | None) -> Slot:
        prefix = f"{name}_picture"
        return Slot.of(prefix, value) if data is None else replace(Slot.posted(prefix, data), words=data.get(name, ""))

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return self.slot(name, "", data).text("{words}\n{picture}")
