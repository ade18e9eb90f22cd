"""Moves and grids as text."""

import re

from ludolog.api import MalformedMove
from ludolog_sudoku.design import Complete, DrawCage, Hide, Show, Trade, Uncage
from ludolog_sudoku.grid import SYMBOLS, Grid, members, write_grid
from ludolog_sudoku.marking import COLOURS, ClearColours, Mark, Tint
from ludolog_sudoku.moves import Move
from ludolog_sudoku.rules import (
    ClearNotes,
    FillNotes,
    Note,
    Place,
    Places,
    State,
    breaks_sum,
    cell_of,
)
from ludolog_sudoku.shape import shape_of

_WORDS: dict[str, Move] = {
    "notes": FillNotes(),
    "clear-notes": ClearNotes(),
    "clear-colours": ClearColours(),
    "show": Show(),
}
_USAGE = {
    False: "r3c4=7, r3c4=0 to erase, r3c4:257 for notes, r3c4,r3c5:+2, r3c4:corner+2, r3c4:+green, "
    "r3c4:2=green, notes, clear-notes, clear-colours, check, back, solution",
    True: "r3c4=7, r3c4=0 to erase, r3c4,r3c5:cage=9, r3c4:uncage, r3c4,r4c5:trade, check, "
    "complete, hide=LEVEL, show, play",
}
_CELL = r"R([0-9]{1,2})C([0-9]{1,2})"
_COLOUR = "|".join(COLOURS).upper()


def _names(cells: Places, between: str = ",") -> str:
    return between.join(f"r{row}c{column}" for row, column in cells)


def _colour_names(colours: tuple[int, ...]) -> list[str]:
    return [COLOURS[colour - 1] for colour in colours]


def write_move(move: Move) -> str:
    match move:
        case Place(row, column, digit, keep, quiet):
            return (
                f"r{row}c{column}={SYMBOLS[digit] if digit else 0}"
                + "/keep" * keep
                + "/quiet" * quiet
            )
        case Note(row, column, digits):
            return f"r{row}c{column}:{write_grid(digits)}"
        case Mark("colour", cells, colours, on):
            return f"{_names(cells)}:{'-+'[on]}{','.join(_colour_names(colours))}"
        case Mark(kind, cells, digits, on):
            return f"{_names(cells)}:{kind.removeprefix('note')}{'-+'[on]}{write_grid(digits)}"
        case Tint(cells, digit, colour):
            return f"{_names(cells)}:{SYMBOLS[digit]}={('none', *COLOURS)[colour]}"
        case Complete(grid):
            return f"complete={grid}"
        case Hide(grid):
            return f"hide={grid}"
        case DrawCage(cells, total):
            return f"{_names(cells)}:cage={total}"
        case Uncage(cells) | Trade(cells):
            return f"{_names(cells)}:{'trade' if isinstance(move, Trade) else 'uncage'}"
    return next(word for word, meaning in _WORDS.items() if type(meaning) is type(move))


def read_moves(text: str, state: State) -> list[Move]:
    """Read a move in either letter case. A digit or a set of notes makes one for each cell."""
    word = "".join(text.split()).upper()
    if word == "NOTES":
        return [FillNotes(keep=any(state.removed))]
    if word.lower() in _WORDS:
        return [_WORDS[word.lower()]]
    if found := re.fullmatch(r"(COMPLETE|HIDE)=([1-9A-G.]{16,256})", word):
        return [Complete(found[2]) if found[1] == "COMPLETE" else Hide(found[2])]
    if found := re.fullmatch(f"(?P<cells>{_CELL}(?:,{_CELL})*)(?P<deed>[:=].*)", word):
        cells = dict.fromkeys((int(r), int(c)) for r, c in re.findall(_CELL, found["cells"]))
        if moves := _read_deed(tuple(cells), found["deed"]):
            return moves
    usage = _USAGE[state.design]
    raise MalformedMove(f"{text[:40]!r} is not a move here. Try {usage}, save or copy.")


def _read_deed(cells: Places, deed: str) -> list[Move]:
    """A digit over 9 may also be a number, as in `r1c1=12`."""
    if found := re.fullmatch(r"=([0-9]{1,2}|[A-G.])(/KEEP)?(/QUIET)?", deed):
        digit = int(found[1]) if found[1].isdigit() else SYMBOLS.index(found[1])
        return [Place(*cell, digit, bool(found[2]), bool(found[3])) for cell in cells]
    if found := re.fullmatch(r":([1-9A-G]{0,16})", deed):
        return [Note(*cell, _read_digits(found[1])) for cell in cells]
    if found := re.fullmatch(r":(CORNER)?([+-])([1-9A-G]{1,16})", deed):
        kind = "corner" if found[1] else "note"
        return [Mark(kind, cells, _read_digits(found[3]), found[2] == "+")]
    if found := re.fullmatch(f":([+-])((?:{_COLOUR})(?:,(?:{_COLOUR}))*)", deed):
        colours = sorted({COLOURS.index(name) + 1 for name in found[2].lower().split(",")})
        return [Mark("colour", cells, tuple(colours), found[1] == "+")]
    if found := re.fullmatch(f":([1-9A-G])=(NONE|{_COLOUR})", deed):
        return [Tint(cells, SYMBOLS.index(found[1]), ("none", *COLOURS).index(found[2].lower()))]
    if found := re.fullmatch(r":CAGE=([0-9]{1,3})", deed):
        return [DrawCage(cells, int(found[1]))]
    return [Trade(cells)] if deed == ":TRADE" else [Uncage(cells)] if deed == ":UNCAGE" else []


def _read_digits(symbols: str) -> tuple[int, ...]:
    return tuple(sorted(map(SYMBOLS.index, set(symbols))))


def describe(before: State, move: Move, after: State) -> str:
    match move:
        case Place():
            return _describe_place(before, move, after)
        case Note():
            cell = cell_of(after, move)
            marks = " ".join(write_grid(members(after.notes[cell])))
            return f"{f'Notes {marks}' if marks else 'No notes'} in {after.shape.where(cell)}"
        case Mark("colour", cells, colours, on):
            names = " and ".join(_colour_names(colours))
            return f"{names.capitalize() if on else f'Erased {names}'} in {_where(cells)}"
        case Mark(kind, cells, digits, on):
            noun = ("corner note" if kind == "corner" else "note") + "s" * (len(digits) > 1)
            marks = " ".join(write_grid(digits))
            return f"{noun.capitalize() if on else f'Erased {noun}'} {marks} in {_where(cells)}"
        case Tint(cells, digit, colour):
            paint = COLOURS[colour - 1].capitalize() if colour else "No colour"
            return f"{paint} on note {SYMBOLS[digit]} in {_where(cells)}"
        case FillNotes():
            return "Filled in all notes"
        case ClearNotes():
            return "Cleared all notes"
        case ClearColours():
            return "Cleared all colours"
        case Complete():
            return "Completed the grid"
        case Hide():
            return f"Hid {after.grid.count(0)} of {len(after.grid)} cells"
        case DrawCage(cells, total):
            return f"A cage of {total} round {_where(cells)}"
        case Uncage(cells):
            return f"Uncaged {_where(cells)}"
        case Trade(cells):
            return f"{_names(cells, ' and ')} traded regions"
    return "Showed the solution"


def _describe_place(before: State, move: Place, after: State) -> str:
    cell, shape = cell_of(after, move), after.shape
    if not move.digit:
        return f"Erased {SYMBOLS[before.grid[cell]]} in {shape.where(cell)}"
    fault = ""
    if cell in after.repeats:
        fault = ", a repeat"
    elif breaks_sum(after, cell):
        fault = ", a wrong sum"
    return f"{SYMBOLS[move.digit]} in {shape.where(cell)}{'' if move.quiet else fault}"


def _where(cells: Places) -> str:
    if len(cells) == 1:
        return "row {}, column {}".format(*cells[0])
    return _names(cells, ", ") if len(cells) < 4 else f"{len(cells)} cells"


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
