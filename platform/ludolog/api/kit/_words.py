"""Small texts for histories and reviews."""

from collections.abc import Sequence

from ludolog.api._results import Played

_THINKS = 3
_LEAST_THINK = 5.0


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 move" or "2 moves"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clock(seconds: float) -> str:
    """Return "4:12" or "1:04:12"."""
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def longest_thinks(line: Sequence[Played]) -> dict[int, str]:
    """Word the three longest thinks of five seconds or more, by the numbers of a `Review`."""
    slowest = sorted(enumerate(line, 1), key=lambda pair: -pair[1].seconds)[:_THINKS]
    return {
        number: f"{'A long' if rank else 'The longest'} think: {clock(played.seconds)}."
        for rank, (number, played) in enumerate(slowest)
        if played.seconds >= _LEAST_THINK
    }
