"""Optimal solving with no tables: of 2×2 and 3×3 boards, and of any board that is nearly done."""

from functools import cache

from ludolog.api.kit import Effort
from ludolog_sliding.rules import GOALS, SWAPS, Tiles, apart, neighbours, size_of

_STRIDE = 256


@cache
def steps_home(cells: int) -> list[list[int]]:
    """Return each tile's distance from its place, by tile and cell. The gap's is always 0."""
    size = size_of(GOALS[cells])
    return [
        [apart(cell, tile - 1, size) if tile else 0 for cell in range(cells)]
        for tile in range(cells)
    ]


def manhattan(tiles: Tiles) -> int:
    """Return the tiles' total distance from their places, which no solution can beat."""
    steps = steps_home(len(tiles))
    return sum(steps[tile][cell] for cell, tile in enumerate(tiles))


def shortest(tiles: Tiles, effort: Effort) -> list[int]:
    """Return a shortest solution of a solvable position, by A*.

    It spends one unit on each position whose depth plus Manhattan distance is within the
    solution's length, even after it has met the goal. So the position after the first move never
    costs more than this one did, which hints rely on.
    """
    steps, near, goal = steps_home(len(tiles)), neighbours(len(tiles)), GOALS[len(tiles)]
    moved: dict[Tiles, int] = {}
    # A move takes a tile nearer, which keeps that sum, or further, which adds two to it.
    later = [(tiles, 0)]
    while goal not in moved:
        now, later = later, []
        while now:
            position, last = now.pop()
            if position in moved:
                continue
            moved[position] = last
            if len(moved) % _STRIDE == 0:
                effort.spend(_STRIDE)
            gap = position.find(0)
            for cell in near[gap]:
                tile = position[cell]
                if tile != last:
                    queue = now if steps[tile][gap] < steps[tile][cell] else later
                    queue.append((position.translate(SWAPS[tile]), tile))
    effort.spend(len(moved) % _STRIDE)
    moves = []
    while tile := moved[goal]:
        moves.append(tile)
        goal = goal.translate(SWAPS[tile])
    return moves[::-1]


def depths(goal: Tiles, effort: Effort) -> dict[Tiles, int]:
    """Return the distance from `goal` of every position that it reaches. For 3×3 at most."""
    near = neighbours(len(goal))
    found = {goal: 0}
    layer = [goal]
    while layer:
        effort.spend(len(layer))
        depth = found[layer[0]] + 1
        reached = {at.translate(SWAPS[at[cell]]) for at in layer for cell in near[at.find(0)]}
        layer = [position for position in reached if position not in found]
        found.update(dict.fromkeys(layer, depth))
    return found
