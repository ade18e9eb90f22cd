"""Reads and writes boards and moves as text."""

import re

from ludolog.api import MalformedMove
from ludolog_sliding.formats.boards import read_puzzles
from ludolog_sliding.rules import Slide, Tiles

__all__ = ["read_move", "read_puzzles", "write_grid", "write_position"]


def write_position(tiles: Tiles) -> str:
    """Slashes part the rows of a rectangle, whose shape the number of tiles does not tell."""
    return (" " if tiles.shape.square else " / ").join(_lines(tiles, list(map(str, tiles))))


def write_grid(tiles: Tiles) -> str:
    width = len(str(len(tiles) - 1))
    return "\n".join(_lines(tiles, [f"{tile or '.':>{width}}" for tile in tiles]))


def _lines(tiles: Tiles, cells: list[str]) -> list[str]:
    columns = tiles.shape.columns
    return [" ".join(cells[at : at + columns]) for at in range(0, len(cells), columns)]


def read_move(text: str) -> Slide:
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()):
        raise MalformedMove(f"{text[:20]!r} is not a move: give a tile's number, such as 7.")
    return Slide(int(text))
