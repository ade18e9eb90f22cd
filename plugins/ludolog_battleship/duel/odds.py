"""The chance that each cell hides a ship, from public facts alone.

Each open hit belongs to some ship afloat. For every way to share the hits out, each ship has a
list of berths that cover exactly its share, and the product of the lists' lengths counts the
fleets that share them so. That product is corrected for clashes between wounded ships, pair by
pair. Clashes with unhit ships are few, and are left out, so the odds are close but not exact.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from math import prod
from operator import mul
from typing import NamedTuple

from ludolog.api.kit import Cell
from ludolog_battleship.duel.rules import CELLS, LENGTHS, SIZE, Waters, all_berths, sunk
from ludolog_battleship.ships import Ship


class _Berth(NamedTuple):
    mask: int
    claim: int
    """The cells that no other ship may use."""
    cells: tuple[int, ...]


def _mask(cells: Iterable[Cell]) -> int:
    return sum(1 << row * SIZE + col for row, col in cells if 0 <= row < SIZE and 0 <= col < SIZE)


@cache
def _berth(ship: Ship, touching: bool) -> _Berth:
    cells = tuple(row * SIZE + col for row, col in ship.cells())
    return _Berth(_mask(ship.cells()), _mask(ship.cells(margin=not touching)), cells)


@cache
def _berths(length: int, touching: bool) -> list[_Berth]:
    return [_berth(ship, touching) for ship in all_berths(length)]


def odds(waters: Waters, touching: bool) -> dict[Cell, float]:
    """Return the chance of a hit in each cell that has not been shot."""
    gone = sunk(waters.shots)
    closed = _mask(shot.cell for shot in waters.shots if not shot.hit)
    for index, ship in enumerate(waters.ships):
        if ship and index in gone:
            closed |= _berth(ship, touching).claim
    hits = _mask(shot.cell for shot in waters.shots if shot.hit) & ~closed
    afloat = [length for index, length in enumerate(LENGTHS) if index not in gone]

    by_share: dict[int, dict[int, list[_Berth]]] = {length: defaultdict(list) for length in afloat}
    for length, lists in by_share.items():
        for berth in _berths(length, touching):
            share = berth.mask & hits
            # A berth that is hit all over would have been reported sunk.
            if not berth.mask & closed and share != berth.mask and berth.claim & hits == share:
                lists[share].append(berth)
    choices = [by_share[length] for length in afloat]

    total, heat = 0.0, [0.0] * len(CELLS)
    unhit = dict.fromkeys(afloat, 0.0)
    for shares in _sharings(choices, hits):
        fleets: float = prod(len(lists[s]) for lists, s in zip(choices, shares, strict=True))
        wounded = [lists[s] for lists, s in zip(choices, shares, strict=True) if s]
        clear, weights = _clearance(wounded)
        if not (fleets := fleets * clear):
            continue
        total += fleets
        for berths, weight in zip(wounded, weights, strict=True):
            scale = fleets / (sum(weight) or 1)
            for berth, part in zip(berths, weight, strict=True):
                for cell in berth.cells:
                    heat[cell] += part * scale
        for length, share in zip(afloat, shares, strict=True):
            unhit[length] += 0 if share else fleets

    empty = [1 - value / (total or 1) for value in heat]
    for length, fleets in unhit.items():
        for berth in by_share[length][0]:
            part = fleets / len(by_share[length][0])
            for cell in berth.cells:
                heat[cell] += part * empty[cell]
    fired = {shot.cell for shot in waters.shots}
    return {
        cell: min(1.0, round(value / (total or 1), 9))
        for cell, value in zip(CELLS, heat, strict=True)
        if cell not in fired
    }


def _sharings(choices: list[dict[int, list[_Berth]]], hits: int) -> Iterator[list[int]]:
    """Yield each way to give every hit to one ship, as the ships' shares."""
    by_first_hit = defaultdict(list)
    for ship, lists in enumerate(choices):
        for share in lists:
            by_first_hit[share & -share].append((ship, share))
    stack = [(hits, [0] * len(choices))]
    while stack:
        rest, shares = stack.pop()
        if not rest:
            yield shares
            continue
        for ship, share in by_first_hit[rest & -rest]:
            if not shares[ship] and share & rest == share:
                stack.append((rest ^ share, [*shares[:ship], share, *shares[ship + 1 :]]))


def _clearance(ships: list[list[_Berth]]) -> tuple[float, list[list[float]]]:
    """Estimate the share of layouts without a clash, and each berth's weight among them."""
    clear, weights = 1.0, [[1.0] * len(berths) for berths in ships]
    for one, other in combinations(range(len(ships)), 2):
        firsts, seconds = _apart(tuple(ships[one]), tuple(ships[other]))
        clear *= sum(firsts) / (len(firsts) * len(seconds))
        if not clear:
            break
        weights[one] = list(map(mul, weights[one], firsts))
        weights[other] = list(map(mul, weights[other], seconds))
    return clear, weights


@lru_cache(maxsize=4096)
def _apart(one: tuple[_Berth, ...], other: tuple[_Berth, ...]) -> tuple[list[int], list[int]]:
    """Count, for each berth of two ships, the other ship's berths that it does not clash with."""
    table = [[not a.claim & b.mask for b in other] for a in one]
    return list(map(sum, table)), list(map(sum, zip(*table, strict=True)))
