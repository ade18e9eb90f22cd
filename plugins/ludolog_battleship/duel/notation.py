"""Moves and positions as text."""

import re
from collections.abc import Sequence

from ludolog.api import MalformedMove
from ludolog.api.kit import cell_name, counted, read_cell, row_name
from ludolog_battleship.duel.rules import (
    LENGTHS,
    SHORT_NAMES,
    SIZE,
    Fire,
    Place,
    Shot,
    View,
    Waters,
    gunner,
    guns,
    latest,
    sunk,
    turns,
    winner,
)
from ludolog_battleship.ships import Ship, ship_name

_USAGE = (
    "Write a shot as B7, and a salvo as B7,C3,H9. Write a fleet as 'random', or by its ships' "
    "ends, as in A1-A5,C1-C4,E1-E3,G1-G3,I1-J1."
)


def write_move(move: Place | Fire) -> str:
    if isinstance(move, Fire):
        return ",".join(map(cell_name, move.cells))
    return ",".join(map(ship_name, move.ships))


def read_move(text: str) -> Place | Fire:
    words = [text] if read_cell(text) else re.split(r"[,;\s]+", text.strip())
    cells = [cell for cell in map(read_cell, words) if cell]
    if len(cells) == len(words):
        return Fire.at(cells)
    ships = []
    for word in words:
        ends = [read_cell(end) for end in word.split("-")]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            raise MalformedMove(f"{text[:60]!r} is not a move. {_USAGE}")
        (top, left), (bottom, right) = sorted([ends[0], ends[1]])
        if top != bottom and left != right:
            raise MalformedMove(f"{word} is not a ship: its ends must share a row or a column.")
        ships.append(Ship(top, left, bottom - top + right - left + 1, top != bottom))
    return Place(tuple(sorted(ships, key=lambda ship: -ship.length)))


def report(shots: Sequence[Shot]) -> str:
    """Say briefly what a turn's shots did, as in "hit at H5" or "hit 2 of 5"."""
    hits, gone = sum(shot.hit for shot in shots), sunk(shots)
    result = "hit" if hits else "missed"
    if gone:
        result = f"sank {len(gone)} ships" if len(gone) > 1 else f"sank {SHORT_NAMES[min(gone)]}"
    if len(shots) == 1:
        return f"{result} at {cell_name(shots[0].cell)}"
    if gone:
        return f"{result}, {counted(hits, 'hit')}"
    return f"hit {hits} of {len(shots)}" if hits else f"missed all {len(shots)}"


def effort(shots: Sequence[Shot], salvo: bool) -> str:
    """Count the turns that some shots took, as in "9 salvos"."""
    return counted(turns(shots), "salvo" if salvo else "shot")


def describe(seat: int, move: Place | Fire, after: View) -> str:
    if isinstance(move, Place):
        return "Placed the fleet"
    text = report(latest(after.waters[1 - seat].shots))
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
    lines.append("# ship   o miss   x hit   * sunk")
    if view.salvo and not view.placing and winner(view.shots) is None:
        count = guns(view.shots, gunner(view.shots), salvo=True)
        lines.append(f"The next salvo has {counted(count, 'shot')}.")
    return "\n".join(lines)
