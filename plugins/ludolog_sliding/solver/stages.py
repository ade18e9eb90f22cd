"""Solves a board as people do: the top row, then the left column, a few tiles at a time.

Each stage is solved in the fewest moves that leave the earlier stages alone. So the stage and the
moves left in it follow from the position alone, and every move of a stage lowers that pair.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from ludolog.api.kit import Effort
from ludolog_sliding.rules import Shape, Tiles, neighbours
from ludolog_sliding.solver.corner import is_placed, lines

_MOST_STATES = 1 << 20


@cache
def _stages(shape: Shape) -> list[range]:
    """Return each stage's cells. A line's last two tiles can only go in together."""
    most = max(count for count in (2, 3, 4) if shape.cells ** (count + 1) <= _MOST_STATES)
    return [
        line[max(end - most, 0) : end]
        for line in lines(shape)
        for end in reversed(range(len(line), 0, -most))
    ]


def next_stage(tiles: Tiles, effort: Effort) -> tuple[list[int], list[int]]:
    """Return the tiles of the first unfinished stage, and the moves that finish it.

    The board has more than nine cells, and one of its `lines` is unfinished.
    """
    locked: set[int] = set()
    for homes in _stages(tiles.shape):
        if not is_placed(tiles, homes):
            break
        locked.update(homes)
    board = bytearray(tiles)
    moves = []
    for cell in _gap_path(tiles, homes, locked, effort):
        moves.append(board[cell])
        board[board.find(0)], board[cell] = board[cell], 0
    return [cell + 1 for cell in homes], moves


def _gap_path(tiles: Tiles, homes: range, locked: set[int], effort: Effort) -> list[int]:
    """Return the cells that the gap passes, looking only at it and the stage's tiles.

    A placing is the cells of those tiles, as the digits of one number.
    """
    cells = len(tiles)
    weights = [cells**power for power in reversed(range(len(homes)))]
    start = sum(tiles.find(home + 1) * weight for home, weight in zip(homes, weights, strict=True))
    goal = sum(home * weight for home, weight in zip(homes, weights, strict=True))
    doors = {
        gap: [cell for cell in near if cell not in locked]
        for gap, near in enumerate(neighbours(tiles.shape))
        if gap not in locked
    }
    gap, placing = tiles.find(0), start
    # A move changes the distance by one at most, so its remainder by three tells the way down.
    thirds = [[0] * cells for _ in range(3)]
    for depth, layer in enumerate(_layers(goal, weights, doors, cells)):
        effort.spend(sum(placings.bit_count() for placings in layer))
        thirds[depth % 3] = list(map(or_, thirds[depth % 3], layer))
        if layer[gap] >> placing & 1:
            break
    path = []
    for left in reversed(range(depth)):
        for cell in reversed(doors[gap]):
            pushed = sum(weight for weight in weights if placing // weight % cells == cell)
            after = placing + (gap - cell) * pushed
            if thirds[left % 3][cell] >> after & 1:
                break
        gap, placing = cell, after
        path.append(gap)
    return path


def _layers(
    goal: int, weights: list[int], doors: dict[int, list[int]], cells: int
) -> Iterator[list[int]]:
    """Search breadth first from the goal, and yield each depth's placings by the gap's cell.

    A set of placings is one long integer with a bit for each. A tile's move adds the same amount
    to every placing that has it in that cell, so one mask and one shift make them all.
    """
    count = cells * weights[0]
    masks: dict[int, list[tuple[int, int]]] = {cell: [] for cell in doors}
    for weight in weights:
        # The placings that have this tile in cell 0.
        first = int(("1" * weight).zfill(cells * weight) * (count // cells // weight), 2)
        for cell in doors:
            masks[cell].append((first << cell * weight, weight))
    # No placing may have a tile where the gap is.
    unseen = {
        gap: (1 << count) - 1 & ~reduce(or_, (mask for mask, _ in masks[gap])) for gap in doors
    }
    layer = [1 << goal & unseen.get(gap, 0) for gap in range(cells)]
    while any(layer):
        yield layer
        before, layer = layer, [0] * cells
        for cell, gaps in doors.items():
            unseen[cell] ^= before[cell]
            reached = 0
            for gap in gaps:
                reached |= before[gap]
                for mask, weight in masks[cell]:
                    if pushed := before[gap] & mask:
                        shift = (gap - cell) * weight
                        reached |= pushed << shift if shift > 0 else pushed >> -shift
            layer[cell] = reached & unseen[cell]
