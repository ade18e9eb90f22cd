"""The optimal solver of the 4×4 board: IDA* on whole arrays of positions.

A position is 64 bits: four for each tile's cell, in the order of the patterns, so that an index
is a shift and a mask. The lowest four mark the gap's steps that would lead back to a parent.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludolog.api import Work
from ludolog.api.kit import Effort
from ludolog_sliding.rules import Shape, Tiles, goal, is_solved, movable, neighbours, slide
from ludolog_sliding.solver.patterns import PATTERNS, Tables

Layer: TypeAlias = NDArray[np.int64]

SHAPE = Shape(4, 4)
WIDTH = 8192
_LAYER_COST = 1000
"""What NumPy's calls for one layer cost, in positions, however few it holds."""
_ORDER = [tile for pattern in PATTERNS for tile in pattern]
_STEPS = (-4, -1, 1, 4)
_ONES = 0x1111_1111_1111_1110


def _pack(tiles: Tiles) -> Layer:
    bits = sum(tiles.find(tile) << 4 * slot for slot, tile in enumerate(_ORDER, 1))
    return np.array([bits], np.uint64).view(np.int64)


def _transpose(cell: int) -> int:
    return cell % 4 * 4 + cell // 4


@cache
def _mirrors() -> list[Layer]:
    """Return what each quarter of a position adds to its reflection in the main diagonal."""
    quarter = np.arange(1 << 16, dtype=np.int64)
    parts = [np.zeros_like(quarter) for _ in range(4)]
    for slot, tile in enumerate(_ORDER, 1):
        cell = quarter >> slot % 4 * 4 & 15
        twin = _ORDER.index(_transpose(tile - 1) + 1) + 1
        parts[slot // 4] |= ((cell & 3) << 2 | cell >> 2) << 4 * twin
    return parts


def _reflect(layer: Layer) -> Layer:
    a, b, c, d = _mirrors()
    return (
        a.take(layer & 65535)
        | b.take(layer >> 16 & 65535)
        | c.take(layer >> 32 & 65535)
        | d.take(layer >> 48 & 65535)
    )


def _at_least(layer: Layer, tables: Tables) -> NDArray[np.uint8]:
    first, second, third = tables
    return (
        first.take(layer >> 4 & 0xFFFFFF)
        + second.take(layer >> 28 & 0xFFFFFF)
        + third.take(layer >> 52 & 0xFFF)
    )


_OPEN = np.array(
    [
        [
            gap + step in neighbours(SHAPE)[gap] and not back >> way & 1
            for way, step in enumerate(_STEPS)
        ]
        for gap in range(16)
        for back in range(16)
    ]
).T.copy()


def _children(layer: Layer) -> Layer:
    # The sixteen cells XOR to zero, so those of the fifteen tiles XOR to the gap's.
    bare = layer & -16
    gaps = bare ^ bare >> 32
    gaps ^= gaps >> 16
    gaps ^= gaps >> 8
    gaps = (gaps ^ gaps >> 4) & 15
    keys = gaps << 4 | layer & 15
    parents = [np.flatnonzero(row.take(keys)) for row in _OPEN]
    counts = [len(part) for part in parents]
    parent = np.concatenate(parents)
    bare, gaps = bare.take(parent), gaps.take(parent)
    cells = gaps + np.repeat(_STEPS, counts)
    # Only the tile in that cell leaves four zero bits.
    differs = bare ^ cells * _ONES
    differs |= differs >> 1
    differs |= differs >> 2
    children: Layer = bare ^ (~differs & _ONES) * (cells ^ gaps)
    children |= np.repeat((8, 4, 2, 1), counts)
    return children


def _merge(layer: Layer) -> Layer:
    """Keep each position once, with the marks of all its parents."""
    layer.sort()
    first = np.ones(len(layer), np.bool_)
    first[1:] = layer[1:] >> 4 != layer[:-1] >> 4
    again = np.flatnonzero(~first)
    for _ in range(3):
        layer[again - 1] |= layer[again]
    return layer.compress(first)


def lower_bound(tiles: Tiles, tables: Tables) -> int:
    start = _pack(tiles)
    return int(max(_at_least(start, tables)[0], _at_least(_reflect(start), tables)[0]))


def within(
    tiles: Tiles, bound: int, tables: Tables, effort: Effort, width: int = WIDTH
) -> list[int] | None:
    """Return a solution of at most `bound` moves, or `None`, which proves that there is none."""
    moves: list[int] = []

    def descend(layer: Layer, left: int) -> Tiles | None:
        """Return a position of the layer that is within `left` moves, having noted them."""
        effort.spend(len(layer) + _LAYER_COST)
        children = _children(layer)
        children = _merge(children.compress(_at_least(children, tables) < left))
        needs = _at_least(_reflect(children), tables)
        children, needs = children.compress(needs < left), needs.compress(needs < left)
        if len(children) > width:
            children = children.take(np.argsort(needs + _at_least(children, tables), kind="stable"))
        parts = (
            descend(children[at : at + width], left - 1) for at in range(0, len(children), width)
        )
        child = next(filter(None, parts), None) if needs.all() else goal(SHAPE)
        if child is None:
            return None
        moves.append(
            next(tile for tile in movable(child) if _pack(slide(child, tile)) in layer & -16)
        )
        return slide(child, moves[-1])

    if is_solved(tiles):
        return []
    return moves[::-1] if descend(_pack(tiles), bound) else None


def shortest(tiles: Tiles, tables: Tables, effort: Effort) -> list[int]:
    """Return a shortest solution of a solvable position."""
    # Every solution has the parity of the lower bound.
    bound = lower_bound(tiles, tables)
    while (moves := within(tiles, bound, tables, effort)) is None:
        bound += 2
        effort.text = f"Looking for a solution of {bound} moves"
    return moves


def shortest_if_easy(tiles: Tiles, tables: Tables, limit: int, work: Work) -> list[int]:
    """Return a shortest solution, or raise `TooHard` if a bound costs more than `limit`.

    If it succeeds, it also succeeds after the first move, which hints rely on: with no layer
    split, a search visits once each position that it can reach within its bound. Any search from
    the next position reaches only positions that the last one from here did.
    """
    bound = lower_bound(tiles, tables)
    while (moves := within(tiles, bound, tables, Effort(work, limit), width=limit)) is None:
        bound += 2
    return moves
