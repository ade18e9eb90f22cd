"""How a designer draws a killer's cages and changes a jigsaw's regions."""

from ludolog.api import IllegalMove, Reaction, evolve
from ludolog_sudoku import selection
from ludolog_sudoku.design import DrawCage, Trade, Uncage, check_cage
from ludolog_sudoku.entry import places
from ludolog_sudoku.moves import Move, apply
from ludolog_sudoku.rules import State
from ludolog_sudoku.ui import Ui


def totals(state: State, ui: Ui) -> range:
    """Return the sums that the selected cells can have."""
    digits, count = state.shape.digits, len(ui.cells)
    return range(sum(digits[:count]), sum(digits[-count:]) + 1)


def can_follow(state: State, ui: Ui, figure: int) -> bool:
    """Tell whether a sum can go on with a figure."""
    return any(str(total).startswith(f"{ui.total}{figure}") for total in totals(state, ui))


def press(state: State, ui: Ui, key: str) -> Reaction:
    """Answer "cage", "uncage" or "trade"."""
    if ui.total is not None:
        return Reaction(ui=evolve(ui, total=None))
    if not (cells := sorted(ui.cells)):
        raise IllegalMove("Select cells first: drag over them, or hold one and tap the others.")
    if key != "cage":
        return _done(state, ui, (Trade if key == "trade" else Uncage)(places(state, cells)))
    check_cage(state, cells)
    if all(digits := [state.grid[cell] for cell in cells]):
        return _done(state, ui, DrawCage(places(state, cells), sum(digits)))
    return Reaction(ui=evolve(ui, total="", held=None))


def type_sum(state: State, ui: Ui, figure: int) -> Reaction:
    """Take a figure. No sum that is allowed begins another, so a whole one needs no Enter."""
    allowed, typed = totals(state, ui), f"{ui.total}{figure}"
    if not can_follow(state, ui, figure):
        raise IllegalMove(f"These cells add up to {allowed[0]} to {allowed[-1]}.")
    if int(typed) not in allowed:
        return Reaction(ui=evolve(ui, total=typed))
    return _done(state, ui, DrawCage(places(state, sorted(ui.cells)), int(typed)))


def _done(state: State, ui: Ui, move: Move) -> Reaction:
    apply(state, move)  # A refusal must leave the selection as it is.
    return Reaction(ui=selection.only(ui, ui.cell), moves=(move,))
