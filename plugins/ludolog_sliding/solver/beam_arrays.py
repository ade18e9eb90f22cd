"""One beam search on whole arrays of positions, which lets it be wide."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludolog.api.kit import Effort
from ludolog_sliding.rules import Tiles
from ludolog_sliding.solver.aim import PATIENCE, Aim

_INDEX_BITS, _COST_BITS, _KEY_BITS = 15, 18, 30
"""A candidate's three parts share one integer, which sorts far quicker than three arrays."""


def approach(tiles: Tiles, aim: Aim, width: int, effort: Effort) -> list[int]:
    """Return moves that bring the wanted tiles as close to their places as the beam gets."""
    cells = len(tiles)
    # These three tables are indexed by tile * cells + cell.
    cost, away = np.array(aim.cost, np.int64).ravel(), np.array(aim.away, np.int64).ravel()
    code = np.random.RandomState(0).randint(1 << _KEY_BITS, size=(cells, cells), dtype=np.int64)
    code[1:] *= np.array(aim.wanted)[1:, None]
    near = np.array([(row + [-1] * 4)[:4] for row in aim.doors])

    boards = np.frombuffer(tiles, np.uint8)[None, :]
    spots = boards.astype(np.int64) * cells + np.arange(cells)
    costs, lefts, keys = cost[spots].sum(1), away[spots].sum(1), np.zeros(1, np.int64)
    gaps, backs = np.array([tiles.find(0)]), np.array([-1])
    trail: list[tuple[NDArray[np.int16], NDArray[Any]]] = []
    least, depth, best = lefts[0], 0, 0
    while least and len(trail) - depth < PATIENCE:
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
