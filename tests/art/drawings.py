"""What every drawing of ours must be."""

import re
from xml.etree import ElementTree as ET


def assert_sound(drawing: str | None, width: int, height: int, most_bytes: int) -> None:
    assert drawing is not None
    root = ET.fromstring(drawing)
    ids = [each.attrib["id"] for each in root.iter() if "id" in each.attrib]
    assert root.get("viewBox") == f"0 0 {width} {height}"
    assert len(drawing.encode()) <= most_bytes
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', drawing)) <= set(ids)
    assert not re.search(r"\$|style=|<style|<script", drawing)
