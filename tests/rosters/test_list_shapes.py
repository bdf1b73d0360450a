"""Lists in the shapes that schools export and teachers paste. Each holds Ann Lee and Bo Park, unless it says not."""

import datetime
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.grid import SheetError
from game.rosters.lists import vocabulary
from game.rosters.lists.layout import Columns
from game.rosters.lists.reader import Corrections, read_list
from tests.files.made_up import workbook

SAMPLES = Path(__file__).parent / "samples"
BORN = datetime.date(2014, 3, 9)


def read(data, **corrections):
    return read_list(data, Corrections(**corrections))


def pupils(data, **corrections):
    return [str(entry.name) for entry in read(data, **corrections).pupils()]


HEADED = [
    "Name\r\nAnn Lee\r\n\r\nBo Park\r\n",
    "Students\nAnn Lee\nBo Park",
    "Student's first name,Student's last name,Parent first name\nAnn,Lee,Cy\nBo,Park,Di",
    "Legal Surname\tPreferred Forename\nLee\tAnn\nPark\tBo",
    "Legal Forename,Forename,Legal Surname,Surname\nAnnabel,Ann,Smith,Lee\nBo,,Park,",
    "Class 7B\nSurname;First name;Email\nLee;Ann;a@example.org\nPark;Bo;b@example.org",
    "Name,7B Maths\nTeacher,Mr Ash\n\nFirst,Last\nAnn,Lee\nBo,Park\nTotal,2",
    "Apellidos;Nombre;Sexo\nLee;Ann;M\nPark;Bo;H",
    "Nombre del alumno;Primer apellido\nAnn;Lee\nBo;Park",
    "Nom élève;Nom d'usage élève;Prénom élève\nLee;;Ann\nKim;Park;Bo",
    "txtSurname,txtForename,txtPreName\nLee,Annabel,Ann\nPark,Bo,",
    "Last Name,First Name,Essay\nDate,,4 Sep\nWeighting,,2\nLee,Ann,8\nPark,Bo,9\nBoys: 1,Girls: 1",
    "Meeting ID,Topic,Participants\n8123,Maths,2\n\nName,Duration\nAnn Lee,44\nBo Park,45",
    "Name\nDate of birth\nForm\nAnn Lee\n09/03/2014\n7B\nBo Park\n02/11/2013\n7B",
    "Students\n2 students\nAnn Lee\nInvite guardians\nBo Park\nAdd students",
    "No.,Boys,No.,Girls\n,,1,Ann Lee\n1,Bo Park",
    'Alumno/a,Unidad\n"Lee, Ann",1º ESO A\n"Park, Bo",1º ESO A',
    "Nom de l'élève;Prénom de l'élève\nLee;Ann\nPark;Bo",
    "Schüler/in;Klasse\nLee, Ann;7b\nPark, Bo;7b",
    "Name;Vorname;Rufname\nLee;Marie Ann;Ann\nPark;Bo;-",
    "Stamnr;Roepnaam;Tussenvoegsel;Achternaam;Klas\n1201;Ann;;Lee;1a\n1202;Bo;;Park;1a",
    "Name (Last, First)\tGrade\nLee, Ann\t7\nPark, Bo\t7",
    "Surname Forename,Reg\nLee Ann,7B\nPark Bo,7B",
    "Name,Form\nLee, Ann,7B\nPark, Bo,7B",
    "Name,First name\nAnn Lee,Ann\nBo Park,Bo",
    "Name,Preferred name\nAnnabel Lee,Ann\nBo Park,N/A",
    "First name,Preferred name,Last name\nAnnabel,Ann Lee,Lee\nBo,,Park",
    "Name;;Form\nAnn;Lee;7B\nBo;Park;7B",
    "Username,Full name\ns1001,Ann Lee\ns1002,Bo Park",
    "Student,Family name,Given\n1001,Lee,Ann\n1002,Park,Bo",
    "| Name | Form |\n|---|---|\n| **Ann Lee** | 7B |\n| Bo Park | 7B |",
    "Oppilas;Syntymäaika\nAnn Lee;9.3.2014\nBo Park;2.11.2013",
    "Name,Email\nAnn Lee,a@example.org\nName,Email\nBo Park,b@example.org",
    workbook(Notes=[["Keep safe"]], Class=[["Name", "Born"], ["Ann Lee", BORN], ["Bo Park", BORN]]),
]
HEADLESS = [
    "Ann Lee\nBo Park",
    "1. Ann Lee\n2) Bo Park",
    "- Ann Lee\n• Bo Park",
    "Ann\tLee\nBo\tPark",
    "Ann,Lee\nBo,Park",
    "Lee, Ann\nPark, Bo",
    "Ann Lee\nPark, Bo",
    "Ann Lee, Bo Park",
    "Ann Lee; Bo Park",
    "Ann Lee - sits at the front\nBo Park (new this term)",
    "No Name DOB Sex\n1 Lee, Ann 09/03/2014 F\n2 Park, Bo 02/11/2013 M",
    "Ann Lee, absent\nBo Park",
    "1\tAnn Lee\t7B\n2\tBo Park\tYear 7",
    "\tAnn Lee\n\tBo Park",
    "F\t09/03/2014\tAnn\tLee\nM\t02/11/2013\tBo\tPark",
    "Female\tAnn Lee\nMale\tBo Park",
    "Oak\tAnn Lee\nOak\tBo Park",
    "Ann Lee\tCy Lee\t12 Mill Lane\nBo Park\tDi Park\t3 High Street",
    "880141\tLee, Ann\t7\tF\t03/09/2014\n880142\tPark, Bo\t7\tM\t11/21/2013",
    "880141 Ann Lee 7 F 03/09/2014\n880142 Bo Park M 21 November 2013",
    "Ann Lee March 9, 2014\nBo Park born 2/11/13",
    "Ann Lee F\nBo Park male",
    "Ann Lee 11\nBo Park 12",
    "Lee, Ann, 7B, F\nPark, Bo, 7B, M",
    "Ann Lee (7B, nut allergy)\nBo Park - Year 7",
    "Ann Lee ann@example.org\nBo Park: b@example.org",
    "Lee, Ann <a@example.org>; Park, Bo <b@example.org>",
    '"Lee, Ann" <a@example.org>, Bo Park <b@example.org>,',
    "Year 7 Maths\nClass list\nAnn Lee\nBo Park\nTotal: 2\nPage 1 of 1",
    "Sure, here you go!\n\n1. Ann Lee\n2. Bo Park\n\nLet me know if you need more.",
    workbook(S=[[1, "Ann Lee", BORN], [2, "Bo Park", BORN]]),
]
WITH_OTHERS = [
    "Name,Role\nAnn Lee,Learner\nCy Ash,Instructor\nBo Park,\nDi Elm,Student teacher\nEd Fir,Librarian",
    "Name,type\nAnn Lee,StudentEnrollment\nCy Ash,TeacherEnrollment\nBo Park,StudentEnrollment",
    "Nombre,Apellido(s),Rol\nAnn,Lee,Estudiante\nCy,Ash,Profesora\nBo,Park,Alumno",
    "Prénom;Nom;Profil\nAnn;Lee;Élève\nCy;Ash;Enseignant\nBo;Park;Élève",
    "Vorname;Name;Status\nAnn;Lee;Schülerin\nCy;Ash;Lehrer/in\nBo;Park;Schüler",
    "Naam;Rol\nAnn Lee;Leerling\nCy Ash;Docent\nBo Park;Leerling",
    "Ann,Lee,Student\nCy,Ash,Teacher\nBo,Park,Student",
    "Name,Relationship\nAnn Lee,Guardian\nBo Park,Parent",
    "Name,Status\nAnn Lee,active\nCy Ash,tobedeleted\nBo Park,Absent",
    "Name,Active\nAnn Lee,Yes\nCy Ash,No\nDi Elm,0\nEd Fir,N\nBo Park,",
    "Name,Status,Enabled\nAnn Lee,New,true\nCy Ash,New,false\nBo Park,New,true",
    "Name,Suspended\nAnn Lee,false\nCy Ash,true\nBo Park,No",
    "Vorname;Name;Aktiv\nAnn;Lee;ja\nCy;Ash;nein\nBo;Park;ja",
    workbook(S=[["Name", "Active"], ["Ann Lee", True], ["Cy Ash", False], ["Bo Park", True]]),
    "Mrs Ash\nAnn Lee\nBo Park\nDi Elm (teacher)",
    "Ann Lee\nCy Ash, teacher\nBo Park",
    "id,status,role,givenName,familyName\n1,active,student,Ann,Lee\n2,active,student,Bo,Park\n3,active,aide,Cy,Ash",
    "Vorname;Nachname;Klasse\nCy;Ash;Lehrer\nAnn;Lee;7b\nBo;Park;7b",
    "Owners (1)\nCy Ash\nMembers and guests (2)\nAnn Lee\nBo Park",
    "Tutor: Mrs Ash\nAnn Lee\nBo Park\nOut of\n\nAdult helpers\nDi Elm",
    "Parent name,Your child's first name,Your child's surname\nCy Lee,Ann,Lee\nDi Park,Bo,Park",
    "Teachers\nCy Ash\nStudents\nAnn Lee\nBo Park",
    "Ann Lee\nBo Park\nStaff\nCy Ash",
    "ID,Name,Contact\n1001,Ann Lee,Cy Lee\n1001,Ann Lee,Di Lee\n1002,Bo Park,Ed Park",
    "Name (Original Name),Join Time\nAnn Lee,9:01\nBo Park (iPad),9:02\nAnn Lee,9:20",
]


@pytest.mark.parametrize(
    "data", [*HEADED, *HEADLESS, *WITH_OTHERS], ids=lambda data: ascii(data[: 30 if isinstance(data, str) else 2])
)
def test_only_the_pupils_names_are_read(data):
    assert pupils(data) == ["Ann Lee", "Bo Park"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Ann, Bo, Cy", "Ann|Bo|Cy"),
        ("Ann, Bo, Cy,\nDi, Ed", "Ann|Bo|Cy|Di|Ed"),
        ("Sam M\nSam F.\nApril\nMay\nDragon42", "Sam M|Sam F.|April|May|Dragon42"),
        ("Group 1: Ann, Bo, Cy\nGroup 2: Di, Ed and Flo", "Ann|Bo|Cy|Di|Ed|Flo"),
        ("Hi Jo,\n- Ann\n- Bo\n- Cy\nDi Elm", "Ann|Bo|Cy"),
        ("Mason Page 7B\nNia Best\nTom Male\nAmy smith", "Mason Page|Nia Best|Tom Male|Amy smith"),
        ("Surname,Forename\nLast,Ann\nParent,Bo", "Ann Last|Bo Parent"),
        ("Nombre;Ap. Paterno;Ap. Materno\nPaz;Rey;Gil", "Paz Rey Gil"),
        ("Amy & Ben Long\nAna Gil Niño", "Amy Long|Ben Long|Ana Gil Niño"),
        ("Name,Joined\nSam,2030-09-01\nSam,2030-09-01\nBo,2030-09-01", "Sam|Sam|Bo"),
        ("Pupil 1\nPupil 2", "Pupil 1|Pupil 2"),
        ("ID,Name\n1001,Sam Park\n1002,Sam Park", "Sam Park|Sam Park"),
        ("Élève\nLE GOFF Jean-Luc\nJJ Smith", "Jean-Luc LE GOFF|JJ Smith"),
        ("DURAND\tLéa\nPETIT\tNoé", "Léa DURAND|Noé PETIT"),
        ("Voornaam;Tussenvoegsel;Achternaam\nEva;van der;Berg", "Eva van der Berg"),
        ('García López, Juan Carlos\n"King, Jr., Martin"', "Juan Carlos García López|Martin King"),
        ("姓,名\n林,一岚\n欧阳,若溪", "林一岚|欧阳若溪"),
        ("1,山田 太郎,男\n2,佐藤 花子,女", "山田 太郎|佐藤 花子"),
        ("علی\u200cرضا کریمی\nप्रिया शर्मा\nSiobhán O’Neil", "علی\u200cرضا کریمی|प्रिया शर्मा|Siobhán O’Neil"),
        ("Username\ndragon_7\ns305101", "dragon_7"),
        (
            "Surname Forename\nSmith John Paul\nVan der Berg Eva Marie\nLe Bo",
            "John Paul Smith|Eva Marie Van der Berg|Bo Le",
        ),
        ("Apellidos y nombre\nGarcía de la Paz Juan Carlos\nRey Ana", "Juan Carlos García de la Paz|Ana Rey"),
        ("NG Wei\nMcDONALD Ewan\nde GAULLE Anne\nO'NEIL Sam", "Wei NG|Ewan McDONALD|Anne de GAULLE|Sam O'NEIL"),
        ("TJ Moss\nED Fox\nAl SMITH\nMcKenzie Bell", "TJ Moss|ED Fox|Al SMITH|McKenzie Bell"),
        ("Mary Jane H", "Mary Jane H"),
        ("Mary Jane H 7B\nSam M 7B\nBo K 7B\nCy L 7B", "Mary Jane H|Sam M|Bo K|Cy L"),
        ("Forename,Surname\nAnna Marie F,Lee\nBo,Park", "Anna Marie F Lee|Bo Park"),
        ("=Ann+\n<b>Bo</b>", "Ann|Bo"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_names_of_many_kinds(data, expected):
    assert pupils(data) == expected.split("|")


def test_every_row_is_a_pupil_or_has_a_reason():
    rows = [
        ["Register"],
        ["Name", "Role"],
        ["Ann Lee"],
        ["Micha?"],
        ["JÃ¶rg"],
        [BORN],
        [None, "Learner", 7],
        ["Cy", "Tutor"],
    ]
    assert [(entry.line.number, entry.left_out) for entry in read(workbook(S=rows)).entries] == [
        (1, "Above the headings"),
        (2, "Headings"),
        (3, ""),
        (4, "Some of its letters are garbled"),
        (5, "Some of its letters are garbled"),
        (6, "The spreadsheet has a date or an error in place of the name"),
        (7, "No name"),
        (8, "Their role is “Tutor”"),
    ]


@pytest.mark.parametrize(
    ("data", "unsure"),
    [
        ("Ann\tLee\nBo\tPark", True),
        ("Surname\nLee", True),
        ("Name,,Name\nAnn,,Bo", True),
        ("Ann Lee\t7B", False),
        ("First,Last\nAnn,Lee", False),
    ],
)
def test_it_says_when_it_is_unsure(data, unsure):
    assert read(data).unsure == unsure


def test_the_teachers_columns_stand_in_for_the_guess():
    assert pupils("Lee\tAnn\tAnnie\nPark\tBo\t", columns=Columns(1, 0, 2)) == ["Annie Lee", "Bo Park"]
    assert pupils("van Lee Ann\nPark Bo", columns=Columns(0, family_first=True)) == ["Ann van Lee", "Bo Park"]
    assert pupils("Ann\t09/03/2014", columns=Columns(0, 1)) == ["Ann"]
    assert pupils("Ann\tBo\t7B\nCy", columns=Columns(0, every_cell=True)) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Michał Żak"),
        ("cp1251", "Иван Петров"),
        ("cp1253", "Νίκος Παππάς"),
        ("cp1254", "Ayşe Yıldız"),
        ("cp1255", "נועה כהן"),
        ("cp1256", "ليلى حسن"),
        ("cp932", "山田 太郎"),
        ("cp949", "김민준"),
        ("cp950", "陳怡君"),
        ("mac-roman", "Zoë Müller"),
    ],
)
def test_a_file_in_an_old_encoding_is_read_once_that_is_named(encoding, name):
    data = f"Name\r\n{name}\r\n".encode(encoding)
    assert pupils(data, encoding=encoding) == [name]


def test_no_word_means_two_headings():
    for kind in vocabulary.HEADINGS:
        assert {phrase: vocabulary.meaning_of(phrase) for phrase in vocabulary.known(kind)} == dict.fromkeys(
            vocabulary.known(kind), kind
        )


@settings(max_examples=40)
@given(st.permutations(range(6)), st.sampled_from(["\t", ",", ";", ", "]), st.booleans())
def test_only_names_come_through_in_any_order_of_columns(order, separator, headed):
    rows = [
        ["Pupil name", "DOB", "Sex", "Form", "ID", "Email"],
        ["Ann Lee", "9 March 2014", "Female", "7B", "s880141", "ann@example.org"],
        ["Bo Park", "2013-11-02", "M", "Year 7", "880142", "bo@example.org"],
    ]
    text = "\n".join(separator.join(row[at] for at in order) for row in rows[not headed :])
    assert pupils(text) == ["Ann Lee", "Bo Park"]


@pytest.mark.slow
def test_a_damaged_list_is_read_or_refused_but_never_crashes():
    chooser, outcomes = random.Random(1), set()
    samples = [*map(Path.read_bytes, sorted(SAMPLES.iterdir())), *(each.encode() for each in HEADLESS[:-1])]
    for _ in range(1500):
        data = bytearray(chooser.choice(samples))
        for _ in range(chooser.randint(1, 4)):
            at = chooser.randrange(len(data) + 1)
            noise = [chooser.randbytes(2), b"\n", b"", b"\t", *b'" , ; \x00 ( # \xff'.split()]
            data[at : at + chooser.choice([0, 1, 3, 40])] = chooser.choice(noise)
        try:
            outcomes.add(bool(pupils(bytes(data))))
        except SheetError as error:
            outcomes.add(isinstance(error, SheetError) and "refused")
    assert outcomes == {True, False, "refused"}


def test_a_hundred_names_on_one_line_are_all_read():
    names = [f"Ann {one}{other}" for one in "BCDFGHJKLM" for other in "aeiouyrlhw"]
    assert pupils(", ".join(names)) == names
