"""The 9×9 forms that hold candidates: HoDoKu's library lines, candidate strings and .sdx."""

import re
from collections.abc import Sequence

from ludolog.api import BadPuzzle, Puzzle
from ludolog_sudoku.formats.building import as_puzzle, resumed
from ludolog_sudoku.grid import Grid, mask_of, members, write_grid
from ludolog_sudoku.shape import shape_for

_BLANKS = ".0_-*X"
_LIBRARY = re.compile(r"(?<![^\s\",;]):[0-9]{4}[\w-]{0,9}:\w{0,9}:([^\"]*)")
_CELL = re.compile(r"\+?.")
_PLACED = re.compile(r"(?=[^+]*\+)(?:\+?[1-9]|[.0]){60,}+")
_EXACT = "NOTES="
_LONE = "In {} a lone candidate looks like a given, so each is read as one."


def read_hodoku(text: str, line: int) -> Puzzle | None:
    """Read an upper-case library line, or its cells alone. Return `None` for any other line."""
    if found := _LIBRARY.search(text):
        cells, deleted, *rest = [field.strip() for field in f"{found[1]}:".split(":")]
        if _LIBRARY.search(found[1]):
            raise BadPuzzle(f"Line {line} holds several puzzles. Give each a line of its own.")
    elif "+" in text and _PLACED.fullmatch(text.strip()):
        cells, deleted, rest = text.strip(), "", []
    else:
        return None
    tokens = _CELL.findall(cells)
    if len(tokens) != 81:
        raise BadPuzzle(f"Line {line}: a HoDoKu line has 81 cells, not {len(tokens)}.")
    for cell, token in enumerate(tokens):
        if token not in _BLANKS and token[-1] not in "123456789":
            raise _no_cell(token, cell, line)
    grid = tuple(0 if token in _BLANKS else int(token) for token in tokens)
    givens = tuple(0 if token[1:] else digit for token, digit in zip(tokens, grid, strict=True))
    notes = _left(grid, deleted, line)
    if exact := next((field for field in rest if field.startswith(_EXACT)), ""):
        if not re.fullmatch("[1-9]*(/[1-9]*){80}", exact := exact.removeprefix(_EXACT)):
            raise BadPuzzle(f"Line {line}: the notes at its end are damaged or cut off.")
        notes = [mask_of(map(int, digits)) for digits in exact.split("/")]
    return resumed(as_puzzle(givens), grid, notes)


def _left(grid: Grid, deleted: str, line: int = 0) -> list[int]:
    """Return the candidates that are not deleted. With none deleted, there are no notes."""
    notes = shape_for(9).candidates(grid) if deleted else [0] * 81
    for entry in deleted.split():
        if not re.fullmatch("[1-9]{3}", entry):
            raise BadPuzzle(
                f"Line {line}: the deleted candidate {entry[:20]!r} is not a digit, a row and a "
                "column."
            )
        digit, row, column = map(int, entry)
        notes[9 * row + column - 10] &= ~(1 << digit)
    return notes


def write_hodoku(givens: Grid, grid: Grid, notes: Sequence[int]) -> str:
    """Deletions cannot tell a cell without notes from one with all its candidates, nor hold a
    note that repeats a digit. Then the last field, which is free, has the very notes too."""
    shape = shape_for(9)
    cells = "".join("+" * (grid[c] != givens[c]) + write_grid([grid[c]]) for c in shape.cells)
    deleted = " ".join(
        "{}{}{}".format(digit, *shape.place(cell))
        for cell, free in enumerate(shape.candidates(grid))
        if notes[cell]
        for digit in members(free & ~notes[cell])
    )
    exact = _EXACT.lower() + "/".join(write_grid(members(mask)) for mask in notes)
    return f":0000:x:{cells}:{deleted}:::{'' if _left(grid, deleted) == list(notes) else exact}"


def read_string(text: str, line: int) -> Puzzle | None:
    """Read 729 upper-case characters, in which each candidate has a place of its own."""
    if len(text) < 600:
        return None
    marks = max(re.split('[,;:"]', "".join(text.split())), key=len)
    fitting = [mark in _BLANKS or mark == str(at % 9 + 1) for at, mark in enumerate(marks)]
    if not 600 < len(marks) < 800 or not all(fitting[:27]) or not marks.strip(_BLANKS):
        return None
    if len(marks) != 729:
        raise BadPuzzle(f"Line {line}: a candidate string has 729 characters, not {len(marks)}.")
    if not all(fitting):
        cell = fitting.index(False) // 9
        raise _no_cell(marks[9 * cell : 9 * cell + 9], cell, line)
    cells = [[int(it) for it in marks[at : at + 9] if it not in _BLANKS] for at in range(0, 729, 9)]
    givens = tuple(digits[0] if len(digits) == 1 else 0 for digits in cells)
    puzzle = as_puzzle(givens, _LONE.format("a candidate string"))
    return resumed(puzzle, givens, [mask_of(digits) for digits in cells])


def read_sdx(tokens: Sequence[str], line: int) -> Puzzle:
    """Read 81 tokens: `5` is a given, `U5` the player's digit, and `679` pencil marks."""
    givens, digits, notes = [0] * 81, [0] * 81, [0] * 81
    for cell, token in enumerate(tokens):
        if re.fullmatch("U[1-9]", token):
            digits[cell] = int(token[1])
        elif re.fullmatch("[1-9]{2,9}", token):
            notes[cell] = mask_of(map(int, token))
        elif re.fullmatch("[1-9]", token):
            givens[cell] = int(token)
        elif token[1:] or token not in _BLANKS:
            raise _no_cell(token, cell, line)
    return resumed(as_puzzle(tuple(givens), _LONE.format("an .sdx file")), digits, notes)


def write_sdx(givens: Grid, grid: Grid, notes: Sequence[int]) -> str:
    """A lone note is written twice, since once would make it a given."""
    tokens = []
    for given, digit, mask in zip(givens, grid, notes, strict=True):
        marks = write_grid(members(mask)) * (2 if mask.bit_count() == 1 else 1)
        tokens.append(str(given) if given else f"u{digit}" if digit else marks or "0")
    return "\n".join(" ".join(tokens[at : at + 9]) for at in range(0, 81, 9))


def _no_cell(token: str, cell: int, line: int) -> BadPuzzle:
    return BadPuzzle(f"Line {line}: {token[:20]!r} in {shape_for(9).name(cell)} is not a cell.")
