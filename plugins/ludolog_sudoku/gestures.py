"""Turns taps, presses and keys into moves, for cell-first and digit-first entry."""

from ludolog.api import Gesture, Key, Press, Reaction, Tap, evolve
from ludolog.api.kit import ARROWS, Grid
from ludolog_sudoku import actions
from ludolog_sudoku.grid import SYMBOLS, members
from ludolog_sudoku.rules import Note, Place, State
from ludolog_sudoku.sheet import cell_at
from ludolog_sudoku.ui import Ui

_DIGITS = {symbol.lower(): digit for digit, symbol in enumerate(SYMBOLS) if digit}
_DIGITS |= dict.fromkeys(("0", "backspace", "delete"), 0)


def interact(state: State, ui: Ui, gesture: Gesture) -> Reaction | None:
    size = state.shape.size
    match gesture:
        case Tap(x=x, y=y) if (cell := cell_at(size, x, y)) is not None:
            return _tap(state, ui, cell)
        case Press(key):
            return _press(state, ui, key)
        case Key(name) if name in ARROWS:
            cursor = None if ui.cell is None else divmod(ui.cell, size)
            row, column = Grid(size, size).step(cursor, name)
            return Reaction(ui=evolve(ui, cell=row * size + column))
        case Key("enter") if ui.cell is not None and ui.held is not None:
            return _tap(state, ui, ui.cell)
        case Key(name, shift) if _DIGITS.get(name, size + 1) <= size:
            if ui.cell is None:
                return _hold(ui, _DIGITS[name])
            return _enter(state, ui, ui.cell, _DIGITS[name], ui.pencil != shift)
    return None


def _tap(state: State, ui: Ui, cell: int) -> Reaction:
    if ui.held is None:
        # Only a given lets go at a second tap. On any other cell a digit is about to follow, and
        # with nothing selected it would start digit-first entry.
        let_go = cell == ui.cell and state.givens[cell]
        return Reaction(ui=evolve(ui, cell=None if let_go else cell))
    if given := state.givens[cell]:
        return Reaction(ui=evolve(ui, cell=cell, held=given))
    return _enter(state, evolve(ui, cell=cell), cell, ui.held, ui.pencil)


def _press(state: State, ui: Ui, key: str) -> Reaction | None:
    match key.split("="):
        case ["digit", symbol] if symbol.lower() in _DIGITS:
            return _press_digit(state, ui, _DIGITS[symbol.lower()])
        case ["erase"]:
            return _press_digit(state, ui, 0)
        case ["pencil"]:
            return Reaction(ui=evolve(ui, pencil=not ui.pencil))
        case ["digit-first"]:
            shape = state.shape
            unfinished = (digit for digit in shape.digits if state.grid.count(digit) < shape.size)
            return _hold(ui, next(unfinished, 1) if ui.held is None else ui.held)
        case ["hide"]:
            return Reaction(ui=evolve(ui, hiding=not ui.hiding))
    return actions.react(state, ui, key)


def _press_digit(state: State, ui: Ui, digit: int) -> Reaction:
    if ui.cell is None or ui.held is not None:
        return _hold(ui, digit)
    return _enter(state, ui, ui.cell, digit, ui.pencil)


def _hold(ui: Ui, digit: int) -> Reaction:
    """Take up a digit for digit-first entry, or put it down if it is held."""
    if digit == ui.held:
        return Reaction(ui=evolve(ui, cell=None, held=None))
    message = ""
    if ui.held is None:
        deed = f"enter {SYMBOLS[digit]}" if digit else "erase them"
        message = (
            f"Tap cells to {deed}. Press {SYMBOLS[digit] if digit else 'Erase'} again to stop."
        )
    return Reaction(ui=evolve(ui, cell=None, held=digit), message=message)


def _enter(state: State, ui: Ui, cell: int, digit: int, pencil: bool) -> Reaction:
    """Write, pencil or erase. Erasing takes the digit first, and the notes under it next."""
    row, column = state.shape.place(cell)
    moves: tuple[Place | Note, ...] = ()
    if digit and pencil and not state.design:
        moves = (Note(row, column, members(state.notes[cell] ^ 1 << digit)),)
    elif digit != state.grid[cell]:
        moves = (Place(row, column, digit),)
    elif not digit and state.notes[cell]:
        moves = (Note(row, column, ()),)
    return Reaction(ui=ui, moves=moves)
