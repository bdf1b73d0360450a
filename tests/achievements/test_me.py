"""What lasts between runs."""

from datetime import UTC, date, datetime

import pytest

from game.achievements.badge_progress import progress
from game.achievements.badges import BADGES
from game.achievements.career import Career, Record
from game.models import Account, Achievements, Answer, Catch, Creature, Player, World
from tests.achievements.test_raid_badges import RAID_FEATS
from tests.factories import AccountFactory, AnswerFactory, PlayerFactory, QuestionFactory, plan
from tests.web.test_queries import queries

pytestmark = pytest.mark.usefixtures("worlds")
BLANK = Record(
    0, 1, None, 0, "knight", "died", 0, 5, date(2030, 1, 1), datetime(2030, 1, 1, tzinfo=UTC), {}, [], [], [], 0, 0
)


def career_of(*runs):
    return Career([BLANK._replace(id=number, **run) for number, run in enumerate(runs)])


def earned(*runs):
    return {each.key for each in progress(career_of(*runs), Achievements()) if each.earned}


ROLES = [{"role": role} for role in ("knight", "healer", "wizard", "thief")]
WIN = {"ending": "won"}
# Runs that earn each badge, and runs that just fail to.
FEATS = {
    "out_the_door": ([{"steps": 1, "ending": ""}], [{"steps": 0}]),
    "regular": ([{}] * 5, [*[{}] * 4, {"steps": 4}, {"ending": ""}]),
    "veteran": ([{}] * 20, [{}] * 19),
    "five_days": ([{"day": date(2030, month, 1)} for month in range(1, 6)], [{}] * 5),
    "long_walk": ([{"steps": 250}] * 2, [{"steps": 499}]),
    "all_roles": (ROLES, ROLES[:3] * 2),
    "personal_best": (
        [{}, {"score": 1}],
        [{"score": 1}, {"score": 1}, {"score": 9, "world_id": 2}, {"score": 9, "story_id": 1}, {"score": 9, "rank": 1}],
    ),
    "five_bests": ([{"score": n} for n in range(6)], [{"score": n} for n in (0, 9, 1, 2, 3, 4, 5)]),
    "have_a_go": ([{"asked": 100}], [{"asked": 99}]),
    "ten_right": ([{"right": 10}], [{"asked": 50, "right": 9}]),
    "many_right": ([{"right": 250}], [{"right": 249}]),
    "sharper": ([{"asked": 20, "right": 2}, {"asked": 10, "right": 2}], [{"asked": 10}, {"asked": 9, "right": 9}]),
    "first_catch": ([{"caught": ["a"]}], [{}]),
    "ten_species": ([{"caught": list("abcde")}, {"caught": list("fghij")}], [{"caught": list("abcde")}] * 2),
    "tinkerer": ([{"perks": list(map(str, range(15)))}], [{"perks": ["one"]}] * 15),
    "winner": ([WIN], [{"ending": "steps"}]),
    "comeback": ([{}, WIN], [{"world_id": 2}, WIN, {}]),
    "four_wins": ([role | WIN for role in ROLES], [*ROLES, WIN]),
    **{
        key: ([{"deeds": {deed: count}}], [{"deeds": {deed: count - 1}}])
        for key, deed, count in [
            ("got_there", "mastered", 5),
            ("sparkler", "spark", 50),
            ("first_monster", "won", 1),
            ("many_monsters", "won", 100),
            ("first_boss", "boss", 1),
            ("blocker", "blocked_heavy", 25),
            ("light_fingers", "stole", 10),
            ("gambler", "gambled", 10),
        ]
    },
}


@pytest.mark.parametrize("key", [key for key in BADGES if key not in RAID_FEATS])
def test_each_badge_is_earned_as_it_says_and_unlocks_one_thing(key):
    enough, not_quite = FEATS[key]
    assert key in earned(*enough)
    assert key in earned(*enough, {"day": date(2040, 1, 1)})
    assert key not in earned(*not_quite)
    assert bool(BADGES[key].title) != bool(BADGES[key].portrait)


def test_a_newcomer_sees_how_to_earn_each_badge_and_only_silhouettes(player):
    page = player.get("/").link("Camp")
    assert (page.url, page.values("data-badge"), page.values("data-found")) == ("/me/", [], [])
    assert all(badge.how in page.text for badge in BADGES.values())
    assert len(page.all(".silhouette")) > 50
    assert "Homework-Eating Rat" not in page.html


def win_a_fight(player):
    fight = player.start("town").choose("descend")
    Player.objects.update(foe=player.run.foe | {"hp": 1})
    return player.run.foe["name"], fight.choose("attack")


@pytest.mark.slow
def test_play_fills_the_page_and_the_end_page_tells_of_new_badges_once(player):
    name, page = win_a_fight(player)
    me = player.get("/me/")
    assert (me.values("data-badge"), me.values("data-found")) == (["out_the_door", "first_monster"], [name])
    assert page.choose("quit").choose("yes").values("data-badge") == ["out_the_door", "first_monster"]
    assert win_a_fight(player)[1].choose("quit").choose("yes").values("data-badge") == []


@pytest.mark.slow
def test_a_wild_creature_counts_when_caught_and_once_for_all_copies_of_a_world(player, worlds):
    species = Creature.objects.filter(kind="wild", name=worlds["wilds"].creatures.filter(kind="wild")[0].name)
    PlayerFactory(account=player.account, world=worlds["wilds"], met=[each.pk for each in species])
    assert player.get("/me/").values("data-found") == []
    for each in species:
        Catch.objects.create(player=player.run, creature=each, hp=50)
    assert player.get("/me/").values("data-found") == [species[0].name]


def test_it_shows_the_best_run_in_each_world_and_nobody_elses(player, worlds):
    for world, score in (("road", 5), ("road", 9), ("town", 7)):
        PlayerFactory(account=player.account, world=worlds[world], name=f"{world} {score}", score=score, ending="quit")
    PlayerFactory(world=worlds["road"], name="Another", score=99, steps=9)
    page = player.get("/me/")
    assert (page.texts("main a[href^='/runs/']"), page.values("data-badge")) == (["road 9", "town 7"], [])


def topics(player):
    return player.get("/me/").texts("[data-topics] li")


@pytest.mark.slow
def test_a_topic_fills_up_over_days_and_then_fades(player, worlds, move_clock):
    first = QuestionFactory(topic__world=worlds["road"], topic__name="Verbs")
    second = QuestionFactory(topic=first.topic)
    QuestionFactory(topic__world=worlds["road"], topic__name="Not begun")
    run = PlayerFactory(account=player.account, world=worlds["road"])
    AnswerFactory.create_batch(3, player=run, question=first, right=True)
    assert topics(player) == ["Verbs 0 of 2 secure · 1 learning · 1 new"]
    for _ in range(2):
        move_clock(days=3)
        for question in (first, second):
            AnswerFactory(player=run, question=question, right=True)
    assert topics(player) == ["✓ Verbs 2 of 2 secure"]
    move_clock(days=70)
    assert topics(player) == ["Verbs 1 of 2 secure · 1 fading"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("days", "shown"),
    [
        (["1+"], "Level 1 of 2 · learning"),
        (["1+ 1+ 1+"], "Level 2 of 2 · new"),
        (["1+", "1+"], "Level 1 of 2 · secure"),
        (["1+ 1+ 1+ 2+", "2+"], "Level 2 of 2 · secure"),
    ],
)
def test_a_generated_topic_goes_by_level(player, worlds, move_clock, days, shown):
    topic = plan(worlds["road"], "times", highest_level=2)
    run = PlayerFactory(account=player.account, world=worlds["road"])
    for answers in days:
        move_clock(days=1)
        for level, _ in answers.split():
            Answer.objects.create(account=run.account, world=run.world, topic_id=topic.pk, level=level, right=True)
    assert topics(player) == ["✓ " * (shown == "Level 2 of 2 · secure") + f"Times tables and division {shown}"]


def test_a_career_counts_each_runs_answers(player, worlds):
    run = PlayerFactory.create_batch(2, account=player.account, world=worlds["town"], ending="died")[-1]
    for right in (True, False, False):
        Answer.objects.create(account=run.account, world=run.world, player=run, right=right, topic_id=1)
    records = Career.of(player.account.pk).records
    assert [(each.asked, each.right) for each in records] == [(0, 0), (3, 1)]


@pytest.mark.slow
def test_a_title_shows_everywhere_and_a_portrait_on_boards_and_neither_changes_a_figure(player, visitor):
    _, before = win_a_fight(player)
    player.get("/me/").submit("[data-looks]", title="out_the_door", portrait="first_monster")
    after, board = player.get(before.url), visitor.get("/worlds/town/leaderboard/")
    assert "#viking-helmet" not in after.html
    assert board.one("[data-rank] img")["src"].startswith("/pictures/berserker-helm.svg")
    assert "the Keen" in board.texts("[data-rank]")[0]
    assert after.values("data-value") == before.values("data-value")
    for page in (after.go_to("status"), after.go_to("quit").choose("yes")):
        assert page.texts(".report dd")[0].endswith(" the Keen")
    player.get("/me/").submit("[data-looks]", title="", portrait="")
    assert "the Keen" not in visitor.get("/worlds/town/leaderboard/").text


@pytest.mark.parametrize("looks", [{"title": "winner"}, {"portrait": "out_the_door"}, {"title": "<b>mine"}])
def test_only_what_is_unlocked_can_be_worn(player, looks):
    win_a_fight(player)
    assert "not unlocked" in player.post("/me/", looks).errors
    assert Account.objects.values_list("title", "portrait").get() == ("", "")


@pytest.mark.slow
def test_the_page_costs_the_same_for_many_runs_as_for_one(player):
    world, counts = World.objects.get(slug="quest"), []
    for more in (1, 20):
        PlayerFactory.create_batch(more, account=player.account, world=world, ending="died", steps=9)
        PlayerFactory(account=AccountFactory(), world=world)
        player.get("/me/")  # which stores the new badges
        counts.append(len(queries(lambda: player.get("/me/"))))
    assert counts[0] == counts[1]
