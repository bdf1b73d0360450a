"""The badges that a raid's end page announces."""

from game.achievements import badge_progress
from game.achievements.awarding import award
from game.achievements.badge_progress import Progress
from game.achievements.badges import BADGES
from game.models import Raider


def announced_after(raider: Raider) -> list[Progress]:
    """Those that this raid completed, counting only what had finished before it."""
    career, stored = award(raider.account_id)
    before, after = (badge_progress.reached(each, stored.progress) for each in career.around_raid(raider.pk))
    # One that a run has announced, or that was earned in something since deleted, is old news.
    new = {key for key in after - before if stored.badges.get(key) is None}
    return [Progress(key, badge, badge.target) for key, badge in BADGES.items() if key in new]
