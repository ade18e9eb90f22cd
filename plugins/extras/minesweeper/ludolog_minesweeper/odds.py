"""The exact odds of a mine under each covered cell, by counting the layouts that fit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

from ludolog.api import Work, kit
from ludolog_minesweeper.field import cells_of, mask_of
from ludolog_minesweeper.rules import DIGITS, View
from ludolog_minesweeper.solver import Number, given, numbers_of, plain_facts

PATIENT, QUICK = 1_000_000, 40_000
"""Limits of effort: for a worker, and for a scene."""

_BITS = 4


class Odds(NamedTuple):
    """`risks` has every covered cell if it is `exact`, and else only some that are certain."""

    risks: dict[int, Fraction]
    exact: bool

    def at(self, risk: int) -> int:
        """Return the mask of the cells that are safe (0), or of those that are mines (1)."""
        return mask_of(cell for cell, it in self.risks.items() if it == risk)


def percent(risk: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    return f"{min(max(round(100 * risk), 1), 99) if 0 < risk < 1 else 100 * risk}%"


def odds_of(view: View, work: Work, limit: int = PATIENT) -> Odds:
    """Take every layout that fits the numbers and the count of mines as equally likely."""
    numbers = numbers_of(view)
    safe, mines = plain_facts(numbers)
    risks = {cell: Fraction(mines >> cell & 1) for cell in cells_of(safe | mines)}
    numbers = given(numbers, safe, mines)
    inland = view.field.whole & ~(view.showing(DIGITS) | safe | mines)
    for number in numbers:
        inland &= ~number.cells
    left, room = view.total - mines.bit_count(), inland.bit_count()
    effort = kit.Effort(work, limit, "Counting")
    try:
        edge = _risks(numbers, lambda used: comb(room, left - used) if used <= left else 0, effort)
    except kit.TooHard:
        return Odds(risks, False)
    rest = Fraction(left - sum(edge.values()), room or 1)
    return Odds(risks | edge | dict.fromkeys(cells_of(inland), rest), True)


def settles(numbers: list[Number], cell: int, effort: kit.Effort) -> bool:
    """Say whether some numbers alone, with no count of mines, prove what a cell holds."""
    return _risks(numbers, lambda _: 1, effort).get(cell) in (0, 1)


def _risks(
    numbers: list[Number], weight: Callable[[int], int], effort: kit.Effort
) -> dict[int, Fraction]:
    """Count along the edge, a box of like cells at a time, and then back again.

    Placements that leave each number the same need, and use as many mines, go on alike, so they
    are counted as one. The needs are packed in an integer. `weight` gives the ways to lay the
    rest of the board once the edge has used so many mines.
    """
    needs = sum(it.need << _BITS * index for index, it in enumerate(numbers))
    room = [it.cells.bit_count() for it in numbers]
    ahead, layers = {needs: Counter({0: 1})}, []
    for cells, touched in _boxes(numbers):
        size, unit = cells.bit_count(), sum(1 << _BITS * index for index in touched)
        for index in touched:
            room[index] -= size
        links, after = [], defaultdict[int, Counter[int]](Counter)
        for state, ways in ahead.items():
            wanted = {index: state >> _BITS * index & 15 for index in touched}
            least = max(0, *(need - room[index] for index, need in wanted.items()))
            for laid in range(least, min(size, *wanted.values()) + 1):
                effort.spend(len(ways) + 3)
                rest, choices = state - laid * unit, comb(size, laid)
                links.append((state, ways, laid, choices, rest))
                for used, count in ways.items():
                    after[rest][used + laid] += count * choices
        layers.append((cells, links))
        ahead = after
    behind = {0: Counter({used: weight(used) for used in ahead[0]})}
    layouts = sum(count * behind[0][used] for used, count in ahead[0].items())
    risks: dict[int, Fraction] = {}
    for cells, links in reversed(layers):
        mines, before = 0, defaultdict[int, Counter[int]](Counter)
        for state, ways, laid, choices, rest in links:
            for used, count in ways.items() if rest in behind else ():
                endings = choices * behind[rest][used + laid]
                before[state][used] += endings
                mines += laid * count * endings
        risks |= dict.fromkeys(cells_of(cells), Fraction(mines, layouts * cells.bit_count()))
        behind = before
    return risks


def _boxes(numbers: list[Number]) -> Iterator[tuple[int, list[int]]]:
    """Yield the cells that touch the same numbers, in an order that leaves few half counted."""
    touching, boxes = defaultdict[int, int](int), defaultdict[int, int](int)
    for index, number in enumerate(numbers):
        for cell in cells_of(number.cells):
            touching[cell] |= 1 << index
    for cell, touched in touching.items():
        boxes[touched] |= 1 << cell
    begun = 0
    while boxes:
        _, _, touched = min((not it & begun, (it & ~begun).bit_count(), it) for it in boxes)
        begun |= touched
        yield boxes.pop(touched), [*cells_of(touched)]
