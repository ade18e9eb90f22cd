"""Reads a text line by line, and hands XML, saves and a program's data to their own readers.

Titles and comments are skipped, but a line that looks like damaged cells stops the reading:
skipping it could turn the rest into another puzzle.
"""

import re
from unicodedata import normalize

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats import candidates, data, lines, literals, markup, oneline, solo
from ludolog_sudoku.formats.building import remarked, resumed, solves
from ludolog_sudoku.formats.grids import Fragment, Row, read_rows
from ludolog_sudoku.formats.lines import MAX_LINE
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.shape import CLASSIC

MAX_PROSE = 200_000
"""The characters that may pass without a row or a puzzle, not counting comments."""

_SAVE = re.compile(r"[ \t]*SAVEFILE:", re.IGNORECASE)
# A name may stand before data, as in `grid = np.array([`. `[Puzzle]` and `[Easy] ...` are titles.
_DATA = re.compile(
    r"""[ \t]*+(?P<name>[A-Z_"][\w .:<>\[\]"]{0,60}?[=(:][ ]?(?:[\w.]{1,30}\()?)??
    (?=\{\s*+(?:["']|\w++:)|\(\s*+[\[(]|\[\s*+(?:[\[({"'#/\d-]|null|none))""",
    re.IGNORECASE | re.VERBOSE,
)
_ANSWER = re.compile(r"\W*(SOLUTION|ANSWER)\b", re.IGNORECASE)
_VARIANT = re.compile(r"\b(DIAGONAL|KILLER|JIGSAW|WINDOKU|HYPER|SUDOKU.?X|X.?SUDOKU)S?\b")
_UNREAD_SECTIONS = ("PENCILMARKS", "COLOURS", "COLORS")


class Reader:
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
        self.skipped = ""
        """What the player is told about the first line that is passed over, yet is no title."""
        self.variant = ""
        """The same for the first title that names a variant."""

    def read(self, text: str) -> list[Puzzle]:
        if len(text) < 2000 and (folded := self._folded(text)):
            return [folded]
        at, number = 0, 1
        while at <= len(text):
            end = _line_end(text, at)
            if after := self._document(text, at, end, number):
                number += text.count("\n", at, after)
                at, end = after, _line_end(text, after)
            # Word processors turn three blanks into an ellipsis.
            plain = normalize("NFKC", text[at : min(end, at + MAX_LINE + 1)]).upper()
            if max(end - at, len(plain)) > MAX_LINE:
                raise UnknownFormat(f"Line {number} is over the limit of {MAX_LINE:,} characters.")
            self._line(plain, number)
            if self.prose > MAX_PROSE:
                self.doubt = self.doubt or (
                    f"Line {number}: over the limit of {MAX_PROSE:,} characters without a puzzle."
                )
            if self.doubt and (self.puzzles or self.prose > MAX_PROSE):
                break
            at, number = end + 1, number + 1
        self._end_rows("")
        if not self.puzzles:
            reason = self.doubt or self.skipped
            raise UnknownFormat(reason or "There is no Sudoku in this text.", quiet=not reason)
        if self.doubt:
            raise BadPuzzle(self.doubt)
        if self.wrong_box and len(self.puzzles) == 1:
            raise BadPuzzle(self.wrong_box)
        is_classic = all(it.setup.layout == CLASSIC for it in self.puzzles)
        remark = self.skipped or self.variant * is_classic
        return [remarked(it, remark) for it in self.puzzles] if remark else self.puzzles

    def _folded(self, text: str) -> Puzzle | None:
        """Read a candidate string that is folded into lines, which would each pass for a puzzle."""
        kept = [line for line in text.split("\n") if not re.search("[A-WYZa-wyz#]", line)]
        try:
            return candidates.read_string(" ".join(kept), 1) if len(kept) > 8 else None
        except BadPuzzle:
            return None

    def _document(self, text: str, at: int, end: int, number: int) -> int:
        """Read what begins on this line and is not made of rows. Return where it ends, or 0."""
        if root := markup.ROOT.search(text, at, end):
            found, after = markup.read_xml(text, root, number)
        elif _SAVE.match(text, at):
            found, after = solo.read_save(text, at, number)
        elif (start := _DATA.match(text, at)) and not _is_row(text[at:end]):
            found, after = self._data(text, start.end(), end, number)
            self.answer_next |= bool(found and _ANSWER.match(start["name"] or ""))
        else:
            return 0
        if after:
            self._end_rows(f": line {number} is not a row of it")
            self.prose += after - at
            self._add(found)
        return after

    def _data(self, text: str, start: int, end: int, number: int) -> tuple[list[Puzzle], int]:
        after = literals.end_of(text, start, number)
        source, is_object = text[start:after], text[start] == "{"
        try:
            found = data.puzzles_in(literals.parse(source, number), number)
        except literals.Unparsed as error:
            # NumPy prints no commas, and people write bare dots for blanks.
            first = source.lstrip("[( \t\n").partition("\n")[0][:MAX_LINE].upper()
            is_plain = "," not in source or _is_row(first) or lines.whole_puzzle(first, number)
            if is_plain and not is_object:
                return [], 0
            self.doubt, found = self.doubt or str(error), []
        except UnknownFormat as error:
            self.doubt, found = self.doubt or str(error), []
        else:
            if not found and not is_object and after <= end <= start + MAX_LINE:
                return [], 0
        return found, after

    def _line(self, text: str, number: int) -> None:
        bare = text.strip()
        if bare.startswith(("#", "//", "%")):
            self.after_gap = True
            return
        text = lines.without_code(text.partition(" #")[0].partition("\t#")[0])
        if bare[:1] + bare[-1:] == "[]" and bare[1:-1].isalpha() and not lines.row(text):
            self._end_rows(f" before line {number}")
            self.section = bare[1:-1]
            self.answer_next = self.section == "SOLUTION"
        elif self.section in _UNREAD_SECTIONS:
            if bare and not self.skipped:
                self.skipped = f"Line {number}: the section [{self.section.title()}] is not read."
        elif cells := lines.row(text):
            row = Row(number, cells, self.after_gap, lines.bars(text, len(cells)))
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
        if puzzle := oneline.read(text, number):
            self.wrong_box = lines.wrong_box(text, number) if ":" not in text else ""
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
            self.answer_next = bool(_ANSWER.match(text))
            if not self.variant and _VARIANT.search(text):
                self.variant = f"Line {number} names a variant, but only classic rules are read."
            if not self.skipped and any(len(word) > 150 for word in text.split()):
                self.skipped = f"Line {number} may be a puzzle, but is in a form that is not read."

    def _add(self, found: list[Puzzle]) -> None:
        if not found:
            return
        if self.answer_next and self.puzzles and solves(found[0], self.puzzles[-1]):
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


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _is_row(line: str) -> bool:
    """Tell one row in brackets from a list that opens, or that holds more."""
    is_closed = len(line) < 200 and line.count("[") <= min(1, line.count("]"))
    return is_closed and bool(lines.row(lines.without_code(line.partition(" #")[0].upper())))


def _resumed(puzzle: Puzzle, state: Puzzle, line: int) -> Puzzle:
    """Add the digits of an .sdk file's [State] section to its puzzle, as the player's."""
    if len(state.setup.givens) != len(puzzle.setup.givens):
        raise BadPuzzle(f"Line {line}: the saved state has another size than its puzzle.")
    return resumed(puzzle, read_grid(state.setup.givens))
