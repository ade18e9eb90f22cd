"""Cells as text: a row's letter and a column's number, so that (1, 6) is "B7"."""

import re

from ludolog.api.kit._grid import Cell, between

_CELL = re.compile(r"([A-Za-z]{1,3})\s*([0-9]{1,5})")
_LONGEST_RUN = 1000


def row_name(row: int) -> str:
    """Name a row as spreadsheets name columns: A to Z, then AA."""
    rest, letter = divmod(row, 26)
    return (row_name(rest - 1) if rest > 0 else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    """Name a cell whose row and column count from 0."""
    return f"{row_name(cell[0])}{cell[1] + 1}"


def read_cell(text: str) -> Cell | None:
    """Return the cell that a name stands for, if any. It may be off the grid."""
    match = _CELL.fullmatch(text.strip())
    if match is None:
        return None
    row = 0
    for letter in match[1].upper():
        row = row * 26 + ord(letter) - ord("A") + 1
    return row - 1, int(match[2]) - 1


def read_cells(text: str) -> tuple[Cell, ...]:
    """Return the cells of a list such as "A1,B3-B5", each once, or none if it is no such list."""
    cells: dict[Cell, None] = {}
    for name in re.split("[,;]", text):
        first, dash, last = name.partition("-")
        start, end = read_cell(first), read_cell(last if dash else first)
        if not (start and end):
            return ()
        spans = abs(start[0] - end[0]), abs(start[1] - end[1])
        if min(spans) or max(spans) >= _LONGEST_RUN:
            return ()
        cells.update(dict.fromkeys(between(start, end)))
    return tuple(cells)
