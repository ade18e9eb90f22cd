"""Short solutions for large boards, by beam search. Nothing here is proved to be shortest."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludolog.api import frozen
from ludolog_sliding.rules import Tiles, neighbours, size_of, slide_all
from ludolog_sliding.solver import small, stages
from ludolog_sliding.solver.corner import is_placed, lines, unsolved_corner
from ludolog_sliding.solver.effort import Effort

_PATIENCE = 40
"""The moves that a beam may make without coming closer."""
_INDEX_BITS, _COST_BITS, _KEY_BITS = 15, 18, 30
"""A candidate's three parts share one integer, which sorts far quicker than three arrays."""


@frozen
class Style:
    """How a beam ranks positions: what a tile's distance and its square cost.

    `wanted` is for the tiles being placed and `others` for the rest. Squares bring the furthest
    tiles along on the way. On boards up to the size `whole`, every tile is wanted.
    """

    wanted: tuple[int, int]
    others: tuple[int, int]
    whole: int


STYLES = (Style((20, 0), (2, 1), 4), Style((8, 2), (2, 1), 5), Style((6, 0), (2, 0), 5))
"""No style is best on every board, so it pays to try several."""


def solve(tiles: Tiles, style: Style, width: int, effort: Effort) -> list[int]:
    """Return a solution, a line at a time. `width` is at most 10,000.

    A beam can stall on a line's last tiles; the stages then finish it, so this always ends.
    """
    moves: list[int] = []
    while True:
        corner, names = unsolved_corner(tiles, 3)
        size = size_of(corner)
        if size == 3:
            return _trim(moves + [names[tile] for tile in small.shortest(corner, effort)])
        row, column = lines(size)
        line, locked = (column, row) if is_placed(corner, row) else (row, range(0))
        homes = range(size * size - 1) if size <= style.whole else line
        part = _approach(corner, homes, locked, style, width, effort)
        while not is_placed(after := slide_all(corner, part), line):
            part += stages.next_stage(after, effort)[1]
        part = [names[tile] for tile in part]
        tiles = slide_all(tiles, part)
        moves += part


def _trim(moves: list[int]) -> list[int]:
    """Drop each move that the next takes back, as happens where two parts meet."""
    kept: list[int] = []
    for tile in moves:
        if kept and kept[-1] == tile:
            kept.pop()
        else:
            kept.append(tile)
    return kept


def _approach(
    tiles: Tiles, homes: range, locked: Sequence[int], style: Style, width: int, effort: Effort
) -> list[int]:
    """Return moves that bring the tiles of `homes` as close to them as the beam gets."""
    cells = len(tiles)
    wanted = np.array([[tile - 1 in homes] for tile in range(cells)])
    steps = np.array(small.steps_home(cells), np.int64)
    # These three tables are indexed by tile * cells + cell.
    cost = np.where(
        wanted, *(one * steps + square * steps**2 for one, square in (style.wanted, style.others))
    ).ravel()
    away = (steps * wanted).ravel()
    # Positions that agree on the gap and the wanted tiles share a key, and only the cheapest is
    # kept. Otherwise shuffles of the other tiles would fill the beam.
    code = np.random.RandomState(0).randint(1 << _KEY_BITS, size=(cells, cells), dtype=np.int64)
    code[1:] *= wanted[1:]
    near = np.array(
        [([cell for cell in row if cell not in locked] + [-1] * 4)[:4] for row in neighbours(cells)]
    )

    boards = np.frombuffer(tiles, np.uint8)[None, :]
    spots = boards.astype(np.int64) * cells + np.arange(cells)
    costs, lefts, keys = cost[spots].sum(1), away[spots].sum(1), np.zeros(1, np.int64)
    gaps, backs = np.array([tiles.find(0)]), np.array([-1])
    trail: list[tuple[NDArray[np.int16], NDArray[Any]]] = []
    least, depth, best = lefts[0], 0, 0
    while least and len(trail) - depth < _PATIENCE:
        effort.spend(len(gaps))
        targets = near.take(gaps, axis=0)
        picks = np.flatnonzero((targets >= 0) & (targets != backs[:, None]))
        parents = picks >> 2
        gaps, backs = targets.take(picks), gaps.take(parents)
        moved = boards.take(parents * cells + gaps)
        row = moved.astype(np.int64) * cells
        new, old = row + backs, row + gaps
        costs = costs.take(parents) + cost.take(new) - cost.take(old)
        lefts = lefts.take(parents) + away.take(new) - away.take(old)
        keys = (
            keys.take(parents)
            ^ code.take(new)
            ^ code.take(old)
            ^ code.take(backs)
            ^ code.take(gaps)
        )
        kept = _cheapest(costs, keys)[:width]
        parents, gaps, backs, moved, costs, lefts, keys = (
            column.take(kept) for column in (parents, gaps, backs, moved, costs, lefts, keys)
        )
        boards = boards.take(parents, axis=0)
        starts = np.arange(0, boards.size, cells)
        boards.put(starts + backs, moved)
        boards.put(starts + gaps, 0)
        trail.append((parents.astype(np.int16), moved))
        if lefts.min() < least:
            least, depth, best = lefts.min(), len(trail), int(lefts.argmin())
    moves = []
    for origins, tile in reversed(trail[:depth]):
        moves.append(int(tile[best]))
        best = origins[best]
    return moves[::-1]


def _cheapest(costs: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the index of the cheapest candidate with each key, the cheapest first."""
    low = _COST_BITS + _INDEX_BITS
    order = np.sort(keys << low | costs << _INDEX_BITS | np.arange(len(keys)))
    first = np.ones(len(order), np.bool_)
    first[1:] = order[1:] >> low != order[:-1] >> low
    ranked: NDArray[np.int64] = np.sort(order.compress(first) & (1 << low) - 1)
    return ranked & (1 << _INDEX_BITS) - 1
