"""A grid as lines of text, with its boxes, regions or cages."""

from collections.abc import Sequence

from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.notation import diagram
from ludolog_sudoku.shape import Shape


def drawn(shape: Shape, grid: Grid) -> str:
    """Draw the digits in their boxes or regions, and under them a killer's cages."""
    layout, symbols = shape.layout, write_grid(grid)
    parts = [_walled(shape, layout.regions, symbols) if layout.regions else diagram(grid)]
    if layout.cages:
        sums = {min(cage.cells): str(cage.total) for cage in layout.cages}
        owners = [shape.cage_of.get(cell) for cell in shape.cells]
        texts = [sums.get(cell, "" if owners[cell] else ".") for cell in shape.cells]
        parts.append(_walled(shape, owners, texts))
    if layout.diagonals:
        parts.append("Each long diagonal also holds every digit once.")
    return "\n\n".join(parts)


def _walled(shape: Shape, owners: Sequence[object], texts: Sequence[str]) -> str:
    """Draw a wall between any two cells that have different owners."""
    size = shape.size

    def owner(row: int, column: int) -> object:
        return owners[row * size + column] if 0 <= row < size and 0 <= column < size else -1

    lines: list[str] = []
    for row in range(size + 1):
        rule = cells = ""
        for column in range(size + 1):
            here, left = owner(row, column), owner(row, column - 1)
            above, across = owner(row - 1, column), owner(row - 1, column - 1)
            flat, upright = here != above or left != across, here != left or above != across
            rule += " |-+"[2 * flat + upright] + " -"[here != above] * 3
            cells += " |"[here != left] + f"{texts[row * size + column] if here != -1 else '':^3}"
        lines += rule.rstrip(), cells.rstrip()
    return "\n".join(lines).rstrip()
