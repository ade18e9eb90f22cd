"""An earlier run on a puzzle, to play against. It tells how far the run had come, and no move."""

from typing import Any

from attrs import field, frozen, validators

from ludolog.base.words import one_line

STEPS = 16
"""The equal parts of a run's time, at the borders of which its progress is noted."""


def _between(least: int, most: int) -> Any:
    return validators.and_(validators.ge(least), validators.le(most))


@frozen
class Ghost:
    name: str = field(converter=one_line)
    clock: int = field(validator=_between(0, 2**40))
    """The milliseconds that the run took."""
    won: bool
    helped: bool
    percents: tuple[int, ...] = field(
        validator=validators.deep_iterable(_between(0, 100), validators.max_len(STEPS + 1))
    )
    """From its start to its end. It is empty if the game does not measure progress."""

    def progress(self, clock: int) -> float:
        """Return how far the run had come after so many milliseconds, from 0 to 1."""
        share = min(clock / self.clock, 1.0) if self.clock else 1.0
        if len(self.percents) < 2:
            return share
        place = share * (len(self.percents) - 1)
        step = min(int(place), len(self.percents) - 2)
        before, after = self.percents[step : step + 2]
        return (before + (after - before) * (place - step)) / 100
