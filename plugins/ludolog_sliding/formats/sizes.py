"""What a file's words say of a board's shape, for tiles that are written without their rows."""

import re
from bisect import bisect_right
from functools import lru_cache

from ludolog.api import BadPuzzle
from ludolog_sliding.rules import SIZES, SQUARES

_ADVICE = "put each row on a line of its own, or a / between the rows"

_SIDES = re.compile(r"(?<![0-9])([0-9]{1,2}) ?(?:[x×*]|by) ?([0-9]{1,2})(?![0-9])", re.IGNORECASE)
_NAMED = re.compile(
    r"(?<![a-z])n?(?:(rows|height)|cols|columns|width)\"?\s?[:=,;\t ]\s?([0-9]{1,2})(?![0-9])"
    r"|(?<![0-9])([0-9]{1,2}) (?:(rows)|columns)\b(?! ?[:=])",
    re.IGNORECASE,
)
_MENTION = re.compile(r"[0-9] ?(?:[x×*]|by) ?[0-9]|rows|height|cols|columns|width", re.IGNORECASE)


class Sizes:
    """The lines that may state a shape. For a board, the last one up to its own line holds."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._numbers = [at for at, line in enumerate(lines, 1) if _MENTION.search(line)]

    def columns(self, line: int, cells: int, fields: str) -> int:
        """Return the columns of a flat list of tiles, or 0 for a square. Refuse it if in doubt.

        `fields` has the other fields of a table's row, as in "rows=2".
        """
        # Before any such line, the first one holds.
        at = max(bisect_right(self._numbers, line) - 1, 0)
        for said in (fields, *(self._lines[number - 1] for number in self._numbers[at : at + 1])):
            if columns := _columns(said, cells):
                return columns
        if cells not in SQUARES and any(cells % n == 0 and cells // n in SIZES for n in SIZES):
            raise BadPuzzle(f"{cells} cells make no square. For a rectangle, {_ADVICE}.")
        return 0


@lru_cache(maxsize=64)
def _columns(said: str, cells: int) -> int:
    for rows, count, before, after in _NAMED.findall(said):
        side = int(count or before)
        if side in SIZES and cells % side == 0 and cells // side in SIZES:
            return cells // side if rows or after else side
    for one, other in _SIDES.findall(said):
        if one != other and int(one) * int(other) == cells:
            raise BadPuzzle(f"{one}×{other} does not say which side is which: {_ADVICE}.")
    return 0
