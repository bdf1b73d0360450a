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
    for run in document.iter(f"{W}r"):
        _apply_style(run, lists.styles)
        _write_symbols(run)
    for paragraph in list(document.iter(f"{W}p")):
        _write_equations(paragraph)
        _drop_struck_out(paragraph)
        if label := lists.label(paragraph):
            run = _run(label + " ")
            run[:0] = paragraph.findall(f"{W}pPr/{W}rPr") if label != "•" else []  # a label looks as its mark does
            paragraph.insert(len(paragraph.findall(f"{W}pPr")), run)
        if _is_filled(paragraph.find(f"{W}pPr")):
            for run in paragraph.iter(f"{W}r"):
                _highlight(run, "yellow")
    for cell in (each for table in document.iter(f"{W}tbl") for each in _marked_cells(table)):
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
            _highlight(run, "green" if _is_green(_colour(run)) else COLOURED)  # which outranks red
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


def _apply_style(run: Element, styles: dict[str | None, Element]) -> None:
    """A character style's looks, unless the run has its own. A link's are no mark."""
    style, own = styles.get(name := value_at(run, "rPr/rStyle")), run.find(f"{W}rPr")
    if style is not None and own is not None and "link" not in name.lower():
        own.extend([each for each in style.iterfind(f"{W}rPr/*") if own.find(each.tag) is None])


def _write_symbols(run: Element) -> None:
    """In the typeface Symbol, “p” is π. mammoth knows such signs, if each is written as one."""
    font = run.find(f"{W}rPr/{W}rFonts")
    if font is not None and font.get(f"{W}ascii") == "Symbol" and (text := run.find(f"{W}t")) is not None:
        codes = [ord(each) for each in text.text or ""]
        if all(code < 0x100 or 0xF000 <= code < 0xF100 for code in codes):
            at = list(run).index(text)
            run[at : at + 1] = [Element(f"{W}sym", {f"{W}font": "Symbol", f"{W}char": f"{c % 256:X}"}) for c in codes]


def _drop_struck_out(paragraph: Element) -> None:
    """A correction. A whole line that is struck out stays, since that may be how a wrong choice is marked."""
    runs = paragraph.findall(f"{W}r")
    struck = [run for run in runs if run.find(f"{W}rPr/{W}strike") is not None]
    struck = [run for run in struck if value_at(run, "rPr/strike") not in ("0", "false")]
    if struck and len("".join(run.findtext(f"{W}t", "") for run in runs if run not in struck).strip()) > len("(a)"):
        paragraph[:] = [child for child in paragraph if child not in struck]


def _marked_cells(table: Element) -> list[Element]:
    """Those with a colour behind them, unless that only stripes every other row."""
    rows = [row.findall(f"{W}tc") for row in table.iterfind(f"{W}tr")]
    filled = [[cell for cell in row if _is_filled(cell.find(f"{W}tcPr"))] for row in rows]
    is_striped = len(rows) > 2 and any(
        filled[at::2] == rows[at::2] and len(rows[at::2]) > 1 and not any(filled[1 - at :: 2]) for at in (0, 1)
    )
    return [] if is_striped else [cell for row in filled for cell in row]


def _is_green(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour)
    return green > max(red, blue)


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
