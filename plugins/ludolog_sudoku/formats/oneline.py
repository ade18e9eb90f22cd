"""Reads a puzzle that has one line to itself, in whichever form."""

from ludolog.api import Puzzle
from ludolog_sudoku.formats import candidates, lines, puzzlink, solo
from ludolog_sudoku.formats.cells import puzzle_of

_READERS = (candidates.read_hodoku, candidates.read_string, puzzlink.read_link, solo.read_id)


def read(text: str, line: int) -> Puzzle | None:
    """Return the puzzle on an upper-case line, or `None` if there is none."""
    for reader in _READERS:
        if puzzle := reader(text, line):
            return puzzle
    cells = lines.whole_puzzle(text, line)
    return puzzle_of(cells, line) if cells else None
