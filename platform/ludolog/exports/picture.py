"""Lays out a position as one picture: a heading, the boards and a caption.

The result is a flat list of shapes in pixels, so SVG and GIF show the very same thing.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import TypeAlias

from PIL import ImageFont

from ludolog.api import Board, Rect, Role, Scene, Text
from ludolog.base.words import clock_text, one_line
from ludolog.drawing.flat import FAR, Shape, flattened
from ludolog.drawing.fonts import font_for
from ludolog.drawing.layout import Area, arranged, outlines
from ludolog.drawing.runs import runs
from ludolog.exports.showing import Showing
from ludolog.matches.record import Position

Font: TypeAlias = ImageFont.FreeTypeFont | ImageFont.ImageFont

_MARGIN = 24
_HEADING = 84
_CAPTION = 72
_BOARD = 480


@lru_cache(maxsize=64)
def _font(file: str, size: float) -> Font:
    try:
        return ImageFont.truetype(file, size)
    except OSError:
        return ImageFont.load_default(size)


def font(text: str, size: float, bold: bool) -> Font:
    return _font(font_for(text, bold), size)


def pieces(text: str, size: float, bold: bool) -> list[tuple[str, Font]]:
    """Return a line's runs with their fonts, smaller than asked only if it outgrows a picture."""
    size = max(min(size, 2000, 2 * FAR / max(len(text), 1)), 1)
    return [(run.text, font(run.text, size, bold)) for run in runs(text, bold)]


@lru_cache(maxsize=4096)
def _text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(face.getlength(run) for run, face in pieces(text, 40, bold)) * size / 40


class Sheet:
    """Pictures a line's positions. Its size suits the last, and the rest are made to fit."""

    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._guard = showing.playback.rules.guard
        _, width, height = self._guard("scene", _arranged, showing.scene(showing.end).boards)
        self._room = (max(round(width), _BOARD), round(height))
        self.width: int = self._room[0] + 2 * _MARGIN
        self.height: int = self._room[1] + _HEADING + _CAPTION

    def shapes(self, position: Position, scene: Scene, of: int) -> list[Shape]:
        """Return the picture of a position on a line of `of` moves."""
        boards: list[Shape] = self._guard("scene", self._boards, scene.boards)
        return [*self._heading(position, scene), *boards, *self._caption(position, of)]

    def _boards(self, boards: Sequence[Board]) -> list[Shape]:
        places, width, height = _arranged(boards)
        zoom = min(self._room[0] / width, self._room[1] / height, 1)
        left = _MARGIN + (self._room[0] - width * zoom) / 2
        top = _HEADING + (self._room[1] - height * zoom) / 2
        shapes: list[Shape] = []
        for board, place in zip(boards, places, strict=True):
            x, y = round(left + place.x * zoom), round(top + place.y * zoom)
            scale = place.width / board.width * zoom
            if board.title:
                room = board.width * scale
                shapes.append(_words(x, y - 13, one_line(board.title), 15, room, bold=True))
            for node in board.nodes:
                shapes += flattened(node, x, y, scale)
        return shapes

    def _heading(self, position: Position, scene: Scene) -> Iterator[Shape]:
        showing, right = self._showing, float(self.width - _MARGIN)
        figures = [*showing.figures(scene), ("Time", clock_text(showing.clock(position)))]
        for label, value in reversed(figures):
            width = min(max(_text_width(label, 12), _text_width(value, 20, True), 44), 200)
            if right - width < self.width * 0.4:
                break
            yield _words(right, 33, value, 20, width, bold=True, right=True)
            yield _words(right, 58, label, 12, width, Role.MUTED, right=True)
            right -= 16 * (width // 16 + 2)  # In steps, so that a count does not shake its row.
        yield _words(_MARGIN, 33, showing.title, 22, right - _MARGIN, bold=True)
        yield _words(_MARGIN, 58, showing.subtitle, 13, right - _MARGIN, Role.MUTED)

    def _caption(self, position: Position, of: int) -> Iterator[Shape]:
        room, top = self._room[0], self.height - _CAPTION
        yield Rect("", _MARGIN, top + 18, room, 4, Role.LINE, radius=2, stroke_width=0)
        if done := round(room * position.depth / max(of, 1)):
            yield Rect(
                "", _MARGIN, top + 18, max(done, 4), 4, Role.ACCENT, radius=2, stroke_width=0
            )
        count = f"{position.depth:,} / {of:,}"
        yield _words(_MARGIN + room, top + 45, count, 14, room, Role.MUTED, right=True)
        ending = self._showing.ending(position)
        words, room = ending or self._showing.words(position), room - 9 * len(count) - 8
        yield _words(_MARGIN, top + 45, words, 16, room, bold=bool(ending))


def _words(
    x: float,
    y: float,
    text: str,
    size: float,
    room: float,
    fill: Role = Role.INK,
    bold: bool = False,
    right: bool = False,
) -> Text:
    """Return a line that fits: a little smaller if that does it, and else cut short."""
    if (width := _text_width(text, size, bold)) > room:
        size = max(int(size * room / width), round(size * 0.8))
    while len(text) > 1 and _text_width(text, size, bold) > room:
        text = text[:-2] + "…"
    return Text("", x, y, text, size, fill, bold=bold, align="right" if right else "left")


def _arranged(boards: Sequence[Board]) -> tuple[list[Area], float, float]:
    if not all(0 < side < inf for board in boards for side in (board.width, board.height)):
        raise ValueError("its boards have no size that can be drawn")
    return arranged(outlines(boards), _BOARD)
