"""Keeps each account's best run on its season's boards."""

from game.db.writes import execute
from game.models import Player, Standing
from game.turns.courses import Course

_RAISE_SCORE_SQL = (
    "UPDATE game_standing SET player_id = %s, score = %s, reached_at = %s "
    'WHERE account_id = %s AND season_id = %s AND role IN (%s, %s) AND story_id = %s AND "rank" = %s AND score < %s'
)


def enter(player: Player) -> None:
    whose = {"account_id": player.account_id, "season_id": player.season_id, **Course.of(player)._asdict()}
    rows = [
        Standing(player=player, score=player.score, reached_at=player.started_at, role=board, **whose)
        for board in filter(None, (Standing.ALL_ROLES, player.role))
    ]
    Standing.objects.bulk_create(rows, ignore_conflicts=True)
    raise_to(player)


def raise_to(player: Player) -> None:
    """Raises the account's standings if this run beats them. It is plain SQL for speed, since most turns run it."""
    whose = [player.account_id, player.season_id, Standing.ALL_ROLES, player.role, *Course.of(player)]
    execute(_RAISE_SCORE_SQL, [player.pk, player.score, player.played_at, *whose, player.score])
