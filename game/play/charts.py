"""Coordinates and labels for the inline SVG charts in templates/play/charts.

Coordinates with a fraction are given as text, since a template would write a float with the reader's decimal comma.
"""

from collections import Counter
from math import ceil, log
from typing import Any, NamedTuple

from game.i18n.formats import number, percent
from game.play.dice_report import Point

LEFT, RIGHT, TOP, BOTTOM = 46, 384, 12, 172
HISTOGRAM_BARS = 12


class Tick(NamedTuple):
    at: str
    label: str


def running_rate(points: list[Point]) -> dict[str, Any]:
    """Rolls run along a logarithmic axis, so that both the early swings and the settling show."""
    last = max(2, points[-1].rolls)

    def x(rolls: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * log(rolls) / log(last):.1f}"

    def y(rate: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * rate / 100:.1f}"

    def path(name: str, along: list[Point]) -> str:
        return " ".join(f"{x(point.rolls)},{y(getattr(point, name))}" for point in along)

    marks = [10**power for power in range(8) if log(10**power) < 0.85 * log(last)]
    return {
        "observed": path("observed", points),
        "expected": path("expected", points),
        "band": path("high", points) + " " + path("low", points[::-1]),
        "table": [
            (number(p.rolls), percent(p.observed, 1), percent(p.expected, 1), f"{number(p.low, 0)}–{percent(p.high)}")
            for p in points
        ],
        "end": (x(points[-1].rolls), y(points[-1].observed)),
        "x_ticks": [Tick(x(rolls), number(rolls)) for rolls in (*marks, last)],
        "y_ticks": [Tick(y(rate), percent(rate)) for rate in (0, 25, 50, 75, 100)],
    }


def histograms(scores_by_name: dict[str, list[int]]) -> dict[str, Any]:
    """One row of bars for each name, all on the same scales."""
    highest = max(max(scores) for scores in scores_by_name.values())
    width = _round_width((highest + 1) / HISTOGRAM_BARS)
    starts = range(0, highest + 1, width)
    shares = {}
    for name, scores in scores_by_name.items():
        counts = Counter(score // width * width for score in scores)
        shares[name] = [100 * counts[start] / len(scores) for start in starts]
    tallest = max(max(row) for row in shares.values())
    step, row_height, left = 480 / len(starts), 56, 70
    rows = [
        {
            "name": name,
            "shares": row,
            "base": (base := row_height * place),
            "bars": [
                (
                    f"{left + step * i + 1:.1f}",
                    f"{base - 48 * share / tallest:.1f}",
                    f"{48 * share / tallest:.1f}",
                )
                for i, share in enumerate(row)
            ],
        }
        for place, (name, row) in enumerate(shares.items(), 1)
    ]
    return {
        "rows": rows,
        "bar_width": f"{step - 2:.1f}",
        "bands": [f"{number(start)}–{number(start + width - 1)}" for start in starts],
        "ticks": [Tick(f"{left + step * i:.1f}", number(start)) for i, start in enumerate(starts)][::2],
        "axis": row_height * len(rows) + 18,
        "height": row_height * len(rows) + 42,
    }


def _round_width(least: float) -> int:
    power = 10 ** (len(str(ceil(least))) - 1)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)
