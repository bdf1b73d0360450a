import re

from django.template import Origin
from django.template.loaders import filesystem

LINE_BREAK = re.compile(r"\s*\n\s*")
LOGIC_ALONE = re.compile(
    r"^[ \t]*(\{% (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b[^\n{]*%\})\n", re.MULTILINE
)


class Unindented(filesystem.Loader):
    """Templates are indented for readers. A browser needs one space, so none of them may hold a <pre>."""

    def get_contents(self, origin: Origin) -> str:
        return LINE_BREAK.sub(" ", LOGIC_ALONE.sub(r"\1", super().get_contents(origin))).strip()
