"""Turns a picture upright, shrinks it, and writes it afresh, so that nothing but its pixels is kept."""

import warnings
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont, ImageOps, ImageStat, UnidentifiedImageError

from game.i18n.formats import number
from game.media.cleaned import LONGEST_SIDE, MOST_PIXELS, Cleaned, Unusable, damaged, digest
from game.questions.attachments import Picture

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
OWN_FORMATS = {"JPEG": "jpg", "PNG": "png"}  # which every browser can show
LARGEST_DRAWING = 250_000  # bytes. A larger PNG is a photograph, and is better as a JPEG
QUALITY = 82
ROWS_AT_ONCE = 32
PALE = 225  # the brightness above which ink would be lost on white
DARK = (34, 47, 43)

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


def clean_picture(data: bytes, called: str) -> Cleaned | None:
    """None if it is no picture that we take. Raises Unusable."""
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(data), formats=FORMATS) as image,
        ):
            as_it_is = _named(data, image, OWN_FORMATS.get(image.format or "", "?"))
            if as_it_is.name in called and image.format in OWN_FORMATS and max(image.size) <= LONGEST_SIDE:
                image.load()  # one of our own exports. Writing it again would blur it, and change its name
                return as_it_is
            return _written(_on_a_ground(_upright_and_small(image)), image.format in ("JPEG", "MPO"))
    except UnidentifiedImageError:
        return None
    except (Image.DecompressionBombWarning, Image.DecompressionBombError) as error:
        cause = _("It has more than {most} megapixels. Save a smaller copy.")
        raise Unusable(cause.format(most=number(MOST_PIXELS // 10**6))) from error
    except Exception as error:  # Pillow's decoders raise nearly anything for a damaged file
        raise damaged() from error


def _upright_and_small(image: Image.Image) -> Image.Image:
    scale = min(1, LONGEST_SIDE / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))  # decodes less of a JPEG
    image.load()
    small = _reduced(image, max(1, max(image.size) // LONGEST_SIDE))
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    small.getexif().update(image.getexif())
    return ImageOps.exif_transpose(small)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Band by band, since a converted copy of the largest picture would take another 200 MB."""
    mode, (width, height) = "RGBA" if image.has_transparency_data else "RGB", image.size
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, ROWS_AT_ONCE * factor):
        band = image.crop((0, top, width, min(height, top + ROWS_AT_ONCE * factor)))
        if band.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
            band = band.convert("I").point(lambda value: value / 256).convert("L")
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return small


def _on_a_ground(image: Image.Image) -> Image.Image:
    """A transparent diagram gets a ground that its ink shows on, whether the page is light or dark."""
    is_pale = False
    if mask := image.getchannel("A") if image.mode == "RGBA" else None:
        ink = ImageStat.Stat(image.convert("L"), mask)
        is_pale = bool(ink.count[0]) and ink.mean[0] > PALE and ink.extrema[0][0] > PALE // 2
    ground = Image.new("RGB", image.size, DARK if is_pale else "white")
    ground.paste(image, mask=mask)
    return ground


def _written(image: Image.Image, is_photograph: bool) -> Cleaned:
    file = BytesIO()
    if not is_photograph:
        image.save(file, "PNG")
        if file.tell() <= LARGEST_DRAWING:
            return _named(file.getvalue(), image, "png")
    file = BytesIO()
    image.save(file, "JPEG", quality=QUALITY, optimize=True)
    return _named(file.getvalue(), image, "jpg")


def _named(data: bytes, image: Image.Image, ending: str) -> Cleaned:
    return Cleaned(f"{digest(data)}-{image.width}x{image.height}.{ending}", data)


def with_letters_drawn(picture: Picture, data: bytes) -> Cleaned:
    """For a program that cannot lay them over the picture."""
    image, radius = Image.open(BytesIO(data), formats=list(OWN_FORMATS)).convert("RGB"), picture.letter_radius
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(radius * 1.4)
    for letter, x, y in picture.marks():
        pen.circle((x, y), radius, fill="white", outline="black", width=max(1, radius // 6))
        pen.text((x, y), letter, fill="black", font=font, anchor="mm")
    return _written(Image.frombytes("RGB", image.size, image.tobytes()), picture.name.endswith(".jpg"))
