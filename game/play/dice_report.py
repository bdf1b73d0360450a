from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from django.db.models import ExpressionWrapper, F, Field, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.i18n.formats import number
from game.models import Roll
from game.play.statistics import Spread
from game.words.vocabulary import chance_titles

BAD_NEWS = {"ambush"}
USUAL, BELIEVABLE = 0.95, 0.999
CHART_POINTS = 60
FEWEST_TO_JUDGE = 5


class Point(NamedTuple):
    """The rates so far, in per cent."""

    rolls: int
    observed: float
    expected: float
    low: float
    high: float


class Finding(NamedTuple):
    kind: str
    title: str
    rolls: int
    expected: float
    observed: int
    low: int
    high: int
    verdict: str  # "usual", "unusual" or "loaded"
    points: list[Point]


def findings(rolls: QuerySet[Roll]) -> list[Finding]:
    # A plain Field stops Django from converting each boolean, which would double the time for a large class.
    columns = rolls.order_by("pk").values_list("odds", ExpressionWrapper(F("hit"), Field()), "shared")
    found = []
    for kind in chance_titles():
        odds, hits, seen = [], [], set()
        for chance, hit, shared in columns.filter(kind=kind).iterator(chunk_size=5000):
            if shared is not None:
                if shared in seen:
                    continue
                seen.add(shared)
            odds.append(chance)
            hits.append(hit)
        if odds:
            found.append(finding(kind, odds, hits))
    return found


def finding(kind: str, odds: list[float], hits: list[int]) -> Finding:
    spread, observed = Spread(Counter(odds)), sum(hits)
    low, high = spread.range(USUAL)
    lowest, highest = spread.range(BELIEVABLE)
    verdict = "usual" if low <= observed <= high else "unusual" if lowest <= observed <= highest else "loaded"
    points = list(_running_rates(odds, hits))
    return Finding(kind, chance_titles()[kind], len(odds), spread.expected, observed, low, high, verdict, points)


def _running_rates(odds: list[float], hits: list[int]) -> Iterator[Point]:
    """Sampled most closely at the start, where the rate swings most."""
    total = len(odds)
    stops = sorted({round(total ** (step / CHART_POINTS)) for step in range(CHART_POINTS + 1)})
    hits_so_far = list(accumulate(hits))
    mean = variance = 0.0
    for start, stop in zip([0, *stops], stops, strict=False):
        for each, count in Counter(odds[start:stop]).items():
            mean += each * count
            variance += each * (100 - each) * count
        margin = 1.96 * variance**0.5
        low, high = max(0, (mean - margin) / stop), min(100, (mean + margin) / stop)
        yield Point(stop, 100 * hits_so_far[stop - 1] / stop, mean / stop, low, high)


def luck_line(rolls: QuerySet[Roll]) -> str:
    in_favour: Counter[float] = Counter()
    good = 0
    for kind, odds, hit in rolls.values_list("kind", "odds", "hit"):
        in_favour[100 - odds if kind in BAD_NEWS else odds] += 1
        good += hit != (kind in BAD_NEWS)
    spread = Spread(in_favour)
    if not spread.deviation:
        return _("There is no luck to judge: this counts yes-or-no chances, and not the rolls for damage.")
    if spread.rolls < FEWEST_TO_JUDGE:
        return _("There were too few rolls to say how lucky you were.")
    share = spread.share_below(good)
    mood = _("A lucky run") if share > 0.8 else _("An unlucky run") if share < 0.2 else _("Ordinary luck")
    # Translators: {mood} is "A lucky run", "An unlucky run" or "Ordinary luck". The plural follows {good}.
    tally = ngettext(
        "{mood}: {good} of {rolls} rolls went your way, where about {expected} should have.",
        "{mood}: {good} of {rolls} rolls went your way, where about {expected} should have.",
        good,
    ).format(mood=mood, good=number(good), rolls=number(spread.rolls), expected=number(spread.expected, 0))
    return f"{tally} {_against_other_runs(share)}"


def _against_other_runs(share: float) -> str:
    if share >= 0.5:
        text = _("That is luckier than {percent}% of such runs.")
    else:
        text = _("That is unluckier than {percent}% of such runs.")
    return text.format(percent=min(99, round(100 * max(share, 1 - share))))
