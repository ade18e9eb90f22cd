"""The moves that a key of the keypad makes in the selected cells.

A digit, a note or a colour goes into all of them. If all have it already, it comes out.
"""

from functools import reduce
from operator import or_

from ludolog.api import IllegalMove, Options
from ludolog_sudoku.grid import SYMBOLS, members
from ludolog_sudoku.marking import Mark, Tint, marks_of
from ludolog_sudoku.moves import Move
from ludolog_sudoku.rules import Note, Place, Places, State
from ludolog_sudoku.ui import Ui


def moves_for(state: State, ui: Ui, value: int, preferences: Options) -> tuple[Move, ...]:
    """Return the moves for a digit or a colour, or for the eraser, which is 0."""
    cells = sorted(ui.cells)
    if ui.mode == "colour" and ui.target:
        return _tint(state, cells, ui.target, value)
    if not value:
        return _erase(state, cells, ui.mode)
    if ui.mode == "digit":
        return _write(state, cells, value, preferences)
    cells = _takers(state, cells, ui.mode) or cells[:1]  # The rules say why that one cannot.
    marks = marks_of(state, ui.mode)
    on = not all(marks[cell] >> value & 1 for cell in cells)
    return (_mark(state, ui.mode, cells, 1 << value, on),)


def places(state: State, cells: list[int]) -> Places:
    return tuple(map(state.shape.place, cells))


def _takers(state: State, cells: list[int], kind: str) -> list[int]:
    return [cell for cell in cells if kind == "colour" or not state.grid[cell]]


def _mark(state: State, kind: str, cells: list[int], values: int, on: bool) -> Move:
    if kind == "note" and len(cells) == 1:
        notes = state.notes[cells[0]]
        notes = notes | values if on else notes & ~values
        return Note(*state.shape.place(cells[0]), members(notes))
    return Mark(kind, places(state, cells), members(values), on)


def _write(state: State, cells: list[int], digit: int, preferences: Options) -> tuple[Move, ...]:
    cells = [cell for cell in cells if not state.givens[cell]] or cells[:1]
    lacking = [cell for cell in cells if state.grid[cell] != digit]
    if not lacking:
        # A lone digit stays, so that a second tap on its key does no harm.
        return _erase(state, cells, "digit") if cells[1:] else ()
    keep = not (state.design or preferences["tidy"])
    quiet = not state.design and preferences["flags"] == "none"
    return tuple(Place(*place, digit, keep, quiet) for place in places(state, lacking))


def _erase(state: State, cells: list[int], mode: str) -> tuple[Move, ...]:
    """Erase the first kind of thing that any of the cells has."""
    order = {"colour": ("colour",), "corner": ("corner", "digit", "note", "colour")}
    for kind in order.get(mode, ("digit", "note", "corner", "colour")):
        if kind == "digit":
            if written := [cell for cell in cells if state.grid[cell] != state.givens[cell]]:
                return tuple(Place(*place, 0) for place in places(state, written))
            continue
        marks = marks_of(state, kind)
        if marked := [cell for cell in _takers(state, cells, kind) if marks[cell]]:
            return (_mark(state, kind, marked, reduce(or_, (marks[it] for it in marked)), False),)
    refused = mode != "colour" and all(state.givens[cell] for cell in cells)
    return (Place(*state.shape.place(cells[0]), 0),) if refused else ()


def _tint(state: State, cells: list[int], digit: int, colour: int) -> tuple[Move, ...]:
    cells = [cell for cell in _takers(state, cells, "note") if state.notes[cell] >> digit & 1]
    if not cells:
        raise IllegalMove(f"No selected cell has the note {SYMBOLS[digit]}.")
    colours = {cell: has for cell, noted, has in state.tints if noted == digit and cell in cells}
    if all(colours.get(cell) == colour for cell in cells):
        colour = 0
    return (Tint(places(state, cells), digit, colour),) if colour or colours else ()
