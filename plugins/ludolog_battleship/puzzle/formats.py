"""Puzzle files: our one-line notation, CSPLib's Prolog and text, Bimaru text and MiniZinc data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_battleship.puzzle import rules
from ludolog_battleship.puzzle.rules import (
    HIDDEN,
    MAX_CELLS,
    MAX_SIDE,
    OPEN,
    SHAPES,
    USUAL_FLEET,
    WATER,
    Setup,
    Tallies,
)

MAX_LINES = 200_000

_KINDS = {kind[0]: kind for kind in ("water", "circle", "middle", "top", "bottom", "left", "right")}

_Line = tuple[int, str]
_Given = tuple[int, int, int, str]
"""A hint's line in the file, and its row, column and kind as they are written there."""

_ONE_LINE = re.compile(r"[0-9][0-9x,; \t]*+:[^:,;\t]*+[,;\t][^:]*+:|[0-9](?:[^:]*+:){3}")
_DATA = re.compile(
    r"(?<![0-9?])(?:[0-9?]{1,2}[\s,;]++){2}"
    rf"(?:[0-9?][0-9]?[\s,;]++[0-9?]|(?:{'|'.join(_KINDS.values())})\b)"
)
"""Tallies or a hint, which no title holds."""
_TITLE = re.compile(
    r"(?!hint|row|column|board id|start-new|placeship)(?=[^a-z]*+[a-z]{2})"
    r"[^0-9@\[\]()/]*+(?:[0-9]++(?:x[0-9]++)?[^0-9@\[\]()/]*+)?"
)
"""Words with one number at most, which no format can take for data."""
_BIMARU_ROW = re.compile(r"row[\s,;:]+[0-9?]+[\s,;]+[0-9?]")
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
    r"(nodes|solutions|displayboardascii)\b.*|[.wcmtblr]+[\s,;]+[0-9?]+|[0-9?]+"
)
_DZN_TALLIES = re.compile(r"(?:row|col)sum\s*=")
_DZN_ITEM = re.compile(
    r"""\b(height|width|maxship|ship|hint|rowsum|colsum) \s*+=\s*+
    (?: (?:array[12]d[^\[=]*+)? \[([^\]=]*+)\] | ([^\s,;]*+) )""",
    re.VERBOSE,
)
_DZN_HINTS = dict(zip("01234567", OPEN + "wclrtbm", strict=True))


def write(setup: Setup) -> str:
    """Return the one-line notation: fleet, row tallies, column tallies and grid."""
    lists = setup.fleet, setup.row_tallies, setup.col_tallies
    numbers = (",".join(map(rules.tally_text, entries)) for entries in lists)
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
    ]
    if any(_DZN_TALLIES.search(line) for _, line in lines):
        return _within_limit(_read_dzn(lines))
    lines = [it for it in lines if it[1].startswith("===") or not _TITLE.fullmatch(it[1])]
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
        "This is no Battleship puzzle: expected one-line notation, CSPLib Prolog or text, "
        "Bimaru text or MiniZinc data.",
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


def _tallies(words: Iterable[str]) -> Tallies:
    return tuple(None if word == HIDDEN else _number(word) for word in words)


def _numbers_in(fields: dict[str, _Line], key: str) -> tuple[int, ...]:
    number, text = fields.get(key, (0, ""))
    with _at(number):
        return tuple(map(_number, _words(text)))


def _tallies_in(fields: dict[str, _Line], key: str) -> Tallies:
    number, text = fields.get(key, (0, ""))
    with _at(number):
        return _tallies(_words(text))


def _fleet(text: str, times: str) -> tuple[int, ...]:
    """Read lengths, each of which may be followed by `times` and a number of ships."""
    fleet: list[int] = []
    for word in _words(times.join(part.strip() for part in text.split(times, MAX_SIDE + 1))):
        length, repeated, number = word.partition(times)
        fleet += [_number(length)] * (_number(number) if repeated else 1)
        if len(fleet) > MAX_CELLS:
            raise BadPuzzle(f"A fleet may have at most {MAX_CELLS:,} ships.")
    return tuple(fleet)


def _grid(rows: Tallies, cols: Tallies, givens: Iterable[_Given], base: int) -> str:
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


def _check_size(rows: Tallies, cols: Tallies) -> None:
    if not rows or not cols:
        raise BadPuzzle(f"The {'column' if rows else 'row'} tallies are missing.")
    if len(rows) * len(cols) > MAX_CELLS:
        raise BadPuzzle(f"A grid may have at most {MAX_CELLS:,} cells.")


def _puzzle(
    fleet: Sequence[int], rows: Tallies, cols: Tallies, grid: str, name: str = ""
) -> Puzzle:
    setup = Setup(tuple(sorted(fleet, reverse=True)), rows, cols, grid)
    rules.check(setup)
    options: dict[str, int | str] = {}
    if setup.rows == setup.cols and setup.rows in rules.FLEETS:
        options["size"] = setup.rows
        if setup.rows == 10 and setup.fleet == rules.FIVE_SHIPS:
            options["fleet"] = "five"
    if setup.hides_tallies:
        options["tallies"] = "hidden"
    return Puzzle(setup, options, title=f"Board {name[:20]}" if name else "")


def _check_none_lost(rows: Tallies, cols: Tallies) -> None:
    """Where only the tallies give the size, a lost one would make another grid."""
    hides = None in rows + cols
    if len(rows) != len(cols) and (hides or sum(rules.shown(rows)) != sum(rules.shown(cols))):
        raise BadPuzzle(
            f"There are {len(rows)} row tallies and {len(cols)} column tallies, and "
            f"{'some are hidden' if hides else 'their sums differ'}. Is one missing?"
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
            rows, cols = _tallies(_words(parts[1])), _tallies(_words(parts[2]))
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
            tallies = _tallies(_words(rows)), _tallies(_words(cols))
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

    with _at(lines[0][0]):
        rows, cols = _tallies_in(fields, "row tallies"), _tallies_in(fields, "column tallies")
        grid = _grid(rows, cols, givens, 0)
        if not (size := _numbers_in(fields, "start-new-board")):
            _check_none_lost(rows, cols)
        elif sorted(size) != sorted([len(rows), len(cols)]):
            raise BadPuzzle("The tallies do not fit the size after START-NEW-BOARD.")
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
            rows = _tallies(record[0][1][1:])
            with _at(record[1][0]):
                cols = _tallies(record[1][1][1:])
            with _at(record[2][0]):
                promised = _number(record[2][1][0])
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


def _read_dzn(lines: list[_Line]) -> Iterator[Puzzle]:
    """Read items such as `width = 4;`, in any order. A name that comes again starts a puzzle."""
    text = "\n".join(line for _, line in lines)
    items: dict[str, _Line] = {}
    start = index = 0
    for item in _DZN_ITEM.finditer(text):
        index += text.count("\n", start, item.start())
        start = item.start()
        if item[1] in items:
            yield _dzn_puzzle(items)
            items = {}
        items[item[1]] = lines[index][0], item[2] or item[3] or ""
    yield _dzn_puzzle(items)


def _dzn_puzzle(items: dict[str, _Line]) -> Puzzle:
    with _at(min([number for number, _ in items.values()], default=1)):
        for name in "ship", "hint", "rowsum", "colsum":
            if name not in items:
                raise BadPuzzle(f"This MiniZinc data has no `{name} = [...];`.")
        for name, (number, value) in items.items():
            if value.startswith("["):
                raise _Located(f"Line {number}: The list of `{name}` is not closed by ].")
        rows, cols = _tallies_in(items, "rowsum"), _tallies_in(items, "colsum")
        _check_size(rows, cols)
        counts = _numbers_in(items, "ship")
        sizes = ("height", "rowsum", rows), ("width", "colsum", cols), ("maxship", "ship", counts)
        for size, name, entries in sizes:
            if _numbers_in(items, size) not in ((), (len(entries),)):
                raise _Located(
                    f"Line {items[name][0]}: `{name}` has {len(entries)} entries, but `{size}` "
                    f"is {items[size][1][:20]}."
                )
        if sum(counts) > MAX_CELLS:
            raise BadPuzzle(f"A fleet may have at most {MAX_CELLS:,} ships.")
        fleet = [length for length, count in enumerate(counts, 1) for _ in range(count)]
        with _at(items["hint"][0]):
            grid = _dzn_grid(items["hint"][1], len(rows), len(cols))
        return _puzzle(fleet, rows, cols, grid)


def _dzn_grid(text: str, rows: int, cols: int) -> str:
    """Read hints in rows parted by bars, or in one flat list."""
    grid = [words for row in text.split("|", rows + 1) if (words := _words(row))]
    if list(map(len, grid)) not in ([cols] * rows, [rows * cols]):
        raise BadPuzzle(f"The tallies call for {rows} rows of {cols} entries in `hint`.")
    words = [word for row in grid for word in row]
    if strange := set(words) - set(_DZN_HINTS):
        raise BadPuzzle(f"{min(strange)[:20]!r} is not a kind of hint: use 0 to 7.")
    return "".join(_DZN_HINTS[word] for word in words)
