"""What a game has on offer, and how much of that the check has reached."""

from collections.abc import Iterator
from typing import Literal

Sort = Literal["move", "control", "choice", "hold", "double tap", "seat"]
_WORDS: dict[Sort, str] = {
    "move": "Never played the move",
    "control": "Never pressed the control",
    "choice": "Never answered a question with the control",
    "hold": "No hold did anything on the board",
    "double tap": "No double tap did anything on the board",
    "seat": "No move was made by the seat",
}
_MOST_NAMED = 12


class Reach:
    def __init__(self) -> None:
        self._used: dict[tuple[Sort, object], bool] = {}

    def offer(self, sort: Sort, name: object, used: bool = False) -> None:
        self._used[sort, name] = used or self._used.get((sort, name), False)

    def gaps(self) -> Iterator[str]:
        for sort, words in _WORDS.items():
            names = [repr(n) for (of, n), used in self._used.items() if of == sort and not used]
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            if names:
                yield f"{words}{'s' * (len(names) > 1)} {', '.join(names[:_MOST_NAMED])}{more}."
