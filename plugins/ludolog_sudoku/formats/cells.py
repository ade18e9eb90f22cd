"""Turns the symbols of one puzzle into digits, working out which alphabet they are in."""

from collections.abc import Sequence
from math import isqrt

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats.building import as_puzzle
from ludolog_sudoku.grid import SIZES, SYMBOLS
from ludolog_sudoku.shape import shape_for

AREAS = tuple(size * size for size in SIZES)
BLANKS = frozenset([*"._-*X·", ""])
"""The blanks of every alphabet. 0 is one too, except where it is a digit of a 16×16."""

_OURS = {symbol: digit for digit, symbol in enumerate(SYMBOLS) if digit}
_NUMBERS = {form.format(n): n for n in range(1, 17) for form in ("{}", "{:02}")} | {"00": 0}
_HEX = {symbol: digit for digit, symbol in enumerate("0123456789ABCDEF", 1)}
_LETTERS = {symbol: digit for digit, symbol in enumerate("ABCDEFGHIJKLMNOP", 1)}
_FROM_ZERO = {str(n): n + 1 for n in range(16)}
_EMPTY = dict.fromkeys([*BLANKS, "0"], 0)


def puzzle_of(symbols: Sequence[str], line: int) -> Puzzle:
    """Read 16, 36, 81 or 256 upper-case symbols that begin on a line of the file."""
    size, used = isqrt(len(symbols)), set(symbols)
    if size == 6 or used <= {"0", "1"}:
        _check_likely(symbols, used, line)
    alphabet, note = _alphabet(symbols, used) if size == 16 else (_OURS, "")
    digits = _EMPTY | alphabet
    if strange := {symbol for symbol in used if digits.get(symbol, size + 1) > size}:
        cell = min(map(symbols.index, strange))
        hint = " Use one of 1-9A-G, 0-9A-F, A-P or the numbers 1-16." if size == 16 else ""
        raise BadPuzzle(
            f"Line {line}: {symbols[cell][:20]!r} in {shape_for(size).name(cell)} "
            f"is not a digit of this {size}×{size} Sudoku.{hint}"
        )
    return as_puzzle(tuple([digits[symbol] for symbol in symbols]), note)


def _check_likely(symbols: Sequence[str], used: set[str], line: int) -> None:
    """A nonogram's picture or clues, or a fleet, can have the shape of a small Sudoku."""
    size, marks = isqrt(len(symbols)), sorted(used - _EMPTY.keys())
    if not marks and len(used) > 1:
        raise UnknownFormat(f"Line {line}: this grid is a picture, without a single digit.")
    for mark in marks:
        if (count := symbols.count(mark)) > size + 1:
            raise UnknownFormat(
                f"Line {line}: {mark[:20]!r} occurs {count} times, too often for a Sudoku."
            )


def _alphabet(symbols: Sequence[str], used: set[str]) -> tuple[dict[str, int], str]:
    """Return a 16×16 puzzle's digits, and what the player should be told about them."""
    # 0 is a digit where something else marks the blanks, or where it fills its 16 places.
    zero_counts = "0" in used and symbols.count("0") <= 16 and not used & {"G", "16"}
    zero_counts &= bool(used & BLANKS) or symbols.count("0") == 16
    marks = used - BLANKS - {"0"}
    if any(len(mark) > 1 for mark in marks):
        if zero_counts:
            return _FROM_ZERO, "The file's numbers 0 to 15 are shown as 1 to 9 and A to G."
        return _NUMBERS, ""
    if marks <= _LETTERS.keys() and not marks <= _OURS.keys():
        return _LETTERS, "The file's letters A to P are shown as 1 to 9 and A to G."
    if zero_counts:
        return _HEX, "The file's digits 0 to F are shown one higher, as 1 to 9 and A to G."
    if marks and ("G" not in marks or marks <= _LETTERS.keys()):
        return _OURS, "The file does not settle its alphabet, so it is read as 1 to 9 and A to G."
    return _OURS, ""
