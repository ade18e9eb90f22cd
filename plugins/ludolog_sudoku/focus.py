"""What a clue or a refusal shows on the board."""

from ludolog.api import frozen
from ludolog_sudoku.shape import Unit


@frozen
class Focus:
    """What a clue or a refusal points at.

    `cells` make the argument and `targets` are what it is about. `notes` pairs cells with the
    candidates to show in them. Of those, the `(cell, digit)` pairs in `keys` matter, and the
    ones in `struck` can go.
    """

    units: tuple[Unit, ...] = ()
    cells: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    notes: tuple[tuple[int, int], ...] = ()
    keys: tuple[tuple[int, int], ...] = ()
    struck: tuple[tuple[int, int], ...] = ()
