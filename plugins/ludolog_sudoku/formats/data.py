"""Finds the puzzles in a program's data: lists and objects, however they are nested."""

import re
from collections.abc import Iterator
from typing import Any

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats import documents, lines, oneline
from ludolog_sudoku.formats.building import at_line, solves
from ludolog_sudoku.formats.cells import AREAS, puzzle_of
from ludolog_sudoku.formats.grids import Row, read_rows
from ludolog_sudoku.grid import SIZES

_SMALL_LINE = re.compile(r"[0-4._*xX-]{14,18}")


class _Located(UnknownFormat):
    """A fault that names its place in the data. The data may still be another game's."""


def puzzles_in(value: Any, line: int, path: str = "") -> list[Puzzle]:
    """Return the puzzles in a value that begins on a line. Anything like a damaged one raises."""
    try:
        if isinstance(value, dict):
            return _in_object(value, line, path)
        if isinstance(value, list):
            return _in_list(value, line, path)
        return _in_string(value, line) if isinstance(value, str) else []
    except _Located:
        raise
    except BadPuzzle as error:
        if not path:
            raise
        raise _Located(f"{error} See {path.lstrip('.')[-80:]} in the data.") from error


def _in_object(value: dict[str, Any], line: int, path: str) -> list[Puzzle]:
    fields = {key.lower(): it for key, it in value.items()}
    with at_line(line):
        if puzzle := documents.read(fields):
            return [puzzle]
        documents.check_classic(fields)
    return _among(((f"{path}.{key}", it) for key, it in value.items()), line, is_record=True)


def _among(parts: Iterator[tuple[str, Any]], line: int, is_record: bool) -> list[Puzzle]:
    """In a record, a full grid that solves the puzzle beside it is not another puzzle."""
    groups = [found for path, it in parts if (found := puzzles_in(it, line, path))]
    if is_record and len(groups) < 10:
        sought = [group for group in groups if not all(puzzle.asks for puzzle in group)]
        groups = [
            group
            for group in groups
            if not any(len(group) == len(it) and all(map(solves, group, it)) for it in sought)
        ]
    return [puzzle for group in groups for puzzle in group]


def _in_list(items: list[Any], line: int, path: str) -> list[Puzzle]:
    if (cells := _cells(items)) is not None:
        if len(cells) in AREAS:
            return [puzzle_of(cells, line)]
        if _is_near(len(cells)):
            raise UnknownFormat(
                f"Line {line}: a Sudoku has {lines.COUNTS} cells, not {len(cells)}."
            )
        return []
    if len(items) <= 32 and (rows := _rows(items)):
        return _grid(rows, line)
    if len(items) in AREAS and all(isinstance(it, dict) and "value" in it for it in items):
        raise UnknownFormat(f"Line {line}: cells that are objects are not read. Give their digits.")
    return _among(((f"{path}[{at}]", it) for at, it in enumerate(items)), line, len(items) < 5)


def _cells(items: list[Any]) -> list[str] | None:
    """Return the symbols of a list of cells. Among many cells, a stray word is a damaged one."""
    if any(isinstance(item, list | dict) for item in items):
        return None
    words = [item for item in items if isinstance(item, str) and len(item) > 2]
    if 2 * len(words) >= len(items) or any(len(word) > 13 for word in words):
        return None
    symbols = [documents.symbol(item) for item in items[:1000]]
    return ["." if symbol in ("", "-", "*") else symbol for symbol in symbols]


def _rows(items: list[Any]) -> list[list[str]]:
    """Return the rows of a list that is meant for one grid, and otherwise none."""
    rows = []
    for item in items:
        if isinstance(item, str) and len(item) < 70:
            cells = lines.row(item.upper()) or list(item.upper())
            rows.append(cells if sum(map(str.isalpha, cells)) < 3 or len(cells) == 16 else [])
        else:
            rows.append(_cells(item) or [] if isinstance(item, list) else [])
    widths = sorted(map(len, rows))
    width = widths[len(widths) // 2] if widths else 0
    is_grid = abs(len(rows) - width) <= 1 or (width == 9 and len(rows) > 2)
    is_grid = is_grid or (width == 16 and len(rows) > 2 and not set("".join(rows[0])) < {*".01234"})
    return rows if is_grid and 4 <= width <= 26 else []


def _grid(rows: list[list[str]], line: int) -> list[Puzzle]:
    size = sorted(map(len, rows))[len(rows) // 2]
    if size not in SIZES:
        raise UnknownFormat(f"Line {line}: a Sudoku's rows have 4, 6, 9 or 16 cells, not {size}.")
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise UnknownFormat(f"Line {line}: row {number} has {len(row)} cells, not {size}.")
    try:
        if len(rows) == size < 16 and any(cell[1:] for row in rows for cell in row):
            return [puzzle_of([cell for row in rows for cell in row], line)]  # It is no .sdx.
        return read_rows([Row(line, row, False) for row in rows], "")
    except BadPuzzle as error:
        raise UnknownFormat(str(error)) from error


def _in_string(text: str, line: int) -> list[Puzzle]:
    """A short string is a name, a date or a number, unless it looks like a 4×4."""
    text = text.strip().upper()
    if len(text) > lines.MAX_LINE:
        raise BadPuzzle(
            f"Line {line}: a string is over the limit of {lines.MAX_LINE:,} characters."
        )
    if text.count("\n") > 2:
        parts = [part for part in text.splitlines() if part.strip() and not lines.is_rule(part)]
        return _in_list(parts, line, "")
    if _SMALL_LINE.fullmatch(text):
        return _in_list(list(text), line, "")
    if puzzle := oneline.read(text, line):
        return [puzzle]
    if len(text) > 33 and (complaint := lines.complaint(text, line)):
        raise UnknownFormat(complaint)
    return []


def _is_near(count: int) -> bool:
    return any(abs(count - size * size) <= size - 2 for size in SIZES)
