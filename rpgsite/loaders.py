"""Strips indentation and line breaks from templates as they load. No template may therefore contain a <pre>."""

import re

from django.template import Origin
from django.template.loaders import filesystem
from jinja2.ext import Extension

LINE_BREAK = re.compile(r"\s*\n\s*")
LOGIC_ALONE = re.compile(
    r"^[ \t]*(\{% (?:if|elif|else|endif|for|empty|endfor|with|endwith|macro|endmacro|import|set)\b[^\n{]*%\})\n",
    re.MULTILINE,
)


def unindented(source: str) -> str:
    return LINE_BREAK.sub(" ", LOGIC_ALONE.sub(r"\1", source)).strip()


class Unindented(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return unindented(super().get_contents(origin))


class UnindentedJinja(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return unindented(source)
