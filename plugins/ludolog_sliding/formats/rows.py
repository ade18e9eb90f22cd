"""Finds the rows of cells among a text's lines."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache

from ludolog.api import BadPuzzle, UnknownFormat, evolve, frozen

MAX_LINE = 10_000
MAX_PROSE = 200_000
"""The characters that may pass without a row of tiles, not counting comments."""

CELL = re.compile(r"[0-9]{1,4}|_+|\.+")
_DECIMAL = re.compile(r"[0-9]{1,2}\.0+|[0-9](?:\.[0-9]+)?[eE]\+0[01]")
"""How pandas and NumPy write whole numbers."""
_TOKEN = re.compile(r"""[^\s,;|│/\[\](){}"']+""")
_BARE = re.compile(r"[0-9_.]{9}|[0-9_.]{3}(?:[ /][0-9_.]{3}){0,2}")
_INDENTED = re.compile(r"\[(?:[ \t]*+\n[ \t]*+[0-9]++,?)++\s*+\]")
_ROW_END = re.compile(r"[/\])}]")
_TATHAM = re.compile(r"(?<![0-9])([0-9]{1,3})[x×]([0-9]{1,3})\s*(?::|$)", re.IGNORECASE)
_ID_TILES = re.compile(r"[0-9]+(?:,[0-9]+)+\W*")
_COMMENT = re.compile(r"(?:#(?![0-9]+x[0-9]+:)|^\s*+//|\s//(?=\s*+[^\W\d_])).*")
"""In the address of Tatham's web page, an id follows the `#`."""
_NUMBERING = re.compile(r"^[0-9]{1,6}[.):](?:\s+|$)")
_DATE = re.compile(r"(?=.*[0-9]{4})[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:]+)?[\s,;]*")
_GOAL = re.compile(r"\W*+(?:goal|target)(?:[ _]state)?(?:\s*[:=][^a-z]*|\W*)$", re.IGNORECASE)
_GAP_LAST = re.compile("(blank|gap).last", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")


@frozen
class Row:
    """A line of cells. `whole` marks one that cannot be a row of a grid, and `goal` one under
    that heading. A whole one may show its `columns`, or have other `fields` in a table."""

    line: int
    cells: list[str]
    whole: bool = False
    goal: bool = False
    columns: int = 0
    fields: str = ""


def unindented(text: str) -> str:
    """Put each list that has a line for each number, as indented JSON does, on its first line."""
    return _INDENTED.sub(lambda it: " ".join(it[0].split()) + "\n" * it[0].count("\n"), text)


def read_rows(lines: list[str]) -> Iterator[Row]:
    header, goal, prose, last = "", False, 0, Row(0, [])
    for number, raw in enumerate(lines, 1):
        if len(raw) > MAX_LINE:
            raise UnknownFormat(f"Line {number} is over the limit of {MAX_LINE:,} characters.")
        line = _COMMENT.sub("", raw).strip(" ")
        if not _BARE.fullmatch(line.strip()):  # In bare digits, "78." is two tiles and the gap.
            line = _NUMBERING.sub("", line)
        goal = goal or bool(_GOAL.match(line))
        if not re.search(r"\d", line):
            header = line if _WORD.search(line) else header
        elif row := _row(number, line, header) or _row_with_a_slip(number, line, last):
            yield evolve(row, goal=True) if goal else row
            goal, prose, last = False, 0, row
            continue
        prose += len(line)
        if prose > MAX_PROSE:
            raise UnknownFormat(
                f"Line {number}: over the limit of {MAX_PROSE:,} characters without a board."
            )


def _row(number: int, line: str, header: str) -> Row | None:
    """Read a line that has digits, unless it is a title."""
    if (named := _TATHAM.search(line)) and not _is_title(rest := line[named.end() :]):
        return _sized_row(number, int(named[1]), int(named[2]), rest) if _cells(rest) else None
    if row := _table_row(number, line, header):
        return row
    if _is_title(line) or _DATE.fullmatch(line):
        return None
    label, _, rest = line.replace("=", ":").rpartition(":")
    return _plain_row(number, rest if _WORD.search(label) else line)


def _row_with_a_slip(number: int, line: str, last: Row) -> Row | None:
    """A grid's row with one word in it is no title, or the rows above could pass for a board."""
    if last.whole or number != last.line + 1:
        return None
    cells = _cells(line)
    fits = len(cells) == len(last.cells) > 2 and numbers(cells).count(-1) == 1
    return Row(number, cells) if fits else None


def _plain_row(number: int, text: str) -> Row:
    """Read a row of a grid, or a board whose rows are parted otherwise than its cells."""
    cells, tokens = _cells(text), _TOKEN.findall(text)
    if len(cells) > len(tokens) > 1:
        return Row(number, cells, whole=True, columns=len(tokens[0]))
    joints = [it.replace(" ", "") for it in _TOKEN.split(text)[1:-1]]
    ends = [at for at, joint in enumerate(joints, 1) if joint != joints[0]]
    if not ends:
        return Row(number, cells)
    even = len(cells) % ends[0] == 0 and ends == list(range(ends[0], len(cells), ends[0]))
    sure = any(_ROW_END.search(joints[at - 1]) for at in ends)
    if even and (sure or is_board(cells)):
        return Row(number, cells, whole=True, columns=ends[0])
    if sure and is_board(cells):
        raise BadPuzzle(f"Line {number}: the rows of this board are not all of one length.")
    return Row(number, cells)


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
    cells = sum(bool(CELL.fullmatch(token)) for token in tokens)
    few = cells < 3 or cells * 2 <= min(len(tokens), 16)
    return few and bool(_WORD.search(line)) and not re.search(r"[0-9_.]{9}", line)


def _sized_row(number: int, width: int, height: int, text: str) -> Row:
    """Read the tiles after "5x3:". Only Tatham's own spelling is sure to put the width first."""
    row = _plain_row(number, text)
    if not all(map(CELL.fullmatch, row.cells)):
        raise UnknownFormat(f"Line {number}: a Fifteen id has only numbers after its size.")
    if len(row.cells) != width * height:
        cells = f"{width * height} cells, not {len(row.cells)}"
        raise BadPuzzle(f"Line {number}: a {width}×{height} board has {cells}.")
    if row.columns not in (0, width, height):
        raise BadPuzzle(f"Line {number}: a {width}×{height} board has no rows of {row.columns}.")
    return evolve(row, whole=True, columns=width if _ID_TILES.fullmatch(text) else row.columns)


def _table_row(number: int, line: str, header: str) -> Row | None:
    """Read a table's row, in which one field holds all the tiles."""
    for delimiter in ",;\t":
        fields, names = _fields(line, delimiter), _fields(header, delimiter)
        if len(fields) < 2:
            continue
        named = list(zip(names, fields, strict=False))
        boards = [it for name, it in named if _GAP_LAST.search(name) and len(_cells(it)) > 1][:1]
        boards = boards or [field for field in fields if is_board(_cells(field))]
        if len(boards) > 1:
            raise BadPuzzle(
                f"Line {number} holds several boards: keep one, or head its column 'gap last'."
            )
        if not boards:
            continue
        # The first row of "1 2 3 0; 4 5 6 7" is no board of its own.
        alike = [it for it in fields if len(_cells(it)) == len(_cells(boards[0]))]
        if len(alike) > 1 and (len(names) < 2 or is_board(_cells(line))):
            return None
        facts = " ".join(f"{name}={field}" for name, field in named if field != boards[0])
        return evolve(_plain_row(number, boards[0]), whole=True, fields=facts)
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.replace("\r", "").replace("\0", "?")], delimiter=delimiter), [])


def numbers(cells: list[str]) -> list[int]:
    """Give -1 for what is not a cell."""
    return list(map(_number, cells))


@lru_cache(maxsize=256)
def _number(cell: str) -> int:
    return int(cell.strip("_.") or 0) if CELL.fullmatch(cell) else -1


def is_board(cells: list[str]) -> bool:
    """Tell whether there are the gap and each tile once."""
    return len(cells) >= 4 and sorted(numbers(cells)) == list(range(len(cells)))
