"""The hook that every plugin has."""

from collections.abc import Callable

from ludolog.api._game import Game
from ludolog.api._hooks import hookimpl


def games(*offered: Game) -> Callable[[], list[Game]]:
    """Return a plugin's hook, as in `ludolog_games = kit.games(Chess())`."""

    @hookimpl
    def ludolog_games() -> list[Game]:
        return list(offered)

    return ludolog_games
