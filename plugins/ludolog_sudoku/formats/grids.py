"""Puts rows together into puzzles."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats import building
from ludolog_sudoku.formats.candidates import read_sdx
from ludolog_sudoku.formats.cells import BLANKS, puzzle_of
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.shape import shape_of

_SMALL = BLANKS | set("01234")


class Row(NamedTuple):
    """A line of a grid. `after_gap` is true if a blank line or a comment stands above it.

    `bars` counts its cells from bar to bar.
    """

    line: int
    cells: Sequence[str]
    after_gap: bool
    bars: tuple[int, ...] = ()

    @property
    def is_doubtful(self) -> bool:
        """Dashes alone may also be a rule, and empty fields a spreadsheet's padding."""
        return set(self.cells) in ({"-"}, {"-", "*"}, {"-", "."}, {""})

    @property
    def is_number(self) -> bool:
        """A year or a puzzle's number has four or six digits, like a row of a small grid."""
        text = "".join(self.cells)
        if len(self.cells) == 6:
            return text.isdigit() or len(set(text)) == 1
        small = _SMALL.issuperset(text) and not text.startswith("20")
        return len(self.cells) == len(text) == 4 and text.isdigit() and not small


class Fragment(BadPuzzle):
    """A few rows that make no grid, which may mean that the text is no Sudoku at all."""


def read_rows(rows: list[Row], ending: str) -> list[Puzzle]:
    """Read rows of one width that follow each other. `ending` says what comes after them."""
    sure = [row for row in rows if not row.is_doubtful]
    if not sure:
        return []
    size = len(rows[0].cells)
    tiles = set(map(str, range(size)))
    could_be_tiles = all(set(row.cells) == tiles for row in sure)
    if could_be_tiles and not (len(rows) == size and _is_sound(_cut(rows, size))):
        raise UnknownFormat(f"Line {sure[0].line} holds a sliding puzzle's tiles, not a Sudoku.")
    if size == 16 and all(_SMALL.issuperset(row.cells) for row in sure):
        if len(rows) == 16 and _is_sound(whole := _cut(rows, size)):
            return whole
        return [puzzle_of(row.cells, row.line) for row in sure]

    blanks = set(chain.from_iterable(row.cells for row in sure))
    rows = [row for row in rows if not row.is_doubtful or blanks.issuperset(row.cells)]
    inner = rows[rows.index(sure[0]) : rows.index(sure[-1]) + 1]
    readings = [_cut(kept, size) for kept in (sure, inner, rows) if len(kept) % size == 0]
    if readings:
        return next(filter(_is_sound, readings), readings[0])
    first = rows[len(rows) // size * size if len(rows) > 1.5 * size else 0]
    count = len(rows) - rows.index(first)
    raise (Fragment if len(rows) <= 2 or size == 6 else BadPuzzle)(
        f"Line {first.line}: a {size}×{size} grid needs {size} rows, but this has {count}{ending}."
    )


def _cut(rows: list[Row], size: int) -> list[Puzzle]:
    firsts = rows[size::size]
    if any(row.after_gap for row in rows[1:]) and (odd := [r for r in firsts if not r.after_gap]):
        raise BadPuzzle(
            f"Line {odd[0].line}: a new grid would begin here, but the blank lines stand "
            f"elsewhere. Each grid needs {size} rows."
        )
    return [_grid(rows[at : at + size]) for at in range(0, len(rows), size)]


def _grid(rows: list[Row]) -> Puzzle:
    cells = [cell for row in rows for cell in row.cells]
    if len(rows) == 9 and any(cell[1:] for cell in cells):
        return read_sdx(cells, rows[0].line)
    if len({row.bars for row in rows if row.bars[1:]}) > 2:
        raise BadPuzzle(
            f"Line {rows[0].line}: the bars of this grid draw a jigsaw, whose regions are not read "
            "from a drawing. Use a Solo id or ipuz."
        )
    puzzle = puzzle_of(cells, rows[0].line)
    if len(rows) == 6 and all(row.bars == (2, 2, 2) for row in rows):
        note = "Boxes that are 3 high and 2 wide are played as a jigsaw's regions."
        layout = building.layout_of(6, building.boxes(6, 3))
        return building.as_puzzle(read_grid(puzzle.setup.givens), note, layout)
    return puzzle


def _is_sound(puzzles: list[Puzzle]) -> bool:
    grids = (read_grid(puzzle.setup.givens) for puzzle in puzzles)
    return not any(shape_of(grid).repeats(grid) for grid in grids)
