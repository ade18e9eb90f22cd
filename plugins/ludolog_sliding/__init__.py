"""The sliding puzzle: put the tiles in order, with the gap last."""

from ludolog.api import Game, hookimpl
from ludolog_sliding.game import Sliding


@hookimpl
def ludolog_games() -> list[Game]:
    return [Sliding()]
