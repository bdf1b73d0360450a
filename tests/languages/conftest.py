"""A pseudo-language, `xx`, in which every marked message loses its plain letters. What keeps them is unmarked."""

import re
import string
from pathlib import Path

import django
import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from game.translating import extracting

CIRCLED = str.maketrans(string.ascii_letters, "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)])))
NOT_WORDS = re.compile(r"(<[^<>]*>|&\w+;|\{[^{}]*\}|%(?:\(\w+\))?[sdr])")


def disguised(text):
    return "".join(part if at % 2 else part.translate(CIRCLED) for at, part in enumerate(NOT_WORDS.split(text)))


@pytest.fixture(scope="session")
def marked():
    return extracting.marked()


def djangos_own():
    for app in ("conf", "contrib/admin", "contrib/auth", "contrib/humanize"):
        with (Path(django.__file__).parent / app / "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            yield from read_po(file)


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory, marked):
    catalogue = Catalog(fuzzy=False)
    for each in (*djangos_own(), *marked):
        if each.id and each.context != "date format":
            said = tuple(map(disguised, each.id)) if each.pluralizable else disguised(each.id)
            catalogue.add(each.id, said, context=each.context)
    folder = tmp_path_factory.mktemp("pseudo")
    (folder / "xx/LC_MESSAGES").mkdir(parents=True)
    with (folder / "xx/LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalogue)
    return folder


@pytest.fixture
def pseudo(settings, pseudo_folder):
    """Puts `xx` on offer, and gives the function that turns English into it."""
    settings.LANGUAGES = [*settings.LANGUAGES, ("xx", "Ⓧⓧ")]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, pseudo_folder]
    return disguised
