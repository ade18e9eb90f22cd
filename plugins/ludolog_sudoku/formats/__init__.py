"""Reads the puzzle files that players bring, telling each format by its content.

Titles and comments are skipped, but a line that looks like damaged cells stops the reading:
skipping it could turn the rest into another puzzle.
"""

import re
from unicodedata import normalize

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat, evolve
from ludolog_sudoku.formats import apps, lines
from ludolog_sudoku.formats.cells import puzzle_of
from ludolog_sudoku.formats.grids import Fragment, Row, read_rows
from ludolog_sudoku.grid import fits, read_grid
from ludolog_sudoku.rules import Place
from ludolog_sudoku.shape import shape_of

MAX_LINE = 10_000
MAX_LINES = 500_000
MAX_PROSE = 200_000
"""The characters that may pass without a row or a puzzle, not counting comments."""


def read_puzzles(text: str) -> list[Puzzle]:
    """Return at least one puzzle, or raise `BadPuzzle`. Givens may clash."""
    if text.count("\n") > MAX_LINES:
        raise UnknownFormat(f"A Sudoku file may have at most {MAX_LINES:,} lines.", quiet=True)
    puzzles = apps.read_opensudoku(text) if apps.XML_ROOT.search(text) else _Reader().read(text)
    if len(puzzles) == 1:
        return puzzles
    return [evolve(puzzle, title=f"No. {number}") for number, puzzle in enumerate(puzzles, 1)]


class _Reader:
    def __init__(self) -> None:
        self.puzzles: list[Puzzle] = []
        self.rows: list[Row] = []
        self.after_gap = False
        self.section = ""
        self.title_line = -1
        self.prose = 0
        self.answer_next = False
        self.wrong_box = ""
        """A fault of a configuration string. In a list, its number may as well be an index."""
        self.doubt = ""
        """The first fault that matters only if the text turns out to be a Sudoku file."""

    def read(self, text: str) -> list[Puzzle]:
        for number, line in enumerate(text.split("\n"), 1):
            # Word processors turn three blanks into an ellipsis.
            plain = normalize("NFKC", line[: MAX_LINE + 1]).upper()
            if max(len(line), len(plain)) > MAX_LINE:
                raise UnknownFormat(f"Line {number} is over the limit of {MAX_LINE:,} characters.")
            self._line(plain, number)
            if self.prose > MAX_PROSE:
                self.doubt = self.doubt or (
                    f"Line {number}: over the limit of {MAX_PROSE:,} characters without a puzzle."
                )
            if self.doubt and (self.puzzles or self.prose > MAX_PROSE):
                break
        self._end_rows("")
        if not self.puzzles:
            raise UnknownFormat(
                self.doubt or "There is no Sudoku in this text.", quiet=not self.doubt
            )
        if self.doubt:
            raise BadPuzzle(self.doubt)
        if self.wrong_box and len(self.puzzles) == 1:
            raise BadPuzzle(self.wrong_box)
        return self.puzzles

    def _line(self, text: str, number: int) -> None:
        bare = text.strip()
        if bare.startswith(("#", "//", "%")):
            self.after_gap = True
            return
        text = lines.without_code(text.partition(" #")[0].partition("\t#")[0])
        if bare[:1] + bare[-1:] == "[]" and bare[1:-1].isalpha() and not lines.row(text):
            self._end_rows(f" before line {number}")
            self.section = bare[1:-1]
        elif self.section in ("PENCILMARKS", "COLOURS", "COLORS", "SOLUTION"):
            pass
        elif cells := lines.row(text):
            row = Row(number, cells, self.after_gap)
            if self.rows and len(cells) != len(self.rows[0].cells):
                if row.is_doubtful:
                    return
                self._end_rows(f": line {number} has {len(cells)} cells")
            self.rows.append(row)
            self.after_gap, self.prose = False, 0
        elif not text.strip().strip(",;"):
            self.after_gap = True
        elif not lines.is_rule(bare):
            self._other_line(text, number)

    def _other_line(self, text: str, number: int) -> None:
        puzzle = apps.read_solo(text, number)
        if not puzzle and (cells := lines.whole_puzzle(text, number)):
            puzzle = puzzle_of(cells, number)
            self.wrong_box = lines.wrong_box(text, number)
        if not puzzle and (complaint := lines.complaint(text, number)):
            if len(self.rows) > 2:
                raise BadPuzzle(complaint)
            self.doubt = self.doubt or complaint
        self._end_rows(f": line {number} is not a row of it")
        if puzzle:
            self._add([puzzle])
        else:
            self.title_line = number
            self.prose += len(text)
            self.answer_next = bool(re.match(r"\W*(SOLUTION|ANSWER)\b", text))

    def _add(self, found: list[Puzzle]) -> None:
        if not found:
            return
        if self.answer_next and self.puzzles and _solves(found[0], self.puzzles[-1]):
            del found[0]
        self.puzzles += found
        self.answer_next, self.prose = False, 0

    def _end_rows(self, ending: str) -> None:
        rows, self.rows = self.rows, []
        if not ending and rows and rows[0].line == self.title_line + 1:
            ending = f": line {self.title_line} is not a row of it"
        try:
            found = read_rows(rows, ending)
        except Fragment as error:
            if not (len(rows) == 1 and rows[0].is_number):
                self.doubt = self.doubt or str(error)
            return
        except BadPuzzle as error:
            raise type(error)(self.doubt or str(error)) from error
        if self.section == "STATE" and found and self.puzzles:
            self.puzzles[-1] = _resumed(self.puzzles[-1], found.pop(0), rows[0].line)
        self._add(found)


def _solves(full: Puzzle, puzzle: Puzzle) -> bool:
    givens, grid = read_grid(puzzle.setup.givens), read_grid(full.setup.givens)
    return len(grid) == len(givens) and all(grid) and fits(givens, grid)


def _resumed(puzzle: Puzzle, state: Puzzle, line: int) -> Puzzle:
    """Add the digits of an .sdk file's [State] section to its puzzle, as the player's."""
    givens, grid = read_grid(puzzle.setup.givens), read_grid(state.setup.givens)
    if len(grid) != len(givens):
        raise BadPuzzle(f"Line {line}: the saved state has another size than its puzzle.")
    shape = shape_of(grid)
    entries = [Place(*shape.place(c), grid[c]) for c in shape.cells if grid[c] and not givens[c]]
    return evolve(puzzle, setup=evolve(puzzle.setup, entries=tuple(entries)))
