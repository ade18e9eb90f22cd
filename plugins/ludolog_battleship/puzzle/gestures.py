"""What taps, drags and keys do."""

from ludolog.api import Drag, Gesture, IllegalMove, Key, Press, Reaction, Tap, evolve, frozen
from ludolog.api.kit import ARROWS, Cell, cell_name
from ludolog_battleship.drawing import grid
from ludolog_battleship.puzzle import rules
from ludolog_battleship.puzzle.rules import OPEN, SHIP, SYMBOLS, WATER, Ink, Lane, Mark, State

GRID = "grid"
"""The key of the board that takes gestures."""
_INK_KEYS = {"w": Ink.WATER, "s": Ink.SHIP, "backspace": Ink.CLEAR, "delete": Ink.CLEAR}


@frozen
class Ui:
    """Input so far: `pen` is the mark of a first tap, and `stroke` an unfinished drag's move."""

    pen: Ink = Ink.WATER
    cursor: Cell | None = None
    stroke: Mark | None = None


def interact(state: State, ui: Ui, gesture: Gesture) -> Reaction | None:
    setup, ui = state.setup, evolve(ui, stroke=None)
    sea = grid(setup.rows, setup.cols)
    match gesture:
        case Press("water" | "ship" | "clear" as pen):
            return Reaction(ui=evolve(ui, pen=Ink(pen)))
        case Tap(board, x, y) if board == GRID:
            return _tap(state, ui.pen, sea.at(x, y))
        case Drag(start, x, y, done) if start.board == GRID:
            if done and sea.at(start.x, start.y) == sea.at(x, y):  # It only wobbled: a tap.
                return _tap(state, ui.pen, sea.at(x, y))
            stroke = _stroke(state, ui.pen, sea.stroke(gesture))
            if done:
                return Reaction(ui=Ui(ui.pen), moves=(stroke,) if stroke else ())
            return Reaction(ui=Ui(ui.pen, stroke=stroke))
        case Key(name) if name in ARROWS or ui.cursor is None:
            return Reaction(ui=evolve(ui, cursor=sea.step(ui.cursor, name)))
        case Key("enter" | "space") if ui.cursor:
            return Reaction(moves=(_cycle(state, ui.pen, ui.cursor),))
        case Key(name) if name in _INK_KEYS and ui.cursor:
            changes = state.at(ui.cursor) != SYMBOLS[_INK_KEYS[name]]
            return Reaction(moves=(Mark((ui.cursor,), _INK_KEYS[name]),) if changes else ())
        case Key("r") if ui.cursor:
            return Reaction(moves=(_fill(state, rules.row_lane(setup, ui.cursor[0])),))
        case Key("c") if ui.cursor:
            return Reaction(moves=(_fill(state, rules.col_lane(setup, ui.cursor[1])),))
    return None


def _tap(state: State, pen: Ink, cell: Cell) -> Reaction:
    setup, (row, col) = state.setup, cell
    move = None
    if setup.holds(cell):
        move = _cycle(state, pen, cell)
    elif 0 <= row < setup.rows and col >= setup.cols:
        move = _fill(state, rules.row_lane(setup, row))
    elif 0 <= col < setup.cols and row >= setup.rows:
        move = _fill(state, rules.col_lane(setup, col))
    return Reaction(ui=Ui(pen), moves=(move,) if move else ())


def _cycle(state: State, pen: Ink, cell: Cell) -> Mark:
    """Take a cell from empty to the pen's mark, then to the other mark, and back to empty."""
    if state.setup.given(cell) != OPEN:
        raise IllegalMove(f"{cell_name(cell)} is given, and cannot change.")
    if state.at(cell) == OPEN:
        if pen is Ink.CLEAR:
            raise IllegalMove("There is nothing to erase here. Pick Water or Ship to mark it.")
        return Mark((cell,), pen)
    if state.at(cell) == SYMBOLS[pen]:
        return Mark((cell,), Ink.SHIP if pen is Ink.WATER else Ink.WATER)
    return Mark((cell,), Ink.CLEAR)


def _stroke(state: State, pen: Ink, path: list[Cell]) -> Mark | None:
    """Mark the empty cells of a drag with the pen, or erase its marked ones."""
    cells = tuple(
        cell
        for cell in path
        if state.setup.given(cell) == OPEN and (state.at(cell) == OPEN) != (pen is Ink.CLEAR)
    )
    return Mark(cells, pen) if cells else None


def _fill(state: State, lane: Lane) -> Mark:
    """Complete a row or column whose tally leaves no choice."""
    if lane.tally is None:
        raise IllegalMove(f"The tally of {lane.name} is hidden.")
    empty, ships = state.marked(lane.cells, OPEN), len(state.marked(lane.cells, SHIP))
    if ships > lane.tally:
        raise IllegalMove(f"There are too many ship cells in {lane.name}.")
    if len(state.marked(lane.cells, WATER)) > len(lane.cells) - lane.tally:
        raise IllegalMove(f"There is too much water in {lane.name}.")
    if not empty:
        raise IllegalMove(f"Nothing is left to mark in {lane.name}.")
    if ships == lane.tally:
        return Mark(empty, Ink.WATER)
    if ships + len(empty) == lane.tally:
        return Mark(empty, Ink.SHIP)
    raise IllegalMove(f"The tally of {lane.name} is not met: it needs {lane.tally - ships} more.")
