import os
import zlib
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin
from tinytag import TinyTag

from game.media import cleaning
from game.media.cleaned import MB, Cleaned
from game.media.cleaning import clean_all
from tests.media.samples import TITLE, mp3, opened, picture, saved, wav

RECORDED = Path(__file__).with_name("recorded")  # a second of a tone, with a title


def clean(data, called="x"):
    ((_called, outcome),) = clean_all([(called, data)])
    return outcome if isinstance(outcome, Cleaned) else str(outcome)


def claiming(width, height):
    """A PNG's heading, with no pixels to match."""
    heading = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + b"\x08\x02\0\0\0"
    return picture()[:12] + heading + zlib.crc32(heading).to_bytes(4) + picture()[33:]


def test_a_photograph_is_turned_upright_and_shrunk_and_loses_its_metadata():
    photograph = Image.new("RGB", (3300, 1100), "blue")
    photograph.paste("red", (0, 0, 1650, 1100))
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "mitochondrion"})
    name, data = clean(saved(photograph, "JPEG", exif=exif, comment="mitochondrion", xmp=b"mitochondrion") + b"tail")
    image = opened(data)
    assert name.endswith("-533x1600.jpg") and image.size == (533, 1600)
    assert image.getpixel((200, 100))[0] > 200 > image.getpixel((200, 1500))[0]
    assert b"mitochondrion" not in data and not data.endswith(b"tail") and not image.getexif()


@pytest.mark.parametrize("format", ["PNG", "GIF", "WEBP", "BMP", "TIFF"])
def test_a_drawing_stays_sharp_and_is_never_enlarged(format):
    name, data = clean(picture("black", (40, 30), format))
    assert name.endswith("-40x30.png") and opened(data).getcolors() == [(1200, (0, 0, 0))]


def test_a_drawings_notes_go():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Title", "nucleus")
    assert clean(saved(opened(picture()), pnginfo=notes)) == clean(picture())


@pytest.mark.parametrize(("ink", "is_on_white"), [("black", True), ("white", False)])
def test_a_transparent_diagram_gets_a_ground_that_shows_its_ink(ink, is_on_white):
    diagram = Image.new("RGBA", (40, 40))
    diagram.paste(ink, (10, 10, 30, 12))
    image = opened(clean(saved(diagram)).data)
    assert image.mode == "RGB" and (image.getpixel((0, 0)) == (255, 255, 255)) == is_on_white


def test_sixteen_bits_of_grey_are_not_clipped_to_white():
    assert opened(clean(saved(Image.new("I;16", (4, 4), 0x8000))).data).getpixel((0, 0)) == (128, 128, 128)


def test_our_own_file_keeps_its_name():
    first = clean(saved(Image.frombytes("RGB", (64, 64), os.urandom(64 * 64 * 3)), "JPEG"))
    assert clean(first.data, f"pictures/{first.name}") == first != clean(first.data)


@pytest.mark.parametrize("name", ["tone.m4a", "tone.ogg", "tone.opus", "made-up.mp3", "made-up.wav"])
def test_a_sound_loses_its_title_and_keeps_its_length(name, tmp_path):
    data = {"made-up.mp3": mp3, "made-up.wav": wav}.get(name, (RECORDED / name).read_bytes)()
    cleaned = clean(data)
    assert TITLE in data and TITLE not in cleaned.data and clean(cleaned.data) == cleaned
    (tmp_path / name).write_bytes(data)
    (tmp_path / cleaned.name).write_bytes(cleaned.data)
    before, after = (TinyTag.get(tmp_path / each) for each in (name, cleaned.name))
    assert after.title is None and after.duration == pytest.approx(before.duration, rel=0.02)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: picture() + bytes(20 * MB), "up to 20 MB"),
        (lambda: wav() + bytes(10 * MB), "up to 10 MB"),
        (lambda: claiming(10_000, 5001), "50 megapixels"),
        (lambda: claiming(60_000, 60_000), "50 megapixels"),
        (lambda: picture()[:60], "damaged"),
        (lambda: picture("red", (200, 150), "JPEG")[:400], "damaged"),
        (lambda: b"\x89PNG and no more", "damaged"),
        (lambda: b"ID3\3\0\0\0\0\0\0 not a sound", "damaged"),
        (lambda: wav()[:30], "damaged"),
        (lambda: (RECORDED / "tone.m4a").read_bytes()[:-200], "damaged"),
        (lambda: (RECORDED / "tone.m4a").read_bytes().replace(b"soun", b"vide"), "video"),
        (lambda: wav().replace(b"\1\0\1\0", b"\2\0\1\0", 1), "kind of WAV"),
        (lambda: b'<?xml version="1.0"?><svg onload="alert(1)"/>', "SVG"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"<html>", "must be JPEG, PNG"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    assert cause in clean(make())


@pytest.mark.slow
@pytest.mark.child_process
def test_the_largest_picture_fits_in_the_memory_allowed():
    assert clean(saved(Image.new("RGBA", (10_000, 5000), (9, 9, 9, 200)), compress_level=1)).name.endswith("x800.png")


def test_one_file_that_takes_too_much_does_not_spoil_the_others(monkeypatch):
    def run_capped(work, batch):
        if "huge" in dict(batch):
            raise cleaning.SheetError
        return work(batch)

    monkeypatch.setattr(cleaning, "run_capped", run_capped)
    outcomes = dict(clean_all((called, picture()) for called in ("a", "huge", "c")))
    assert outcomes["a"] == outcomes["c"] == clean(picture()) and "too much" in str(outcomes["huge"])


def test_a_file_that_is_named_after_its_hash_is_still_cleaned():
    data = saved(Image.new("RGB", (20, 10)), "JPEG", comment=TITLE)
    assert TITLE not in clean(data, f"{sha256(data).hexdigest()}.jpg").data
