"""What many games repeat: grids, cell names, cursors, long thinks, limits (API version 2)."""

from ludolog.api.kit._effort import Effort, TooHard
from ludolog.api.kit._grid import ARROWS, Cell, Grid
from ludolog.api.kit._hook import games
from ludolog.api.kit._names import cell_name, read_cell, read_cells, row_name
from ludolog.api.kit._words import clock, counted, longest_thinks

__all__ = [
    "ARROWS",
    "Cell",
    "Effort",
    "Grid",
    "TooHard",
    "cell_name",
    "clock",
    "counted",
    "games",
    "longest_thinks",
    "read_cell",
    "read_cells",
    "row_name",
]
