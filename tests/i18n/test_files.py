"""The .po files, and the checks that keep them whole."""

from collections import Counter
from gettext import translation as load_translation
from io import StringIO

import pytest
from babel.messages import Catalog
from django.core.management import CommandError, call_command
from django.utils import translation

from game import languages
from game.content import character_names
from game.errors import SetupError
from game.i18n import checking, po_files, updating
from rpgsite.data_folder import compile_translations

in_each_language = pytest.mark.parametrize("code", po_files.translated())


def test_spanish_french_and_german_are_on_offer():
    assert {("en", "English"), ("es", "Español"), ("fr", "Français"), ("de", "Deutsch")} <= set(languages.choices())


@in_each_language
def test_every_message_is_translated_with_its_placeholders_and_names_stay_apart(code, marked):
    catalogue = updating.stored(code)
    assert list(checking.faults(catalogue, marked)) == [], "Run `python3 manage.py translations`."
    things = [each for each in catalogue if each.context in ("item", "creature", "scene", "world")]
    assert [said for said, times in Counter((it.context, it.string) for it in things).items() if times > 1] == []


@in_each_language
def test_made_up_names_are_plentiful_and_fit(code):
    with translation.override(code):
        names = set(character_names.every_name())
    assert len(names) >= 900
    assert max(map(len, names)) <= 30
    assert "Bold Owl" not in names


@pytest.mark.parametrize(
    ("english", "said", "place", "fault"),
    [
        ("Hit {foe}", "Tritt {foe}", "game/", None),
        ("Hit {foe}", "", "game/", "Untranslated"),
        ("Hit {foe}", "Tritt", "game/", "Has lost {foe}"),
        ("Hit {foe}", "Tritt {foe} {wen}", "game/", "Has gained {wen}"),
        ("Hit {foe}", "Tritt {foe", "game/", "A stray brace"),
        ("{odds}% sure", "{odds} % sicher", "game/", None),
        ("Hit %(foe)s", "Tritt %(foe)d", "templates/", "Has lost %(foe)s"),
        ("%(odds)s%% sure", "%(odds)s % gewiss", "templates/", "Needs %%"),
        ("<b>Hit</b>", "<b>Tritt", "templates/", "Its tags differ"),
        ("Hit", 'Tritt "ihn"', "templates/", "Cannot hold"),
        (("A badge", "{n} badges"), ("{n} Orden", "{n} Orden"), "game/", None),
        (("{n} badge", "{n} badges"), ("Ein Orden", "{n} Orden"), "game/", "Has lost {n}"),
        (("A badge", "{n} badges"), ("Ein Orden", "Orden"), "game/", "Has lost {n}"),
        (("{n} badge", "{n} badges"), ("{n} Orden", ""), "game/", "Untranslated"),
    ],
)
def test_what_would_spoil_a_page_is_found(english, said, place, fault):
    marked, catalogue = Catalog(), Catalog("de")
    marked.add(english, locations=[(place, 0)])
    catalogue.add(english, said)
    assert [found[: len(fault or "")] for found in checking.faults(catalogue, marked)] == ([fault] if fault else [])


def test_a_missing_a_doubtful_and_a_leftover_message_are_found():
    marked, catalogue = Catalog(), Catalog("de")
    for english in ("Missing", "Doubtful"):
        marked.add(english)
    catalogue.add("Doubtful", "Unsicher", flags=["fuzzy"])
    catalogue.add("Gone", "Weg")
    found = ["Untranslated: Missing", "Untranslated: Doubtful", "No longer used: Gone"]
    assert list(checking.faults(catalogue, marked)) == found


@pytest.fixture
def locale(monkeypatch, tmp_path):
    """An empty folder of languages, for a game of two messages."""
    marked = Catalog()
    marked.add("Buy")
    marked.add(("{amount} spark", "{amount} sparks"))
    monkeypatch.setattr(po_files, "LOCALE", tmp_path / "locale")
    monkeypatch.setattr("game.i18n.extracting.marked", lambda in_data: marked)
    return marked


def test_a_new_language_is_one_file(locale, tmp_path):
    def compiled():
        compile_translations(tmp_path / "compiled")
        return load_translation("django", tmp_path / "compiled", ["pl"])

    with pytest.raises(CommandError):
        call_command("translations", "pl", stdout=(said := StringIO()))
    assert "Untranslated: Buy" in said.getvalue()
    assert po_files.translated() == ["pl"]
    file = po_files.po_file("pl")
    text = file.read_text(encoding="utf-8").replace('"Buy"\nmsgstr ""', '"Buy"\nmsgstr "Kup"')
    for form, word in enumerate(("iskra", "iskry", "iskier")):
        text = text.replace(f'msgstr[{form}] ""', f'msgstr[{form}] "{{amount}} {word}"')
    compile_translations(tmp_path / "compiled")
    file.write_text(text, encoding="utf-8")
    call_command("translations", stdout=StringIO())
    assert compiled().gettext("Buy") == "Kup"
    assert compiled().ngettext("{amount} spark", "{amount} sparks", 5) == "{amount} iskier"


def test_a_translation_whose_english_has_gone_is_kept_to_copy_from(locale):
    updating.update("it", locale)
    file = po_files.po_file("it")
    file.write_text(file.read_text(encoding="utf-8") + '\nmsgid "Sell"\nmsgstr "Vendi"\n', encoding="utf-8")
    for _twice in range(2):
        updating.update("it", locale)
    assert '#~ msgstr "Vendi"' in file.read_text(encoding="utf-8")


@pytest.mark.parametrize("code", ["en", "german", "../up"])
def test_no_file_is_begun_for_what_is_not_another_language(locale, code):
    with pytest.raises(SetupError):
        updating.update(code, locale)
    assert po_files.translated() == []


def test_a_damaged_file_is_named(locale, tmp_path):
    updating.update("it", locale)
    po_files.po_file("it").write_text('msgid "Buy"\nmsgstring "Compra"\n')
    with pytest.raises(SetupError, match=r"django\.po cannot be read"):
        compile_translations(tmp_path / "compiled")
