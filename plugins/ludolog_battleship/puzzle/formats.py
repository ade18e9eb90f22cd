"""Puzzle files: our one-line notation, CSPLib's Prolog and text forms, and Bimaru text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_battleship.puzzle import rules
from ludolog_battleship.puzzle.rules import (
    MAX_CELLS,
    MAX_SIDE,
    OPEN,
    SHAPES,
    USUAL_FLEET,
    WATER,
    Setup,
)

MAX_LINES = 200_000

_KINDS = {kind[0]: kind for kind in ("water", "circle", "middle", "top", "bottom", "left", "right")}

_Line = tuple[int, str]
_Given = tuple[int, int, int, str]
"""A hint's line in the file, and its row, column and kind as they are written there."""

_ONE_LINE = re.compile(r"[0-9][0-9x,; \t]*+:[^:,;\t]*+[,;\t][^:]*+:|[0-9](?:[^:]*+:){3}")
_DATA = re.compile(
    r"(?<![0-9])(?:[0-9]{1,2}[\s,;]++){2}"
    rf"(?:[0-9][0-9]?[\s,;]++[0-9]|(?:{'|'.join(_KINDS.values())})\b)"
)
"""Tallies or a hint, which no title holds."""
_TITLE = re.compile(
    r"(?!hint|row|column|board id|start-new|placeship)(?=[^a-z]*+[a-z]{2})"
    r"[^0-9@\[\]()/]*+(?:[0-9]++(?:x[0-9]++)?[^0-9@\[\]()/]*+)?"
)
"""Words with one number at most, which no format can take for data."""
_BIMARU_ROW = re.compile(r"row[\s,;:]+[0-9]+[\s,;]+[0-9]")
_RECORD_FIELD = re.compile(
    r"(board id|start-new-board|hint(?=\s*:)|placeship|(?:row|column) tallies)\s*:?"
)
_PROBLEM_HEAD = re.compile(r"problem\s*\(")
_PROBLEM = re.compile(
    r"""problem\s*\( ([^,;\t()\[\]]{0,99}) [\s,;]*+
    \[([^\[\]]*)\] [\s,;]*+ \[([^\[\]]*)\] [\s,;]*+ \[([^\[\]]*)\] [\s,;]*+
    \[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\] \s*\)\s*\.?""",
    re.VERBOSE,
)
_RECORD_NOISE = re.compile(
    r"(nodes|solutions|displayboardascii)\b.*|[.wcmtblr]+[\s,;]+[0-9]+|[0-9]+"
)


def write(setup: Setup) -> str:
    """Return the one-line notation: fleet, row tallies, column tallies and grid."""
    numbers = (",".join(map(str, n)) for n in (setup.fleet, setup.row_tallies, setup.col_tallies))
    return ":".join([*numbers, join_rows(setup.givens, setup.cols)])


def join_rows(cells: str, cols: int) -> str:
    return "/".join(cells[start : start + cols] for start in range(0, len(cells), cols))


def read(text: str) -> list[Puzzle]:
    """Return the puzzles of a file in any of the formats."""
    if text.count("\n") > MAX_LINES:
        raise UnknownFormat(f"The file is over the limit of {MAX_LINES:,} lines.", quiet=True)
    lines = [
        (number, line)
        for number, raw in enumerate(_without_blocks(text).lower().split("\n"), 1)
        if (line := raw.partition("%")[0].replace('"', "").strip(" \t"))
        and line.strip("`~*_-,; \t")
        and not line.startswith("#")
        and (line.startswith("===") or not _TITLE.fullmatch(line))
    ]
    for opening, reader in (
        (_PROBLEM_HEAD, _read_prolog),
        (_RECORD_FIELD, _read_records),
        (_BIMARU_ROW, _read_bimaru),
        (_ONE_LINE, _read_lines),
    ):
        first = next((i for i, (_, line) in enumerate(lines) if opening.match(line)), None)
        if first is None:
            continue
        # A title may come first, but a damaged first puzzle must not pass for one.
        for number, line in lines[:first]:
            if _DATA.search(line):
                raise BadPuzzle(f"Line {number}: This looks like part of a damaged puzzle.")
        return _within_limit(reader(lines[first:]))
    raise UnknownFormat(
        "This is no Battleship puzzle: expected one-line notation, CSPLib Prolog or text, or "
        "Bimaru text.",
        quiet=True,
    )


def _without_blocks(text: str) -> str:
    """Drop Prolog's `/* comments */`, and keep the line numbers."""
    closed, end, rest = text.rpartition("*/")
    blocks = re.compile(r"/(?=\*).*?\*/", re.DOTALL)
    return blocks.sub(lambda block: "\n" * block[0].count("\n"), closed + end) + rest


def _within_limit(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Repeat counts let a small file describe a great deal, so the whole file has a limit too."""
    kept, size = [], 0
    for puzzle in puzzles:
        size += len(puzzle.setup.givens) + len(puzzle.setup.fleet)
        if size > 4 * MAX_CELLS:
            raise BadPuzzle(f"A file's puzzles may have at most {4 * MAX_CELLS:,} cells in all.")
        kept.append(puzzle)
    return kept


class _Located(BadPuzzle):
    """A fault that already names its line."""


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except _Located:
        raise
    except BadPuzzle as error:
        raise _Located(f"Line {number}: {error}") from None


def _words(text: str) -> list[str]:
    words = [word[0] for word in islice(re.finditer(r"[^\s,;]+", text), MAX_SIDE + 1)]
    if len(words) > MAX_SIDE:
        raise BadPuzzle(f"A list is over the limit of {MAX_SIDE:,} entries.")
    return words


def _number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", word):
        raise BadPuzzle(f"Expected a whole number of up to 7 digits, not {word[:20]!r}.")
    return int(word)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(_number, _words(text)))


def _fleet(text: str, times: str) -> tuple[int, ...]:
    """Read lengths, each of which may be followed by `times` and a number of ships."""
    fleet: list[int] = []
    for word in _words(times.join(part.strip() for part in text.split(times, MAX_SIDE + 1))):
        length, repeated, number = word.partition(times)
        fleet += [_number(length)] * (_number(number) if repeated else 1)
        if len(fleet) > MAX_CELLS:
            raise BadPuzzle(f"A fleet may have at most {MAX_CELLS:,} ships.")
    return tuple(fleet)


def _grid(rows: Sequence[int], cols: Sequence[int], givens: Iterable[_Given], base: int) -> str:
    _check_size(rows, cols)
    grid = [OPEN] * (len(rows) * len(cols))
    for number, row, col, kind in givens:
        with _at(number):
            if kind not in (WATER, *SHAPES, *_KINDS.values()):
                raise BadPuzzle(f"{kind[:20]!r} is not a kind of hint: use w c m t b l or r.")
            if not (0 <= row - base < len(rows) and 0 <= col - base < len(cols)):
                raise BadPuzzle(f"Row {row}, column {col} is off the grid, counting from {base}.")
            index = (row - base) * len(cols) + col - base
            if grid[index] not in (OPEN, kind[0]):
                raise BadPuzzle(f"Row {row}, column {col} has two different hints.")
            grid[index] = kind[0]
    return "".join(grid)


def _check_size(rows: Sequence[int], cols: Sequence[int]) -> None:
    if not rows or not cols:
        raise BadPuzzle(f"The {'column' if rows else 'row'} tallies are missing.")
    if len(rows) * len(cols) > MAX_CELLS:
        raise BadPuzzle(f"A grid may have at most {MAX_CELLS:,} cells.")


def _puzzle(
    fleet: Sequence[int], rows: tuple[int, ...], cols: tuple[int, ...], grid: str, name: str = ""
) -> Puzzle:
    setup = Setup(tuple(sorted(fleet, reverse=True)), rows, cols, grid)
    rules.check(setup)
    options: dict[str, int | str] = {}
    if setup.rows == setup.cols and 6 <= setup.rows <= 10:
        options["size"] = setup.rows
        if setup.rows == 10 and setup.fleet == rules.FIVE_SHIPS:
            options["fleet"] = "five"
    return Puzzle(setup, options, title=f"Board {name[:20]}" if name else "")


def _check_none_lost(rows: Sequence[int], cols: Sequence[int]) -> None:
    """Where only the tallies give the size, a lost one would make another grid."""
    if len(rows) != len(cols) and sum(rows) != sum(cols):
        raise BadPuzzle(
            f"There are {len(rows)} row tallies and {len(cols)} column tallies, and their sums "
            "differ. Is one missing?"
        )


def _given(number: int, words: Sequence[str]) -> _Given:
    if len(words) < 3:
        raise BadPuzzle("A hint needs a row, a column and a kind.")
    return number, _number(words[0]), _number(words[1]), words[2]


def _read_lines(lines: list[_Line]) -> Iterator[Puzzle]:
    for number, line in lines:
        with _at(number):
            parts = line.split(":", 4)
            if len(parts) != 4:
                raise BadPuzzle("Expected fleet:row tallies:column tallies:grid.")
            rows, cols = _numbers(parts[1]), _numbers(parts[2])
            _check_size(rows, cols)
            grid = [_unpack(row, len(cols)) for row in parts[3].split("/", len(rows))]
            if len(grid) != len(rows):
                raise BadPuzzle(f"The row tallies call for {len(rows)} rows, joined by /.")
            yield _puzzle(_fleet(parts[0], "x"), rows, cols, "".join(grid))


def _unpack(row: str, cols: int) -> str:
    found = re.finditer(r"([0-9]{0,7})(.)", row.strip(" \t,;"))
    parts = [part.groups() for part in islice(found, cols + 1)]
    if len(parts) > cols or sum(int(times or 1) for times, _ in parts) != cols:
        raise BadPuzzle(f"The column tallies call for {cols} cells in each row: see {row[:30]!r}.")
    return "".join(symbol * int(times or 1) for times, symbol in parts)


def _read_prolog(lines: list[_Line]) -> Iterator[Puzzle]:
    text = "\n".join(line for _, line in lines)
    start = index = 0
    while start < len(text):
        number = lines[index][0]
        with _at(number):
            if not (match := _PROBLEM.match(text, start)):
                raise BadPuzzle("Expected problem(Id, Fleet, RowSums, ColSums, Hints).")
            name, fleet, rows, cols, hints = match.groups()
            if hints.count("]") > MAX_SIDE:
                raise BadPuzzle(f"A list is over the limit of {MAX_SIDE:,} entries.")
            givens = []
            for hint in filter(_words, hints.split("]")):
                kind, _, place = hint.partition("@")
                words = [*_words(place.replace("[", " ")), *_words(kind)]
                if len(words) != 3:
                    raise BadPuzzle("Write a hint as kind@[Row,Col].")
                givens.append(_given(number, words))
            tallies = _numbers(rows), _numbers(cols)
            yield _puzzle(_fleet(fleet, ":"), *tallies, _grid(*tallies, givens, 1), name.strip())
        end = match.end()
        while text[end : end + 1].isspace():
            end += 1
        index += text.count("\n", start, end)
        start = end


def _read_records(lines: list[_Line]) -> Iterator[Puzzle]:
    for _, group in groupby(lines, lambda line: line[1].startswith("===")):
        record = list(group)
        if any(_RECORD_FIELD.match(line) for _, line in record):
            yield _read_record(record)


def _read_record(lines: list[_Line]) -> Puzzle:
    fields: dict[str, _Line] = {}
    fleet, givens = [], []
    for number, line in lines:
        with _at(number):
            head = _RECORD_FIELD.match(line)
            if head is None:
                if not _RECORD_NOISE.fullmatch(line):
                    raise BadPuzzle(f"{line[:30]!r} is no part of a CSPLib record.")
                continue
            key, rest = head[1], line[head.end() :]
            if key == "hint":
                givens.append(_given(number, _words(rest)))
            elif key == "placeship":
                fleet.append(_number([*_words(rest), ""][0]))
            elif fields.setdefault(key, (number, rest))[0] != number:
                raise BadPuzzle(f"A second {key!r}: put a rule of = between two boards.")

    def numbers(key: str) -> tuple[int, ...]:
        number, text = fields.get(key, (0, ""))
        with _at(number):
            return _numbers(text)

    with _at(lines[0][0]):
        rows, cols = numbers("row tallies"), numbers("column tallies")
        grid = _grid(rows, cols, givens, 0)
        if sorted(numbers("start-new-board")) not in ([], sorted([len(rows), len(cols)])):
            raise BadPuzzle("The tallies do not fit the size after START-NEW-BOARD.")
        _check_none_lost(rows, cols)
        name = " ".join(_words(fields.get("board id", (0, ""))[1]))
        return _puzzle(fleet or USUAL_FLEET, rows, cols, grid, name)


def _read_bimaru(lines: list[_Line]) -> Iterator[Puzzle]:
    starts = [i for i, (_, line) in enumerate(lines) if _BIMARU_ROW.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        record = []
        for number, line in lines[start:end]:
            with _at(number):
                if words := _words(line.replace(":", " ")):
                    record.append((number, words))
        with _at(record[0][0]):
            if len(record) < 3 or record[1][1][0] != "column" or len(record[2][1]) != 1:
                raise BadPuzzle("After ROW come a COLUMN line and the number of hints.")
            values: list[tuple[int, ...]] = []
            for number, words in record[:3]:
                with _at(number):
                    values.append(tuple(map(_number, words[len(values) < 2 :])))
            rows, cols, (promised,) = values
            givens = []
            for number, words in record[3:]:
                with _at(number):
                    if words[0] != "hint" or len(words) != 4:
                        raise BadPuzzle("Expected HINT, a row, a column and a letter.")
                    givens.append(_given(number, words[1:]))
            if len(givens) != promised:
                raise BadPuzzle(f"The puzzle announces {promised} hints, but has {len(givens)}.")
            _check_none_lost(rows, cols)
            yield _puzzle(USUAL_FLEET, rows, cols, _grid(rows, cols, givens, 0))
