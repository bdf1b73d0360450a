"""Made-up pictures, sounds and zips."""

import wave
import zipfile
from functools import cache
from io import BytesIO

from PIL import Image

from game.media.pictures import clean_picture
from game.media.sounds import clean_sound
from game.models import MediaFile

TITLE = b"le chien"  # in every sound's tags


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


@cache
def picture(colour="red", size=(200, 150), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def opened(data):
    return Image.open(BytesIO(data))


@cache
def wav(frames=800):
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(200)) * (frames // 100))
    tags = b"INFOINAM" + len(TITLE).to_bytes(4, "little") + TITLE
    return file.getvalue() + b"LIST" + len(tags).to_bytes(4, "little") + tags


def mp3():
    tag = b"TIT2" + (len(TITLE) + 1).to_bytes(4) + b"\0\0\0" + TITLE
    frames = (b"\xff\xfb\x90\x64" + bytes(413)) * 40
    return b"ID3\3\0\0" + len(tag).to_bytes(4) + tag + frames + (b"TAG" + TITLE).ljust(128, b"\0")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _stored(file):
    return MediaFile.objects.get_or_create(name=file.name, defaults={"size": len(file.data), "data": file.data})[0].name


def stored_picture(*arguments):
    return _stored(clean_picture(picture(*arguments), ""))


def stored_sound(*arguments):
    return _stored(clean_sound(wav(*arguments)))


def content_of(name):
    return bytes(MediaFile.objects.get(name=name).data)
