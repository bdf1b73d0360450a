"""Who and what is on the stage."""

import re

import pytest

from game.art import gallery, heroes
from game.models import Account, Creature, Player, Story, World
from tests.play.test_quest import signposted
from tests.play.test_scene import duel

pytestmark = pytest.mark.usefixtures("worlds")


def pictures(page, selector):
    return [re.fullmatch(r"/pictures/(.+)\.svg\?v=\w+", each["src"])[1] for each in page.all(f"{selector} > img")]


def classes(page):
    return set(page.one(".set")["class"].split())


def creature(name):
    return Creature.objects.get(world__slug="quest", name=name)


def at_the_door(player, boss="The Sports-Day Bull", steps=6):
    url, signposts = player.start("quest").url, [{"kind": "boss", "creature": creature(boss).pk}]
    Player.objects.update(menu="lair", steps=steps, journey=player.run.journey | {"signposts": signposts})
    return player.get(url)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "role", "backdrop", "companions"),
    [("road", "knight", "road", 0), ("quest", "knight", "fields", 1), ("wilds", "", "wilds", 1)],
)
def test_the_pupils_own_hero_stands_before_a_backdrop(player, world, role, backdrop, companions):
    look = {"hair": "afro", "skin": "deep"}
    Account.objects.update(look=look, portrait="first_monster")
    first = player.start(world)
    for page in (first, first.go_to("status"), first.go_to("quit").choose("yes")):
        assert pictures(page, ".the-hero") == [heroes.picture_of(look, role)]
        assert pictures(page, ".set") == [f"backdrop-{backdrop}-far", f"backdrop-{backdrop}-near"]
        assert len(pictures(page, ".the-companion")) == companions


def test_a_teacher_sees_the_pupils_hero(teacher, pupil, class_world):
    Account.objects.filter(pk=pupil.account.pk).update(look={"hair": "braids"})
    (hero,) = pictures(teacher.get(pupil.start(class_world).url + "status/"), ".the-hero")
    assert "-braids-" in hero


def test_the_companion_leads_in_the_grass_and_naps_when_it_has_fainted(player):
    World.objects.update(search_below=11, asks_questions=False)
    page = signposted(player, "grass")
    assert not classes(page) & {"companion-leads", "napping"}
    assert "companion-leads" in classes(page := page.choose("north"))
    Player.objects.update(companion_hp=1, foe=player.run.foe | {"hp": 900, "max_hp": 900})
    assert classes(page.choose("fight")) & {"companion-leads", "napping"} == {"napping"}


def test_a_teachers_icon_stays(player):
    assert duel(player, picture="spoon").choose("defend").one(".the-other use")["href"].endswith("#spoon")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["campfire", "pedlar", "grass", "road"])
def test_every_picture_on_the_stage_and_its_buttons_is_in_colour(player, kind):
    World.objects.update(asks_questions=False)
    crossroads = signposted(player, kind)
    for page in (crossroads, crossroads.choose("north")):
        assert not page.all(".set svg, .choices svg")
        assert all(map(gallery.drawing, pictures(page, ":is(.set, .set > span, .choices button)")))


def test_a_story_opens_at_the_first_crossroads_and_only_there(player):
    World.objects.update(asks_questions=False)
    page = signposted(player, "campfire")
    assert page.texts("#scene-title") == ["The Stolen Bell"]
    assert page.texts(".scene .line")[0].startswith("It is one minute to home time")
    assert pictures(page, ".the-other") == ["story-stolen-bell"]
    assert page.choose("north").choose("rest").texts("#scene-title") == ["Which way?"]


def test_a_boss_makes_an_entrance_and_shows_its_trick(player):
    World.objects.update(asks_questions=False, start_health=200)
    door = at_the_door(player)
    begun = door.choose("knock")
    later = begun.choose("defend")
    assert ["is-entrance" in classes(page) for page in (door, begun, later)] == [True, True, False]
    for page in (door, begun, later):
        assert "boss" in classes(page)
        assert page.texts(".trick") == ["Its trick: It charges every third round."]
        assert page.values("data-meets") == ["creature:the sports-day bull"]
    assert f"will-{player.run.foe['intent']}" in classes(later)


def tell(scenery):
    Player.objects.update(story=Story.objects.filter(world__slug="quest", scenery=scenery).first())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenery", "backdrop", "prop"),
    [
        ("school", "home", "ringing-bell-won"),
        ("museum", "town", "finale-coach"),
        ("sea", "pool", "finale-rubber-ring"),
        ("space", "launch", "finale-parachute"),
    ],
)
def test_a_win_ends_with_the_storys_own_finale(player, scenery, backdrop, prop):
    World.objects.update(asks_questions=False)
    fight = at_the_door(player, steps=20).choose("barge")
    tell(scenery)
    Player.objects.update(foe=player.run.foe | {"hp": 1})
    end = fight.choose("attack")
    assert (end.ended, pictures(end, ".set")[0]) == ("won", f"backdrop-{backdrop}-far")
    assert pictures(end, ".the-prop") == [prop] and gallery.drawing(prop)
    assert pictures(end, ".beaten .the-other") == pictures(fight, ".the-other")
    assert pictures(end, ".the-other .dizzy") == ["dizzy-stars"]
    assert "bell" in end.texts("[data-story-ending]")[0]


def test_a_win_in_a_world_with_no_stories_has_no_bell(player):
    World.objects.update(chapters=1, boss_every=1)
    fight = player.start("town").choose("descend")
    Player.objects.update(foe=player.run.foe | {"hp": 1})
    end = fight.choose("attack")
    assert (end.ended, end.all("[data-story-ending], .the-prop")) == ("won", [])
    assert pictures(end, ".beaten .the-other") == pictures(fight, ".the-other")


def test_a_defeat_shows_the_hero_dizzy_and_health_is_no_longer_low(player):
    url = player.start("quest").url
    Player.objects.update(health=0, ending="died")
    end = player.get(url)
    assert (pictures(end, ".slumped .the-hero .dizzy"), end.all(".the-other")) == (["dizzy-stars"], [])
    assert end.texts(".bar.health .name") == ["Health"]


@pytest.mark.slow
def test_a_scenery_has_its_own_place_for_creatures(player):
    World.objects.update(search_below=11, asks_questions=False)
    url = signposted(player, "grass").url
    tell("space")
    page = player.get(url)
    assert "Craters" in page.texts("[data-leads-to=grass]")[0]
    left = page.choose("north").choose("flee")
    assert pictures(page, "[data-leads-to=grass]")[:1] == pictures(left, ".the-other") == ["place-crater"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenery", "shown"),
    [
        ("sea", [{"tide-out"}, {"tide-in", "tide-turned"}, {"tide-in"}, {"tide-out", "tide-turned"}]),
        ("space", [set(), {"speeding", "speed-1"}, {"speeding", "speed-2"}, {"speeding", "speed-3"}]),
    ],
)
def test_the_stage_shows_the_storys_rule_round_by_round(player, scenery, shown):
    World.objects.update(asks_questions=False, start_health=200)
    door = at_the_door(player)
    tell(scenery)
    pages = [door.choose("knock")]
    for _ in range(3):
        pages.append(pages[-1].choose("attack"))
    assert [{each for each in classes(page) if each.startswith(("tide", "speed"))} for page in pages] == shown


def test_a_stamp_fills_a_box(player):
    World.objects.update(asks_questions=False)
    page = signposted(player, "campfire")
    tell("museum")
    page = page.choose("north")
    assert [each["class"] for each in page.all(".stamp")] == ["stamp inked", *["stamp"] * 5]


def test_a_blow_to_the_companion_lands_under_the_companion(player):
    World.objects.update(search_below=11, asks_questions=False)
    wild = signposted(player, "grass").choose("north")
    before = wild.stat("companion_hp")
    hurt = wild.choose("catch")
    assert (hurt.texts(".on-companion"), hurt.all(".on-hero")) == ([f"−{before - hurt.stat('companion_hp')}"], [])


def test_a_board_shows_the_roles_hero_and_never_the_pupils_own_look(player):
    Account.objects.update(look={"hair": "afro"})
    player.start("road").choose("north")
    board = player.get("/worlds/road/leaderboard/")
    assert pictures(board, ".board th") == pictures(board, ".pills a")[:1] == [heroes.picture_of({}, "knight")]


def test_another_ending_has_its_own_picture_and_no_happy_ending(player):
    end = player.start("quest").go_to("quit").choose("yes")
    assert (pictures(end, ".the-other"), end.all("[data-story-ending]")) == (["moment-exit"], [])


@pytest.mark.slow
def test_an_event_is_met_on_its_card_even_behind_a_question_but_not_on_a_signpost(player):
    World.objects.update(question_every=1)
    crossroads = signposted(player, "event", event="chest")
    question = crossroads.choose("north")
    event = question.choose("pass").choose("continue")
    assert (question.menu, event.menu, crossroads.values("data-meets")) == ("question", "event", [])
    assert question.values("data-meets") == event.values("data-meets") == ["event:chest"]
    assert event.choose("safe").values("data-meets") == []


@pytest.mark.slow
@pytest.mark.parametrize("moves", [["north"], ["north", "special"], ["search"], ["descend"]])
def test_a_foe_is_met_on_its_card(player, moves):
    World.objects.update(ambush_chance=100, search_below=11)
    page = player.start("adventure")
    for move in moves:
        page = page.choose(move)
    assert page.values("data-meets") == [f"creature:{player.run.foe['name'].casefold()}".replace("’", "'")]


def test_a_catch_throws_an_orb_and_the_newcomer_is_met(player):
    World.objects.update(search_below=11, asks_questions=False)
    wild = signposted(player, "grass").choose("north")
    missed = wild.choose("catch")
    assert ("is-missed" in classes(missed), pictures(missed, ".the-prop")) == (True, ["moment-orb"])
    Player.objects.update(foe=player.run.foe | {"hp": 1})
    caught = missed.choose("catch")
    assert (caught.menu, pictures(caught, ".the-prop")) == ("adopt", ["moment-orb"])
    assert caught.values("data-meets") == wild.values("data-meets") != []


def test_a_rare_foe_sparkles(player):
    World.objects.update(asks_questions=False)
    rare = Creature.objects.filter(world__slug="quest", kind="monster", rare=True).first()
    page = signposted(player, "monster", creature=rare.pk).choose("north")
    assert (page.texts(".tags .rarity"), len(page.all(".sparkle"))) == (["Rare!"], 1)


def test_the_storys_rule_the_rank_and_the_trick_are_shown(player):
    World.objects.update(asks_questions=False)
    page = signposted(player, "monster", creature=creature("Homework-Eating Rat").pk)
    assert (page.texts(".tags .caption"), page.all("[data-story-rule]")) == (["Chapter 1 of 3"], [])
    story = Story.objects.get(world__slug="quest", rule="tides")
    Player.objects.update(story=story, rank=2, trick="splash")
    fight = page.choose("north")
    assert fight.texts(".tags > *") == ["Level 1 monster · Challenge rank 2", "Tide out: blows −60%"]
    status = fight.go_to("status")
    report = dict(zip(status.texts(".report dt"), status.texts(".report dd"), strict=True))
    assert [report[each] for each in ("Story", "Trick", "Challenge rank")] == [story.name, "Splash", "2"]
    assert status.texts("[data-twists] li") == ["Pedlars charge 25% more.", "Monsters have 10% more HP."]


@pytest.mark.slow
@pytest.mark.parametrize("world", ["quest", "adventure"])
def test_each_page_has_one_way_to_quit_and_the_typing_box_is_folded(player, world):
    World.objects.update(asks_questions=False)
    main = player.start(world)
    fight = main.choose("descend" if world == "adventure" else main.one("[data-leads-to=monster]")["value"])
    for page in (main, fight, main.go_to("status"), main.go_to("quit")):
        assert sum("quit" in each.lower() for each in page.texts("#play :is(a, button)")) == 1
    assert len(main.all("details:not([open]) form.typed")) == 1
    assert fight.type("quit").menu == "quit"
