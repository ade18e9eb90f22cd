"""The player's selection and modes, which are not logged."""

from ludolog.api import frozen
from ludolog_sudoku.grid import Grid


@frozen
class Ui:
    """How the player is entering digits.

    `held` is the digit that taps enter in digit-first entry: 0 for the eraser, and `None` in
    cell-first entry. `failed` is the last grid that Check found unsolvable, `solution` the one
    on show, and `hiding` is true while a designer picks a level."""

    cell: int | None = None
    held: int | None = None
    pencil: bool = False
    failed: Grid | None = None
    solution: Grid | None = None
    hiding: bool = False
