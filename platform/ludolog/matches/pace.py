"""The pace of a replay, in the app and on an exported page."""

from ludolog.matches.record import Position

LONGEST_PAUSE = 2.0
_UNTIMED = 0.35
_SAME_STEP = 0.1


def pause_before(position: Position) -> float:
    """Return the seconds that a replay at normal speed waits before it shows a position."""
    before = position.parent or position
    if position.joined:
        return _SAME_STEP if position.seat == before.seat else _UNTIMED
    seconds = (position.clock - before.clock) / 1000
    # Moves that a script made took no time on the clock.
    return min(seconds, LONGEST_PAUSE) if seconds > 0.02 else _UNTIMED
