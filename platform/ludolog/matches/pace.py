"""The pace of play: what no hand can do, and how a replay or an exported page keeps to it."""

from ludolog.matches.record import Position

LONGEST_PAUSE = 2.0
_UNTIMED = 0.35
_SAME_STEP = 0.1
_QUICKEST = 20
"""Milliseconds a move. Only a program is quicker."""


def too_quick(clock: int, moves: int) -> bool:
    """Say whether a time is no person's: the moves came from a script, or from the command line
    of 0.1.0, which did not mark them."""
    return clock < max(100, _QUICKEST * moves)


def pause_before(position: Position) -> float:
    """Return the seconds that a replay at normal speed waits before it shows a position."""
    before = position.parent or position
    if position.joined:
        return _SAME_STEP if position.seat == before.seat else _UNTIMED
    seconds = (position.clock - before.clock) / 1000
    # Moves that a script made took no time on the clock.
    return min(seconds, LONGEST_PAUSE) if seconds > _QUICKEST / 1000 else _UNTIMED
