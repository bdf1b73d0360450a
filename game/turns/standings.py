"""Keeps each account's best run on its season's boards."""

from game.models import Player, Standing


def enter(player: Player) -> None:
    first = {"player": player, "score": player.score, "reached_at": player.started_at}
    Standing.objects.bulk_create(
        [Standing(season_id=player.season_id, account_id=player.account_id, role=b, **first) for b in _boards(player)],
        ignore_conflicts=True,
    )
    raise_to(player)


def raise_to(player: Player) -> None:
    Standing.objects.filter(
        account_id=player.account_id,
        season_id=player.season_id,
        role__in=_boards(player),
        score__lt=player.score,
    ).update(player_id=player.pk, score=player.score, reached_at=player.played_at)


def _boards(player: Player) -> list[str]:
    return [Standing.ALL_ROLES, player.role] if player.role else [Standing.ALL_ROLES]
