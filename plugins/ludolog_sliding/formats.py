"""Reads and writes boards and moves as text."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from ludolog.api import BadPuzzle, MalformedMove, Puzzle, UnknownFormat, evolve, frozen
from ludolog_sliding.rules import GOALS, SIZES, Deal, Slide, Tiles, check_tiles, is_solved, size_of

MAX_LINE = 10_000
MAX_LINES = 200_000
MAX_PROSE = 200_000
"""The characters that may pass without a row of tiles, not counting comments."""

_CELL = re.compile(r"[0-9]{1,4}|_+|\.+")
_DECIMAL = re.compile(r"[0-9]{1,2}\.0+|[0-9]\.[0-9]+[eE]\+0[01]")
"""How pandas and NumPy write whole numbers."""
_TOKEN = re.compile(r"""[^\s,;|│/\[\](){}"']+""")
_BARE = re.compile(r"[0-9_.]{9}|[0-9_.]{3}(?:[ /][0-9_.]{3}){2}|[0-9_.]{3}")
_TATHAM = re.compile(r"(?<![0-9])([0-9]{1,3})[x×]([0-9]{1,3})\s*(?::|$)", re.IGNORECASE)
_COMMENT = re.compile(r"(?:#(?![0-9]+x[0-9]+:)|^\s*+//|\s//(?=\s*+[^\W\d_])).*")
"""In the address of Tatham's web page, an id follows the `#`."""
_NUMBERING = re.compile(r"^[0-9]{1,6}[.):](?:\s+|$)")
_DATE = re.compile(r"(?=.*[0-9]{4})[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:]+)?[\s,;]*")
_GOAL = re.compile(r"\W*+(?:goal|target)(?:[ _]state)?(?:\s*[:=][^a-z]*|\W*)$", re.IGNORECASE)
_GAP_LAST = re.compile("(blank|gap).last", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")


@frozen
class _Row:
    """A line of cells. `whole` marks one that cannot be a row of a grid, and `goal` one under
    that heading."""

    line: int
    cells: list[str]
    whole: bool = False
    goal: bool = False


def write_position(tiles: Tiles) -> str:
    return " ".join(map(str, tiles))


def write_grid(tiles: Tiles) -> str:
    size, width = size_of(tiles), len(str(len(tiles) - 1))
    cells = [f"{tile or '.':>{width}}" for tile in tiles]
    return "\n".join(" ".join(cells[at : at + size]) for at in range(0, len(tiles), size))


def read_move(text: str) -> Slide:
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()):
        raise MalformedMove(f"{text[:20]!r} is not a move: give a tile's number, such as 7.")
    return Slide(int(text))


def read_puzzles(text: str) -> list[Puzzle]:
    """Return every board of a text. A line of tiles is never skipped: it is read or refused."""
    lines = text.split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise UnknownFormat(f"The file is over the limit of {MAX_LINES:,} lines.", quiet=True)
    source = _rows(lines)
    ahead = SIZES[-1] + 1
    rows = list(islice(source, ahead))
    puzzles: list[Puzzle] = []
    while rows:
        if _states_size(rows):
            del rows[0]
        board = _board_rows(rows)
        try:
            tiles = _read_board(board)
        except BadPuzzle as error:
            cells = [cell for row in board for cell in row.cells]
            # A row of four may as well belong to another game's grid.
            ours = any(puzzle.options["size"] > 2 for puzzle in puzzles) or _nearly_a_board(cells)
            raise (BadPuzzle if ours else UnknownFormat)(str(error)) from None
        if not board[0].goal:
            puzzles.append(Puzzle(Deal(tuple(tiles)), {"size": size_of(tiles)}))
        elif not is_solved(tiles):
            raise BadPuzzle(
                f"Line {board[0].line}: this goal is not ours, which has the tiles in order and "
                "the gap last."
            )
        del rows[: len(board)]
        rows += islice(source, ahead - len(rows))
    if not puzzles:
        raise UnknownFormat(
            "No board was found: give the tiles by rows, with 0 for the gap.", quiet=True
        )
    return puzzles


def _rows(lines: list[str]) -> Iterator[_Row]:
    header, goal, prose = "", False, 0
    for number, raw in enumerate(lines, 1):
        if len(raw) > MAX_LINE:
            raise UnknownFormat(f"Line {number} is over the limit of {MAX_LINE:,} characters.")
        line = _COMMENT.sub("", raw).strip(" ")
        if not _BARE.fullmatch(line.strip()):  # In bare digits, "78." is two tiles and the gap.
            line = _NUMBERING.sub("", line)
        goal = goal or bool(_GOAL.match(line))
        if not re.search(r"\d", line):
            header = line if _WORD.search(line) else header
        elif row := _row(number, line, header):
            yield evolve(row, goal=True) if goal else row
            goal, prose = False, 0
            continue
        prose += len(line)
        if prose > MAX_PROSE:
            raise UnknownFormat(
                f"Line {number}: over the limit of {MAX_PROSE:,} characters without a board."
            )


def _row(number: int, line: str, header: str) -> _Row | None:
    """Read a line that has digits, unless it is a title."""
    if (named := _TATHAM.search(line)) and not _is_title(line[named.end() :]):
        cells = _cells(line[named.end() :])
        return _tatham_row(number, int(named[1]), int(named[2]), cells) if cells else None
    if field := _table_field(number, line, header):
        return _Row(number, _cells(field), whole=True)
    if _is_title(line) or _DATE.fullmatch(line):
        return None
    label, _, rest = line.replace("=", ":").rpartition(":")
    return _Row(number, _cells(rest if _WORD.search(label) else line))


def _cells(text: str) -> list[str]:
    tokens = [
        f"{float(token):g}" if _DECIMAL.fullmatch(token) else token
        for token in _TOKEN.findall(text)
    ]
    if _BARE.fullmatch(" ".join(tokens)):
        return list("".join(tokens))
    return tokens


def _is_title(line: str) -> bool:
    """A title has a word and few numbers; a row with a word in place of a tile is no title."""
    tokens = re.findall(r"[^\s,;|=\[\]{}]+", line)
    cells = sum(bool(_CELL.fullmatch(token)) for token in tokens)
    few = cells < 3 or cells * 2 <= min(len(tokens), 16)
    return few and bool(_WORD.search(line)) and not re.search(r"[0-9_.]{9}", line)


def _tatham_row(number: int, width: int, height: int, cells: list[str]) -> _Row:
    if not all(map(_CELL.fullmatch, cells)):
        raise UnknownFormat(f"Line {number}: a Fifteen id has only numbers after its size.")
    if width != height:
        raise BadPuzzle(f"Line {number}: a {width}×{height} board is not square.")
    if len(cells) != width * height:
        raise BadPuzzle(
            f"Line {number}: a {width}×{height} board has {width * height} cells, not {len(cells)}."
        )
    return _Row(number, cells, whole=True)


def _table_field(number: int, line: str, header: str) -> str | None:
    """Return the board of a table's row, in which one field holds all the tiles."""
    for delimiter in ",;\t":
        fields = _fields(line, delimiter)
        if len(fields) < 2:
            continue
        for name, field in zip(_fields(header, delimiter), fields, strict=False):
            if _GAP_LAST.search(name) and len(_cells(field)) > 1:
                return field
        boards = [field for field in fields if _is_board(_cells(field))]
        if len(boards) > 1:
            raise BadPuzzle(
                f"Line {number} holds several boards: keep one, or head its column 'gap last'."
            )
        if boards:
            return boards[0]
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.replace("\r", "").replace("\0", "?")], delimiter=delimiter), [])


def _numbers(cells: list[str]) -> list[int]:
    """Give -1 for what is not a cell."""
    return [int(cell.strip("_.") or 0) if _CELL.fullmatch(cell) else -1 for cell in cells]


def _is_board(cells: list[str]) -> bool:
    return len(cells) in GOALS and sorted(_numbers(cells)) == list(range(len(cells)))


def _nearly_a_board(cells: list[str]) -> bool:
    """Tell a board with a slip in it from another game's grid, whose numbers repeat."""
    return len(cells) > 4 and len(set(_numbers(cells)) - {-1}) * 4 >= len(cells) * 3


def _states_size(rows: list[_Row]) -> bool:
    """Tell whether the first row only gives the size of the grid that follows."""
    if len(rows) < 2:
        return False
    size = str(len(rows[1].cells))
    return rows[0].cells in ([size], [size, size])


def _board_rows(rows: list[_Row]) -> list[_Row]:
    """Return the rows that make up the first board.

    Four or nine cells may be a board or a grid's first row. A row that holds each of the lowest
    numbers once can be either, so the grid wins only if the next row has a higher number.
    """
    width = len(rows[0].cells)
    if rows[0].whole or width not in SIZES:
        return rows[:1]
    if width in GOALS:
        seen = [number for row in rows[:2] if not row.whole for number in _numbers(row.cells)]
        ragged = len(rows) > 1 and len(rows[1].cells) != width
        if max(seen) < width or len(rows) == 1 or (ragged and _is_board(rows[0].cells)):
            return rows[:1]
    return rows[:width]


def _read_board(rows: list[_Row]) -> Tiles:
    width = len(rows[0].cells)
    for row in rows:
        for cell in row.cells:
            if not _CELL.fullmatch(cell):
                raise BadPuzzle(f"Line {row.line}: {cell[:20]!r} is not a tile or the gap.")
        if len(row.cells) != width:
            raise BadPuzzle(
                f"Line {row.line}: this row has {len(row.cells)} cells, but the one on line "
                f"{rows[0].line} has {width}. Write the gap as 0, _ or a dot."
            )
    place = f"Line {rows[0].line}" if len(rows) == 1 else f"Lines {rows[0].line}-{rows[-1].line}"
    if 1 < len(rows) < width:
        raise BadPuzzle(f"{place}: a grid {width} wide needs {width} rows, not {len(rows)}.")
    try:
        return check_tiles(_numbers([cell for row in rows for cell in row.cells]))
    except BadPuzzle as error:
        raise BadPuzzle(f"{place}: {error}") from None
