import pytest

from game.roles import ROLES
from game.rules import levelling, pedlar, sparks
from game.rules.perks import PERKS
from tests.questions.quiz import quiz, reply, topic_of, turn
from tests.rules.table import YES, begin, built_in, handle, option, play, refusal
from tests.rules.trail import at_the_door, choices, fight, go, hint, quest


def level_up(run, experience=6):
    fight(run=run, hp=1, experience=experience)
    play(run, "attack")


def test_a_new_level_offers_three_and_the_choice_lasts():
    run = quest(offers_perks=True)
    level_up(run)
    offered = choices(run)
    assert (run.player.menu, len(set(offered))) == ("perk", 3)
    assert refusal(run, next(key for key in PERKS if key not in offered)).key == "not_on_menu"
    play(run, offered[1])
    assert (run.player.growth["perks"], run.player.menu) == ([offered[1]], "main")


def test_two_levels_at_once_are_two_choices():
    run = quest(offers_perks=True)
    level_up(run, 36)
    for _ in range(2):
        assert run.player.menu == "perk"
        play(run, choices(run)[0])
    assert (len(set(run.perks)), run.player.menu) == (2, "main")


def test_a_question_and_a_perk_that_fall_due_together_both_come():
    run = quest(catalogue=built_in("quest", question_every=2))
    level_up(run)
    seen = []
    while run.player.menu != "main":
        seen.append(run.player.menu)
        play(run, choices(run)[-1])
    assert sorted(seen) == ["perk", "question", "review"]


def test_with_every_perk_taken_a_level_offers_none():
    run = quest(offers_perks=True)
    run.growth.perks += levelling.open_perks(run)
    level_up(run)
    assert (run.level, run.player.menu) == (2, "main")


@pytest.mark.parametrize("role", ROLES)
def test_only_perks_that_could_do_something_are_offered(role):
    everything = set(levelling.open_perks(quest(role, built_in("quest"))))
    assert len(everything) >= 20
    assert {PERKS[key].role for key in everything} == {"", role}
    in_town = set(levelling.open_perks(begin("town", role, offers_perks=True)))
    assert "riposte" in in_town
    assert not in_town & {"tag_team", "gold_star", "jam_jar", "haggler", "camper"}


def round_of(role, perk, move, rolls=None, player=None, **foe):
    """What the foe lost, and the Health and Mana that the player gained."""
    run = fight(role, perk, **foe)
    vars(run.player).update({"health": 30, "mana": 4, **(player or {})})
    health, mana, hp = run.player.health, run.player.mana, run.facing.hp
    facing = run.facing
    play(run, move, **rolls or {})
    return hp - facing.hp, run.player.health - health, run.player.mana - mana


ASLEEP = {"sleep": 2, "intent": "sleep"}
# The perk, a round, and what comes of it without the perk and with it.
ROUNDS = [
    ("riposte", "knight", "defend", {}, (0, -3, 0), (6, -3, 0)),
    ("riposte", "knight", "attack", {}, (9, -7, 0), (9, -7, 0)),
    ("tag_team", "knight", "defend", {}, (0, -3, 0), (1, -3, 0)),
    ("tag_team", "knight", "defend", {"player": {"companion_hp": 0}}, (0, -3, 0), (0, -3, 0)),
    ("early_bird", "knight", "attack", {}, (9, -7, 0), (18, -7, 0)),
    ("early_bird", "knight", "attack", {"rounds": 1}, (9, -7, 0), (9, -7, 0)),
    ("deadline", "knight", "attack", {"player": {"health": 13}}, (9, -7, 0), (13, -7, 0)),
    ("deadline", "knight", "attack", {"player": {"health": 14}}, (9, -7, 0), (9, -7, 0)),
    ("run_up", "knight", "attack", {"last_move": "defend"}, (9, -7, 0), (13, -7, 0)),
    ("run_up", "knight", "attack", {"last_move": "attack"}, (9, -7, 0), (9, -7, 0)),
    ("hand_up", "knight", "attack", {"intent": "heavy", "player": {"sparks": 1}}, (18, -15, 0), (18, 0, 0)),
    ("hand_up", "knight", "attack", {"intent": "heavy"}, (9, -15, 0), (9, -15, 0)),
    ("hand_up", "knight", "attack", {"player": {"sparks": 1}}, (18, -7, 0), (18, -7, 0)),
    ("tin_opener", "knight", "attack", {"intent": "guard"}, (6, 0, 0), (13, 0, 0)),
    ("tin_opener", "knight", "attack", {"armour": 2}, (7, -7, 0), (7, -7, 0)),
    ("night_light", "knight", "steal", {"player": {"sparks": 2}}, (0, -7, 0), (0, -3, 0)),
    ("seconds", "knight", "attack", {"hp": 1, "experience": 0, "player": {"mana": 0}}, (1, 0, 0), (1, 5, 1)),
    ("piggy_bank", "knight", "attack", {"player": {"gold": 1499}}, (9, -7, 0), (11, -7, 0)),
    ("piggy_bank", "knight", "attack", {"player": {"gold": 9000}}, (9, -7, 0), (14, -7, 0)),
    ("follow_through", "knight", "special", {"intent": "reel"}, (18, 0, -3), (18, 0, 0)),
    ("follow_through", "knight", "special", {}, (18, -7, -3), (18, -7, -3)),
    ("stubborn", "knight", "attack", {"player": {"mana": 0}}, (9, -7, 0), (9, -7, 1)),
    ("bad_dreams", "healer", "attack", ASLEEP, (14, 1, 0), (18, 1, 0)),
    ("power_nap", "healer", "special", {"player": {"mana": 6}}, (0, 0, -6), (0, 5, -6)),
    ("static", "wizard", "special", {"player": {"sparks": 1}}, (32, -7, -4), (32, -7, -1)),
    ("static", "wizard", "special", {}, (16, -7, -4), (16, -7, -4)),
    ("umbrella", "wizard", "steal", {"player": {"mana": 7}}, (0, -7, 0), (0, -4, 0)),
    ("umbrella", "wizard", "steal", {"player": {"mana": 6}}, (0, -7, 0), (0, -7, 0)),
    ("sharp_elbows", "thief", "steal", {"rolls": {"steal": YES}}, (0, 0, 0), (10, 0, 0)),
]


@pytest.mark.slow
@pytest.mark.parametrize(("perk", "role", "move", "state", "without", "with_it"), ROUNDS)
def test_perks_that_change_a_round(perk, role, move, state, without, with_it):
    assert [round_of(role, each, move, **state) for each in (None, perk)] == [without, with_it]


@pytest.mark.parametrize(
    ("perk", "move", "rolls"), [("riposte", "defend", {}), ("sharp_elbows", "steal", {"steal": 1})]
)
def test_a_perks_own_blow_can_win_the_fight(perk, move, rolls):
    run = fight("thief", perk, hp=1)
    assert "won" in play(run, move, **rolls)
    assert run.player.menu == "main"


def test_a_button_counts_the_perk():
    assert [hint(fight(perk=perk), "attack") for perk in (None, "early_bird")] == [
        "8–9 damage, 2% critical",
        "16–18 damage, 2% critical",
    ]


def with_perk(perk, run=None):
    run = run or quest()
    run.growth.perks.append(perk)
    return run


def test_jam_jar():
    run = at_the_door(with_perk("jam_jar"))
    run.player.sparks = 3
    play(run, "knock")
    assert (run.player.sparks, sparks.light(run)) == (4, False)


@pytest.mark.parametrize(("perk", "after"), [("gold_star", (3, 0)), ("brainwave", (1, 2))])
def test_perks_that_reward_a_right_answer(perk, after):
    run = with_perk(perk, quiz(topic_of("a", 9)))
    run.player.health, run.player.mana = 1, 0
    for right, expected in ((False, (1, 0)), (True, after)):
        turn(run, "north")
        reply(run, right)
        assert (run.player.health, run.player.mana) == expected


@pytest.mark.parametrize(("perk", "health"), [(None, 13), ("straw", 20)])
def test_straw(perk, health):
    run = fight(perk=perk)
    run.player.health = 10
    handle(run, "use", "Break-Time Biscuit")
    assert run.player.health == health


def test_a_sick_note_works_once():
    run = fight(perk="sick_note", power=100)
    play(run, "attack")
    assert (run.player.health, run.player.ending) == (8, "")
    play(run, "attack")
    assert run.player.ending == "died"


def test_haggler():
    run = with_perk("haggler")
    run.player.gold = 5000
    go(run, "pedlar")
    play(run, "first")
    assert run.player.gold == 5000 - pedlar.wares(run)["first"].price // 2


@pytest.mark.parametrize(
    ("perk", "kind", "menu", "health"), [("camper", "campfire", "campfire", 17), ("rambler", "road", "main", 11)]
)
def test_perks_that_heal_on_the_way(perk, kind, menu, health):
    run = with_perk(perk)
    run.player.health, run.player.mana = 1, 0
    go(run, kind)
    assert (run.player.health, run.player.mana, run.player.menu) == (health, 4, menu)


def test_clover():
    run = with_perk("clover")
    go(run, "event", event="chest")
    assert option(run, "gamble").odds == 75
    play(run, "gamble", gamble=75)
    assert run.player.gold == 500


def test_walkies():
    run = with_perk("walkies")
    go(run, "grass", {"search": 1})
    run.facing.hp = 1
    play(run, "catch", catch=1)
    assert run.player.health == run.attributes.health == 44


@pytest.mark.parametrize(("perk", "score"), [(None, 5), ("short_cut", 10)])
def test_short_cut(perk, score):
    run = fight("thief", perk, score=10)
    play(run, "special", sneak=YES)
    assert run.player.score == score
