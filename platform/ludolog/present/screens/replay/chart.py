"""The review of a line as a chart: its values, with its remarks as marks."""

from bisect import bisect_left
from itertools import groupby, pairwise
from math import ceil, isfinite

from ludolog.api import Review, Role
from ludolog.present.models import Chart, Series

TONES = {
    "good": ("check-circle-outline", Role.GOOD),
    "bad": ("alert-outline", Role.BAD),
    "neutral": ("information-outline", Role.WARNING),
}
_MOST_POINTS = 240


def known_values(review: Review, last: int) -> dict[int, float]:
    values = enumerate(review.values[: last + 1])
    return {index: value for index, value in values if value is not None and isfinite(value)}


def review_chart(review: Review, last: int) -> Chart:
    """Join the values: with a solid line where they are proved, and with dots elsewhere."""
    values = known_values(review, last)
    known = list(values)
    low, high = min([0, *values.values()]), max(values.values(), default=1)

    def point(index: int) -> tuple[float, float]:
        """The curve runs straight past positions without a value."""
        if not known:
            return index, low
        after = min(bisect_left(known, index), len(known) - 1)
        left, right = known[max(after - 1, 0)], known[after]
        share = min(max((index - left) / (right - left or 1), 0), 1)
        return index, values[left] + (values[right] - values[left]) * share

    series = []
    spread = sorted({*known[:: ceil(len(known) / _MOST_POINTS) or 1], *known[-1:]})
    for proved, run in groupby(pairwise(spread), review.estimates.isdisjoint):
        spans = list(run)
        points = tuple(map(point, [spans[0][0], *(end for _, end in spans)]))
        series.append(Series(points, "line" if proved else "dotted"))
    for tone in ("good", "neutral", "bad"):
        marks = tuple(point(index) for index, it in review.remarks.items() if it.tone == tone)
        series.append(Series(marks, "faults" if tone == "bad" else "dots", TONES[tone][1]))
    rules = tuple((it, f"{it:.0f}" if abs(it) >= 10 else f"{it:.2g}") for it in (low, high))
    return Chart("review", tuple(series), last, rules)
