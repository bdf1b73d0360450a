"""A picture or a sound that is ready to store, and the limits on both."""

from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

MB = 1024 * 1024
LARGEST_PICTURE, LARGEST_SOUND, LARGEST_PACKAGE = 20 * MB, 10 * MB, 100 * MB
MOST_PIXELS, LONGEST_SIDE = 50_000_000, 1600
DAMAGED = gettext_noop("It is damaged or cut short. Save it again.")
TYPES = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
}


class Unusable(Exception):
    """The message says why the file cannot be used, and what to do."""


def damaged() -> Unusable:
    return Unusable(_(DAMAGED))


class Cleaned(NamedTuple):
    name: str
    data: bytes


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def type_of(name: str) -> str:
    return TYPES[name.rpartition(".")[2]]


def is_sound(name: str) -> bool:
    return type_of(name).startswith("audio/")
