"""Keeps the log's secrets from a browser that the computer serves."""

from collections.abc import Iterable

from ludolog.api import Game
from ludolog.matches.summary import Summary
from ludolog.present.captions import name_of
from ludolog.present.navigator import Navigator


def withheld(app: Navigator, matches: Iterable[Summary]) -> str:
    """Say why this device may not have the matches' events, to follow a file's name. Or ""."""
    games = app.host.catalog.games
    for match in matches if app.device.remote else ():
        rules = games.get(match.header.game)
        # The seed of a game of chance tells every draw to come.
        if match.outcome is None and (rules is None or rules.secrets or rules.can(Game.chance)):
            return (
                f"would hold the secrets of an unfinished match, {name_of(match)}. Finish that "
                "first, or save the file on the computer."
            )
    return ""
