"""Moves and boards as text."""

from collections.abc import Sequence

from ludolog.api import MalformedMove, kit
from ludolog.api.kit import Cell
from ludolog_nonogram.lines import Runs
from ludolog_nonogram.rules import Ink, Mark, State

_VERBS = {Ink.FILL: "Filled", Ink.CROSS: "Crossed", Ink.CLEAR: "Erased"}


def write_move(move: Mark) -> str:
    names = ",".join(map(kit.cell_name, move.cells))
    stretch = f"{names.partition(',')[0]}-{names.rpartition(',')[2]}"
    short = len(move.cells) > 2 and kit.read_cells(stretch) == move.cells
    return f"{stretch if short else names}={move.ink.value}"


def read_move(text: str) -> Mark:
    names, sign, word = text.lower().partition("=")
    cells, word = kit.read_cells(names), word.strip() if sign else Ink.FILL.value
    if not cells or word not in [ink.value for ink in Ink]:
        raise MalformedMove(
            f"{text[:60]!r} is not a move. Write B7=fill, B7=cross or B7=clear; for several cells, "
            "B1,B3=fill or B1-B5=fill."
        )
    return Mark(cells, Ink(word))


def where(cells: Sequence[Cell]) -> str:
    """Name some cells as a player counts them: the board shows no letters."""
    rows, cols = {row + 1 for row, _ in cells}, {col + 1 for _, col in cells}
    if len(cells) == 1:
        return f"row {min(rows)}, column {min(cols)}"
    if len(rows) == 1:
        return f"{len(cells)} cells of row {min(rows)}"
    return f"{len(cells)} cells" + f" of column {min(cols)}" * (len(cols) == 1)


def describe(move: Mark) -> str:
    return f"{_VERBS[move.ink]} {'a cell: ' * (len(move.cells) == 1)}{where(move.cells)}"


def spelled(clue: Runs, between: str = " ") -> str:
    return between.join(map(str, clue)) or "0"


def diagram(state: State) -> str:
    """The clues stand to the right and below, and the names of the notation left and above."""
    setup = state.setup

    def line(head: str, cells: Sequence[object]) -> str:
        return (f"{head:5}" + "".join(f"{cell:>3}" for cell in cells)).rstrip()

    lines = [line("", range(1, setup.grid.cols + 1))]
    for row, (marks, clue) in enumerate(zip(state.marks, setup.rows, strict=True)):
        lines.append(f"{line(f'{row + 1:2} {kit.row_name(row)}', marks)}  | {spelled(clue)}")
    lines.append(line("", ["---"] * setup.grid.cols))
    columns = [clue or (0,) for clue in setup.columns]
    for depth in range(max(map(len, columns))):
        lines.append(line("", [clue[depth] if depth < len(clue) else "" for clue in columns]))
    return "\n".join(lines)
