"""Battleship: the duel against a person or the computer, and the logic puzzle."""

from collections.abc import Callable

from ludolog.api import hookimpl, kit
from ludolog_battleship.commands import reduce, simulate
from ludolog_battleship.duel.game import Battleship
from ludolog_battleship.puzzle.game import BattleshipPuzzle

ludolog_games = kit.games(Battleship(), BattleshipPuzzle())


@hookimpl
def ludolog_commands() -> dict[str, Callable[..., None]]:
    return {"battleship simulate": simulate, "battleship-puzzle reduce": reduce}
