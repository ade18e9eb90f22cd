"""Shapes as SVG markup, for pictures and web pages."""

import re
from collections.abc import Callable
from html import escape

from ludolog.api import Circle, Group, Line, Node, Paint, Polygon, Rect, Text
from ludolog.drawing.flat import BASELINE, Shape, flattened
from ludolog.drawing.theme import rgb

_ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}
_NOT_XML = re.compile("[\ufffe\uffff]")


def hex_colour(paint: Paint, dark: bool) -> str:
    return "#" + bytes(rgb(paint, dark)).hex()


def placed(node: Node, scale: float) -> tuple[float, float, tuple[Shape, ...]]:
    """Return a node's place in pixels and its shapes from there, so that a page can glide it."""
    x = y = 0.0
    if isinstance(node, Group | Rect | Circle | Text):
        x, y = node.x * scale, node.y * scale
    return round(x * 100) / 100, round(y * 100) / 100, flattened(node, -x, -y, scale)


def markup(shape: Shape, colour: Callable[[Paint], str]) -> str:
    """Return one element. It has no `style`, which a strict security policy would forbid."""
    fill = None if isinstance(shape, Line) else shape.fill
    paint = f'fill="{colour(fill) if fill else "none"}"'
    if isinstance(shape, Rect | Circle | Line) and shape.stroke:
        paint += f' stroke="{colour(shape.stroke)}" stroke-width="{shape.stroke_width:g}"'
    if shape.opacity < 1:
        paint += f' opacity="{shape.opacity:g}"'
    match shape:
        case Rect(x=x, y=y, width=width, height=height):
            corners = f' rx="{shape.radius:g}"' if shape.radius else ""
            start = f'rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{corners}'
        case Circle():
            start = f'circle cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}"'
        case Line():
            paint += ' stroke-linecap="round" stroke-linejoin="round"'
            start = f'polyline points="{_points(shape)}"'
        case Polygon():
            start = f'polygon points="{_points(shape)}"'
        case Text(size=size):
            # Not every viewer knows dominant-baseline.
            y, weight = shape.y + BASELINE * size, ' font-weight="bold"' if shape.bold else ""
            return (
                f'<text x="{shape.x:g}" y="{y:.2f}" font-size="{size:g}"{weight}'
                f"{_ANCHORS[shape.align]} {paint}>{escaped(shape.text)}</text>"
            )
    return f"<{start} {paint}/>"


def _points(shape: Line | Polygon) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in shape.points)


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)
