"""The moves of a match in words, so that a player can follow what the others did."""

from contextlib import suppress

from ludolog.api import Game, LudologError
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position
from ludolog.network.protocol import MAX_TOLD, Told


def told(match: Playback, viewer: int, first: int) -> tuple[Told, ...]:
    """Return the latest moves from the event with number `first` on. A race has none to tell."""
    if len(match.players) == 1:
        return ()
    line: list[Position] = []
    position = match.cursor
    while position.parent and position.seq >= first and len(line) < MAX_TOLD:
        line.append(position)
        position = position.parent
    return tuple(
        Told(number=it.depth, seat=it.seat, text=_words(match, it, viewer)) for it in reversed(line)
    )


def _words(match: Playback, position: Position, viewer: int) -> str:
    # The default words give the move's name, which may be the very secret. So may a fault's.
    if match.rules.can(Game.describe) or not match.rules.secrets:
        with suppress(LudologError):
            return match.describe(position, viewer)
    return "Moves"
