"""Cuts a grid into a jigsaw's regions, or into cages."""

from collections.abc import Collection, Sequence
from functools import cache
from random import Random

from ludolog.api import kit
from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.shape import Cage, shape_for

_SWAPS_A_CELL = 4


@cache
def beside(size: int) -> list[list[int]]:
    """Return the cells that share a side with each."""
    grid = kit.Grid(size, size)
    return [[row * size + col for row, col in grid.beside(cell)] for cell in grid.cells]


def is_whole(size: int, cells: Collection[int]) -> bool:
    """Tell whether some cells hang together by their sides."""
    reached = [next(iter(cells))]
    for cell in reached:
        reached += [it for it in beside(size)[cell] if it in cells and it not in reached]
    return len(reached) == len(cells)


def random_regions(size: int, rng: Random) -> str:
    """Have the boxes trade cells. No region falls apart or thins to a snake."""
    shape, near = shape_for(size), beside(size)
    regions = [units[2].number for units in shape.units_of]

    def is_compact(number: int) -> bool:
        cells = {cell for cell in shape.cells if regions[cell] == number}
        joints = sum(other in cells for cell in cells for other in near[cell]) // 2
        return joints >= size and is_whole(size, cells)

    for _ in range(_SWAPS_A_CELL * len(regions)):
        one = rng.choice(shape.cells)
        own, other = regions[one], regions[rng.choice(near[one])]
        border = [
            c for c in shape.cells if regions[c] == other and own in [regions[n] for n in near[c]]
        ]
        if own != other:
            two = rng.choice(border)
            regions[one], regions[two] = other, own
            if not (is_compact(own) and is_compact(other)):
                regions[one], regions[two] = own, other
    return write_grid(regions)


def cage_of(solution: Grid, cells: Collection[int]) -> Cage:
    return Cage(tuple(sorted(cells)), sum(solution[cell] for cell in cells))


def random_cages(
    size: int, solution: Grid, cells: Collection[int], sizes: Sequence[int], rng: Random
) -> list[Cage]:
    """Cut some cells into cages of about the sizes on offer. A hemmed-in cell may stay alone."""
    near, free, groups = beside(size), set(cells), list[list[int]]()
    while free:
        # The cell with the fewest free neighbours goes first, so that few are left over.
        group = [
            min(sorted(free), key=lambda cell: sum(n in free for n in near[cell]) + rng.random())
        ]
        free.remove(group[0])
        for _ in range(rng.choice(sizes) - 1):
            digits = [solution[cell] for cell in group]
            if ways := [
                n for cell in group for n in near[cell] if n in free and solution[n] not in digits
            ]:
                group.append(rng.choice(ways))
                free.remove(group[-1])
        groups.append(group)
    for lone in [group for group in groups if len(group) == 1]:
        homes = [
            group
            for group in groups
            if any(cell in near[lone[0]] for cell in group)
            and all(solution[cell] != solution[lone[0]] for cell in group)
        ]
        if homes and len(lone) == 1:
            min(homes, key=len).append(lone.pop())
    return [cage_of(solution, group) for group in groups if group]
