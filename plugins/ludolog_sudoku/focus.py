"""What a clue or a refusal shows on the board."""

from typing import NamedTuple

from ludolog.api import frozen
from ludolog_sudoku.shape import Unit


class Claim(NamedTuple):
    """That a digit is in one of some cells. Most claims are about a single cell."""

    cells: tuple[int, ...]
    digit: int


class Link(NamedTuple):
    """A strong link says that if `start` is false, `end` is true, and a weak one the reverse."""

    start: Claim
    end: Claim
    strong: bool


@frozen
class Focus:
    """What a clue or a refusal points at.

    `cells` make the argument, with `others` as a second kind, and `targets` are what it is about.
    `notes` pairs cells with the candidates to show in them. Of those, the `(cell, digit)` pairs in
    `keys` matter or are taken as true, those in `off` are taken as false, and the ones in `struck`
    can go. `links` are the arrows that the clue speaks of, and `earlier` those of clues before it.
    """

    units: tuple[Unit, ...] = ()
    cells: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    notes: tuple[tuple[int, int], ...] = ()
    keys: tuple[tuple[int, int], ...] = ()
    struck: tuple[tuple[int, int], ...] = ()
    others: tuple[int, ...] = ()
    off: tuple[tuple[int, int], ...] = ()
    links: tuple[Link, ...] = ()
    earlier: tuple[Link, ...] = ()
