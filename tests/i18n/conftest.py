"""A pseudo-language, `xx`, in which every marked message loses its plain letters. What keeps them is unmarked."""

import re
import string
from pathlib import Path

import django
import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from game.i18n import extracting
from game.questions import spoken
from game.worlds.translatable_content import built_in_messages

CIRCLED = str.maketrans(string.ascii_letters, "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)])))
NOT_WORDS = re.compile(r"(<[^<>]*>|&\w+;|(?<!\{)\{[^{}]*\}|%(?:\(\w+\))?[sdr])")


def with_words_changed(text, change):
    return "".join(part if at % 2 else change(part) for at, part in enumerate(NOT_WORDS.split(text)))


def disguised(text):
    return with_words_changed(text, lambda words: words.translate(CIRCLED))


@pytest.fixture(scope="session")
def marked():
    return extracting.marked(built_in_messages())


def djangos_own():
    for app in ("conf", "contrib/admin", "contrib/auth", "contrib/humanize"):
        with (Path(django.__file__).parent / app / "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            yield from read_po(file)


def compile_language(folder, code, messages, change):
    """A language in which each message is its English, changed."""
    catalogue = Catalog(fuzzy=False)
    for each in messages:
        if each.id and each.context != "date format":
            said = tuple(map(change, each.id)) if each.pluralizable else change(each.id)
            catalogue.add(each.id, said, context=each.context)
    (folder / code / "LC_MESSAGES").mkdir(parents=True)
    with (folder / code / "LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalogue)
    return folder


def offer(settings, code, name, folder):
    settings.LANGUAGES = [*settings.LANGUAGES, (code, name)]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, folder]


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory, marked):
    return compile_language(tmp_path_factory.mktemp("pseudo"), "xx", [*djangos_own(), *marked], disguised)


@pytest.fixture
def pseudo(settings, pseudo_folder, monkeypatch):
    """Puts `xx` on offer, and gives the function that turns English into it."""
    offer(settings, "xx", "Ⓧⓧ", pseudo_folder)
    monkeypatch.setattr(spoken, "_choices_in", lambda language: [("fr", disguised("French"))])  # these are Babel's
    return disguised
