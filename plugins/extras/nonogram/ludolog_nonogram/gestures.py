"""What taps, holds, drags and keys do."""

from ludolog.api import (
    Drag,
    Frame,
    Gesture,
    Hold,
    IllegalMove,
    Key,
    Press,
    Reaction,
    Tap,
    evolve,
    frozen,
    kit,
)
from ludolog.api.kit import Cell
from ludolog_nonogram import rules
from ludolog_nonogram.clues import grid_beside_clues
from ludolog_nonogram.lines import BLANK
from ludolog_nonogram.rules import SYMBOLS, Ink, Line, Mark, State

GRID = "grid"
"""The key of the board that takes gestures."""
_KEYS = {"f": Ink.FILL, "x": Ink.CROSS, "backspace": Ink.CLEAR, "delete": Ink.CLEAR}


@frozen
class Ui:
    """`stroke` has the cells of an unfinished stroke, from its start to the cursor."""

    pen: Ink = Ink.FILL
    cursor: Cell | None = None
    stroke: tuple[Cell, ...] = ()


def interact(state: State, frame: Frame, gesture: Gesture) -> Reaction | None:
    ui: Ui = frame.ui or Ui()
    grid = grid_beside_clues(state.setup)

    def paint(ink: Ink, *stroke: Cell) -> Reaction:
        move = stroke_move(state, ink, stroke)
        moves = [move] if move else []
        if move and frame.preferences["cross_out"]:
            moves += _crosses_after(state, move)
        return Reaction(ui=Ui(ui.pen, stroke[-1]), moves=tuple(moves))

    match gesture:
        case Press("fill" | "cross" as pen):
            return Reaction(ui=evolve(ui, pen=Ink(pen)))
        case Tap(board, x, y) | Hold(Tap(board, x, y)) if board == GRID:
            row, col = cell = grid.at(x, y)
            if cell in grid:
                other = Ink.CROSS if ui.pen is Ink.FILL else Ink.FILL
                return paint(other if isinstance(gesture, Hold) else ui.pen, cell)
            if col < 0 <= row < grid.rows:
                return _cross_out(state.row(row), ui)
            if row < 0 <= col < grid.cols:
                return _cross_out(state.column(col), ui)
        case Drag(start) if start.board == GRID and (cells := grid.stroke(gesture)):
            if cells[0] != grid.at(start.x, start.y):
                cells.reverse()
            if gesture.done:
                return paint(ui.pen, *cells)
            return Reaction(ui=Ui(ui.pen, cells[-1], tuple(cells)))
        case Key(name, True) if name in kit.ARROWS and ui.cursor:
            stroke = _stretch(grid, ui.stroke or (ui.cursor,), name)
            return Reaction(ui=Ui(ui.pen, stroke[-1], stroke))
        case Key(name) if name in kit.ARROWS or ui.cursor is None:
            return Reaction(ui=Ui(ui.pen, grid.step(ui.cursor, name)))
        case Key(name) if ui.cursor and (name in _KEYS or name in ("enter", "space")):
            return paint(_KEYS.get(name, ui.pen), *(ui.stroke or (ui.cursor,)))
        case Key("r") if ui.cursor:
            return _cross_out(state.row(ui.cursor[0]), ui)
        case Key("c") if ui.cursor:
            return _cross_out(state.column(ui.cursor[1]), ui)
    return None


def stroke_move(state: State, ink: Ink, stroke: tuple[Cell, ...]) -> Mark | None:
    """A stroke that starts on its own mark erases that mark. Any other paints the blanks, and
    paints over the other mark only if it starts on one."""
    first = state.at(stroke[0])
    if ink is Ink.CLEAR:
        over = set(SYMBOLS.values()) - {BLANK}
    elif first == SYMBOLS[ink]:
        ink, over = Ink.CLEAR, {first}
    else:
        over = {first, BLANK}
    cells = tuple(sorted(cell for cell in stroke if state.at(cell) in over))
    return Mark(cells, ink) if cells else None


def _stretch(grid: kit.Grid, stroke: tuple[Cell, ...], arrow: str) -> tuple[Cell, ...]:
    """Move a stroke's end on or back along its line."""
    (row, col), (down, right) = stroke[-1], kit.ARROWS[arrow]
    end = row + down, col + right
    if end in stroke:
        return stroke[:-1]
    straight = end[0] == stroke[0][0] or end[1] == stroke[0][1]
    return (*stroke, end) if straight and end in grid else stroke


def _crosses_after(state: State, move: Mark) -> list[Mark]:
    """Cross out the rest of each line that a fill finishes, unless it wins."""
    after = rules.apply(state, move)
    if move.ink is not Ink.FILL or after.solved:
        return []
    lines = {line for row, col in move.cells for line in (after.row(row), after.column(col))}
    rest = {cell for line in lines if line.finished for cell in line.blanks}
    return [Mark(tuple(sorted(rest)), Ink.CROSS)] if rest else []


def _cross_out(line: Line, ui: Ui) -> Reaction:
    if not line.finished:
        raise IllegalMove(f"Finish {line.name} first, and then cross out the rest.")
    if not line.blanks:
        raise IllegalMove(f"Nothing is left to cross out in {line.name}.")
    return Reaction(ui=evolve(ui, stroke=()), moves=(Mark(line.blanks, Ink.CROSS),))
