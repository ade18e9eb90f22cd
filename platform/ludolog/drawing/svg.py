"""Shapes as SVG markup, for pictures and web pages."""

import re
from collections.abc import Callable
from html import escape

from ludolog.api import Circle, Line, Paint, Polygon, Rect, Text
from ludolog.drawing.flat import BASELINE, Shape
from ludolog.drawing.theme import rgb

_ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}
_NOT_XML = re.compile("[\ufffe\uffff]")


def hex_colour(paint: Paint, dark: bool) -> str:
    return "#" + bytes(rgb(paint, dark)).hex()


def markup(shape: Shape, colour: Callable[[Paint], str]) -> str:
    """Return one element. Colours go in its style, where a page's may be CSS variables."""
    fill = None if isinstance(shape, Line) else shape.fill
    style = f"fill:{colour(fill) if fill else 'none'}"
    if isinstance(shape, Rect | Circle | Line) and shape.stroke:
        style += f";stroke:{colour(shape.stroke)};stroke-width:{shape.stroke_width:g}"
    if shape.opacity < 1:
        style += f";opacity:{shape.opacity:g}"
    match shape:
        case Rect(x=x, y=y, width=width, height=height):
            corners = f' rx="{shape.radius:g}"' if shape.radius else ""
            start = f'rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{corners}'
        case Circle():
            start = f'circle cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}"'
        case Line():
            style += ";stroke-linecap:round;stroke-linejoin:round"
            start = f'polyline points="{_points(shape)}"'
        case Polygon():
            start = f'polygon points="{_points(shape)}"'
        case Text(size=size):
            # Not every viewer knows dominant-baseline.
            y, weight = shape.y + BASELINE * size, ' font-weight="bold"' if shape.bold else ""
            return (
                f'<text x="{shape.x:g}" y="{y:.2f}" font-size="{size:g}"{weight}'
                f'{_ANCHORS[shape.align]} style="{style}">{escaped(shape.text)}</text>'
            )
    return f'<{start} style="{style}"/>'


def _points(shape: Line | Polygon) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in shape.points)


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)
