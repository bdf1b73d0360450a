import pytest

from tests.factories import PlayerFactory

BOARD = "/worlds/road/leaderboard/"


@pytest.fixture
def scored(worlds):
    def make(score, **fields):
        return PlayerFactory(world=worlds["road"], score=score, **fields)

    return make


def test_equal_scores_share_a_rank_with_the_earlier_first(scored, visitor):
    runs = [scored(score) for score in (20, 10, 30, 20)]
    page = visitor.get(BOARD)
    assert page.values("data-rank") == ["1", "2", "2", "4"]
    assert page.texts("[data-rank] bdi") == [runs[index].name for index in (2, 0, 3, 1)]


def test_only_an_accounts_best_run_counts_and_roles_have_their_own(scored, visitor):
    best = scored(30, ending="quit")
    scored(20, account=best.account, role="thief", ending="quit")
    scored(10, account=best.account)
    boards = [visitor.get(BOARD + query).values("data-score") for query in ("", "?role=thief", "?role=wizard")]
    assert boards == [["30"], ["20"], []]


@pytest.mark.slow
def test_a_run_in_progress_moves_up_as_it_is_played(worlds, player, visitor):
    worlds["road"].ambush_chance = 0
    worlds["road"].save()
    player.start("road").choose("north").go_to("quit").choose("yes")
    page = player.start("road", name="Second try")
    for shown in ("1", "2"):
        page = page.choose("north")
        assert visitor.get(BOARD).values("data-score") == [shown]
    assert visitor.get(BOARD).texts("[data-rank] bdi") == ["Second try"]


@pytest.mark.slow
def test_pages_of_fifty_with_the_viewers_own_row(scored, player):
    for score in [9] * 49 + [5] * 3:
        scored(score)
    scored(1, account=player.account)
    first = player.get(BOARD)
    assert first.values("data-rank") == ["1"] * 49 + ["50", "53"]
    assert first.link("Next").values("data-rank") == ["50", "50", "53"]
    assert player.get("/leaderboard/").values("data-rank") == ["1"] * 5 + ["53"]


@pytest.mark.parametrize("url", [BOARD, "/leaderboard/", BOARD + "?page=x&role=y&season=z", BOARD + "?page=99"])
def test_boards_name_characters_and_never_accounts(scored, visitor, url):
    run = scored(5, role="wizard")
    page = visitor.get(url)
    assert f"{run.name} Wizard" in page.text
    assert run.account.username not in page.html


@pytest.mark.slow
@pytest.mark.parametrize(("score", "rank"), [(30, "Rank 1"), (20, "Would rank 2"), (5, "Would rank 4")])
def test_the_end_page_ranks_a_run_against_everyone_elses_best(scored, player, score, rank):
    for other in (25, 20, 10):
        scored(other)
    scored(30, account=player.account, ending="quit")
    page = player.get(scored(score, account=player.account, ending="quit").get_absolute_url())
    assert f"{rank} of 4" in page.text
