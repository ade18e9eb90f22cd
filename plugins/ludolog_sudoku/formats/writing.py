"""Writes a puzzle, or the position so far, in forms that `read_puzzles` reads back."""

from ludolog.api import Copy, IllegalMove, Save
from ludolog_sudoku.formats import candidates, documents, solo
from ludolog_sudoku.grid import Grid, write_grid
from ludolog_sudoku.notation import write_config, write_sdk
from ludolog_sudoku.rules import State
from ludolog_sudoku.shape import CLASSIC, Shape

_NINE = {"hodoku": candidates.write_hodoku, "sdx": candidates.write_sdx}
_ENDINGS = {"line": "txt", "config": "txt", "hodoku": "txt"}
FORMS = ("line", "sdk", "config", "hodoku", "sdx", "sav", "ipuz", "position")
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


def request(state: State, verb: str, form: str) -> Copy | Save:
    """Answer "copy" or "save" in a form. "position" is the most widely read one that fits."""
    if form == "position":
        best = ("hodoku" if verb == "copy" else "sdx", "sav", "ipuz")
        form = next(it for it in best if holds(it, state.shape))
    text = write(state, form)
    return Copy(text) if verb == "copy" else Save(f"sudoku.{_ENDINGS.get(form, form)}", text + "\n")


def write(state: State, form: str) -> str:
    """Return a form's text, with no last newline, or raise `IllegalMove` if it cannot hold this.

    "line", "sdk" and "config" have the puzzle alone. "hodoku", "sdx", "sav" and "ipuz" also have
    the player's digits and notes.
    """
    shape, grid = state.shape, state.grid
    if not holds(form, shape):
        raise IllegalMove(_LIMITS[form])
    givens = grid if state.design else state.givens
    # Corner notes are no list of candidates, which is all that the 9×9 forms know.
    notes = [
        0 if digit else mask if form in _NINE else mask | corner
        for digit, mask, corner in zip(grid, state.notes, state.corners, strict=True)
    ]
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
