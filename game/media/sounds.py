"""Checks a sound, and blanks its tags, since a title such as “le chien” would give the answer away."""

import re
from collections.abc import Iterator
from io import BytesIO

from django.utils.translation import gettext as _
from tinytag import TinyTag

from game.media.cleaned import LARGEST_SOUND, MB, Cleaned, Unusable, damaged, digest

FIRST_BYTES = {
    "mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "m4a": rb"....ftyp(M4[AB] |mp4[12]|iso[m2-6]|dash|3gp[456])",
    "ogg": rb"OggS.{24}(\x01vorbis|OpusHead)",
    "wav": rb"RIFF....WAVE",
}
PLAYABLE_WAVS = {1, 3, 6, 7, 0xFFFE}  # PCM, floats, A-law, µ-law and the extensible form
OGG_POLYNOMIAL = 0x104C11DB7


def clean_sound(data: bytes) -> Cleaned | None:
    """None if it is no sound that we take. Raises Unusable."""
    if not (ending := next((name for name, mark in FIRST_BYTES.items() if re.match(mark, data, re.DOTALL)), "")):
        return None
    if len(data) > LARGEST_SOUND:
        raise Unusable(_("A sound can be up to {most} MB. Shorten it.").format(most=LARGEST_SOUND // MB))
    try:
        bare = bytes({"mp3": _mp3, "m4a": _m4a, "ogg": _ogg, "wav": _wav}[ending](data))
        facts = TinyTag.get(f"sound.{ending}", BytesIO(bare), tags=False)
    except Unusable:
        raise
    except Exception as error:  # tinytag lets built-in errors through
        raise damaged() from error
    if not (facts.duration and facts.samplerate):
        raise damaged()
    return Cleaned(f"{digest(bare)}.{ending}", bare)


def _mp3(data: bytes) -> bytes:
    start = 0
    while data.startswith(b"ID3", start):
        size = sum(byte << 7 * at for at, byte in enumerate(data[start + 9 : start + 5 : -1]))
        start += 10 + size + 10 * bool(data[start + 5] & 0x10)
    data = data[start:].lstrip(b"\0")
    data = data[:-128] if data[-128:-125] == b"TAG" else data
    if data[-32:-24] == b"APETAGEX":
        data = data[: -int.from_bytes(data[-20:-16], "little") - 32 * bool(data[-9] & 0x80)]
    if not re.match(FIRST_BYTES["mp3"], data):
        raise damaged()
    return data


def _wav(data: bytes) -> bytes:
    chunks, at = {}, 12
    while at + 8 <= len(data) and b"data" not in chunks:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        chunks[data[at : at + 4]] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    if int.from_bytes(chunks[b"fmt "][:2], "little") not in PLAYABLE_WAVS:
        raise Unusable(_("Browsers cannot play this kind of WAV. Save it as MP3."))
    body = b"WAVE" + b"".join(_chunk(name, chunks[name]) for name in (b"fmt ", b"data"))
    return _chunk(b"RIFF", body)


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + len(body).to_bytes(4, "little") + body + b"\0" * (len(body) % 2)


def _m4a(data: bytes) -> bytearray:
    """Tags become free space, because the file's index counts bytes from its start."""
    bare = bytearray(data)
    for name, start, end in _boxes(data, 0, len(data)):
        if name == b"hdlr" and data[start + 16 : start + 20] == b"vide":
            raise Unusable(_("It is a video. Save its sound alone, as MP3 or M4A."))
        if name in (b"udta", b"meta", b"uuid"):
            bare[start:end] = (end - start).to_bytes(4) + b"free".ljust(end - start - 4, b"\0")
    return bare


def _boxes(data: bytes, at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    while at + 8 <= end:
        size, name = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        size = int.from_bytes(data[at + 8 : at + 16]) if size == 1 else size or end - at
        if size < 8 or at + size > end:
            raise damaged()
        yield name, at, at + size
        if name in (b"moov", b"trak", b"mdia"):
            yield from _boxes(data, at + 8, at + size)
        at += size


def _ogg(data: bytes) -> bytearray:
    """The second packet holds the comments. It begins on the second page, and may run on over several."""
    bare, at = bytearray(data), 28 + data[27]
    first = data[at + 27 + data[at + 26] :]
    empty = b"OpusTags" if first.startswith(b"OpusTags") else b"\x03vorbis" + bytes(8) + b"\x01"
    is_whole = False
    while not is_whole:
        if not data.startswith(b"OggS", at):
            raise damaged()
        body = at + 27 + data[at + 26]
        sizes = data[at + 27 : body]
        last = next((place for place, size in enumerate(sizes) if size < 255), None)
        is_whole, length = last is not None, sum(sizes if last is None else sizes[: last + 1])
        bare[body : body + length], empty = empty[:length].ljust(length, b"\0"), empty[length:]
        end = body + sum(sizes)
        bare[at + 22 : at + 26] = bytes(4)
        bare[at + 22 : at + 26] = _ogg_checksum(bare[at:end]).to_bytes(4, "little")
        at = end
    return bare


def _ogg_checksum(page: bytearray) -> int:
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _bit in range(8):
            checksum = checksum << 1 ^ (OGG_POLYNOMIAL if checksum & 1 << 31 else 0)
    return checksum
