"""Writes a puzzle, or the position so far, in forms that `read_puzzles` reads back."""

from ludolog.api import IllegalMove
from ludolog_sudoku.formats import candidates, documents, solo
from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.notation import write_config, write_sdk
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import CLASSIC, Shape

_NINE = {"hodoku": candidates.write_hodoku, "sdx": candidates.write_sdx}
_LIMITS = {
    "sdk": "An .sdk file holds only a classic Sudoku. Use one line instead.",
    "config": "A configuration string holds only a classic with square boxes. Use one line.",
    "hodoku": "A HoDoKu line holds only a classic 9×9. Use sav or ipuz instead.",
    "sdx": "An .sdx file holds only a classic 9×9. Use sav or ipuz instead.",
    "sav": "A Solo save cannot hold these regions or cages. Use ipuz instead.",
}


def one_line(shape: Shape, grid: Grid) -> str:
    """Return a classic's cells or a variant's Solo id, and ipuz where no id can hold the layout."""
    if shape.layout == CLASSIC:
        return write_grid(grid)
    if solo.holds(shape):
        return solo.write_id(shape, grid)
    return documents.write_ipuz(shape, grid, grid, (0,) * len(grid))


def holds(form: str, shape: Shape) -> bool:
    is_classic = shape.layout == CLASSIC
    match form:
        case "sdk":
            return is_classic
        case "config":
            return is_classic and shape.box[0] == shape.box[1]
        case "hodoku" | "sdx":
            return is_classic and shape.size == 9
        case "sav":
            return solo.holds(shape)
    return True


def write(state: State, form: str) -> str:
    """Return a form's text, with no last newline, or raise `IllegalMove` if it cannot hold this.

    "line", "sdk" and "config" have the puzzle alone. "hodoku", "sdx", "sav" and "ipuz" also have
    the player's digits and notes.
    """
    shape, grid = state.shape, state.grid
    if not holds(form, shape):
        raise IllegalMove(_LIMITS[form])
    givens = grid if state.design else state.givens
    notes = [0 if digit else mask for digit, mask in zip(grid, state.notes, strict=True)]
    match form:
        case "line":
            return one_line(shape, givens)
        case "sdk":
            return write_sdk(givens).rstrip()
        case "config":
            return write_config(givens)
        case "sav":
            return solo.write_save(shape, givens, grid, notes)
        case "ipuz":
            return documents.write_ipuz(shape, givens, grid, notes)
    return _NINE[form](givens, grid, notes)
