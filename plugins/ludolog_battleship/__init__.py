"""Battleship: the duel against a person or the computer, and the logic puzzle."""

from collections.abc import Callable

from ludolog.api import Game, hookimpl
from ludolog_battleship.commands import reduce, simulate
from ludolog_battleship.duel.game import Battleship
from ludolog_battleship.puzzle.game import BattleshipPuzzle


@hookimpl
def ludolog_games() -> list[Game]:
    return [Battleship(), BattleshipPuzzle()]


@hookimpl
def ludolog_commands() -> dict[str, Callable[..., None]]:
    return {"battleship simulate": simulate, "battleship-puzzle reduce": reduce}
