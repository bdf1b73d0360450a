"""Writes into a document's text what mammoth would drop: its lists' labels, its equations, its colours and drawings."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, tostring

from game.library.formats.word import equations
from game.library.formats.word.equations import M
from game.library.formats.word.numbering import Numbering, W, value_at
from game.library.formats.xml_files import parse

DRAWING = "\U000f0000"  # stands for one that only Word can draw
COLOURED = "coloured"  # a kind of highlight that Word itself does not have
DRAWN = re.compile("chart|diagram|wordprocessingGroup|wordprocessingCanvas")
GRAPHIC = "{http://schemas.openxmlformats.org/drawingml/2006/main}graphicData"
PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic"
NO_COLOUR = ("", "auto", "ffffff", "none", "white")
STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": M[1:-1].encode(),
}


def prepared(files: dict[str, bytes], main: str) -> bytes:
    document, numbering, styles = (
        _parsed(files.get(path, b"<none/>")) for path in (main, "word/numbering.xml", "word/styles.xml")
    )
    lists = Numbering(numbering, styles)
    for paragraph in list(document.iter(f"{W}p")):
        _write_equations(paragraph)
        if label := lists.label(paragraph):
            run = _run(label + " ")
            run[:0] = paragraph.findall(f"{W}pPr/{W}rPr") if label != "•" else []  # a label looks as its mark does
            paragraph.insert(len(paragraph.findall(f"{W}pPr")), run)
        if _is_filled(paragraph.find(f"{W}pPr")):
            for run in paragraph.iter(f"{W}r"):
                _highlight(run, "yellow")
    for cell in filter(lambda each: _is_filled(each.find(f"{W}tcPr")), document.iter(f"{W}tc")):
        for run in cell.iter(f"{W}r"):
            _highlight(run, "yellow")
    runs = list(document.iter(f"{W}r"))
    colours = Counter[str]()
    for run in runs:
        colours[_colour(run)] += len(run.findtext(f"{W}t", ""))
    usual = max(colours, key=colours.__getitem__, default="")
    for run in runs:
        if _is_filled(run.find(f"{W}rPr")):
            _highlight(run, "yellow")
        elif _colour(run) not in ("", usual):
            _highlight(run, COLOURED)
        graphics = run.iter(GRAPHIC)
        if any(DRAWN.search(each.get("uri", "")) and each.find(f".//{PICTURE}") is None for each in graphics):
            run[:] = _run(DRAWING)[:]
    return tostring(document)


def _parsed(data: bytes) -> Element:
    for strict, usual in STRICT.items():
        data = data.replace(strict, usual)
    return parse(data, keeps_namespaces=True)


def _run(text: str) -> Element:
    run = Element(f"{W}r")
    SubElement(run, f"{W}t").text = text
    return run


def _write_equations(paragraph: Element) -> None:
    for at, child in enumerate(paragraph):
        if child.tag in (f"{M}oMath", f"{M}oMathPara"):
            paragraph[at] = _run(equations.as_text(child))
            paragraph[at][:0] = child.findall(f".//{M}r/{W}rPr")[:1]


def _is_filled(properties: Element | None) -> bool:
    shading = None if properties is None else properties.find(f"{W}shd")
    return shading is not None and shading.get(f"{W}fill", "").lower() not in NO_COLOUR


def _colour(run: Element) -> str:
    """Blank for black or grey."""
    colour = value_at(run, "rPr/color")
    channels = bytes.fromhex(colour) if re.fullmatch("[0-9A-Fa-f]{6}", colour) else b"\0"
    return colour.lower() if max(channels) - min(channels) > 50 else ""


def _highlight(run: Element, colour: str) -> None:
    if (properties := run.find(f"{W}rPr")) is None:
        run.insert(0, properties := Element(f"{W}rPr"))
    if value_at(properties, "highlight") in NO_COLOUR:
        properties.insert(0, Element(f"{W}highlight", {f"{W}val": colour}))
