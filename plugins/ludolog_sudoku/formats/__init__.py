"""Reads the puzzle files that players bring, telling each format by its content."""

from ludolog.api import Puzzle, UnknownFormat, evolve

MAX_LINES = 500_000


def read_puzzles(text: str) -> list[Puzzle]:
    """Return at least one puzzle, or raise `BadPuzzle`. Givens may clash."""
    from ludolog_sudoku.formats.text import Reader  # Writing needs none of the readers.

    if text.count("\n") > MAX_LINES:
        raise UnknownFormat(f"A Sudoku file may have at most {MAX_LINES:,} lines.", quiet=True)
    puzzles = Reader().read(text)
    if len(puzzles) == 1:
        return puzzles
    return [evolve(puzzle, title=f"No. {number}") for number, puzzle in enumerate(puzzles, 1)]
