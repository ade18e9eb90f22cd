"""Sudoku in three sizes, to solve or to design."""

from collections.abc import Callable

from ludolog.api import hookimpl, kit
from ludolog_sudoku.commands import grade
from ludolog_sudoku.game import Sudoku

ludolog_games = kit.games(Sudoku())


@hookimpl
def ludolog_commands() -> dict[str, Callable[..., None]]:
    return {"sudoku grade": grade}
