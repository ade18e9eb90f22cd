"""Moves and grids as text."""

import re

from ludolog.api import MalformedMove
from ludolog_sudoku.grid import SYMBOLS, Grid, members, write_grid
from ludolog_sudoku.rules import (
    ClearNotes,
    Complete,
    FillNotes,
    Hide,
    Move,
    Note,
    Place,
    Show,
    State,
    cell_of,
)
from ludolog_sudoku.shape import shape_of

_WORDS: dict[str, Move] = {"notes": FillNotes(), "clear-notes": ClearNotes(), "show": Show()}
_USAGE = {
    False: "r3c4=7, r3c4=0 to erase, r3c4:257 for notes, notes, clear-notes, check, back, solution",
    True: "r3c4=7, r3c4=0 to erase, check, complete, hide=LEVEL, show, play",
}


def write_move(move: Move) -> str:
    match move:
        case Place(row, column, digit):
            return f"r{row}c{column}={SYMBOLS[digit] if digit else 0}"
        case Note(row, column, digits):
            return f"r{row}c{column}:{write_grid(digits)}"
        case Complete(grid):
            return f"complete={grid}"
        case Hide(grid):
            return f"hide={grid}"
    return next(word for word, meaning in _WORDS.items() if meaning == move)


def read_move(text: str, design: bool) -> Move:
    """Read a move in either letter case. A digit over 9 may also be a number, as in `r1c1=12`."""
    word = "".join(text.split()).upper()
    if word.lower() in _WORDS:
        return _WORDS[word.lower()]
    if found := re.fullmatch(r"R([0-9]{1,2})C([0-9]{1,2})=([0-9]{1,2}|[A-G.])", word):
        digit = int(found[3]) if found[3].isdigit() else SYMBOLS.index(found[3])
        return Place(int(found[1]), int(found[2]), digit)
    if found := re.fullmatch(r"R([0-9]{1,2})C([0-9]{1,2}):([1-9A-G]{0,16})", word):
        return Note(int(found[1]), int(found[2]), tuple(sorted(map(SYMBOLS.index, set(found[3])))))
    if found := re.fullmatch(r"(COMPLETE|HIDE)=([1-9A-G.]{16,256})", word):
        return Complete(found[2]) if found[1] == "COMPLETE" else Hide(found[2])
    raise MalformedMove(f"{text[:40]!r} is not a move here. Try {_USAGE[design]}, save or copy.")


def describe(before: State, move: Move, after: State) -> str:
    match move:
        case Place(digit=digit):
            cell = cell_of(after, move)
            where = after.shape.where(cell)
            if not digit:
                return f"Erased {SYMBOLS[before.grid[cell]]} in {where}"
            return f"{SYMBOLS[digit]} in {where}" + ", a repeat" * (cell in after.repeats)
        case Note():
            cell = cell_of(after, move)
            marks = " ".join(write_grid(members(after.notes[cell])))
            return f"{f'Notes {marks}' if marks else 'No notes'} in {after.shape.where(cell)}"
        case FillNotes():
            return "Filled in all notes"
        case ClearNotes():
            return "Cleared all notes"
        case Complete():
            return "Completed the grid"
        case Hide():
            return f"Hid {after.grid.count(0)} of {len(after.grid)} cells"
    return "Showed the solution"


def _rows(grid: Grid) -> list[str]:
    return [write_grid(grid[cell] for cell in row.cells) for row in shape_of(grid).rows]


def diagram(grid: Grid) -> str:
    """Return a grid with bars and rules between its boxes."""
    high, box = shape_of(grid).box
    lines = []
    for number, row in enumerate(_rows(grid)):
        if number and number % high == 0:
            lines.append("-+-".join(["-" * (2 * box - 1)] * high))
        lines.append(" | ".join(" ".join(row[at : at + box]) for at in range(0, len(row), box)))
    return "\n".join(lines)


def write_sdk(grid: Grid) -> str:
    return "\n".join(_rows(grid)) + "\n"


def write_config(grid: Grid) -> str:
    return f"{shape_of(grid).box[0]},{write_grid(grid).replace('.', '_')}"
