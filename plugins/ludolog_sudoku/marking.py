"""The moves that mark many cells at once, with notes, corner notes and colours."""

from ludolog.api import IllegalMove, evolve, frozen
from ludolog_sudoku.grid import SYMBOLS, mask_of
from ludolog_sudoku.rules import Masks, Places, State, cells_of, check_notable, with_notes

COLOURS = ("green", "orange", "purple", "yellow", "blue", "pink", "teal", "red", "grey")
"""The log knows them by their numbers, from 1."""


@frozen
class Mark:
    """Puts digits or colours `on` cells, or takes them off.

    `kind` is "note", "corner" or "colour".
    """

    kind: str
    cells: Places
    values: tuple[int, ...]
    on: bool


@frozen
class Tint:
    """Colours one candidate in some cells. Colour 0 is none."""

    cells: Places
    digit: int
    colour: int


@frozen
class ClearColours:
    """Takes all colours off cells and candidates."""


def marks_of(state: State, kind: str) -> Masks:
    kinds = {"note": state.notes, "corner": state.corners, "colour": state.colours}
    if kind not in kinds:
        raise IllegalMove("A mark is a note, a corner note or a colour.")
    return kinds[kind]


def _check_colours(colours: tuple[int, ...]) -> None:
    if not all(0 < colour <= len(COLOURS) for colour in colours):
        raise IllegalMove(f"The colours are {', '.join(COLOURS)}.")


def mark(state: State, move: Mark) -> State:
    before, cells = marks_of(state, move.kind), cells_of(state, move.cells)
    marks = list(before)
    for cell in cells:
        if move.kind == "colour":
            _check_colours(move.values)
        else:
            check_notable(state, cell, move.values)
        values = mask_of(move.values)
        marks[cell] = marks[cell] | values if move.on else marks[cell] & ~values
    if tuple(marks) == before:
        raise IllegalMove("Those marks are there already." if move.on else "There is no such mark.")
    if move.kind == "colour":
        return evolve(state, colours=tuple(marks))
    if move.kind == "corner":
        return evolve(state, corners=tuple(marks))
    for cell in cells:
        state = with_notes(state, cell, marks[cell])
    return state


def tint(state: State, move: Tint) -> State:
    cells, digit = cells_of(state, move.cells), move.digit
    _check_colours((move.colour,) if move.colour else ())
    for cell in cells:
        check_notable(state, cell, (digit,))
        if not state.notes[cell] >> digit & 1:
            raise IllegalMove(f"There is no note {SYMBOLS[digit]} in {state.shape.where(cell)}.")
    tints = {it for it in state.tints if it[1] != digit or it[0] not in cells}
    tints |= {(cell, digit, move.colour) for cell in cells if move.colour}
    if tints == state.tints:
        raise IllegalMove("That colour is there already." if move.colour else "It has no colour.")
    return evolve(state, tints=frozenset(tints))


def without_loose_tints(state: State) -> State:
    """A candidate takes its colour with it when it goes."""
    loose = {it for it in state.tints if not state.notes[it[0]] >> it[1] & 1}
    return evolve(state, tints=state.tints - loose) if loose else state


def has_colours(state: State) -> bool:
    return bool(state.tints) or any(state.colours)


def clear_colours(state: State) -> State:
    if not has_colours(state):
        raise IllegalMove("There are no colours.")
    return evolve(state, colours=(0,) * len(state.grid), tints=frozenset())
