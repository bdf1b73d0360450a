import pytest

from game.models import ChangeSet, Item, Player
from game.worlds.changes import values_of
from tests.admin.pages import address, bulk, edit, fresh, save_list, undo, upload


def contents(world):
    rows = [fresh(world), *world.items.all(), *world.creatures.all(), *world.scenes.all()]
    return [(row.pk, values_of(row)) for row in rows]


EDITS = {
    "form": lambda teacher, world: edit(teacher, world.items.first(), name="Other", price=3),
    "drop": lambda teacher, world: edit(teacher, world.creatures.exclude(drop=None).first(), drop=""),
    "world": lambda teacher, world: edit(teacher, world, ambush_chance=1, has_town=None),
    "add": lambda teacher, world: teacher.get("/admin/game/scene/add/").submit(name="A puddle"),
    "list": lambda teacher, world: save_list(teacher.get("/admin/game/item/"), {world.items.first(): {"price": 1}}),
    "percent": lambda teacher, world: bulk(teacher, "change_prices", world.items.all(), percent="33.3"),
    "retire": lambda teacher, world: bulk(teacher, "retire", world.creatures.all()),
    "delete items": lambda teacher, world: bulk(teacher, "delete_selected", world.items.all(), post="yes"),
    "delete creatures": lambda teacher, world: bulk(teacher, "delete_selected", world.creatures.all(), post="yes"),
    "import": lambda teacher, world: upload(
        teacher, "name,kind,price\nNew,helm,1\nSaucepan,boots,2", retire_rest="on"
    ).submit(),
}


@pytest.mark.parametrize("kind", EDITS)
def test_every_edit_is_one_change_set_that_can_be_undone_and_redone(teacher, class_world, kind):
    before = contents(class_world)
    EDITS[kind](teacher, class_world)
    after = contents(class_world)
    assert after != before
    assert ChangeSet.objects.get().author == teacher.account
    undo(teacher)
    assert contents(class_world) == before
    undo(teacher)
    assert contents(class_world) == after


def test_the_list_says_who_and_old_to_new(teacher, sword):
    edit(teacher, sword, price=650)
    (row,) = teacher.get(address(sword, "history")).texts("#result_list tbody tr")
    assert f"Sword of Diligence: price 700 → 650 {teacher.account.username}" in row


@pytest.mark.parametrize("later_prices", [[5], [5, 650]])
def test_undo_does_not_wipe_a_later_edit(teacher, sword, later_prices):
    edit(teacher, sword, price=650, strength=3)
    first = ChangeSet.objects.get()
    for price in later_prices:
        edit(teacher, sword, price=price)
    assert "price was kept, because it has been edited since" in undo(teacher, first).text
    assert (fresh(sword).price, fresh(sword).strength) == (later_prices[-1], 2)


@pytest.mark.slow
def test_edits_can_be_undone_one_after_another(teacher, sword):
    for price in (1, 2, 3):
        edit(teacher, sword, price=price)
    for change_set in list(ChangeSet.objects.all()):
        undo(teacher, change_set)
    assert fresh(sword).price == 700


@pytest.mark.slow
def test_a_typo_that_is_undone_leaves_runs_unharmed(teacher, pupil, class_world):
    shop = pupil.start(class_world).choose("buy")
    Player.objects.update(steps=10)
    edit(teacher, class_world, step_limit=6, companion_hp=10)
    assert shop.item("HP Potion").stat("companion_hp") == 10
    undo(teacher)
    assert (pupil.get(shop.url).stat("companion_hp"), pupil.run.ending) == (100, "")


@pytest.mark.slow
def test_a_partly_undone_change_can_be_finished(teacher, class_world, sword):
    before = contents(class_world)
    bulk(teacher, "change_prices", class_world.items.all(), percent="100")
    edit(teacher, sword, price=5)
    doubling, later = ChangeSet.objects.order_by("pk")
    for change_set in (doubling, later, doubling):
        undo(teacher, change_set)
    assert contents(class_world) == before


def test_a_double_click_undoes_once(teacher, sword):
    edit(teacher, sword, price=1)
    page = teacher.get(address(ChangeSet.objects.get()))
    page.submit()
    assert "Nothing was left to undo" in page.submit().text
    assert (fresh(sword).price, ChangeSet.objects.count()) == (700, 2)


def test_undo_never_takes_what_a_pupil_owns(teacher, pupil, class_world):
    upload(teacher, "name,kind,price\nOwned,helm,1\nUnsold,helm,2").submit()
    pupil.start(class_world).choose("buy").item("Owned")
    assert "retired instead" in undo(teacher).text
    assert pupil.run.inventory.get().item.retired
    assert not Item.objects.filter(name="Unsold").exists()


@pytest.mark.slow
def test_undo_leaves_no_two_of_a_name_and_no_impossible_range(teacher, class_world, sword):
    edit(teacher, sword, name="Old Sword")
    edit(teacher, class_world, wild_hp_min=10)
    rename, lowering = ChangeSet.objects.order_by("pk")
    teacher.get("/admin/game/item/add/").submit(name="Sword of Diligence", kind="weapon", price=1)
    edit(teacher, class_world, wild_hp_max=20)
    assert "another is called" in undo(teacher, rename).text
    assert "clash with later ones" in undo(teacher, lowering).text
    assert (fresh(sword).name, fresh(class_world).wild_hp_min) == ("Old Sword", 10)


def test_a_preview_shows_everything_and_changes_nothing(teacher, class_world):
    sheet = "Name;Kind;Price;Colour\nCafé Hat;helm;5;red\nsaucepan;helm;151;\nOdd Socks;boots;60;"
    page = teacher.get("/admin/game/item/upload/").submit(file=("shop.csv", sheet.encode("cp1252")))
    assert page.texts("[data-status]") == ["2 Café Hat kind helm, price 5", "3 Saucepan price 150 → 151"]
    assert all(words in page.text for words in ("Windows-1252", "“Colour”", "Unchanged (1) Odd Socks"))
    assert not ChangeSet.objects.exists()
    page.submit()
    page.submit()
    assert ChangeSet.objects.count() == 1


def test_a_preview_with_faults_cannot_be_confirmed(teacher):
    page = upload(teacher, "name,kind,price\nGood,helm,1\nBad,wepon,1")
    assert page.texts("[data-problem]") == ["3 kind “wepon” is not known. Did you mean “weapon”?"]
    assert "fingerprint" not in page.form()[1]


def test_an_edit_after_the_preview_is_previewed_again(teacher, sword):
    preview = upload(teacher, "name,price\nSword of Diligence,1")
    edit(teacher, sword, price=2)
    again = preview.submit()
    assert "price 2 → 1" in again.text
    assert fresh(sword).price == 2


@pytest.mark.parametrize("table", ["item", "creature"])
@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_a_download_uploads_unchanged(teacher, table, ending):
    listing = teacher.get(f"/admin/game/{table}/")
    slug = listing.link("Download a sheet").form("main form")[1]["world"][0]
    file = teacher.get(f"/admin/game/{table}/download/?world={slug}&format={ending}")
    assert file.headers["Content-Disposition"].endswith(f'.{ending}"')
    assert "matches the game already" in listing.link("Upload a sheet").submit(file=("x", file.content)).text
