"""What one beam search aims for, whether it runs on arrays or on lists."""

from ludolog.api import frozen

PATIENCE = 40
"""The moves that a beam may make without coming closer."""


@frozen
class Aim:
    """Which tiles a beam is to bring home, and how it ranks positions on the way.

    `wanted` is by tile. `cost` and `away` are by tile and cell: a beam keeps the positions of
    least total cost, and has arrived when nothing is away. `doors` gives the cells that the gap
    may enter from each cell.

    Positions that agree on the gap and the wanted tiles count as one, and only the cheapest is
    kept. Otherwise shuffles of the other tiles would fill the beam.
    """

    wanted: list[bool]
    cost: list[list[int]]
    away: list[list[int]]
    doors: list[list[int]]
