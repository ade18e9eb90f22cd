"""Gathers a text's rows of cells into boards."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat, evolve
from ludolog_sliding.formats.rows import CELL, Row, is_board, numbers, read_rows, unindented
from ludolog_sliding.formats.sizes import Sizes
from ludolog_sliding.options import options_for
from ludolog_sliding.rules import SIZES, SQUARES, Deal, Tiles, check_tiles, deal_of, is_solved

MAX_LINES = 200_000

_AHEAD = SIZES[-1] + 2
"""The rows that it takes to tell where a board ends, with a heading before it."""


def read_puzzles(text: str) -> list[Puzzle]:
    """Return every board of a text. A line of tiles is read or refused, never skipped unsaid."""
    if text.count("\n") >= MAX_LINES:
        raise UnknownFormat(f"The file is over the limit of {MAX_LINES:,} lines.", quiet=True)
    lines = unindented(text).split("\n")
    source, note = _below_header(read_rows(lines), lines)
    rows, sizes = list(islice(source, _AHEAD)), Sizes(lines)
    puzzles: list[Puzzle] = []
    while rows:
        stated = rows.pop(0) if _states_size(rows) else None
        board = _board_rows(rows)
        try:
            tiles = _read_board(board, stated, sizes)
        except BadPuzzle as error:
            # A row of four may as well belong to another game's grid.
            ours = any(len(it.setup.tiles) > 4 for it in puzzles) or _nearly_a_board(_cells(board))
            raise (BadPuzzle if ours else UnknownFormat)(str(error)) from None
        if not board[0].goal:
            shown = "" if puzzles else note
            puzzles.append(Puzzle(deal_of(tiles), options_for(tiles.shape), note=shown))
        elif not is_solved(tiles):
            raise BadPuzzle(
                f"Line {board[0].line}: this goal is not ours, which has the tiles in order and "
                "the gap last."
            )
        del rows[: len(board)]
        rows += islice(source, _AHEAD - len(rows))
    if not puzzles:
        raise UnknownFormat(
            "No board was found: give the tiles by rows, with 0 for the gap.", quiet=True
        )
    return puzzles


def _below_header(source: Iterator[Row], lines: list[str]) -> tuple[Iterator[Row], str]:
    """Drop the numbers from 0 with which pandas heads columns and rows, and return a note."""
    rows = list(islice(source, _AHEAD))
    if len(rows) > 1 and numbers(rows[0].cells) == list(range(width := len(rows[0].cells))):
        head, *rest = rows
        note = f"Line {head.line} only numbers the columns, so it was taken for a header."
        if len(rest[0].cells) == width + 1 and rest[0].cells[0] == "0":
            return (evolve(row, cells=row.cells[1:]) for row in chain(rest, source)), note
        is_table = re.search(r"[,;\t]", lines[head.line - 1]) and len(rest[0].cells) == width
        own = _board_rows(rows)
        if is_table and _begins_board(rest) and (len(own) == 1 or not is_board(_cells(own))):
            return chain(rest, source), note
    return chain(rows, source), ""


def _states_size(rows: list[Row]) -> bool:
    """Tell whether the first row only gives the size of the board that follows."""
    if len(rows) < 2 or len(sides := numbers(rows[0].cells)) > 2 or rows[1].columns:
        return False
    width = len(rows[1].cells)
    fits = width in sides or (len(sides) == 2 and sides[0] * sides[1] == width > 2)
    return fits and not _begins_board(rows) and (width != 2 or _begins_board(rows[1:]))


def _board_rows(rows: list[Row]) -> list[Row]:
    """Return the rows that make up the first board.

    It may end once it has a cell for its highest number. It goes on if the next row has only
    higher ones, unless that row is set apart and those before it are not.
    """
    first, width, highest = rows[0], len(rows[0].cells), 0
    if first.whole or width not in SIZES:
        return rows[:1]
    for count, following in enumerate(rows[1 : SIZES[-1] + 1], 1):
        last, cells = rows[count - 1], count * width
        highest = max([highest, *numbers(last.cells)])
        full = highest < cells and (count > 1 or width in SQUARES)
        goes_on = len(following.cells) == width and min(numbers(following.cells)) >= cells
        apart = count > 1 and last.line - first.line < count and following.line > last.line + 1
        if following.whole or following.goal or (full and (apart or not goes_on)):
            return rows[:count]
    return rows[: SIZES[-1] + 1]


def _begins_board(rows: list[Row]) -> bool:
    return is_board(_cells(_board_rows(rows)))


def _cells(rows: list[Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def _nearly_a_board(cells: list[str]) -> bool:
    """Tell a board with a slip in it from another game's grid, whose numbers repeat."""
    return len(cells) > 4 and len(set(numbers(cells)) - {-1}) * 4 >= len(cells) * 3


def _read_board(rows: list[Row], stated: Row | None, sizes: Sizes) -> Tiles:
    first, width = rows[0], len(rows[0].cells)
    for row in rows:
        for cell in row.cells:
            if not CELL.fullmatch(cell):
                raise BadPuzzle(f"Line {row.line}: {cell[:20]!r} is not a tile or the gap.")
        if len(row.cells) != width:
            raise BadPuzzle(
                f"Line {row.line}: this row has {len(row.cells)} cells, but the one on line "
                f"{first.line} has {width}. Write the gap as 0, _ or a dot."
            )
    place = f"Line {first.line}" if len(rows) == 1 else f"Lines {first.line}-{rows[-1].line}"
    sides = numbers(stated.cells) if stated else []
    try:
        columns = width if len(rows) > 1 else first.columns
        said = "×".join(map(str, sides)) or first.fields
        columns = columns or sizes.columns(first.line, width, said)
        tiles = check_tiles(Deal(tuple(numbers(_cells(rows))), columns))
    except BadPuzzle as error:
        raise BadPuzzle(f"{place}: {error}") from None
    if stated and sorted((sides * 2)[:2]) != sorted(tiles.shape):
        raise BadPuzzle(f"{place}: the board is not of the size that line {stated.line} gives.")
    return tiles
