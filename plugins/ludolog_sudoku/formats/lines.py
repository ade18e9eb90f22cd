"""Tells what one upper-case line is: a whole puzzle, a row of a grid, or something else."""

import re
from collections.abc import Sequence
from math import isqrt

from ludolog.api import BadPuzzle
from ludolog_sudoku.formats.cells import AREAS, BLANKS
from ludolog_sudoku.grid import SIZES

MAX_LINE = 10_000
COUNTS = "16, 36, 81 or 256"

_PLAIN = "".join(sorted(BLANKS)) + "0123456789"
_SMALL = frozenset(_PLAIN) - set("56789")
_SIX = _SMALL | set("56")
_NOTHING = ("-1", "NONE", "NULL", "NAN")
_BARS = "|!│┃║¦"
_NOT_PLAIN = dict.fromkeys(map(ord, _PLAIN))
_ROUNDED = "Line {}: a spreadsheet has rounded the puzzle to a number. Keep that column as text."


def without_code(text: str) -> str:
    """Drop what a program's array or a quoted mail puts round the cells."""
    text = re.sub(r"^(?:> ?)++|^[A-Z_][\w .\[\]]{0,40}[=(] ?(?:[\w.]+\()?(?=[\[{])", "", text)
    return re.sub(r"[{}]++;?|(?<=\])[);]", "", text)


def wrong_box(text: str, line: int) -> str:
    """Say so if a line is a configuration string whose box size does not suit its cells."""
    found = re.fullmatch(r"([234])\s*[,;\t]\s*([^\s,;]+)", text.strip())
    if found and len(found[2]) != (area := int(found[1]) ** 4):
        return f"Line {line}: box size {found[1]} needs {area} cells, not {len(found[2])}."
    return ""


def is_rule(text: str) -> bool:
    """Tell a line that is drawn between boxes or under a title."""
    ruled = re.fullmatch(r"[-=+|*.:'~_,;\s\u2500-\u257f\u2013\u2014]*", text)
    return bool(ruled and re.search(r"[-=~\u2500\u2501\u2550\u2013\u2014]{2}|\+|_{17}", text))


def whole_puzzle(text: str, line: int) -> Sequence[str] | None:
    """Return the cells of a puzzle that has a line to itself, or stands among other fields.

    A lone field of 16 is left to `row`, since only its neighbours tell what it is.
    """
    fields = [field for field in re.split(r"""[\s,;:|/=&"'\[\]]+""", text) if field]
    grids = [field for field in fields if _is_long_grid(field)]
    grids = grids or [field for field in fields if _is_six(field)]
    if not grids and len(fields) > 1:
        grids = [field for field in fields if len(field) == 16 and _SMALL.issuperset(field)]
    if grids:
        return _puzzle_among(grids, fields, line)
    spread = [field.strip() for field in re.split("[,;\t]", text)]
    if len(spread) == 81 and set(spread) <= {"", *"123456789"}:
        return spread
    if len(spread) == 36 and set(spread) <= {"", *"123456"} and any(spread):
        return spread
    widths = set(map(len, fields))
    if len(fields) == 256 and widths <= {1, 2}:
        return fields if set(fields) & BLANKS or len(set(fields)) <= 17 else None
    cells = "".join(fields)
    if widths in ({1}, {3}, {6}) and _SIX.issuperset(cells) and _is_six(cells):
        return cells
    return cells if len(widths) == 1 and len(cells) in (81, 256) and _is_long_grid(cells) else None


def _is_six(field: str) -> bool:
    """Tell a 6×6 from a long number, an id or a rule of stars."""
    if len(field) != 36 or sum(cell not in _SIX for cell in field) > 1:
        return False
    return bool(re.search("[1-6]", field)) or set(field) in ({"."}, {"0"})


def _is_long_grid(field: str) -> bool:
    """Tell a puzzle, even a damaged one, from a word, a hash or an address."""
    if len(field) > 150:
        others = re.sub("[A-P]", "", field).translate(_NOT_PLAIN)
        return len(others) < 10 or _has_odd_blanks(field, others)
    others = field.translate(_NOT_PLAIN)
    return len(field) > 40 and (len(others) < 5 or _has_odd_blanks(field, others))


def _has_odd_blanks(cells: str, others: str) -> bool:
    """Tell a row or a puzzle whose blanks are a symbol that no format has, such as `?`."""
    fitting = len(cells) in (9, *AREAS) and len(set(others)) == 1
    return fitting and bool(re.search("[1-9]", cells))


def _puzzle_among(grids: list[str], fields: list[str], line: int) -> str:
    if any(re.fullmatch(r"[0-9.]+E\+?[0-9]{2,3}", field) and "." in field for field in fields):
        raise BadPuzzle(_ROUNDED.format(line))
    area = max(map(len, grids))
    if len(fields) > 1 and any(len(it) == area > 16 and _is_map(it) for it in fields):
        raise BadPuzzle(
            f"Line {line}: a jigsaw with a map of its regions is not read. Use a Solo id or ipuz."
        )
    full = [grid for grid in grids if len(grid) == area and _is_full(grid)]
    if area in (16, 36):
        near, symbols = (range(11, 20), _SMALL) if area == 16 else (range(24, 41), _SIX)
        grids = grids + [f for f in fields if len(f) in near and symbols.issuperset(f)]
    puzzles = {_with_zeros(grid, full) for grid in grids if grid not in full} or set(full)
    for puzzle in puzzles:
        if len(puzzle) not in AREAS:
            is_number = puzzle.isdigit() and len(puzzle) < 81
            zeros = " A spreadsheet may have dropped its leading zeros." if is_number else ""
            raise BadPuzzle(f"Line {line}: a Sudoku has {COUNTS} cells, not {len(puzzle)}.{zeros}")
    if len(puzzles) > 1:
        raise BadPuzzle(f"Line {line} holds several puzzles. Give each a line of its own.")
    return puzzles.pop()


def _is_map(field: str) -> bool:
    """Unlike a solution, a map of regions has few symbols in a row."""
    size = isqrt(len(field))
    return len(set(field[:size])) <= 2 * size // 3 and set(map(field.count, set(field))) == {size}


def _is_full(grid: str) -> bool:
    zeros = grid.count("0")
    return BLANKS.isdisjoint(grid) and (not zeros or (len(grid), zeros) == (256, 16))


def _with_zeros(puzzle: str, solutions: list[str]) -> str:
    """Put back the leading zeros that a spreadsheet dropped, if a solution vouches for them."""
    if solutions and puzzle.isdigit() and len(puzzle) < len(solutions[0]):
        padded = puzzle.zfill(len(solutions[0]))
        if all(digit in ("0", right) for digit, right in zip(padded, solutions[0], strict=True)):
            return padded
    return puzzle


def row(text: str) -> list[str] | None:
    """Return the 4, 6, 9 or 16 cells of a grid's row."""
    text = re.sub(r"""["'\[\]]""", "", text)
    for delimiter in ",;\t|":
        line = text.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else text
        fields = [field.strip() for field in line.split(delimiter)]
        if len(fields) - 1 in SIZES and not fields[-1]:
            fields.pop()
        if _are_cells(fields := ["." if field in _NOTHING else field for field in fields]):
            return [field.removesuffix(".0") if field[1:] else field for field in fields]
    fields = re.sub(f"[{_BARS}]", " ", text.strip().rstrip(",;")).split()
    if len(fields) == 16:  # Beside numbers of two digits, a blank may be two wide.
        fields = [field[0] if field in ("..", "--", "__") else field for field in fields]
    if len(fields) in SIZES:
        fields = ["." if field in _NOTHING else field for field in fields]
    if _are_cells(fields) or (len(fields) == 9 and all(map(_is_sdx, fields))):
        return fields
    cells = list("".join(fields))
    return cells if len(set(map(len, fields))) == 1 and _are_cells(cells) else None


def bars(text: str, size: int) -> tuple[int, ...]:
    """Count the cells between a row's bars, if each cell is one character."""
    counts = tuple(map(len, re.split(f"[{_BARS}]", "".join(text.split()).strip(_BARS))))
    return counts if sum(counts) == size and all(counts) else ()


def _are_cells(fields: list[str]) -> bool:
    if len(fields) not in SIZES:
        return False
    digit = r"[A-P]|(?:1[0-6]|0?[0-9])(?:\.0)?" if len(fields) == 16 else r"[0-9](?:\.0)?"
    return all(field in BLANKS or re.fullmatch(digit, field) for field in fields)


def _is_sdx(token: str) -> bool:
    return token in (".", "0") or bool(re.fullmatch(r"U[1-9]|([1-9])\1|1?2?3?4?5?6?7?8?9?", token))


def complaint(text: str, line: int) -> str:
    """Say what is wrong with a line that is neither, if it looks more like cells than a title."""
    if re.search(r"(?<![0-9A-Z])[0-9][.,][0-9]+E\+(?:[5-7][0-9]|80)\b", text):
        raise BadPuzzle(_ROUNDED.format(line))
    if re.search(r"(?<![0-9A-Z])[0-9][.,][0-9]+E\+1[0-5]\b", text):  # It may have been a 4×4.
        return _ROUNDED.format(line)
    if "_" in text and re.search(r":(?:[A-Z]*+[0-9]{1,2}[A-Z_]){10}", text):
        return f"Line {line} looks like a damaged Solo id. One begins with its size, as in 3x3:."
    cells = re.sub(rf"""[\s,;"'\[\]{_BARS}]""", "", text)
    others = cells.translate(_NOT_PLAIN)
    is_date = re.fullmatch(r"[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}(?:[0-9]{2}:[0-9:]+)?", cells)
    is_words = len(others) > len(cells) / 5 and not _has_odd_blanks(cells, others)
    if is_words and any(len(set(run)) > 4 for run in re.findall("[0-9.+_*X-]{36,}", cells)):
        return f"Line {line} seems to hold a puzzle among other text. Give it a line of its own."
    if len(cells) < 7 or is_words or is_date or BLANKS.issuperset(cells):
        return ""
    if others:
        return f"Line {line}: {others[0]!r} is neither a digit nor a blank."
    return (
        f"Line {line} is neither a row of 4, 6, 9 or 16 cells nor a puzzle of {COUNTS}: "
        f"it has {len(cells)} characters."
    )
