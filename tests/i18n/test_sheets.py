"""Sheets as Spanish, French and German teachers type them."""

import pytest
from django.utils import translation
from django.utils.translation import pgettext

from game import languages
from game.files.spellings import listed
from game.library.formats import keywords
from game.models import Creature, Question
from game.worlds.sheets.layouts import LAYOUTS
from tests.admin.pages import upload
from tests.files.made_up import command, new_items, plan, problems, workbook
from tests.library.files import brief, briefs, bring, confirm, parsed, read

OTHERS = ["es", "fr", "de"]
ITEMS = {
    "es": "Nombre;Tipo;Precio (oro);Fuerza;Retirado\nTiza épica;Arma;1.250,00;3;No\nZumo;pocion;15 monedas;;Sí",
    "fr": "Ma boutique\n\nNom;Type;Prix;Force;Retiré\nTiza épica;Arme;1 250;3;FAUX\nZumo;Consommable;15 PO;;VRAI",
    "de": "Name;Art;Preis;STÄRKE;Ausgemustert\nTiza épica;Waffe;1250,00;3;nein\nZumo;Trank;15 Gold;;WAHR",
}
CREATURES = {
    "es": "Nombre;Tipo;Nivel;Puntos de vida;Elemento;Estilo;Botín;Probabilidad de botín\nRex;Jefe;4;30;Agua;{};{};50 %",
    "fr": "Nom;Type;Niveau;PV;Element;Style;Butin;Chance de butin (%)\nRex;Boss du donjon;4;30;Eau;{};{};50",
    "de": "Name;Art;Stufe;Lebenspunkte;Element;Kampfstil;Beute;Beute-Chance\nRex;Endgegner;4;30;Wasser;{};{};50%",
}
QUESTIONS = {
    "es": """Tema;Pregunta;Tipo;Respuesta correcta;Respuesta incorrecta 1;Respuesta incorrecta 2;Unidad;Tolerancia
Repaso;¿Capital de Perú?;Opción múltiple;Lima;Quito;Cusco;;
Repaso;¿Cuánto mide una pulgada?;Numérica;2,54;;;cm;0,01
Repaso;El Sol es una estrella.;;Verdadero;;;;""",
    "fr": """Thème;Question;Type;Bonne réponse;Mauvaise réponse n°1;Mauvaise réponse n°2;Unité;Tolérance
Révision;Capitale du Pérou ?;QCM;Lima;Quito;Cusco;;
Révision;Combien mesure un pouce ?;Nombre;2,54;;;cm;0,01
Révision;Le Soleil est une étoile.;Vrai/Faux;Vrai;;;;""",
    "de": """Thema;Frage;Fragetyp;Richtige Antwort;1. falsche Antwort;2. falsche Antwort;Einheit;Toleranz
Übung;Hauptstadt von Peru?;Multiple Choice;Lima;Quito;Cusco;;
Übung;Wie lang ist ein Zoll?;Zahl;2,54;;;cm;0,01
Übung;Die Sonne ist ein Stern.;Richtig/Falsch;richtig;;;;""",
}
TRUE_AND_FALSE = {"es": ("Verdadero", "Falso"), "fr": ("Vrai", "Faux"), "de": ("richtig", "falsch")}


def speak(teacher, code):
    teacher.post("/language/", {"language": code})


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_items_by_command(class_world, tmp_path, code, encoding):
    (tmp_path / "a.csv").write_text(ITEMS[code], encoding=encoding)
    assert "new: Zumo (kind consumable" in command("import_sheet", class_world.slug, "items", tmp_path / "a.csv")
    added = class_world.items.values_list("name", "kind", "price", "strength", "retired").reverse()[:2]
    assert list(added) == [("Zumo", "consumable", 15, 0, True), ("Tiza épica", "weapon", 1250, 3, False)]


@pytest.mark.slow
def test_items_on_a_page_in_another_language(teacher, class_world):
    speak(teacher, "fr")
    upload(teacher, ITEMS["de"]).submit()
    assert class_world.items.get(name="Zumo").price == 15


@pytest.mark.parametrize("code", OTHERS)
def test_creatures(class_world, code):
    with translation.override(code):
        sheet = CREATURES[code].format(Creature.Style.NAPPER.label.partition(":")[0], pgettext("item", "Saucepan"))
    found = plan(class_world, sheet, "creatures")
    assert (found.problems, found.table.unknown) == ([], [])
    rex = found.edits[0].row
    assert (rex.kind, rex.level, rex.hp, rex.element, rex.style) == ("boss", 4, 30, "water", "napper")
    assert (rex.drop.name, rex.drop_chance) == ("Saucepan", 50)


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("table", LAYOUTS)
def test_every_built_in_is_known_by_the_name_that_it_shows(class_world, code, table):
    entries = getattr(class_world, table).all()
    with translation.override(code):
        rows = [[str(LAYOUTS[table].headings.called("name"))], *([entry.shown_name] for entry in entries)]
    found = plan(class_world, workbook(Sheet=rows), table)
    assert (problems(found), len(found.having("unchanged"))) == ([], len(entries))


def test_no_word_in_the_catalogues_has_two_meanings():
    tables = [keywords.HEADINGS, keywords.NUMBERED_HEADINGS, keywords.KINDS]
    tables += [each for layout in LAYOUTS.values() for each in (layout.headings, layout.values["kind"])]
    for table, code in ((table, code) for table in tables for code in languages.codes()):
        with translation.override(code):
            words = [(word, meaning) for meaning, message in table.lists.items() for word in listed(message)]
        for word, meaning in words:
            assert {sense.meaning for sense in table.senses(word) if sense.language == code} <= {meaning}, word


def test_a_sheets_own_name_settles_which_is_read(class_world):
    rows = [["Name", "Art", "Preis"], ["Hut", "Helm", 3]]
    book = workbook(**{"Entwurf": rows[:1], "Gegenstände": rows})
    assert new_items(plan(class_world, book)) == [("Hut", "helm", 3)]


def test_english_headings_are_not_taken_for_foreign_ones(class_world):
    assert plan(class_world, "name,price,Art,Or\nSaucepan,3,pan.png,4").table.unknown == ["“Art”", "“Or”"]
    assert read("question,answer,Theme\nOne?,1,Sums").notes == ["These columns were not used: “Theme”."]
    assert briefs("question,answer\nSay true in Spanish.,verdadero")[0][1] == "typed"
    assert briefs("Solution: a mixture?\nA. yes\nB. no\nANSWER: A") == [("Solution: a mixture?", "choice", "yes", "no")]


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
def test_questions(class_world, tmp_path, code):
    (tmp_path / "a.csv").write_text(QUESTIONS[code], encoding="utf-8")
    assert "Note" not in command("import_sheet", class_world.slug, "questions", tmp_path / "a.csv")
    questions = list(Question.objects.all())
    assert [brief(each)[1:] for each in questions] == [
        ("choice", "Lima", "Cusco|Quito"),
        ("number", "2,54", ""),
        ("choice", *TRUE_AND_FALSE[code]),
    ]
    assert (questions[1].unit, questions[1].tolerance) == ("cm", "0,01")
    assert questions[0].topic.name == QUESTIONS[code].splitlines()[1].partition(";")[0]


@pytest.mark.parametrize(
    "text",
    [
        "Pregunta;Opción A;Opción B;Opción C;Respuesta\nPar;2;3;4;A y C",
        "Question;A;B;C;Reponse\nPar;2;3;4;A et C",
        "Frage;Antwort A;Antwort B;Antwort C;Lösung\nPar;2;3;4;a und c",
        "Par\nA) 2\nB) 3\nC) 4\nRESPUESTA: A, C",
        "Par\nA. 2\nB. 3\nC. 4\nBonne réponse\u00a0: A C",
        "Par\na) 2\nb) 3\nc) 4\nAntwort: a, c",
    ],
)
def test_lettered_choices(text):
    assert briefs(text) == [("Par", "choice", "2|4", "3")]


@pytest.mark.parametrize("headings", ["Término\tDefinición", "Recto\tVerso", "Vorderseite\tRückseite"])
def test_cards_with_headings(headings):
    assert briefs(f"{headings}\ncat\tgato\ntrue\tverdadero") == [
        ("cat", "typed", "gato", ""),
        ("true", "typed", "verdadero", ""),
    ]


def test_a_workbooks_booleans_are_stored_as_the_teacher_saw_them():
    rows = [["Pregunta", "Respuesta", "Retirada"], ["La Luna es un planeta.", False, True]]
    (question,) = parsed(workbook(Hoja1=rows))
    assert (question.right, question.wrong, question.retired) == (["FALSO"], ["VERDADERO"], True)


def test_a_kind_that_cannot_be_asked_is_no_mistake():
    reading = read("Frage;Typ;Antwort\nWas passt?;Umfrage;x")
    assert (reading.mistakes, len(reading.unsupported)) == ([], 1)


@pytest.mark.slow
def test_gifts_true_and_false_take_the_first_importers_language_and_keep_it(teacher, class_world):
    gift = "El Sol es una estrella. {T}\n\nLa Luna es un planeta. {F}"
    for code in ("es", "de", "en"):
        speak(teacher, code)
        confirm(bring(teacher, class_world, gift, "astros.gift"))
        assert list(Question.objects.values_list("right", "wrong")) == [
            (["Verdadero"], ["Falso"]),
            (["Falso"], ["Verdadero"]),
        ]


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
def test_the_download_of_questions_is_the_same_in_every_language(teacher, class_world, code):
    confirm(bring(teacher, class_world, "question,right,tolerance\nHow long?,2.54,0.5"))
    address = f"/teach/library/download.csv?topic={Question.objects.get().topic_id}"
    english = teacher.client.get(address)
    speak(teacher, code)
    other = teacher.client.get(address)
    assert other["Content-Language"] == code
    assert (other.content, other["Content-Disposition"]) == (english.content, english["Content-Disposition"])
