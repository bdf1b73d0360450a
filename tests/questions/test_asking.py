import pytest

from game.rules import menus
from game.rules.encounters import encounter_of
from game.rules.options import Move
from game.words.choices import button
from game.words.narration import line
from tests.questions.quiz import asked_in, quiz, reply, topic_of, turn
from tests.rules.table import YES, begin, handle, option, play, refusal

SOME = topic_of("a", 5)


def hint(run, choice):
    return button(run, run.player.menu, option(run, choice), 1)


def test_every_third_step_or_round_is_followed_by_a_question_and_play_goes_on_where_it_was():
    run = quiz(SOME, world="adventure", question_every=3, monster_percent=500, start_health=500)
    handle(run, "buy", "HP Potion")
    seen = []
    for choice in ["north", "descend", "defend", "pass", "continue", "defend", "attack"]:
        turn(run, choice)
        seen.append(run.player.menu)
    assert seen == ["main", "duel", "question", "review", "duel", "duel", "duel"]
    run.player.health -= 1
    handle(run, "use", "HP Potion")
    assert run.player.menu == "question"


def test_there_is_no_way_round_a_question_but_quitting():
    run = quiz(SOME, world="adventure")
    handle(run, "buy", "HP Potion")
    run.player.health -= 1
    turn(run, "north")
    potion = next(iter(run.bag))
    moves = [Move("main", "north"), Move("question", "a"), Move("question", "continue"), Move("review", "continue")]
    assert {refusal(run, move).key for move in moves} == {"not_on_menu"}
    trades = [Move("buy", "buy", potion), Move("sell", "sell", potion), Move("inventory", "use", potion)]
    assert {refusal(run, move).key for move in trades} == {"in_encounter"}
    play(run, "yes")
    assert run.player.ending == "quit"


def test_no_question_follows_the_end_of_a_run():
    run = quiz(SOME, step_limit=1)
    turn(run, "north")
    assert (run.player.ending, run.player.interruptions) == ("steps", [])


def test_a_world_with_no_topic_on_asks_nothing_and_stores_nothing():
    for run in (quiz(), quiz(generated=[{"generator": "times", "retired": True}]), quiz([SOME[0] | {"retired": True}])):
        turn(run, "north")
        assert (run.player.menu, run.player.memory, run.uses_sparks) == ("main", None, False)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "no_answer"), ("lots", "no_number"), ("1" * 501, "answer_too_long"), ("1\0", "answer_unprintable")],
)
def test_what_cannot_be_marked_costs_no_turn(typed, reason):
    run = quiz(generated=[{"generator": "times"}])
    turn(run, "north")
    assert refusal(run, Move("question", "answer", answer=(typed,))).key == reason


def test_right_answers_score_and_light_up_to_three_sparks_and_wrong_ones_cost_nothing():
    run = quiz(SOME, quiet_score=0, question_score=5)
    asked_in(run, 4)
    assert (run.player.score, run.player.sparks, run.events[0]["lit"]) == (20, 3, False)
    asked_in(run, 2, lambda asked: False)
    assert (run.player.score, run.player.sparks, run.player.health) == (20, 3, 10)
    assert [(row.given, row.right) for row in run.new_rows] == [("yes", True)] * 4 + [("", False)] * 2


def test_stalling_a_fight_lights_sparks_but_scores_no_more_questions_than_steps():
    run = quiz(SOME, world="town", start_health=500)
    for choice in ("descend", "defend", "defend"):
        turn(run, choice)
        reply(run, True)
    assert (run.player.score, run.player.sparks) == (2, 3)


@pytest.mark.parametrize(
    ("chance", "face", "shown"), [(60, 8400, "60% → 84% to win"), (55, 7975, "55% → 79.75% to win")]
)
def test_a_spark_makes_a_battle_the_better_of_two_tries(chance, face, shown):
    for roll, event in ((face, "battle_won"), (face + 1, "battle_lost")):
        run = begin("road", battle_chance=chance)
        run.player.sparks = 2
        play(run, "north", ambush=YES)
        assert (hint(run, "special").hint, hint(run, "special").sparked, hint(run, "run").sparked) == (
            shown,
            True,
            False,
        )
        play(run, "special")
        assert hint(run, "continue").hint == shown
        assert play(run, "continue", battle=roll)[:2] == ["spark_in_roll", event]
        assert run.player.sparks == 1


def test_a_sparked_chance_is_one_roll_stored_with_its_real_odds():
    run = quiz(world="adventure", ambush_chance=100, search_below=11)
    run.player.sparks = 2
    turn(run, "north"), turn(run, "special")
    assert [(each.kind, each.odds) for each in turn(run, "continue").chances] == [("battle", 84)]
    turn(run, "search")
    run.facing.hp, run.facing.max_hp = 49, 100
    assert hint(run, "catch").hint.startswith("20% → 36% chance") and option(run, "catch").odds == 36
    assert [(each.kind, each.odds) for each in turn(run, "catch").chances] == [("catch", 36)]
    assert run.player.sparks == 0


@pytest.mark.parametrize(
    ("role", "way_in", "choice", "doubles"),
    [
        ("knight", "descend", "attack", True),
        ("knight", "descend", "special", True),
        ("wizard", "descend", "special", True),
        ("knight", "search", "fight", True),
        ("healer", "descend", "special", False),
        ("thief", "descend", "special", False),
        ("knight", "descend", "defend", False),
        ("knight", "descend", "steal", False),
    ],
)
def test_only_a_damaging_blow_spends_a_spark_and_is_doubled(role, way_in, choice, doubles):
    dealt = []
    for sparks in (0, 1):
        run = begin("adventure", role, search_below=11, monster_percent=500)
        play(run, way_in)
        run.player.sparks, foe = sparks, run.facing
        shown = hint(run, choice)
        play(run, choice)
        dealt.append(
            sum(
                event["damage"] for event in run.events if event["type"] in ("attacked", "special_hit", "companion_hit")
            )
        )
    assert dealt[1] == 2 * dealt[0] and bool(dealt[0]) == doubles == shown.sparked == (not run.player.sparks)
    if doubles:
        assert f"–{dealt[0]} → " in shown.hint and f"–{dealt[1]} damage" in shown.hint
        assert foe.max_hp - foe.hp == dealt[1] or foe.intent == "mend"
        assert way_in == "search" or line(run.events[1]).working.endswith(f"= {dealt[0]}; with a spark, {dealt[1]}")


def test_questions_do_not_shift_the_other_dice():
    def walk(run):
        scenes = []
        while len(scenes) < 12:
            turn(run, menus.options(run)[-1].choice if encounter_of(run) else "north")
            scenes += [event["scene"] for event in run.events if event["type"] == "quiet"]
        return scenes

    assert walk(quiz(SOME)) == walk(quiz())
