"""Lays out a position as one picture: a heading, the boards and a caption.

The result is a flat list of shapes in pixels, so SVG and GIF show the very same thing.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PIL import ImageFont

from ludolog.api import Board, Circle, Line, Node, Paint, Polygon, Rect, Role, Scene, Text
from ludolog.base.words import clock_text, one_line
from ludolog.drawing.fonts import font_for
from ludolog.drawing.shapes import walk
from ludolog.drawing.theme import rgb
from ludolog.exports.showing import Showing
from ludolog.matches.record import Position

Shape: TypeAlias = Rect | Circle | Line | Polygon | Text
Font: TypeAlias = ImageFont.FreeTypeFont | ImageFont.ImageFont

BASELINE = 0.355
"""How far below a text's middle its baseline lies, as a share of its size."""
WIDE = 1.5
"""A lesser board that is this much wider than tall goes under the first, and not beside it."""

_MARGIN = 24
_HEADING = 84
_CAPTION = 72
_TITLE = 28
_BOARD = 480
_FAR = 10_000


class _Place(NamedTuple):
    board: Board
    x: float
    y: float
    scale: float


@lru_cache(maxsize=64)
def _font(file: str, size: float) -> Font:
    try:
        return ImageFont.truetype(file, size)
    except OSError:
        return ImageFont.load_default(size)


def font(text: str, size: float, bold: bool) -> Font:
    """Return a font for a text, smaller than asked only if the text is far larger than a poster."""
    return _font(font_for(text, bold), max(min(size, 2000, 2 * _FAR / max(len(text), 1)), 1))


@lru_cache(maxsize=4096)
def _text_width(text: str, size: float, bold: bool = False) -> float:
    return font(text, 40, bold).getlength(text) * size / 40


def flattened(node: Node, left: float, top: float, scale: float) -> tuple[Shape, ...]:
    """Return a node as shapes in pixels. Any value that cannot be drawn raises here."""
    try:
        return _remembered(node, left, top, scale)
    except TypeError:  # A game may give a list of points, which has no hash.
        return tuple(_shapes([node], left, top, scale))


@lru_cache(maxsize=4096)
def _remembered(node: Node, left: float, top: float, scale: float) -> tuple[Shape, ...]:
    return tuple(_shapes([node], left, top, scale))


def _shapes(nodes: Iterable[Node], left: float, top: float, scale: float) -> Iterator[Shape]:
    def size(length: float) -> float:
        return min(max(round(length * scale * 100) / 100, 0), _FAR)

    def paint(value: Paint | None) -> Paint | None:
        return value if value is None or rgb(value) else None

    for node, dx, dy, overall in walk(nodes):
        opacity = min(round(overall * 100) / 100, 1)
        if opacity <= 0:
            continue

        def at(x: float, y: float, dx: float = dx, dy: float = dy) -> tuple[float, float]:
            return _pixel(left + (dx + x) * scale), _pixel(top + (dy + y) * scale)

        match node:
            case Rect() if node.fill or node.stroke:
                width, height = size(node.width), size(node.height)
                yield Rect(
                    str(node.key),
                    *at(node.x, node.y),
                    width,
                    height,
                    paint(node.fill),
                    stroke=paint(node.stroke),
                    stroke_width=max(size(node.stroke_width), 1) if node.stroke else 0,
                    radius=min(size(node.radius), width / 2, height / 2),
                    opacity=opacity,
                )
            case Circle() if node.fill or node.stroke:
                yield Circle(
                    str(node.key),
                    *at(node.x, node.y),
                    size(node.radius),
                    paint(node.fill),
                    stroke=paint(node.stroke),
                    stroke_width=max(size(node.stroke_width), 1) if node.stroke else 0,
                    opacity=opacity,
                )
            case Line() if len(node.points) > 1 and paint(node.stroke):
                points = tuple(at(*point) for point in node.points)
                thickness = max(size(node.stroke_width), 1)
                yield Line(
                    str(node.key), points, node.stroke, stroke_width=thickness, opacity=opacity
                )
            case Polygon() if len(node.points) > 2 and paint(node.fill):
                points = tuple(at(*point) for point in node.points)
                yield Polygon(str(node.key), points, node.fill, opacity=opacity)
            case Text() if (text := one_line(node.text, 400)) and paint(node.fill):
                yield Text(
                    str(node.key),
                    *at(node.x, node.y),
                    text,
                    size(node.size),
                    node.fill,
                    bold=bool(node.bold),
                    align=node.align if node.align in ("left", "right") else "center",
                    opacity=opacity,
                )


class Poster:
    """Its size suits the last position of the line. Other scenes are fitted into the same room."""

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
        for board, x, y, scale in places:
            x, y, scale = round(left + x * zoom), round(top + y * zoom), scale * zoom
            if board.title:
                room = board.width * scale
                shapes.append(_words(x, y - 16, one_line(board.title), 15, room, bold=True))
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


def _pixel(value: float) -> float:
    return min(max(round(value * 100) / 100, -_FAR), _FAR)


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


def _arranged(boards: Sequence[Board]) -> tuple[list[_Place], float, float]:
    """Return each board's place, and the width and height of all."""
    main = boards[0]
    beside = [board for board in boards[1:] if board.width < WIDE * board.height]
    under = [board for board in boards[1:] if board.width >= WIDE * board.height]
    scale = min(_BOARD / main.height, 1.5 * _BOARD / main.width)
    tall, width = main.height * scale, main.width * scale
    top = _TITLE if any(board.title for board in (main, *beside)) else 0
    places = [_Place(main, 0, top, scale)]
    shrink = min(1.6 * _BOARD / (sum(b.width / b.height for b in beside) * tall or 1), 0.75)
    for board in beside:
        own = min(shrink * tall / board.height, max(scale, _BOARD / 4 / board.height))
        places.append(_Place(board, width + _MARGIN, top + (tall - board.height * own) / 2, own))
        width += _MARGIN + board.width * own
    height = top + tall
    for board in under:
        own = min(width / board.width, _BOARD / 3 / board.height)
        height += _MARGIN / 2 + (_TITLE if board.title else 0)
        places.append(_Place(board, (width - board.width * own) / 2, height, own))
        height += board.height * own
    if not 0 < width < _FAR or not 0 < height < _FAR:
        raise ValueError("its boards have no size that can be drawn")
    return places, width, height
