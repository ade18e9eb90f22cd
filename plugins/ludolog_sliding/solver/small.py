"""Optimal solving with no tables: of up to nine cells, and of any board that is nearly done."""

from functools import cache

from ludolog.api.kit import Effort
from ludolog_sliding.rules import SWAPS, Shape, Tiles, apart, goal, neighbours

CELLS = 9
"""A board of so many cells can be searched whole."""
STRIDE = 256


@cache
def steps_home(shape: Shape) -> list[list[int]]:
    """Return each tile's distance from its place, by tile and cell. The gap's is always 0."""
    cells = range(shape.cells)
    return [
        [apart(cell, tile - 1, shape.columns) if tile else 0 for cell in cells] for tile in cells
    ]


def manhattan(tiles: Tiles) -> int:
    """Return the tiles' total distance from their places, which no solution can beat."""
    steps = steps_home(tiles.shape)
    return sum(steps[tile][cell] for cell, tile in enumerate(tiles))


def shortest(tiles: Tiles, effort: Effort) -> list[int]:
    """Return a shortest solution of a solvable position, by A*.

    It spends one unit on each position whose depth plus Manhattan distance is within the
    solution's length, even after it has met the goal. So the position after the first move never
    costs more than this one did, which hints rely on.
    """
    steps, near, end = steps_home(tiles.shape), neighbours(tiles.shape), bytes(goal(tiles.shape))
    moved: dict[bytes, int] = {}
    # A move takes a tile nearer, which keeps that sum, or further, which adds two to it.
    later = [(bytes(tiles), 0)]
    while end not in moved:
        now, later = later, []
        while now:
            position, last = now.pop()
            if position in moved:
                continue
            moved[position] = last
            if len(moved) % STRIDE == 0:
                effort.spend(STRIDE)
            gap = position.find(0)
            for cell in near[gap]:
                tile = position[cell]
                if tile != last:
                    queue = now if steps[tile][gap] < steps[tile][cell] else later
                    queue.append((position.translate(SWAPS[tile]), tile))
    effort.spend(len(moved) % STRIDE)
    return way_to(end, moved)


def way_to(position: bytes, moved: dict[bytes, int]) -> list[int]:
    """Return the moves to a position, given the tile that a search moved last to reach each."""
    moves = []
    while tile := moved[position]:
        moves.append(tile)
        position = position.translate(SWAPS[tile])
    return moves[::-1]


def depths(start: Tiles, effort: Effort) -> dict[bytes, int]:
    """Return the distance from `start` of every position that it reaches. For `CELLS` at most."""
    near = neighbours(start.shape)
    layer = [bytes(start)]
    found = {layer[0]: 0}
    while layer:
        effort.spend(len(layer))
        depth = found[layer[0]] + 1
        reached = {at.translate(SWAPS[at[cell]]) for at in layer for cell in near[at.find(0)]}
        layer = [position for position in reached if position not in found]
        found.update(dict.fromkeys(layer, depth))
    return found
