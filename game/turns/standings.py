"""Keeps each account's best run on its season's boards."""

from game.db.statements import Statement
from game.models import Player, Standing

_ENTER = Statement(
    "INSERT INTO game_standing (player_id, score, reached_at, account_id, season_id, role) "
    "VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING"
)
_RAISE = Statement(
    "UPDATE game_standing SET player_id = %s, score = %s, reached_at = %s "
    "WHERE account_id = %s AND season_id = %s AND role IN (%s, %s) AND score < %s"
)


def enter(player: Player) -> None:
    for board in filter(None, (Standing.ALL_ROLES, player.role)):
        _ENTER.run([player.pk, player.score, player.started_at, player.account_id, player.season_id, board])
    raise_to(player)


def raise_to(player: Player) -> None:
    whose = [player.account_id, player.season_id, Standing.ALL_ROLES, player.role]
    _RAISE.run([player.pk, player.score, player.played_at, *whose, player.score])
