"""Moves and positions as text."""

import re

from ludolog.api import MalformedMove
from ludolog.api.kit import cell_name, counted, read_cell, row_name
from ludolog_battleship.duel.rules import (
    LENGTHS,
    NAMES,
    SIZE,
    Fire,
    Place,
    Shot,
    View,
    Waters,
    sunk,
)
from ludolog_battleship.ships import Ship, ship_name

_USAGE = (
    "Write a shot as B7. Write a fleet as 'random', or by its ships' ends, as in "
    "A1-A5,C1-C4,E1-E3,G1-G3,I1-J1."
)


def write_move(move: Place | Fire) -> str:
    if isinstance(move, Fire):
        return cell_name((move.row, move.col))
    return ",".join(map(ship_name, move.ships))


def read_move(text: str) -> Place | Fire:
    if cell := read_cell(text):
        return Fire(*cell)
    ships = []
    for word in re.split(r"[,;\s]+", text.strip()):
        ends = [read_cell(end) for end in word.split("-")]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            raise MalformedMove(f"{text[:60]!r} is not a move. {_USAGE}")
        (top, left), (bottom, right) = sorted([ends[0], ends[1]])
        if top != bottom and left != right:
            raise MalformedMove(f"{word} is not a ship: its ends must share a row or a column.")
        ships.append(Ship(top, left, bottom - top + right - left + 1, top != bottom))
    return Place(tuple(sorted(ships, key=lambda ship: -ship.length)))


def report(shot: Shot) -> str:
    """Say what a shot did, as in "hit at H5"."""
    result = "hit" if shot.hit else "missed"
    if shot.sunk is not None:
        result = f"sank the {NAMES[shot.sunk]}"
    return f"{result} at {cell_name(shot.cell)}"


def describe(seat: int, move: Place | Fire, after: View) -> str:
    if isinstance(move, Place):
        return "Placed the fleet"
    text = report(after.waters[1 - seat].shots[-1])
    return text[0].upper() + text[1:]


def accuracy(waters: Waters) -> tuple[int, int, str]:
    """Return the shots at a grid, the hits among them, and their ratio."""
    shots, hits = len(waters.shots), sum(shot.hit for shot in waters.shots)
    return shots, hits, f"{hits / (shots or 1):.0%}"


def record(waters: Waters) -> str:
    shots, hits, ratio = accuracy(waters)
    return f"{counted(shots, 'shot')} · {counted(hits, 'hit')} · {ratio}"


def _rows(waters: Waters) -> list[str]:
    marks = {shot.cell: "x" if shot.hit else "o" for shot in waters.shots}
    gone = sunk(waters.shots)
    for index, ship in enumerate(waters.ships):
        for cell in ship.cells() if ship else ():
            marks[cell] = "*" if index in gone else marks.get(cell, "#")
    return ["".join(marks.get((row, col), ".") for col in range(SIZE)) for row in range(SIZE)]


def position(view: View) -> str:
    return " ".join("/".join(_rows(waters)) for waters in view.waters)


def diagram(view: View) -> str:
    columns = []
    for owner in (1 - view.near, view.near):
        waters = view.waters[owner]
        title = "Your fleet" if owner == view.seat else "Enemy waters"
        columns.append(
            [
                title if view.seat >= 0 else f"Waters of seat {owner}",
                "  " + " ".join(str(col + 1) for col in range(SIZE)),
                *(f"{row_name(row)} {' '.join(text)}" for row, text in enumerate(_rows(waters))),
                record(waters) if waters.placed else "Not placed yet",
                f"{len(LENGTHS) - len(sunk(waters.shots))} afloat" if waters.placed else "",
            ]
        )
    lines = [f"{left:30}{right}".rstrip() for left, right in zip(*columns, strict=True)]
    return "\n".join([*lines, "# ship   o miss   x hit   * sunk"])
