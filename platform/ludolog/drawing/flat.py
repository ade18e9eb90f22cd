"""A board's nodes as a flat list of shapes in pixels, which SVG and GIF both draw."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from ludolog.api import Circle, Image, Line, Node, Paint, Polygon, Rect, Text
from ludolog.base.words import one_line
from ludolog.drawing.images import image_file, shown_part
from ludolog.drawing.shapes import shape_of, walk
from ludolog.drawing.theme import rgb

Shape: TypeAlias = Rect | Circle | Line | Polygon | Text | Image

BASELINE = 0.355
"""How far below a text's middle its baseline lies, as a share of its size."""
FAR = 10_000
"""Pixels. No place or length goes beyond it."""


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
        return min(max(round(length * scale * 100) / 100, 0), FAR)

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
            case Image() if image_file(node.source):
                box = *at(node.x, node.y), size(node.width), size(node.height)
                part = shown_part(node)
                yield Image(str(node.key), *box, node.source, part=part, opacity=opacity)
            case _:
                shape_of(node)


def _pixel(value: float) -> float:
    return min(max(round(value * 100) / 100, -FAR), FAR)
