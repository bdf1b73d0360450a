import random
from math import exp, lgamma, log

import pytest

from game.classes import seasons
from game.models import Roll, World
from game.play import statistics
from game.play.dice_report import finding, luck_line
from game.play.statistics import Spread
from game.worlds import adding
from tests.factories import PlayerFactory


def test_ten_fair_coins():
    spread = Spread({50: 10})
    assert spread.expected == 5
    assert spread.deviation == pytest.approx(2.5**0.5)
    assert spread.at_most(1) == pytest.approx(11 / 1024)
    assert spread.at_most(2) == pytest.approx(56 / 1024)
    assert spread.range(0.95) == (2, 8)
    assert spread.share_below(5) == pytest.approx(0.5)


def test_rolls_whose_odds_differ():
    spread = Spread({20: 1, 50: 1, 100: 1, 0: 1})
    assert spread.expected == pytest.approx(1.7)
    assert [spread.at_most(hits) for hits in range(5)] == pytest.approx([0, 0.4, 0.9, 1, 1])
    assert spread.range(0.95) == (1, 3)


@pytest.mark.slow
@pytest.mark.parametrize("percent", [1, 5, 20, 50, 99])
@pytest.mark.parametrize(("more", "error"), [(0, 1e-9), (1, 0.001)])
def test_both_methods_agree_with_the_binomial_where_one_gives_way_to_the_other(percent, more, error):
    p = percent / 100
    rolls = int(statistics.MOST_EXACT_DEVIATION**2 / (p * (1 - p)) - 0.001) + 2 * more
    spread, exact = Spread({percent: rolls}), 0
    for hits in range(rolls + 1):
        ways = lgamma(rolls + 1) - lgamma(hits + 1) - lgamma(rolls - hits + 1)
        exact += exp(ways + hits * log(p) + (rolls - hits) * log(1 - p))
        assert abs(spread.at_most(hits) - exact) < error


@pytest.mark.parametrize(
    ("hits", "verdict"), [(20, "usual"), (28, "usual"), (29, "unusual"), (36, "loaded"), (5, "loaded")]
)
def test_verdicts_on_100_rolls_at_20_percent(hits, verdict):
    found = finding("ambush", [20] * 100, [1] * hits + [0] * (100 - hits))
    assert (found.expected, found.low, found.high, found.verdict) == (20, 12, 28, verdict)
    assert (found.points[0].observed, found.points[-1].observed, found.points[-1].rolls) == (100, hits, 100)


def test_fair_dice_are_seldom_doubted_and_loaded_ones_are_caught():
    chooser = random.Random(1)

    def verdict(true_chance):
        return finding("run", [50] * 600, [chooser.random() < true_chance for _ in range(600)]).verdict

    assert sum(verdict(0.5) == "usual" for _ in range(200)) >= 182
    assert {verdict(0.65) for _ in range(50)} == {"loaded"}


def rolled(player, kind, odds, hits):
    Roll.objects.bulk_create(Roll(player=player, turn=1, kind=kind, encounter=1, odds=odds, hit=hit) for hit in hits)


@pytest.mark.parametrize(
    ("kind", "hits", "line"),
    [
        ("run", [1] * 9 + [0], "A lucky run: 9 of 10 rolls went your way, where about 5 should have"),
        ("ambush", [1] * 9 + [0], "An unlucky run: 1 of 10"),
        ("run", [1, 0] * 5, "than 50% of such runs"),
        ("run", [1], "too few rolls"),
        ("run", [], "There is no luck to judge"),
    ],
)
def test_the_line_on_luck(db, kind, hits, line):
    run = PlayerFactory()
    rolled(run, kind, 50, hits)
    assert line in luck_line(run.rolls.all())


@pytest.mark.slow
def test_the_report_uses_the_odds_of_the_time(worlds, player):
    World.objects.update(ambush_chance=0)
    page = player.start("road").choose("north").choose("north")
    World.objects.update(ambush_chance=100)
    end = page.choose("north").go_to("quit").choose("yes")
    World.objects.update(ambush_chance=50)
    report = end.link("See the dice")
    assert report.texts("[data-kind=ambush] td") == ["3", "1.0", "1", "1 to 1", "As chance allows"]
    assert report.link("Download the rolls").content.decode("utf-8-sig").splitlines()[1:] == [
        "1,1,ambush,1,0.0,0,1",
        "1,2,ambush,2,0.0,0,1",
        "1,3,ambush,3,100.0,1,1",
    ]


@pytest.mark.slow
def test_a_class_report_points_at_loaded_dice_and_gives_each_chart_a_table(teacher, classroom, pupil, class_world):
    run = PlayerFactory(account=pupil.account, world=class_world)
    rolled(run, "battle", 60, [1] * 50)
    rolled(run, "catch", 50, [1, 0] * 25)
    rolled(PlayerFactory(account=pupil.account), "steal", 50, [1])
    page = teacher.get(f"/classes/{classroom.pk}/dice/")
    assert (page.values("data-kind"), page.values("data-verdict")) == (["battle", "catch"], ["loaded", "usual"])
    assert len(page.all("svg.chart + details table")) == 2
    seasons.start_season(classroom)
    assert not page.link("This season").values("data-kind")


@pytest.mark.slow
def test_a_class_report_leaves_teachers_out_and_goes_by_world_and_season(
    teacher, classroom, pupil, class_world, worlds
):
    road = adding.add_world(classroom, worlds["road"])
    rolled(PlayerFactory(account=teacher.account, world=class_world), "steal", 50, [1])
    rolled(PlayerFactory(account=pupil.account, world=class_world), "catch", 50, [1])
    rolled(PlayerFactory(account=pupil.account, world=road), "run", 50, [1])
    seasons.start_season(classroom)
    rolled(PlayerFactory(account=pupil.account, world=road), "battle", 50, [1])
    page = teacher.get(f"/classes/{classroom.pk}/dice/")
    for link, kinds in [("All rolls", "battle catch run"), ("The Open Road", "battle run"), ("Season 1", "run")]:
        page = page.link(link)
        in_the_file = [line.split(",")[2] for line in page.link("Download the rolls").html.splitlines()[1:]]
        assert sorted(page.values("data-kind")) == sorted(in_the_file) == kinds.split()
    assert page.link("This season").values("data-kind") == ["battle"]
    assert teacher.get(f"/classes/{classroom.pk}/dice/?world=road").status == 404
