"""Solves a board as people do: the top row, then the left column, a few tiles at a time.

Each stage is solved in the fewest moves that leave the earlier stages alone. So the stage and the
moves left in it follow from the position alone, and every move of a stage lowers that pair.
"""

from functools import cache

import numpy as np

from ludolog_sliding.rules import Tiles, neighbours, size_of
from ludolog_sliding.solver.corner import is_placed, lines
from ludolog_sliding.solver.effort import Effort

_MOST_STATES = 1 << 20


@cache
def _stages(size: int) -> list[range]:
    """Return each stage's cells. A line's last two tiles can only go in together."""
    most = max(count for count in (2, 3, 4) if (size * size) ** (count + 1) <= _MOST_STATES)
    return [
        line[max(end - most, 0) : end]
        for line in lines(size)
        for end in reversed(range(len(line), 0, -most))
    ]


def next_stage(tiles: Tiles, effort: Effort) -> tuple[list[int], list[int]]:
    """Return the tiles of the first unfinished stage, and the moves that finish it.

    The board is 4×4 or more, and its top row or left column is unfinished.
    """
    locked: set[int] = set()
    for homes in _stages(size_of(tiles)):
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
    """Search breadth first from the stage's goal, looking only at its tiles and the gap.

    A state is the cells of the stage's tiles and then of the gap, as digits of one number.
    """
    cells, size = len(tiles), size_of(tiles)
    digits = [cells**power for power in range(len(homes), 0, -1)]
    start = tiles.find(0) + sum(
        tiles.find(home + 1) * digit for home, digit in zip(homes, digits, strict=True)
    )
    solved = sum(home * digit for home, digit in zip(homes, digits, strict=True))
    steps = (-size, -1, 1, size)
    doors = [
        np.array(
            [
                gap + step in near and gap + step not in locked
                for gap, near in enumerate(neighbours(cells))
            ]
        )
        for step in steps
    ]
    # For each state, one more than the number of the step that reached it.
    way = np.zeros(cells * digits[0], np.uint8)
    layer = np.array(
        [solved + gap for gap in range(cells) if gap not in locked and gap not in homes], np.int32
    )
    way[layer] = 255
    while len(layer) and not way[start]:
        effort.spend(len(layer))
        gaps = layer % cells
        places = [layer // digit % cells - gaps for digit in digits]
        parts = []
        for number, (step, door) in enumerate(zip(steps, doors, strict=True), 1):
            after = layer + step
            for place, digit in zip(places, digits, strict=True):
                after -= (place == step) * np.int32(step * digit)
            after = after.compress(door.take(gaps))
            parts.append(after.compress(way.take(after) == 0))
            way[parts[-1]] = number
        layer = np.concatenate(parts)
    path = []
    while start // cells != solved // cells:
        step = -steps[way[start] - 1]
        path.append(start % cells + step)
        start += step - sum(step * digit for digit in digits if start // digit % cells == path[-1])
    return path
