"""Nodes as quads, and the shader that paints them.

Every shape but a polygon's inside is a rounded box, whose edge the shader smooths by each pixel's
distance from it. A text is a piece of the atlas. Places are in pixels, downwards from the board's
top left corner, and straight edges fall on whole pixels.
"""

from functools import lru_cache
from itertools import pairwise
from math import floor, hypot
from struct import Struct

from kivy.graphics.tesselator import Tesselator

from ludolog.api import Circle, Line, Node, Paint, Polygon, Rect, Text
from ludolog.theme import rgb
from ludolog_kivy.board.atlas import Atlas

VERTEX_FORMAT = [
    (b"vPosition", 2, "float"),
    (b"vInside", 2, "float"),
    (b"vBox", 4, "float"),
    (b"vPaint", 4, "float"),
]
VERTEX_FLOATS = 12
QUAD_FLOATS = 4 * VERTEX_FLOATS

_SHARED = """
#ifdef GL_ES
precision highp float;
#endif
varying vec2 inside;
varying vec4 box;  // half the width (negative for a text), half the height, radius, ring
varying vec4 paint;
"""
VERTEX_SHADER = (
    _SHARED
    + """
attribute vec2 vPosition;
attribute vec2 vInside;
attribute vec4 vBox;
attribute vec4 vPaint;
uniform mat4 modelview_mat;
uniform mat4 projection_mat;
void main() {
    inside = vInside;
    box = vBox;
    paint = vPaint;
    gl_Position = projection_mat * modelview_mat * vec4(vPosition.x, -vPosition.y, 0.0, 1.0);
}
"""
)
FRAGMENT_SHADER = (
    _SHARED
    + """
uniform sampler2D texture0;
void main() {
    vec2 beyond = abs(inside) - box.xy + box.z;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    float shape = clamp(0.5 - away, 0.0, 1.0) * clamp(0.5 + away + box.w, 0.0, 1.0);
    float text = texture2D(texture0, inside).a;
    gl_FragColor = vec4(paint.rgb, paint.a * (box.x < 0.0 ? text : shape));
}
"""
)

_FILLED = 1e5
_TEXT = (-1.0, 0.0, 0.0, 0.0)
_SOLID = (0.0, 0.0, 9.0, 9.0, 0.0, _FILLED)
_pack = Struct(f"{QUAD_FLOATS}f").pack

Floats = tuple[float, ...]


@lru_cache(maxsize=1024)
def _rgba(paint: Paint, dark: bool, opacity: float) -> Floats:
    return (*(channel / 255 for channel in rgb(paint, dark)), opacity)


def _snap(pixels: float) -> int:
    # Not `round`, which sends halves both ways and so would part edges that meet.
    return floor(pixels + 0.501)


class Pen:
    """Turns nodes into vertex data at one scale, in one theme."""

    def __init__(self, scale: float, dark: bool, atlas: Atlas | None) -> None:
        self.scale = scale
        self.dark = dark
        self.atlas = atlas

    def draw(self, node: Node, x: float, y: float, opacity: float) -> bytes:
        """Return the quads of a node whose parent's origin is `(x, y)`, in board units."""
        match node:
            case Text():
                return self._text(node, x + node.x, y + node.y, opacity)
            case Rect():
                return self._rect(node, x + node.x, y + node.y, opacity)
            case Circle():
                return self._circle(node, x + node.x, y + node.y, opacity)
            case Line():
                paint = _rgba(node.stroke, self.dark, opacity)
                return _stroke(self._pixels(node, x, y), self._width(node.stroke_width), paint)
            case Polygon():
                return _polygon(self._pixels(node, x, y), _rgba(node.fill, self.dark, opacity))
        return b""

    def _width(self, units: float) -> int:
        return max(1, _snap(units * self.scale))

    def _pixels(self, node: Line | Polygon, x: float, y: float) -> list[tuple[float, float]]:
        return [((x + a) * self.scale, (y + b) * self.scale) for a, b in node.points]

    def _text(self, node: Text, x: float, y: float, opacity: float) -> bytes:
        scale = self.scale
        size = _snap(node.size * scale)
        if size < 2 or self.atlas is None:
            return b""
        width, height, middle, u0, v0, u1, v1 = self.atlas.glyph(node.text, size, node.bold)
        before = width / 2 if node.align == "center" else width * (node.align == "right")
        left, top = _snap(x * scale - before), _snap(y * scale - middle)
        right, bottom = left + width, top + height
        rest = _TEXT + _rgba(node.fill, self.dark, opacity)
        return _pack(
            *(left, top, u0, v0, *rest),
            *(right, top, u1, v0, *rest),
            *(right, bottom, u1, v1, *rest),
            *(left, bottom, u0, v1, *rest),
        )

    def _rect(self, node: Rect, x: float, y: float, opacity: float) -> bytes:
        scale = self.scale
        left, top = _snap(x * scale), _snap(y * scale)
        width = _snap((x + node.width) * scale) - left
        height = _snap((y + node.height) * scale) - top
        x, y, radius = left + width / 2, top + height / 2, node.radius * scale
        quads = b""
        if node.fill is not None:
            paint = _rgba(node.fill, self.dark, opacity)
            quads = _box(x, y, width, height, radius, _FILLED, paint)
        if node.stroke is not None:
            ring = self._width(node.stroke_width)
            odd, outer = ring % 2 / 2, radius and radius + ring / 2
            paint = _rgba(node.stroke, self.dark, opacity)
            # An odd stroke cannot be centred on a pixel's edge, so it leans as lines do.
            quads += _box(x + odd, y + odd, width + ring, height + ring, outer, ring, paint)
        return quads

    def _circle(self, node: Circle, x: float, y: float, opacity: float) -> bytes:
        x, y, size = x * self.scale, y * self.scale, 2 * node.radius * self.scale
        quads = b""
        if node.fill is not None:
            quads = _box(x, y, size, size, size, _FILLED, _rgba(node.fill, self.dark, opacity))
        if node.stroke is not None:
            ring = max(1.0, node.stroke_width * self.scale)
            size += ring
            quads += _box(x, y, size, size, size, ring, _rgba(node.stroke, self.dark, opacity))
        return quads


def _box(
    x: float,
    y: float,
    width: float,
    height: float,
    radius: float,
    ring: float,
    paint: Floats,
    cos: float = 1.0,
    sin: float = 0.0,
) -> bytes:
    """A rounded box around `(x, y)`, turned by the angle with this cosine and sine."""
    a, b = max(width, 0) / 2, max(height, 0) / 2
    rest = (a, b, min(radius, a, b), ring, *paint)
    a, b = a + 1, b + 1  # Room for the smooth edge.
    ax, ay, bx, by = a * cos, a * sin, -b * sin, b * cos
    return _pack(
        *(x - ax - bx, y - ay - by, -a, -b, *rest),
        *(x + ax - bx, y + ay - by, a, -b, *rest),
        *(x + ax + bx, y + ay + by, a, b, *rest),
        *(x - ax + bx, y - ay + by, -a, b, *rest),
    )


def _stroke(points: list[tuple[float, float]], width: int, paint: Floats) -> bytes:
    spans = list(pairwise(points))
    if all(start[0] == end[0] or start[1] == end[1] for start, end in spans):
        odd = width % 2 / 2
        spans = list(pairwise((_snap(x) + odd, _snap(y) + odd) for x, y in points))
    return b"".join(_capsule(*start, *end, width, paint) for start, end in spans)


def _capsule(x0: float, y0: float, x1: float, y1: float, width: float, paint: Floats) -> bytes:
    length = hypot(x1 - x0, y1 - y0)
    cos, sin = ((x1 - x0) / length, (y1 - y0) / length) if length else (1.0, 0.0)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    return _box(x, y, length + width, width, width, _FILLED, paint, cos, sin)


def _polygon(points: list[tuple[float, float]], paint: Floats) -> bytes:
    if len(points) < 3:
        return b""
    cutter = Tesselator()
    cutter.add_contour([value for point in points for value in point])
    cutter.tesselate()
    rest = _SOLID + paint
    quads = []
    for fan in map(list, cutter.vertices):
        first, *others = zip(fan[::2], fan[1::2], strict=True)
        quads += [
            _pack(*first, *rest, *second, *rest, *third, *rest, *third, *rest)
            for second, third in pairwise(others)
        ]
    # Triangles have hard edges, and a hairline along the outline smooths them.
    outline = pairwise(points + points[:1])
    return b"".join(quads + [_capsule(*start, *end, 1, paint) for start, end in outline])
