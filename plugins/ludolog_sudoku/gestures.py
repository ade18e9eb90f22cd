"""Turns touches, presses and keys into moves, for cell-first and digit-first entry."""

from ludolog.api import Drag, Frame, Gesture, Hold, Key, Options, Press, Reaction, Tap, evolve
from ludolog.api.kit import ARROWS
from ludolog_sudoku import actions, caging, controls, entry, moves, selection
from ludolog_sudoku.grid import SYMBOLS
from ludolog_sudoku.marking import COLOURS
from ludolog_sudoku.rules import State
from ludolog_sudoku.sheet import cell_at
from ludolog_sudoku.ui import Ui

_DIGITS = {symbol.lower(): digit for digit, symbol in enumerate(SYMBOLS) if digit}
_DIGITS |= dict.fromkeys(("0", "backspace", "delete"), 0)
_WORDS = {"m": "notes", "x": "mode=corner", "v": "mode=colour", "z": "mode=digit"}
"""The keys of play that may have no control on show."""


def interact(state: State, frame: Frame, gesture: Gesture) -> Reaction | None:
    ui, size, liked = frame.ui or Ui(), state.shape.size, frame.preferences
    match gesture:
        case Tap(x=x, y=y) if (cell := cell_at(size, x, y)) is not None:
            return _tap(state, ui, cell, liked)
        case Hold(Tap(x=x, y=y)) if (cell := cell_at(size, x, y)) is not None:
            return _long_tap(state, ui, cell, liked)
        case Drag():
            return _drag(state, ui, gesture, liked)
        case Press(key):
            return _press(state, ui, key, frame)
        case Key(name, False) if name in _WORDS and not state.design:
            return _press(state, ui, _WORDS[name], frame)
        case Key(name, shift):
            return _key(state, ui, name, shift, liked)
    return None


def _tap(state: State, ui: Ui, cell: int, liked: Options) -> Reaction:
    if ui.gathering:
        return Reaction(ui=selection.toggled(ui, cell))
    if ui.held is None:
        # Only a given lets go at a second tap. On any other cell a digit is about to follow, and
        # with nothing selected it would start digit-first entry.
        let_go = ui.cells == {cell} and state.givens[cell]
        return Reaction(ui=selection.only(ui, None if let_go else cell))
    ui = selection.only(ui, cell)
    if (given := state.givens[cell]) and ui.mode != "colour":
        return Reaction(ui=evolve(ui, held=given))
    return _enter(state, ui, ui.held or 0, liked)


def _long_tap(state: State, ui: Ui, cell: int, liked: Options) -> Reaction:
    if ui.held is not None:
        return _tap(state, ui, cell, liked)
    return Reaction(ui=selection.gathering(ui, cell))


def _drag(state: State, ui: Ui, drag: Drag, liked: Options) -> Reaction | None:
    """A held mark is brushed over the cells. A held digit would only repeat, so it is put down."""
    if (after := selection.dragged(state.shape.size, ui, drag)) is None:
        cell = cell_at(state.shape.size, drag.start.x, drag.start.y)
        return _tap(state, ui, cell, liked) if drag.done and cell is not None else None
    if after.held and after.mode == "digit" and len(after.cells) > 1:
        return Reaction(ui=evolve(after, held=None))
    if drag.done and after.held is not None:
        return _enter(state, after, after.held, liked)
    return Reaction(ui=after)


def _key(state: State, ui: Ui, name: str, shift: bool, liked: Options) -> Reaction | None:
    if name in ARROWS:
        return Reaction(ui=selection.stepped(state.shape.size, ui, name, shift))
    if name == "enter" and ui.cell is not None:
        if shift:
            return _long_tap(state, ui, ui.cell, liked)
        return _tap(state, ui, ui.cell, liked) if ui.gathering or ui.held is not None else None
    digit = 0 if name == "space" and state.design and ui.cells else _DIGITS.get(name, -1)
    if ui.total is not None:
        if name.isdecimal():
            return caging.type_sum(state, ui, int(name))
        return Reaction(ui=evolve(ui, total="")) if digit == 0 else None
    if digit > 0 and shift and ui.mode == "colour":
        return _aim(state, ui, 0 if digit == ui.target else digit)
    if not 0 <= digit <= (len(COLOURS) if ui.mode == "colour" else state.shape.size):
        return None
    if not ui.cells:
        return _take_up(ui, digit)
    if state.design:
        return _type_on(state, ui, digit, name, liked)
    mode = ("note" if ui.mode == "digit" else "digit") if shift and digit else ui.mode
    return evolve(_enter(state, evolve(ui, mode=mode), digit, liked), ui=_entered(ui))


def _press(state: State, ui: Ui, key: str, frame: Frame) -> Reaction | None:
    match key.split("="):
        case ["digit", figure] if ui.total is not None and figure.isdecimal():
            return caging.type_sum(state, ui, int(figure))
        case ["digit", symbol] if symbol.lower() in _DIGITS:
            return _press_key(state, ui, _DIGITS[symbol.lower()], frame.preferences)
        case ["colour", name] if name in COLOURS:
            return _press_key(state, ui, COLOURS.index(name) + 1, frame.preferences)
        case ["erase"] if ui.total is not None:
            return Reaction(ui=evolve(ui, total=""))
        case ["erase"]:
            return _press_key(state, ui, 0, frame.preferences)
        case ["pencil"]:
            return _switch(ui, "note")
        case ["mode", mode]:
            return _switch(ui, mode)
        case ["target", digit]:
            return _aim(state, ui, int(digit))
        case ["digit-first"]:
            shape = state.shape
            unfinished = (digit for digit in shape.digits if state.grid.count(digit) < shape.size)
            first = 1 if ui.mode == "colour" else next(unfinished, 1)
            return _take_up(ui, first if ui.held is None else ui.held)
        case ["hide"]:
            return Reaction(ui=evolve(ui, hiding=not ui.hiding, total=None))
        case ["cage" | "uncage" | "trade"]:
            return caging.press(state, ui, key)
    if question := controls.question(state, ui, key, frame.may_help):
        return Reaction(request=question)
    return actions.react(state, ui, key)


def _switch(ui: Ui, mode: str) -> Reaction:
    """Switch a mode on, or off if it is on. A held digit does not become a colour."""
    mode = "digit" if mode == ui.mode else mode
    held = None if "colour" in (mode, ui.mode) else ui.held
    expert = ui.expert or mode in ("corner", "colour")
    return Reaction(ui=evolve(ui, mode=mode, held=held, expert=expert))


def _aim(state: State, ui: Ui, digit: int) -> Reaction | None:
    return Reaction(ui=evolve(ui, target=digit)) if digit <= state.shape.size else None


def _press_key(state: State, ui: Ui, value: int, liked: Options) -> Reaction:
    if not ui.cells or ui.held is not None:
        return _take_up(ui, value)
    if state.design and value:
        return _type_on(state, ui, value, "", liked)
    return _enter(state, ui, value, liked)


def _take_up(ui: Ui, value: int) -> Reaction:
    """Take up a key for digit-first entry, or put it down if it is held."""
    if value == ui.held:
        return Reaction(ui=evolve(selection.only(ui, None), held=None))
    if not value:
        name, deed = "Erase", "erase them"
    elif ui.mode == "colour":
        name, deed = COLOURS[value - 1].capitalize(), "colour them"
    else:
        name, deed = SYMBOLS[value], f"enter {SYMBOLS[value]}"
    message = f"Tap cells to {deed}. Press {name} again to stop." * (ui.held is None)
    return Reaction(ui=evolve(selection.only(ui, None), held=value), message=message)


def _entered(ui: Ui) -> Ui:
    return evolve(ui, gathering=False) if ui.gathering else ui


def _enter(state: State, ui: Ui, value: int, liked: Options) -> Reaction:
    return Reaction(ui=_entered(ui), moves=entry.moves_for(state, ui, value, liked))


def _type_on(state: State, ui: Ui, digit: int, key: str, liked: Options) -> Reaction:
    """Enter a design's digit and move on, as in a text: Backspace goes back over a blank."""
    cell = min(ui.cells)
    if len(ui.cells) > 1 or key == "delete":
        return _enter(state, ui, digit, liked)
    if key == "backspace":
        back = cell if state.grid[cell] else max(cell - 1, 0)
        return _enter(state, selection.only(ui, back), 0, liked)
    made = entry.moves_for(state, ui, digit, liked)
    for move in made:
        moves.apply(state, move)  # A refusal must leave the cursor where it is.
    return Reaction(ui=selection.only(ui, min(cell + 1, len(state.grid) - 1)), moves=made)
