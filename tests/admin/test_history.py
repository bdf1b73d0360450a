"""What the admin says about the past is true: stale sheets, undo marks, and changes over several worlds."""

import re

import pytest

from game.models import ChangeSet, Item
from tests.admin.pages import address, bulk, edit, fresh, undo, upload
from tests.factories import ClassroomFactory
from tests.files.made_up import command

CHANGES = "/admin/game/changeset/"


def marks(editor):
    """Oldest first."""
    return [mark.strip("-") for mark in reversed(editor.get(CHANGES).texts(".field-undone"))]


@pytest.fixture
def downloaded(teacher, class_world):
    return teacher.get(f"/admin/game/item/download/?world={class_world.slug}&format=csv").html


@pytest.mark.slow
def test_a_sheet_from_before_a_colleagues_edit_says_what_it_would_reverse(teacher, owner, sword, downloaded):
    edit(owner, sword, price=650)
    preview = upload(teacher, downloaded.replace("Saucepan,helm,150", "Saucepan,helm,151"))
    (warning,) = preview.texts("[data-reversal]")
    assert f"Sword of Diligence Puts back price 700, which was replaced by {owner.account.username} on" in warning
    assert warning.endswith("It is 650 now.")

    preview.submit(keep_edits="Keep them")
    assert (fresh(sword).price, sword.world.items.get(name="Saucepan").price) == (650, 151)
    upload(teacher, downloaded).submit()
    assert fresh(sword).price == 700


@pytest.mark.parametrize("how", ["renamed", "deleted"])
def test_so_does_one_that_brings_back_an_old_name(teacher, owner, class_world, downloaded, how):
    socks = class_world.items.get(name="Odd Socks")
    class_world.creatures.update(drop=None)
    edit(owner, socks, name="Even Socks") if how == "renamed" else owner.get(address(socks, "delete")).submit()
    preview = upload(teacher, downloaded)
    assert "Odd Socks Brings back a row that was deleted or renamed" in preview.texts("[data-reversal]")[0]
    assert "Nothing needed changing" in preview.submit(keep_edits="Keep them").text
    assert not class_world.items.filter(name="Odd Socks").exists()


def test_a_new_value_reverses_nothing(teacher, sword):
    edit(teacher, sword, price=650)
    assert not upload(teacher, "name,price,strength\nSword of Diligence,600,7").texts("[data-reversal]")


def test_the_command_warns_too(teacher, sword, class_world, tmp_path):
    edit(teacher, sword, price=650, retired="on")
    (tmp_path / "a.csv").write_text("name,price\nSword of Diligence,700")
    output = command("import_sheet", class_world.slug, "items", tmp_path / "a.csv", "--dry-run")
    assert "Warning: row 2, Sword of Diligence: Puts back price 700" in output
    assert "Still retired" in output


@pytest.mark.slow
def test_uploading_again_brings_back_what_an_undo_could_only_retire(teacher, pupil, class_world):
    sheet = "name,kind,price\nOwned,helm,1"
    upload(teacher, sheet).submit()
    pupil.start(class_world).choose("buy").item("Owned")
    undo(teacher)
    preview = upload(teacher, sheet)
    assert preview.texts("[data-status]") == ["2 Owned retired yes → no"]
    preview.submit()
    assert not Item.objects.get(name="Owned").retired


def test_what_a_teacher_retired_stays_so_and_the_preview_says_it(teacher, sword):
    bulk(teacher, "retire", [sword])
    preview = upload(teacher, "name,price\nSword of Diligence,1")
    assert "stay so: Sword of Diligence" in preview.texts("[data-still-retired]")[0]
    preview.submit()
    assert fresh(sword).retired
    assert not upload(teacher, "name,retired\nSword of Diligence,yes").texts("[data-still-retired]")


@pytest.mark.slow
def test_undoing_one_worlds_part_claims_that_part_alone(teacher, class_world):
    other = ClassroomFactory(name="8C", teacher=teacher.account).worlds.get()
    bulk(teacher, "retire", [*class_world.items.all()[:2], *other.items.all()[:3]])
    first, second = ChangeSet.objects.order_by("pk")
    assert second.summary == "Retired 3 items in The Adventure (8C)"

    page = undo(teacher, first)
    assert f"Undid: Retired 2 items in {class_world}." in page.text
    assert "changed The Adventure (8C) too, and that still stands" in page.text
    assert marks(teacher) == ["undone", "", ""]
    assert "still stands" not in undo(teacher, second).text


def test_a_teacher_is_not_told_of_the_part_in_somebody_elses_world(teacher, owner, sword):
    bulk(owner, "retire", [sword, ClassroomFactory(name="Sekrit").worlds.get().items.first()])
    own = ChangeSet.objects.get(world=sword.world)
    assert "Sekrit" not in teacher.get(address(own)).html + undo(teacher, own).html


@pytest.mark.slow
def test_a_summary_counts_what_really_changed(teacher, class_world, sword):
    bulk(teacher, "retire", [sword])
    bulk(teacher, "retire", [sword, *class_world.items.exclude(pk=sword.pk)[:2]])
    assert ChangeSet.objects.first().summary == "Retired 2 items"


@pytest.mark.slow
def test_the_marks_follow_a_partial_undo_to_its_end(teacher, sword):
    edit(teacher, sword, price=650, strength=3)
    edit(teacher, sword, price=5)
    both, later = ChangeSet.objects.order_by("pk")
    page = undo(teacher, both)
    assert "Undid part of: Edited" in page.text
    assert "undo the later changes" in page.text
    assert marks(teacher) == ["partly undone", "", ""]
    undo(teacher, later)
    assert "Undid the rest of: Edited" in undo(teacher, both).text
    assert marks(teacher)[:2] == ["undone", "undone"]


@pytest.mark.slow
def test_the_marks_follow_undos_of_undos(teacher, sword):
    edit(teacher, sword, price=650)
    seen = []
    for _ in range(3):
        undo(teacher)
        seen.append((fresh(sword).price, marks(teacher)))
    assert seen == [(700, ["undone", ""]), (650, ["", "undone", ""]), (700, ["undone", "", "undone", ""])]


@pytest.mark.slow
def test_what_was_put_back_by_hand_is_not_left_to_undo(teacher, sword):
    edit(teacher, sword, price=650, strength=3)
    edit(teacher, sword, price=700)
    undo(teacher, ChangeSet.objects.last())
    assert marks(teacher)[0] == "undone"


@pytest.mark.slow
def test_a_later_edit_that_was_undone_and_redone_is_still_protected(teacher, sword):
    for price in (650, 5, 650):
        edit(teacher, sword, price=price)
    first, second, third = ChangeSet.objects.order_by("pk")
    undos = [(undo(teacher, each), ChangeSet.objects.first())[1] for each in (third, second)]
    for each in reversed(undos):
        undo(teacher, each)
    assert "edited since" in undo(teacher, first).text
    assert fresh(sword).price == 650


@pytest.mark.slow
def test_times_in_the_admin_name_their_zone(owner, worlds, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    edit(owner, worlds["town"].items.first(), price=1)
    owner.start("road")
    for url in (CHANGES, "/admin/game/player/", address(ChangeSet.objects.get())):
        assert set(re.findall(r"\d:\d\d ?(\w*)", owner.get(url).text)) == {"JST"}, url


@pytest.mark.slow
@pytest.mark.parametrize("button", [{}, {"keep_edits": "Keep them"}])
def test_the_preview_of_a_sheet_can_name_another_encoding(teacher, class_world, button):
    sheet = ("a.csv", "name,kind,price\r\nMiecz Łucji,weapon,5\r\n".encode("cp1250"))
    guessed = teacher.get("/admin/game/item/upload/").submit(file=sheet)
    assert "Miecz £ucji" in guessed.text and guessed.all("select[name=encoding]")
    named = guessed.submit(encoding="cp1250", again="Read it again")
    assert "Miecz Łucji" in named.text and not class_world.items.filter(name__startswith="Miecz")
    named.submit(**button)
    assert class_world.items.get(name__startswith="Miecz").name == "Miecz Łucji"
