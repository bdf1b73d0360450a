"""A pupil's level in each generated topic."""

from game.questions.bank import Source

RIGHT_TO_RISE, WRONG_TO_FALL = 3, 2

Levels = dict[str, list[int]]  # by the topic's id: [level, streak of right (+) or wrong (−) answers]


def adapt(levels: Levels, topic_id: int, asked_at: int, right: bool) -> None:
    """A sum can be off the pupil's level, if one of their plans has a narrower range."""
    level, streak = levels.get(str(topic_id), (0, 0))
    if asked_at > level:
        if not right:
            return
        level, streak = asked_at, 0
    if (streak > 0) != right:
        streak = 0
    streak += -1 if not right else asked_at == level
    if streak in (RIGHT_TO_RISE, -WRONG_TO_FALL):
        level, streak = asked_at + (1 if right else -1), 0
    levels[str(topic_id)] = [level, streak]


def level_in(levels: Levels, topic: Source) -> int:
    lowest, highest = topic.levels
    return max(lowest, min(highest, levels.get(str(topic.id), [lowest])[0]))
