"""The player's selection and modes, which are not logged."""

from ludolog.api import Drag, frozen
from ludolog_sudoku.checks import Verdict
from ludolog_sudoku.grid import Grid


@frozen
class Ui:
    """How the player is entering digits.

    `cells` are selected, and `cell` is the cursor. While the player is `gathering`, taps add to the
    selection. `stroke` is the drag that is under way.

    `mode` is what the keypad enters: "digit", "note", "corner" or "colour". Colours go on the
    candidate `target`, or on whole cells if that is 0. `expert` keeps the keys of the last two
    modes on show. `held` is the key that taps enter in digit-first entry: 0 for the eraser, and
    `None` in cell-first entry.

    `checked` is what Check last found, and `solution` the one on show. `hiding` is true while a
    designer picks a level, and `total` is a cage's sum as far as it has been typed.
    """

    cell: int | None = None
    cells: frozenset[int] = frozenset()
    gathering: bool = False
    stroke: Drag | None = None
    mode: str = "digit"
    target: int = 0
    expert: bool = False
    held: int | None = None
    checked: Verdict | None = None
    solution: Grid | None = None
    hiding: bool = False
    total: str | None = None
