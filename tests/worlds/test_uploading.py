"""The pages and the commands."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils.http import parse_header_parameters

from game.files.grid import MOST_BYTES
from game.models import Classroom, Item, World
from game.web.lanes import lane_of
from game.worlds.built_in_worlds import install_built_in_worlds
from game.worlds.world_files.reader import read_world
from game.worlds.world_files.writer import write_world
from tests.servers import signed_up
from tests.visitors import HttpVisitor
from tests.web.routes import stored
from tests.worlds.files import SMALL, edited, refusal


@pytest.fixture
def upload(teacher, classroom):
    form = teacher.get(f"/teach/classes/{classroom.pk}/game/").link("Upload a file")
    return lambda data=None: form.submit(file=("mine.toml", SMALL.encode() if data is None else data))


def command(*arguments):
    call_command(*arguments, stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


@pytest.mark.slow
def test_the_download_is_beside_a_worlds_other_links(teacher, classroom, class_world):
    address = f"/teach/worlds/{class_world.slug}/world.toml"
    admin = "/admin/game/world/"
    for url in (f"/teach/classes/{classroom.pk}/game/", admin, f"{admin}{class_world.pk}/change/"):
        assert teacher.get(url).all(f'a[href="{address}"]')
    file = teacher.get(address)
    assert file.headers["Content-Disposition"] == 'attachment; filename="the-adventure.toml"'
    assert file.content == write_world(class_world)
    Item.objects.update(price=-1)
    assert "The Adventure cannot be saved as a file. Row 1 of items" in teacher.get(address).text


@pytest.mark.slow
def test_a_preview_stores_nothing_and_a_double_click_makes_one_world(upload, classroom, pupil, player, settings):
    settings.WORLDS_PER_TEACHER = 2
    before, preview = stored(), upload(edited("Café Crawl", "<b>Café</b>"))
    assert (preview.texts("h1"), preview.texts("[data-count]")) == (["<b>Café</b>"], ["1", "1", "0", "1"])
    assert preview.texts("[data-topic]") == ["Capitals 1 question · now"]
    assert stored() == before
    assert "Added “<b>Café</b>”" in preview.submit().text
    assert "sent twice, and done once" in preview.submit().text
    world = classroom.worlds.get(name="<b>Café</b>")
    assert (pupil.start(world).menu, player.get(world.get_absolute_url()).status) == ("main", 404)
    assert lane_of(preview.url) == "chores"


def test_the_limit_on_worlds_holds_before_and_after_the_preview(upload, classroom, settings):
    preview = upload()
    settings.WORLDS_PER_TEACHER = 1
    assert ["A teacher can have 1 world" in page.text for page in (preview.submit(), upload())] == [True, True]
    assert classroom.worlds.count() == 1


def test_a_second_upload_is_a_second_world_with_a_name_of_its_own(upload, classroom):
    upload().submit()
    preview = upload()
    assert "this one will be “ Café Crawl 2 ”" in preview.text
    preview.submit()
    assert [world.name for world in classroom.worlds.all()] == ["The Adventure", "Café Crawl", "Café Crawl 2"]


def test_a_bad_file_is_refused_on_the_form_and_so_is_a_bad_confirmation(upload):
    before, preview = stored(), upload()
    assert "Row 1 of items, “Hat”, price" in upload(edited("120", "-1")).errors
    assert "The file is empty" in upload(b"").errors
    assert "Choose a file" in preview.link("Choose another file").submit().errors
    assert "damaged on its way back" in preview.submit(encoded="é").errors
    assert "cut short" in preview.submit(encoded=preview.one("[name=encoded]")["value"][:100]).errors
    assert stored() == before


def test_the_owner_uploads_a_public_world(owner, player):
    preview = owner.get("/teach/").link("Upload a public game").submit(file=("a.toml", SMALL.encode()))
    assert "everybody on this site" in preview.text
    assert player.get(preview.submit().url).texts("h1") == ["Café Crawl"]


def test_one_damaged_byte_does_not_garble_the_rest(worlds):
    data = write_world(worlds["road"])
    assert "or it is damaged" in refusal(data.replace(b"Walk", b"W\xe9lk"))


@pytest.mark.slow
def test_each_import_makes_a_new_public_world_that_is_no_built_in_one(worlds, player, tmp_path):
    command("export_world", "quest", file := tmp_path / "quest.toml")
    worlds["quest"].delete()
    slugs = [command("import_world", file).splitlines()[-1] for _ in range(2)]
    install_built_in_worlds()
    found = World.objects.filter(crossroads=True).values_list("slug", "name", "built_in")
    assert list(found) == [("quest", "The Quest", "quest"), (slugs[0], "The Quest", ""), (slugs[1], "The Quest 2", "")]
    assert player.start(slugs[1]).values("data-leads-to")


def test_a_name_with_no_latin_letters_still_gets_an_address(db, tmp_path):
    (file := tmp_path / "a.toml").write_bytes(edited("Café Crawl", "世界"))
    assert World.objects.get(name="世界", slug=command("import_world", file).split()[-1]).slug.startswith("world-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export_world nowhere a.toml", "no world called"),
        ("export_world road missing/a.toml", "Cannot write"),
        ("import_world missing.toml", "Cannot read"),
        ("import_world .", "Cannot read"),
        ("import_world short.toml", "Nothing was imported. Line 21, .* cut short"),
    ],
)
def test_the_commands_explain_what_is_wrong(worlds, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_bytes(edited("[end]", ""))
    with pytest.raises(CommandError, match=message) as error:
        command(*arguments.split())
    assert (error.value.returncode, World.objects.count()) == (1, len(worlds))


@pytest.mark.slow
def test_from_one_site_to_another_that_has_never_run(site, empty_site, tmp_path):
    site.set_numbers(start_health=33)
    site.manage("export_world", "quest", file := tmp_path / "quest.toml")
    slug = empty_site.manage("import_world", file).stdout.splitlines()[-1]
    here, there = (
        each.manage("simulate", world, "--runs", 3, "--json").stdout
        for each, world in ((site, "quest"), (empty_site, slug))
    )
    assert here == there != ""
    assert signed_up(empty_site.serve()).start(slug).values("data-leads-to")


@pytest.mark.slow
def test_the_largest_file_gets_through_a_real_server(site):
    head = HttpVisitor(site.serve().url)
    head.log_in("Head")
    form, largest = head.get("/teach/worlds/upload/"), (SMALL + "#").encode().ljust(MOST_BYTES, b"?")
    assert "larger than 5 MB" in form.submit(file=("a.toml", largest + b"?")).errors
    preview = form.submit(file=("a.toml", largest))
    assert preview.one("main form")["enctype"] == "multipart/form-data"
    assert "Added “Café Crawl”" in preview.submit(encoded=(None, preview.one("[name=encoded]")["value"])).text


def test_an_uploaded_public_world_can_be_picked_for_a_class_while_it_is_open(teacher, classroom):
    public = read_world(SMALL.encode()).draft.save_with_unique_name(None)
    desk, picker = f"/teach/classes/{classroom.pk}/game/", "form:has([name=source])"
    teacher.get(desk).submit(picker, source=public.slug)
    teacher.get("/teach/classes/new/").submit(name="New", world=public.slug)
    assert {each.classroom.name for each in World.objects.filter(name=public.name).exclude(pk=public.pk)} == {
        classroom.name,
        "New",
    }
    World.objects.filter(pk=public.pk).update(visible=False)
    assert not [url for url in (desk, "/teach/classes/new/") if teacher.get(url).all(f"[value={public.slug}]")]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "whole"), [("Τάξη Β", "τάξη-β"), ("कक्षा 7", "कक्षा-7"), ('Zoë/"7"', "zoë7")])
def test_a_download_keeps_a_name_in_any_script(teacher, classroom, class_world, name, whole):
    Classroom.objects.update(name=name)
    World.objects.filter(pk=class_world.pk).update(name=name)
    files = {
        f"/teach/classes/{classroom.pk}/answers.csv": f"answers-{whole}.csv",
        f"/teach/worlds/{class_world.slug}/world.toml": f"{whole}.toml",
    }
    for url, expected in files.items():
        header = teacher.get(url).headers["Content-Disposition"]
        assert header.isascii() and parse_header_parameters(header)[1]["filename"] == expected
