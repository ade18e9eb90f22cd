"""Sudoku in three sizes, to solve or to design."""

from ludolog.api import Game, hookimpl
from ludolog_sudoku.game import Sudoku


@hookimpl
def ludolog_games() -> list[Game]:
    return [Sudoku()]
