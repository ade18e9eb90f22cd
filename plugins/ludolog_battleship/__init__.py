"""Battleship: the duel against a person or the computer, and the logic puzzle."""

from collections.abc import Callable

from ludolog.api import Game, hookimpl
from ludolog_battleship.commands import simulate
from ludolog_battleship.duel.game import Battleship


@hookimpl
def ludolog_games() -> list[Game]:
    return [Battleship()]


@hookimpl
def ludolog_commands() -> dict[str, Callable[..., None]]:
    return {"battleship simulate": simulate}
