"""Addresses of puzz.link and pzv.jp, which spell the puzzle out."""

import re

from ludolog.api import BadPuzzle, Puzzle, UnknownFormat
from ludolog_sudoku.formats.building import as_puzzle, at_line, check_size, unplayed

_LINK = re.compile(
    r"\bp(?:\.html)?\?([a-z0-9-]{1,30})(?:_edit|_play)?/((?:[a-z:]{1,9}/){0,3})"
    r"([0-9]{1,3})/([0-9]{1,3})/?([^\s/\"'<>),;&]*)"
)


def read_link(text: str, line: int) -> Puzzle | None:
    """Read a line that holds such an address, and return `None` for any other."""
    if "?" not in text or not (links := _LINK.findall(text.lower())):
        return None
    if links[1:]:
        raise BadPuzzle(f"Line {line} holds several puzzles. Give each a line of its own.")
    kind, flags, width, height, body = links[0]
    with at_line(line):
        if kind != "sudoku":
            raise UnknownFormat(f"this puzz.link address is of the kind {kind}, not sudoku.")
        if flags or int(width) != int(height):
            raise unplayed("A Sudoku with rules of its own" if flags else f"{width}×{height}")
        check_size(size := int(width))
        grid: list[int] = []
        for token in re.findall("-[0-9a-f]{2}|.", body):
            if "g" <= token <= "z":
                grid += [0] * (ord(token) - ord("f"))
            elif re.fullmatch("-?[0-9a-f]+", token) and 0 < abs(int(token, 16)) <= size:
                grid.append(abs(int(token, 16)))
            else:
                raise BadPuzzle(f"{token!r} does not belong in a {size}×{size} puzz.link address.")
        if len(grid) != size * size:
            raise BadPuzzle(f"this puzz.link address has {len(grid)} cells, not {size * size}.")
    return as_puzzle(tuple(grid))
