"""What taps, holds and keys do."""

from ludolog.api import (
    DoubleTap,
    Frame,
    Gesture,
    Hold,
    Key,
    Press,
    Reaction,
    Tap,
    evolve,
    frozen,
    kit,
)
from ludolog_minesweeper.field import cells_of
from ludolog_minesweeper.rules import COVERED, DIGITS, FLAG, Chord, Dig, Flag, Move, View
from ludolog_minesweeper.solver import numbers_of, proved, singles

MARGIN = 0.5
"""The room for the names of the rows and columns."""


@frozen
class Ui:
    """`cursor` is the keyboard's row and column."""

    flagging: bool = False
    cursor: kit.Cell | None = None
    shows_safe: bool = False


def is_upright(view: View, frame: Frame) -> bool:
    """Say whether the rows are drawn as columns."""
    return bool(frame.preferences.get("upright")) and view.cols > view.rows


def turned(cell: kit.Cell, upright: bool) -> kit.Cell:
    """Turn a cell of the field into one of the drawing, or back."""
    return (cell[1], cell[0]) if upright else cell


def drawn_grid(view: View, upright: bool) -> kit.Grid:
    return kit.Grid(*turned((view.rows, view.cols), upright), x=MARGIN, y=MARGIN)


def as_shown(view: View, frame: Frame) -> View:
    """Add flags on the mines that one number proves, if the player prefers. They are no moves."""
    if not frame.preferences.get("obvious"):
        return view
    _, mines = proved([*singles(numbers_of(view))])
    return view.with_symbol(cells_of(mines & view.showing(COVERED)), FLAG)


def interact(view: View, frame: Frame, gesture: Gesture) -> Reaction | None:
    ui: Ui = frame.ui
    match gesture:
        case Press("flag"):
            return Reaction(ui=evolve(ui, flagging=not ui.flagging))
        case Press("safe"):
            return Reaction(ui=evolve(ui, shows_safe=not ui.shows_safe))
        case Key():
            return _key(view, frame, gesture)
        case (Tap() as tap) | Hold(tap) | DoubleTap(tap):
            upright = is_upright(view, frame)
            place = turned(drawn_grid(view, upright).at(tap.x, tap.y), upright)
            if place not in view.field.grid:
                return None
            flags = ui.flagging != isinstance(gesture, Hold)
            chords = not isinstance(gesture, Tap) or frame.preferences.get("chord") != "double"
            return Reaction(
                ui=evolve(ui, cursor=None), moves=_moves(view, frame, place, flags, chords)
            )
    return None


def _key(view: View, frame: Frame, key: Key) -> Reaction | None:
    ui: Ui = frame.ui
    if key.name not in (*kit.ARROWS, "enter", "space", "d", "f"):
        return None
    if ui.cursor is None:
        middle = view.rows // 2, view.cols // 2
        first = middle if view.start is None else view.field.grid.cells[view.start]
        return Reaction(ui=evolve(ui, cursor=first))
    if key.name in kit.ARROWS:
        upright = is_upright(view, frame)
        place = drawn_grid(view, upright).step(turned(ui.cursor, upright), key.name)
        return Reaction(ui=evolve(ui, cursor=turned(place, upright)))
    flags = {"d": False, "f": True}.get(key.name, ui.flagging != key.shift)
    return Reaction(moves=_moves(view, frame, ui.cursor, flags, True))


def _moves(
    view: View, frame: Frame, place: kit.Cell, flags: bool, chords: bool
) -> tuple[Move, ...]:
    shown, cell = as_shown(view, frame), view.field.index(place)
    symbol = shown.cells[cell]
    if symbol in DIGITS:
        if not (chords and shown.beside(cell, COVERED)):
            return ()
        unplayed = [it for it in shown.beside(cell, FLAG) if view.cells[it] != FLAG]
        return *(Flag(*view.field.grid.cells[it]) for it in unplayed), Chord(*place)
    if symbol != view.cells[cell]:
        return ()
    return (Flag(*place, symbol != FLAG) if flags and view.begun else Dig(*place),)
