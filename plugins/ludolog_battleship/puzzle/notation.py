"""Moves and boards as text."""

from ludolog.api import MalformedMove
from ludolog.api.kit import cell_name, read_cells, row_name
from ludolog_battleship.puzzle.rules import WATER, Ink, Mark, State, tally_text


def write_move(move: Mark) -> str:
    return f"{','.join(map(cell_name, move.cells))}={move.ink.value}"


def read_move(text: str) -> Mark:
    names, _, word = text.lower().partition("=")
    cells = read_cells(names)
    if not cells or word.strip() not in [ink.value for ink in Ink]:
        raise MalformedMove(
            f"{text[:60]!r} is not a move. Write B7=ship, B7=water or B7=clear; for several cells, "
            "B1,B3=water or B1-B5=water."
        )
    return Mark(cells, Ink(word.strip()))


def describe(move: Mark) -> str:
    rows, cols = {row for row, _ in move.cells}, {col for _, col in move.cells}
    where = f"{len(move.cells)} cells"
    if len(move.cells) <= 3:
        where = ", ".join(map(cell_name, move.cells))
    elif len(rows) == 1:
        where += f" of row {row_name(min(rows))}"
    elif len(cols) == 1:
        where += f" of column {min(cols) + 1}"
    return f"Cleared {where}" if move.ink is Ink.CLEAR else f"{move.ink.value.title()} in {where}"


def diagram(state: State) -> str:
    setup, cells = state.setup, state.as_setup().givens.replace(WATER, "~")
    lines = ["  " + "".join(f"{col + 1:3}" for col in range(setup.cols))]
    for row, tally in enumerate(setup.row_tallies):
        marks = "".join(f"{mark:>3}" for mark in cells[row * setup.cols : (row + 1) * setup.cols])
        lines.append(f"{row_name(row):2}{marks}  | {tally_text(tally)}")
    lines.append("  " + "---" * setup.cols)
    lines.append("  " + "".join(f"{tally_text(tally):>3}" for tally in setup.col_tallies))
    return "\n".join([*lines, "Fleet: " + " ".join(map(str, setup.fleet))])
