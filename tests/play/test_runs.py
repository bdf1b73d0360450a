import pytest

from game.models import Player, World
from game.rules.options import Move
from game.turns import loading, storing, taking
from tests.visitors import IN_PAGE

pytestmark = pytest.mark.usefixtures("worlds")


def set_numbers(slug, **numbers):
    World.objects.filter(slug=slug).update(**numbers)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "shorter", "ending"),
    [
        ("adventure", {"step_limit": 2, "start_health": 100}, "steps"),
        ("road", {"ambush_chance": 100, "start_health": 2}, "died"),
        ("town", {"monster_percent": 500}, "died"),
        ("wilds", {"companion_hp": 20}, "fainted"),
    ],
)
def test_each_world_is_played_to_its_end_and_reaches_the_board(player, visitor, world, shorter, ending):
    set_numbers(world, **shorter)
    page, turn = player.start(world, name="Pip"), 0
    while not page.ended:
        assert page.turn == turn
        page, turn = page.play_on(), turn + 1
    assert page.ended == ending
    assert "Farewell, Pip" in page.text
    assert page.values("data-run-rank") == ["1"]
    board = visitor.get(f"/worlds/{world}/leaderboard/")
    assert board.values("data-score") == [str(page.stat("score"))]
    transcript = page.link("Transcript")
    assert transcript.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert f"Turn {turn}:" in transcript.html
    assert page.link("Start a new run").submit().turn == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "fields", "figures"),
    [
        ("road", {"role"}, {"health", "score"}),
        ("town", {"role"}, {"health", "mana", "score", "gold", "level", "experience"}),
        ("wilds", {"starter"}, {"companion_hp", "potions", "score"}),
    ],
)
def test_a_world_asks_for_and_shows_only_what_it_uses(player, world, fields, figures):
    form = player.get(f"/worlds/{world}/")
    assert form.form()[1].keys() == {"csrfmiddlewaretoken", "name", *fields}
    assert set(form.submit().values("data-stat")) == figures


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "Give your character a name"),
        ({"name": "a\x07"}, "can be seen"),
        ({"role": "bard"}, "Choose a role"),
        ({"starter": "0"}, "Choose a companion"),
    ],
)
def test_a_bad_start_form(player, fields, message):
    assert message in player.start("adventure", **fields).errors
    assert not Player.objects.exists()


def test_a_role_and_a_starter_can_be_given_by_key_or_name(player):
    player.start("adventure", role="W", starter="bramblebun")
    assert (player.run.role, player.run.companion.name) == ("wizard", "Bramblebun")


def test_an_account_has_one_run_in_progress_in_a_world(player):
    form = player.get("/worlds/road/")
    assert form.submit().url == form.submit().url == player.get("/worlds/road/").url != player.start("town").url


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["n", "N", " north ", "NoRtH", "2", "２"])
def test_an_option_can_be_typed(player, typed):
    assert player.start("road").type(typed).turn == 1
    assert player.run.turns.get(number=1).choice == "north"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "typed", "page"),
    [
        *(("town", str(n), page) for n, page in enumerate(["quit", "status", "inventory", "buy", "sell"])),
        ("town", "L", "sell"),
        ("road", "?", "status"),
        ("wilds", "3", "quit"),
        ("wilds", "0", "quit"),
    ],
)
def test_options_that_only_open_a_page(player, world, typed, page):
    assert player.start(world).type(typed).url.endswith(f"/{page}/")
    assert player.run.turn == 0


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["", "dance", "99", "-1", "d", "n s", "x" * 500, "\0"])
def test_anything_else_is_not_on_the_menu(player, typed):
    page = player.start("road").type(typed)
    assert "not on the menu" in page.notice
    assert (page.menu, page.turn, player.run.roll_counts) == ("main", 0, {})


def test_a_blocked_option_keeps_its_number_and_says_why(player):
    page = player.start("wilds")
    assert page.texts("[value=potion]") == ["Potion At full HP already 2 · p"]
    assert page.type("2").notice == "At full HP already."


@pytest.mark.slow
@pytest.mark.parametrize("key", ["", "x", "continue"])
def test_a_battle_waits_for_any_key(player, key):
    set_numbers("road", ambush_chance=100, battle_chance=100)
    page = player.start("road", role="wizard").choose("east").type("cast a spell")
    assert (page.menu, page.stat("score")) == ("battle", 0)
    page = page.type(key)
    assert page.stat("score") == 2
    assert "Cast a Spell! You beat the" in page.text


def test_quitting_asks_first_even_in_a_fight(player):
    question = player.start("town").choose("descend").type("q")
    assert question.choose("n").menu == "duel"
    assert question.choose("y").ended == "quit"


def test_reloading_or_logging_in_again_rolls_nothing(player):
    set_numbers("town", start_health=100)
    page = player.start("town").choose("descend").choose("defend")
    stored = Player.objects.values().get()
    reloaded = player.get(page.url)
    player.log_out()
    player.log_in(player.account.username)
    assert page.texts("#play") == reloaded.texts("#play") == player.get("/worlds/town/").texts("#play")
    assert Player.objects.values().get() == stored


def test_an_old_form_plays_nothing(player):
    old = player.start("road")
    new = old.choose("north")
    for page in (old.choose("north"), old.choose("north", turn="junk"), old.choose("north", turn=None)):
        assert "out of date" in page.notice
        assert (page.turn, page.menu) == (1, new.menu)


def test_only_one_of_two_turns_loaded_together_is_stored(player):
    player.start("road")
    first, second = (loading.StoredRun(player.run.pk, player.account) for _ in range(2))
    taking.take_turn(first, Move("main", "north"))
    with pytest.raises(storing.StaleTurn):
        taking.take_turn(second, Move("main", "south"))
    assert list(player.run.turns.order_by("number").values_list("choice", flat=True)) == ["start", "north"]
    assert player.run.rolls.count() == 1


def test_dying_in_one_tab_and_drinking_in_another(player):
    set_numbers("adventure", ambush_chance=100, battle_chance=0, battle_damage=10)
    page = player.start("adventure")
    player.get(page.url + "buy/").item("HP Potion")
    other_tab = player.get(page.url + "inventory/")
    assert player.get(page.url).choose("north").choose("special").choose("continue").ended == "died"
    for turn in (other_tab.turn, player.run.turn):
        drunk = other_tab.item("HP Potion", turn=turn)
        assert (drunk.ended, drunk.stat("health"), drunk.notice) == ("died", 0, "This run is over.")


def test_an_in_page_turn_answers_with_the_figures_and_the_next_menu(player):
    page = player.start("town").choose("descend", headers=IN_PAGE)
    assert "<html" not in page.html
    assert (page.menu, page.turn, page.stat("health")) == ("duel", 1, 10)
    assert page.stat("foe_hp") == page.stat("foe_max_hp")


@pytest.mark.slow
@pytest.mark.parametrize("below", ["", "status/", "inventory/", "buy/", "sell/", "quit/", "journal/", "collection/"])
def test_every_page_of_a_run_has_its_figures(player, below):
    url = player.start("adventure").choose("descend").url
    figures = {"health", "score", "gold", "experience", "companion_hp", "potions", "foe_hp", "foe_max_hp"}
    assert figures <= set(player.get(url + below).values("data-stat"))
    player.get(url + "quit/").choose("yes")
    assert figures <= set(player.get(url + below).values("data-stat"))


def test_the_status_report(player):
    report = player.start("town", name="Pip", role="healer").choose("status").texts(".report div")
    assert report[:5] == ["Name Pip", "Role Healer", "Special move Use Sleeping Powder", "Health 10 of 10", "Score 0"]
    assert {"Gold 10,000", "Level 1", "Strength 4", "Dexterity 2", "Intellect 4"} <= set(report)


def test_a_catch_joins_the_collection(player):
    set_numbers("wilds", search_below=11)
    page = player.start("wilds").choose("search")
    foe = player.run.foe
    Player.objects.update(foe=foe | {"hp": 1})
    collection = page.choose("catch").link("Collection")
    assert collection.texts(".species li:not(.missing) h2") == [foe["name"]]
    assert len(collection.texts(".missing")) == 14


@pytest.mark.slow
def test_the_journal_is_paged_newest_first(player):
    set_numbers("road", ambush_chance=0)
    url = player.start("road").url
    for _ in range(55):
        taking.take_turn(loading.StoredRun(player.run.pk, player.account), Move("main", "west"))
    journal = player.get(url + "journal/")
    assert [each["value"] for each in journal.link("Next").all(".journal li")] == list("543210")
    assert len(journal.texts(".journal li")) == 50


def test_users_text_stays_text(player):
    name = '<i>"{0}" {{x}} 🐉'
    World.objects.get(slug="town").creatures.filter(level__lte=2).delete()
    World.objects.get(slug="town").creatures.create(name=name, description=name)
    World.objects.get(slug="town").items.create(name=name, description=name, kind="helm", price=1)
    url = player.start("town", name=name).choose("descend").url
    for address in (url, url + "status/", url + "buy/", url + "journal/", "/leaderboard/", "/worlds/town/rules/"):
        page = player.get(address)
        assert name in page.text
        assert not page.all("i")


def test_the_rules_page_follows_an_edit(visitor):
    assert "an ambush 20% of the time" in visitor.get("/worlds/road/rules/").text
    set_numbers("road", ambush_chance=35)
    text = visitor.get("/worlds/road/rules/").text
    assert "an ambush 35% of the time" in text
    assert "dungeon" not in text


def test_any_hx_request_header_asks_for_the_play_area_alone(player):
    page = player.start("road").choose("north", headers={"HX-Request": "1"})
    assert (page.turn, page.texts("header")) == (1, [])


def test_a_quiet_scenes_line_comes_from_the_world(worlds, player):
    World.objects.update(ambush_chance=0)
    scenes = worlds["road"].scenes
    page = player.start("road").choose("north")
    assert page.texts(".scene .line") == [scenes.get(name=page.texts("#scene-title")[0]).description]
    scenes.all().delete()
    assert player.get(page.url).texts("#scene-title, .scene .line") == [*page.texts("#scene-title"), ""]


def test_a_page_is_sent_without_its_templates_indentation(player):
    assert "\n" not in player.start("road").choose("north", headers=IN_PAGE).html


def test_an_old_form_opens_no_page_either(player):
    World.objects.update(ambush_chance=0)
    old = player.start("road")
    old.choose("north")
    page = old.choose("status")
    assert (page.menu, "out of date" in page.notice) == ("main", True)
