import pytest

from game.admin.recording import record
from game.models import ChangeSet, Creature, Item, Player, World
from game.worlds.built_in_worlds import install_built_in_worlds
from tests.admin.pages import LIST_FORM, address, bulk, edit, errors_by_field, fresh, save_list
from tests.factories import ItemFactory

ITEMS = "/admin/game/item/"


@pytest.mark.slow
def test_the_owner_changes_a_price_and_players_see_it_on_their_next_page(worlds, owner, player):
    shop = player.start("town").choose("buy")
    save_list(owner.get(ITEMS + "?world=town"), {worlds["town"].items.get(name="Sword of Diligence"): {"price": 650}})
    assert player.get(shop.url).texts('[data-item="Sword of Diligence"] .price') == ["650 gold"]
    install_built_in_worlds()
    assert player.get(shop.url).item("Sword of Diligence").stat("gold") == 9350


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "values", "field"),
    [
        ("sword", {"price": -10}, "price"),
        ("sword", {"price": "1.5"}, "price"),
        ("sword", {"name": "hp  POTION"}, "name"),
        ("sword", {"name": "\u095b" * 60}, "name"),  # twice as long once it is normalised
        ("sword", {"kind": "consumable"}, "strength"),
        ("sword", {"picture": "nonesuch"}, "picture"),
        ("goose", {"drop_chance": 140}, "drop_chance"),
        ("goose", {"level": 0}, "level"),
        ("class_world", {"ambush_chance": 140}, "ambush_chance"),
        ("class_world", {"wild_hp_min": 101}, "wild_hp_min"),
        ("class_world", {"companion_damage_max": 1}, "companion_damage_min"),
        ("class_world", dict.fromkeys(["has_road", "has_town", "has_dungeon", "has_wilds"]), "has_road"),
    ],
)
def test_bad_values_are_refused_by_field(teacher, request, row, values, field):
    assert errors_by_field(edit(teacher, request.getfixturevalue(row), **values)) == {field}
    assert not ChangeSet.objects.exists()


def test_a_bad_cell_in_a_list_keeps_the_other_edits_on_the_page(teacher, class_world, sword):
    other = class_world.items.first()
    page = save_list(teacher.get(ITEMS), {sword: {"price": -10}, other: {"price": 77}})
    assert "greater than or equal to 0" in page.errors
    assert fresh(other).price != 77
    save_list(page, {sword: {"price": 10}})
    assert (fresh(sword).price, fresh(other).price) == (10, 77)


@pytest.mark.slow
def test_a_monster_needs_only_a_name_and_a_level(teacher, class_world):
    form = teacher.get("/admin/game/creature/add/")
    form.submit(name="Pop Quiz", level=3)
    assert class_world.creatures.filter(name="Pop Quiz", level=3, kind="monster", hp=None).exists()


def test_search_and_filters(teacher):
    def names(query):
        return teacher.get(ITEMS + query).texts(".field-name")

    assert names("?q=chain") == ["Golden Chain Mail"]
    assert names("?kind__exact=consumable&q=potion") == ["MP Potion", "HP Potion"]
    assert names("?retired__exact=1") == []


@pytest.mark.slow
def test_play_goes_on_when_everything_is_removed(teacher, pupil, class_world, sword):
    World.objects.update(start_health=1000)
    fight = pupil.start(class_world).choose("buy").item(sword.name).link("Back to the game").choose("descend")
    foe = Creature.objects.get(pk=pupil.run.foe["creature"])
    for rows in (class_world.creatures, class_world.scenes, class_world.items):
        bulk(teacher, "delete_selected", rows.all(), post="yes")
        assert not rows.filter(retired=False).exists()
    assert set(class_world.creatures.all()) == {foe, pupil.run.companion}
    assert "Strength 7" in fight.go_to("status").text
    while fight.menu == "duel":
        fight = fight.choose("attack")
    assert fight.go_to("sell").item(sword.name).stat("gold") > 10_000
    for choice in ("north", "search", "descend"):
        page = pupil.get(fight.url).choose(choice)
        while page.menu != "main":
            page = page.choose("flee") if page.menu == "wild" else page.play_on()
    assert pupil.run.floor == 3


def test_deleting_one_item_in_use_retires_it(teacher, pupil, class_world, sword):
    pupil.start(class_world).choose("buy").item(sword.name)
    question = teacher.get(address(sword, "delete"))
    assert "retired instead" in question.text
    question.submit()
    assert fresh(sword).retired


@pytest.mark.slow
@pytest.mark.parametrize("values", [{"kind": "helm"}, {"kind": "consumable", "strength": 0}, {"health": -1000}])
def test_any_edit_to_worn_gear_leaves_the_run_playable(teacher, pupil, class_world, sword, values):
    shop = pupil.start(class_world).choose("buy").item(sword.name).item("Saucepan")
    assert not edit(teacher, sword, **values).errors
    assert shop.link("Back to the game").choose("north").stat("health") >= 1
    assert pupil.run.inventory.filter(worn=True).count() == (2 if "health" in values else 1)


def test_areas_can_be_switched_in_mid_run(worlds, owner, player):
    World.objects.update(search_below=11)
    page = player.start("wilds").choose("search")
    edit(owner, worlds["wilds"], has_wilds=None, has_dungeon="on")
    assert player.get(page.url).choose("flee").choose("descend").menu == "duel"


def test_a_run_is_read_only_but_for_its_name(owner, pupil, class_world):
    pupil.start(class_world)
    edit(owner, pupil.run, name="Renamed", gold=5, score=999, health=1)
    assert Player.objects.values_list("name", "gold", "score", "health", "turn").get() == ("Renamed", 10_000, 0, 10, 0)
    assert owner.get(address(pupil.run, "delete")).status == 403


@pytest.mark.slow
def test_prices_change_by_a_percentage(teacher, class_world):
    items = class_world.items.filter(name__in=["Sword of Diligence", "Teacher’s Apple"])
    question = bulk(teacher, "change_prices", items)
    assert question.submit(percent="-101").errors
    question.submit(percent="10")
    question.submit(percent="10")
    assert [item.price for item in items.all()] == [770, 17]
    assert ChangeSet.objects.get().changes.count() == 2


def test_retire_and_restore(teacher, class_world):
    for action, retired in [("retire", class_world.creatures.count()), ("restore", 0)]:
        bulk(teacher, action, class_world.creatures.all())
        assert Creature.objects.filter(retired=True).count() == retired


@pytest.mark.full_lists
def test_an_older_list_page_reverts_nothing(teacher, owner, class_world):
    *theirs, mine = class_world.items.all()[:11]
    older = teacher.get(ITEMS)
    save_list(owner.get(f"{ITEMS}?world={class_world.slug}"), {item: {"price": 1, "retired": "on"} for item in theirs})
    save_list(older, {mine: {"price": 2}})
    assert [(fresh(item).price, fresh(item).retired) for item in [*theirs, mine]] == [(1, True)] * 10 + [(2, False)]


def test_an_older_list_page_survives_rows_that_came_and_went(teacher, class_world, sword):
    older = teacher.get(ITEMS)
    class_world.items.first().delete()
    ItemFactory(world=class_world)
    save_list(older, {sword: {"price": 2}})
    assert fresh(sword).price == 2
    assert ChangeSet.objects.get().changes.count() == 1


def test_two_edits_of_one_row_are_merged_and_a_clash_is_asked_about(teacher, owner, sword):
    first, second = teacher.get(address(sword)), teacher.get(address(sword))
    edit(owner, sword, price=1)
    first.submit(strength=9)
    assert (fresh(sword).price, fresh(sword).strength) == (1, 9)
    clash = second.submit(price=2)
    assert "Somebody changed this to “1”" in clash.errors
    assert fresh(sword).price == 1
    clash.submit()
    assert (fresh(sword).price, fresh(sword).strength) == (2, 9)


def test_an_older_account_page_does_not_let_somebody_back_in(owner, teacher):
    older = owner.get(address(teacher.account))
    edit(owner, teacher.account, is_active=None)
    older.submit(username="Renamed")
    assert (fresh(teacher.account).username, fresh(teacher.account).is_active) == ("Renamed", False)


@pytest.mark.full_lists
@pytest.mark.slow
def test_a_list_of_200_rows_saves(teacher, class_world):
    Item.objects.bulk_create(Item(world=class_world, name=f"Hat {n}", kind="helm", price=5) for n in range(200))
    page = teacher.get(ITEMS + "?q=Hat&kind__exact=helm")
    page.submit(LIST_FORM, _save="Save", **{f"form-{index}-price": 6 for index in range(200)})
    assert Item.objects.filter(price=6).count() == 200


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["−25", "-25", " – 25 % "])
def test_the_percentage_that_the_form_suggests_is_accepted(teacher, sword, typed):
    question = bulk(teacher, "change_prices", [sword])
    assert ("−25" in question.text, question.one("[name=percent]")["type"]) == (True, "text")
    question.submit(percent=typed)
    assert fresh(sword).price == 525


def test_a_drawback_can_have_the_minus_sign_that_the_list_shows(teacher, sword):
    edit(teacher, sword, dexterity="−2")
    assert fresh(sword).dexterity == -2


@pytest.mark.slow
def test_no_editable_value_is_left_for_the_browser_to_refill(owner, teacher, class_world, sword, goose, pupil):
    pupil.start(class_world)
    rows = (sword, goose, class_world, class_world.classroom, pupil.account, pupil.run)
    desk = f"/teach/classes/{class_world.classroom_id}/"
    for url in (ITEMS + "?q=Sword", "/admin/game/account/", desk + "settings/", desk + "slips/", *map(address, rows)):
        controls = owner.get(url).all("form[method=post]:not([autocomplete=off]) :is(input, select)[name]")
        refilled = [each["name"] for each in controls if "autocomplete" not in each]
        hidden = {each["name"] for each in controls if each.get("type") in ("hidden", "submit")}
        assert set(refilled) - hidden - {"action"} == set(), url


def test_a_clash_at_the_moment_of_saving_keeps_the_lists_other_edits(teacher, class_world, sword, monkeypatch):
    other, page = class_world.items.first(), teacher.get(ITEMS)

    def colleague_first(*arguments):
        Item.objects.filter(pk=sword.pk).update(price=1)
        return record(*arguments)

    monkeypatch.setattr("game.admin.lists.record", colleague_first)
    clash = save_list(page, {sword: {"price": 2}, other: {"price": 77}})
    assert "Somebody changed this to “1”" in clash.errors
    assert clash.one("#result_list [autofocus]")["aria-label"] == "Price: Sword of Diligence"
    save_list(clash, {})
    assert (fresh(sword).price, fresh(other).price) == (2, 77)


def test_an_older_settings_page_reverts_nothing(teacher, classroom):
    url = f"/teach/classes/{classroom.pk}/settings/"
    older = teacher.get(url)
    teacher.get(url).submit(board="hidden")
    older.submit(name="Renamed")
    assert (fresh(classroom).name, fresh(classroom).board) == ("Renamed", "hidden")


@pytest.mark.slow
def test_a_clash_is_put_in_words(teacher, owner, goose, sword):
    edit(owner, goose, hp=5)
    page = teacher.get(address(goose))
    edit(owner, goose, hp="", drop=sword.pk)
    other = sword.world.items.exclude(pk__in=[sword.pk, goose.drop_id or 0]).first()
    errors = page.submit(hp=9, drop=other.pk).errors
    assert "Somebody cleared this" in errors and "to “Sword of Diligence”" in errors and "None" not in errors
