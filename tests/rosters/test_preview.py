"""From a list to slips, through the pages."""

from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers

from game.models import Account, Membership
from tests.factories import AccountFactory, ClassroomFactory
from tests.files.made_up import workbook
from tests.visitors import TestVisitor
from tests.web.routes import stored

SAMPLES = Path(__file__).parent / "samples"
RIGHT = {
    "preferred-name.csv": "Teddy Quillfeather, Idris Marlowby, Ben Okonwell, Saoirse Pellingham",
    "role-column.csv": "Kofi Brambleton, Linnea Ashgrove, Priya Wexcombe",
    "oneroster-users.csv": "Marisol Tenbrook, Dashiell Orrery, Yuna Halloran",
    "canvas-gradebook.csv": "Wren Aldercott, Tobias Nakagiri, Imani Van Orsdale",
    "teams-attendance.csv": "Emeka Stroudley, Freya Lindqvale, Hamza Corriden",
    "powerschool.txt": "Odessa Birchall, Jasper Calloway-Reyes, Noor Underhay",
    "surname-comma-first.csv": "Agnes Hollowell, Mateo de la Varre, Bridget Osei-Tull",
    "german.csv": "Jörg Eichenrößler, Annika Falkenrath, Lasse Falkenrath, Defne Yıldırımer",
    "moodle-german.csv": "Mareike Sonnleitberg, Till von Düringsfeld, Özlem Karabulak",
    "french.csv": "Maëlle DELORMEAU, Jean-Baptiste LE GOFFRIC, Aïssatou N'DIAVARA",
    "paste-addresses.txt": "Cormac Wheatcroft, Luz Ibarrola, Sunniva Petrakos",
    "paste-code-fence.txt": "Elodie Farthing, Rafferty Nkemelu, Tamsin Oakhurst",
    "paste-birth-and-sex.txt": "Alaric Penhallow, Bryony Castellane, Dmitri Loxley",
    "paste-twice.txt": "Sam, Ottilie, Reuben",
}


@pytest.fixture
def bring(teacher, desk):
    def bring(data, desk=desk):
        form = teacher.get(desk + "roster/")
        return form.submit(names=data) if isinstance(data, str) else form.submit(file=("list.csv", data))

    return bring


def sample(name):
    data = (SAMPLES / name).read_bytes()
    return data.decode() if name.startswith("paste-") else data


def ticked(preview):
    return preview.form()[1].get("usernames", [])


def made(slips):
    return slips.texts("[data-username]")


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_list(name, bring):
    preview = bring(sample(name))
    assert (", ".join(ticked(preview)), preview.texts("[data-doubt]")) == (RIGHT[name], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "encoding", "right"),
    [
        ("polish-1250.csv", "cp1250", "Łucja Wróblęcka, Michał Żurawiński, Świętosław Dąbrowiec"),
        ("chinese-gbk.csv", "gb18030", "林晓岚, 周子墨, 欧阳若溪"),
    ],
)
def test_the_preview_of_a_list_can_name_another_encoding(name, encoding, right, bring):
    first = bring(sample(name))
    assert first.texts("[data-doubt], [data-errors]")
    preview = first.submit(encoding=encoding, again="yes")
    assert (preview.texts("[data-doubt]"), ", ".join(made(preview.submit()))) == ([], right)


def test_a_list_that_is_no_western_text_at_all_can_be_read_again(bring):
    refusal = bring("Name\r\nЃорѓи Петров\r\n".encode("cp1251"))
    assert "CSV UTF-8" in refusal.errors
    assert ticked(refusal.submit(encoding="cp1251", again="yes")) == ["Ѓорѓи Петров"]


@pytest.mark.slow
def test_a_western_list_is_read_with_a_word_about_it(bring):
    preview = bring((SAMPLES.parents[1] / "worlds" / "samples" / "roster.csv").read_bytes())
    assert ticked(preview) == ["Zoë Müller", "Sam O'Neil", "Sam Park"]
    assert "Are the accents right?" in preview.text
    assert ticked(bring("Name\nJan Dvořák".encode("cp1250")).submit(encoding="cp1250")) == ["Jan Dvořák"]


def test_rows_left_out_can_be_added_after_all_and_names_can_be_changed(bring):
    preview = bring("Name,Role\nAnn Lee,Student\nBo Park,Student\nCy Ash,Teacher\nMicha?,Student")
    assert preview.texts("[data-reason]") == [
        "Headings.",
        "Their role is “Teacher”.",
        "Some of its letters are garbled.",
    ]
    slips = preview.submit(usernames=["Ann Lee", "Cy Ash"], **{"name-2.1": " Annie ", "name-5.1": "Michał"})
    assert made(slips) == ["Annie", "Cy Ash", "Michał"]
    assert ticked(bring("Ann Lee\nBo Park\nMichał")) == ["Bo Park"]


def test_a_change_of_columns_is_shown_before_anything_is_made_and_keeps_the_teachers_edits(bring):
    preview = bring("Lee\tAnn\nPark\tBo\nAsh\tCy")
    assert "right way round" in preview.text
    again = preview.submit(given=1, family=0, usernames=["Lee Ann", "Park Bo"], **{"name-2.1": "Bobby"})
    assert not Membership.objects.exists() and "right way round" not in again.text
    assert made(again.submit()) == ["Ann Lee", "Bobby"]


@pytest.mark.slow
def test_another_sheet_of_a_workbook(bring):
    preview = bring(workbook(A=[["Name"], ["Ann Lee"]], B=[["Last", "First"], ["Park", "Bo"]]))
    assert "several sheets" in preview.text
    assert made(preview.submit(sheet="B", **{"name-2.1": "Annie"}).submit()) == ["Bo Park"]


@pytest.mark.slow
def test_given_name_and_initial(bring):
    preview = bring("Sam Park\nSam Patel\nMateo de la Varre\n林晓岚\nCy")
    assert ticked(preview.submit(style="initial")) == ["Sam Park", "Sam Patel", "Mateo V", "林晓岚", "Cy"]
    assert ticked(preview.submit(style="given")) == ["Sam", "Sam 2", "Mateo", "林晓岚", "Cy"]


def test_an_initial_stays_the_initial(bring):
    assert ticked(bring("Mary Jane H\nBo Park").submit(style="initial")) == ["Mary Jane H", "Bo P"]


def test_a_long_name_is_cut_between_words(bring):
    long = "María Concepción Fernández de la Bastida Rodríguez"
    names = [long, long, "Maximiliana Alexandrovna Featherstonehaugh-Cholmondeley", "Wolfeschlegelsteinhausen" * 2]
    assert ticked(bring("\n".join(names))) == [long[:40], "María Concepción Fernández 2", "Maximiliana Alexandrovna"]


def test_nothing_but_names_is_stored(bring, teacher):
    preview = bring(sample("powerschool.txt")).submit(style="initial")
    sessions = [each.get_decoded() for each in Session.objects.all()]
    assert made(preview.submit()) == ["Odessa B", "Jasper C", "Noor U"]
    kept = f"{stored()} {sessions}"
    assert not [text for text in ("Birchall", "880141", "03/09/2014", "Check the list") if text in kept]


def test_a_list_added_again_knows_its_pupils_whatever_they_are_called(bring, classroom):
    second = f"/teach/classes/{ClassroomFactory(teacher=classroom.teacher).pk}/"
    names = sample("paste-twice.txt")
    bring(names).submit()
    page = bring(names, second)
    others = {each["name"]: "new" for each in page.all("[value=new]")}
    assert made(page.submit(**others)) == ["Sam 2", "Ottilie 2", "Reuben 2"]
    Account.objects.filter(username="Reuben 2").update(username="Ruby")
    again = bring(names, second)
    assert not ticked(again) and "Here as Ruby" in again.text
    assert ticked(bring(names + "Sam\nCy", second)) == ["Sam 3", "Cy"]


def test_pupils_who_signed_up_or_came_from_an_earlier_release_are_known_by_name(bring, new_pupil):
    for name in ("zoe ash", "Sam 2", "Bo"):
        new_pupil(username=name)
    Membership.objects.filter(account__username="Sam 2").update(removed=True)
    preview = bring("Ash, Zoë\nSam\nPark, Bo")
    assert ticked(preview) == ["Bo Park"]
    assert "Sam 2 was removed" in preview.text and "The class has Bo" in preview.text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type a name"),
        ("ZOE", "already has that name"),
        ("bo", "Another row"),
        ("A/B", "Use letters"),
        ("A" * 41, "40"),
        ("A" + " " * 99 + "e\u0301" * 99, "40"),
    ],
)
def test_a_bad_name_is_pointed_out_and_the_rest_is_kept(bring, typed, message):
    AccountFactory(username="Zoë")
    refused = bring("Ann\nBo\nCy\nDi").submit(usernames=["Ann", "Bo", "Cy"], **{"name-1.1": typed, "name-3.1": "Cyd"})
    assert message in refused.errors and "Row 1" in refused.errors and not Membership.objects.exists()
    assert made(refused.submit(**{"name-1.1": "Annie"})) == ["Annie", "Bo", "Cyd"]


def test_a_name_taken_meanwhile_is_numbered_in_a_new_preview(bring):
    preview = bring("Ann\nBo")
    AccountFactory(username="ann")
    refused = preview.submit()
    assert "just been taken" in refused.errors and made(refused.submit()) == ["Ann 2", "Bo"]


def test_only_names_that_a_preview_offered_get_accounts(bring):
    preview = bring("Ann")
    assert all("damaged on its way back" in preview.submit(shown=shown).text for shown in (None, "x"))
    assert made(preview.submit(usernames=["Ann", "Bo"])) == ["Ann"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" ", "Either paste"),
        ("Ann\n" * 301, "at most 300"),
        ("1\n" * 1501, "1,500 rows"),
        (b"Ann,Bo,Cy,Di," * 8000, "30,000 cells"),
        (b"%PDF-1", "is a PDF"),
        (b"\n", "is empty"),
        (bytes(range(256)), "not a spreadsheet"),
        ('Name\n"Ann\nBo\nCy', "quotation mark"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_list_that_cannot_be_used(bring, data, message):
    assert message in bring(data).errors


@pytest.mark.slow
def test_a_pasted_roster_with_many_sams(teacher, desk, classroom):
    AccountFactory(username="sam")
    preview = teacher.get(desk + "roster/").submit(names="Sam\r\n\r\n SAM\r\nZoë")
    assert not classroom.memberships.exists()
    slips = preview.submit()
    names, passwords = slips.texts("[data-username]"), slips.texts("[data-password]")
    assert names == ["Sam 2", "SAM 3", "Zoë"]
    everything = serializers.serialize("json", Account.objects.all()) + str(dict(teacher.client.session))
    for name, password in zip(names, passwords, strict=True):
        assert password not in everything
        assert classroom.name in TestVisitor().log_in(name, password).text
    assert preview.submit().texts("[data-password]") == passwords
    assert "No accounts were made" in preview.submit(ticket="another form").text
    assert classroom.managed_accounts.count() == 3
