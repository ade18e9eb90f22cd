"""All that follows from one clue and the marks of its own row or column.

A set of cells is an integer, in which bit 0 is the line's first cell.
"""

from functools import lru_cache
from typing import NamedTuple

FILLED, CROSSED, BLANK = "#", "x", "."

Runs = tuple[int, ...]
"""A clue: the lengths of a line's runs of filled cells, in order."""


class Ways(NamedTuple):
    """Over all ways to place a clue: where each run starts, and what may be filled or empty."""

    starts: list[int]
    filled: int
    empty: int


def ways(clue: Runs, size: int, filled: int, crossed: int) -> Ways | None:
    """Return how a clue can lie among some marks, or `None` if it cannot.

    A pass from the left finds where each run can start after those before it, and a pass from the
    right keeps the starts that leave room for the rest. Each run takes an empty cell after it, so
    the line gets a spare one at its end.
    """
    whole = (1 << size) - 1
    solid, hollow = whole & ~crossed, (2 * whole + 1) & ~filled
    passed = []
    # Adding a bit to a row of ones carries it to the row's end: a walk over empty cells.
    reach = ((1 & hollow) + hollow) ^ hollow | 1
    for run in clue:
        room, length = solid, 1
        while length < run:
            step = min(length, run - length)
            room &= room >> step
            length += step
        starts = reach & room & hollow >> run
        passed.append((run, reach, starts))
        ends = starts << run + 1
        reach = ((ends & hollow) + hollow) ^ hollow | ends
    if not reach >> size + 1:
        return None

    found, may_fill = [], 0
    gap = _walk_back(2 << size, reach & hollow)
    may_empty = gap & gap >> 1 & hollow
    for run, reach, starts in reversed(passed):
        starts &= gap >> run + 1
        found.append(starts)
        covered, length = starts, 1
        while length < run:
            step = min(length, run - length)
            covered |= covered << step
            length += step
        may_fill |= covered
        gap = _walk_back(starts, reach & hollow)
        may_empty |= starts << run | gap & gap >> 1 & hollow
    return Ways(found[::-1], may_fill, may_empty & whole)


def _walk_back(places: int, over: int) -> int:
    """Add the places from which some cells lead on to these, in strides that double."""
    stride = 1
    while more := places >> stride & over:
        places |= more
        over &= over >> stride
        stride *= 2
    return places


def bits(marks: str, symbol: str) -> int:
    return sum(1 << place for place, mark in enumerate(marks) if mark == symbol)


def places(cells: int) -> list[int]:
    return [place for place in range(cells.bit_length()) if cells >> place & 1]


def ways_among(clue: Runs, marks: str) -> Ways | None:
    return ways(clue, len(marks), bits(marks, FILLED), bits(marks, CROSSED))


@lru_cache(maxsize=4096)
def runs_of(marks: str) -> Runs:
    return tuple(len(run) for run in marks.replace(CROSSED, BLANK).split(BLANK) if run)


@lru_cache(maxsize=4096)
def ticks(clue: Runs, marks: str) -> tuple[bool, ...] | None:
    """Tell which runs are filled in the only place left to them; `None` if the clue cannot fit."""
    found = ways_among(clue, marks)
    if found is None:
        return None
    return tuple(
        starts.bit_count() == 1 and marks.startswith(FILLED * run, starts.bit_length() - 1)
        for run, starts in zip(clue, found.starts, strict=True)
    )
