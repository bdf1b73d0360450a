"""Parses XML from outside."""

import re
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from game.files.grid import SheetError

DEEPEST = 100  # the readers recurse
DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*>")


def parse(document: str | bytes, keeps_namespaces: bool = False) -> Element:
    """Raises SheetError. A text has been decoded already, so whatever it declares about that is dropped."""
    try:
        root = fromstring(DECLARATION.sub(r"\1", document) if isinstance(document, str) else document)
    except ParseError as error:
        cause = _("Its XML is damaged or cut short, at line {number}. Export it again.")
        raise SheetError(cause.format(number=error.position[0])) from error
    except (DefusedXmlException, LookupError, ValueError) as error:
        raise SheetError(_("Its XML declares entities or an alphabet that cannot be read. Export it again.")) from error
    level = [root]
    for _depth in range(DEEPEST):
        for element in () if keeps_namespaces else level:
            element.tag = element.tag.rpartition("}")[2]
        if not (level := [child for element in level for child in element]):
            return root
    raise SheetError(_("It is nested too deeply."))


def content_of(element: Element | None) -> str:
    """Its text. HTML that somebody has written in without escaping it is kept as HTML."""
    if element is None:
        return ""
    return (element.text or "") + "".join(tostring(child, encoding="unicode") for child in element)
