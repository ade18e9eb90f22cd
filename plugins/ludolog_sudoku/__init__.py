"""Sudoku in three sizes, to solve or to design."""

from collections.abc import Callable

from ludolog.api import Game, hookimpl
from ludolog_sudoku.commands import grade
from ludolog_sudoku.game import Sudoku


@hookimpl
def ludolog_games() -> list[Game]:
    return [Sudoku()]


@hookimpl
def ludolog_commands() -> dict[str, Callable[..., None]]:
    return {"sudoku grade": grade}
