"""A pupil's level in each generated topic."""

from game.questions.bank import Source

RIGHT_TO_RISE, WRONG_TO_FALL = 3, 2

Levels = dict[str, list[int]]  # by the topic's id: [level, streak of right (+) or wrong (−) answers]


def adapt(levels: Levels, topic_id: int, asked_at: int, right: bool) -> None:
    level, streak = levels.get(str(topic_id), (0, 0))
    if right and asked_at < level:  # an easier plan, in another class or a public world, takes no level away
        return
    if level != asked_at or (streak > 0) != right:
        streak = 0
    streak += 1 if right else -1
    change = (streak == RIGHT_TO_RISE) - (streak == -WRONG_TO_FALL)
    levels[str(topic_id)] = [asked_at + change, 0 if change else streak]


def level_in(levels: Levels, topic: Source) -> int:
    lowest, highest = topic.levels
    return max(lowest, min(highest, levels.get(str(topic.id), [lowest])[0]))
