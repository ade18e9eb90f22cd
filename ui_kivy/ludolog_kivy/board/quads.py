"""Nodes as quads, and the shader that paints them.

Every shape but a polygon's inside is a rounded box, whose edge the shader smooths by each pixel's
distance from it. A text is a piece of the atlas, and a picture has a texture of its own. Places are
in pixels, downwards from the board's top left corner, and straight edges fall on whole pixels.
"""

from array import array
from functools import lru_cache
from itertools import chain, pairwise
from math import floor, hypot
from struct import Struct, pack
from typing import Any

from kivy.graphics.tesselator import Tesselator

from ludolog.api import Circle, Image, Line, Node, Paint, Polygon, Rect, Text
from ludolog.drawing.images import shown_part
from ludolog.drawing.shapes import shape_of
from ludolog.drawing.theme import rgb
from ludolog_kivy.board.atlas import Atlas
from ludolog_kivy.board.textures import texture_for

VERTEX_FORMAT = [
    (b"vPosition", 2, "float"),
    (b"vInside", 2, "float"),
    (b"vBox", 4, "float"),
    (b"vPaint", 4, "float"),
]
VERTEX_FLOATS = 12
QUAD_FLOATS = 4 * VERTEX_FLOATS
_TEXT = -1
"""In place of a box's width. Each lower number stands for one of a pen's pictures."""

_SHARED = """
#ifdef GL_ES
precision highp float;
#endif
varying vec2 inside;
varying vec4 box;  // half the width (negative with a texture), half the height, radius, ring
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
uniform float fade;
void main() {
    inside = vInside;
    box = vBox;
    // A negative opacity marks a node that is fading in.
    paint = vec4(vPaint.rgb, vPaint.a < 0.0 ? -vPaint.a * fade : vPaint.a);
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
    vec4 texel = texture2D(texture0, inside);
    vec3 colour = box.x < -1.5 ? texel.rgb / max(texel.a, 0.001) : paint.rgb;
    gl_FragColor = vec4(colour, paint.a * (box.x < 0.0 ? texel.a : shape));
}
"""
)

_FILLED = 1e5
# A vertex is its place, its place within the shape, and a style that all four corners share.
_quad = Struct("4f32s" * 4).pack
_box_style = Struct("4f16s").pack


@lru_cache(maxsize=1024)
def _rgba(paint: Paint, dark: bool, opacity: float) -> bytes:
    return pack("4f", *(channel / 255 for channel in rgb(paint, dark)), max(opacity, 0))


def _snap(pixels: float) -> int:
    # Not `round`, which sends halves both ways and so would part edges that meet.
    return floor(pixels + 0.501)


class Pen:
    """Turns nodes into vertex data at one scale, in one theme."""

    def __init__(self, scale: float, dark: bool, atlas: Atlas | None) -> None:
        self.scale = scale
        self.dark = dark
        self.atlas = atlas
        self._pictures: dict[Any, float] = {}

    def runs(self, quads: bytes) -> list[tuple[int, Any]]:
        """Return the first quad and the texture of each stretch that one texture can draw."""
        textures = {mark: texture for texture, mark in self._pictures.items()}
        textures[_TEXT] = self.atlas and self.atlas.texture()
        runs = [(0, textures[_TEXT])]
        marks = memoryview(quads).cast("f")[4::QUAD_FLOATS] if self._pictures else ()
        for index, mark in enumerate(marks):
            if mark in textures and textures[mark] is not runs[-1][1]:
                runs.append((index, textures[mark]))
        return runs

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
                points, paint = tuple(map(tuple, node.points)), _rgba(node.fill, self.dark, opacity)
                return _shifted(_polygon(points, self.scale, paint), x * self.scale, y * self.scale)
            case Image():
                return self._image(node, x + node.x, y + node.y, opacity)
        shape_of(node)
        return b""

    def _width(self, units: float) -> int:
        return max(1, _snap(units * self.scale))

    def _pixels(self, node: Line, x: float, y: float) -> list[tuple[float, float]]:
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
        style = _box_style(_TEXT, 0, 0, 0, _rgba(node.fill, self.dark, opacity))
        return _quad(
            left, top, u0, v0, style,
            right, top, u1, v0, style,
            right, bottom, u1, v1, style,
            left, bottom, u0, v1, style,
        )  # fmt: skip

    def _image(self, node: Image, x: float, y: float, opacity: float) -> bytes:
        edges = x, y, x + node.width, y + node.height
        left, top, right, bottom = (_snap(edge * self.scale) for edge in edges)
        if right <= left or bottom <= top:
            return b""
        u, v, across, down = shown_part(node)
        texture = texture_for(node.source, (right - left) / across, (bottom - top) / down)
        mark = self._pictures.setdefault(texture, _TEXT - 1 - len(self._pictures))
        style = _box_style(mark, 0, 0, 0, pack("4f", 1, 1, 1, max(opacity, 0)))
        return _quad(
            left, top, u, v, style,
            right, top, u + across, v, style,
            right, bottom, u + across, v + down, style,
            left, bottom, u, v + down, style,
        )  # fmt: skip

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
    x: float, y: float, width: float, height: float, radius: float, ring: float, paint: bytes
) -> bytes:
    """A rounded box around `(x, y)`, with a pixel all round for its smooth edge."""
    style = _box_style(
        width / 2, height / 2, radius and min(radius, width / 2, height / 2), ring, paint
    )
    a, b = width / 2 + 1, height / 2 + 1
    return _quad(
        x - a, y - b, -a, -b, style,
        x + a, y - b, a, -b, style,
        x + a, y + b, a, b, style,
        x - a, y + b, -a, b, style,
    )  # fmt: skip


def _stroke(points: list[tuple[float, float]], width: int, paint: bytes) -> bytes:
    spans = list(pairwise(points))
    if all(start[0] == end[0] or start[1] == end[1] for start, end in spans):
        odd = width % 2 / 2
        spans = list(pairwise((_snap(x) + odd, _snap(y) + odd) for x, y in points))
    return b"".join(_capsule(*start, *end, width, paint) for start, end in spans)


def _capsule(x0: float, y0: float, x1: float, y1: float, width: float, paint: bytes) -> bytes:
    length = hypot(x1 - x0, y1 - y0)
    cos, sin = ((x1 - x0) / length, (y1 - y0) / length) if length else (1.0, 0.0)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    a, b = (length + width) / 2, width / 2
    style = _box_style(a, b, b, _FILLED, paint)
    corners = (-a - 1, -b - 1), (a + 1, -b - 1), (a + 1, b + 1), (-a - 1, b + 1)
    vertices = ((x + u * cos - v * sin, y + u * sin + v * cos, u, v, style) for u, v in corners)
    return _quad(*chain.from_iterable(vertices))


def _shifted(quads: bytes, x: float, y: float) -> bytes:
    floats = array("f", quads)
    for column, shift in enumerate((x, y)):
        places = floats[column::VERTEX_FLOATS]
        floats[column::VERTEX_FLOATS] = array("f", [place + shift for place in places])
    return floats.tobytes()


@lru_cache(maxsize=512)
def _polygon(corners: tuple[tuple[float, ...], ...], scale: float, paint: bytes) -> bytes:
    """It is slow to cut up, and the same wherever its group is dragged."""
    points = [(x * scale, y * scale) for x, y in corners]
    if len(points) < 3:
        return b""
    cutter = Tesselator()
    cutter.add_contour([value for point in points for value in point])
    cutter.tesselate()
    rest = 0, 0, _box_style(9, 9, 0, _FILLED, paint)
    quads = []
    for fan in map(list, cutter.vertices):
        first, *others = zip(fan[::2], fan[1::2], strict=True)
        for at in range(0, len(others) - 1, 2):  # A quad holds two triangles of the fan.
            second, third, fourth = (others[at : at + 3] + others[-1:])[:3]
            quads.append(_quad(*first, *rest, *second, *rest, *third, *rest, *fourth, *rest))
    # Triangles have hard edges, and a hairline along the outline smooths them.
    outline = pairwise(points + points[:1])
    return b"".join(quads + [_capsule(*start, *end, 1, paint) for start, end in outline])
