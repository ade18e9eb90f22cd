"""Paints shapes with Pillow, which smooths no edges: so it paints large, and scales down."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from pathlib import Path

from PIL import Image, ImageDraw

from ludolog import api
from ludolog.api import Circle, Line, Paint, Polygon, Rect, Role, Text
from ludolog.drawing.flat import BASELINE, Shape
from ludolog.drawing.images import Part, decoded, pixels
from ludolog.drawing.theme import rgb
from ludolog.exports.picture import pieces

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels."""

_ZOOM = 3
_LARGEST_KEPT = 2048
_ANCHORS = {"left": ("ls", 0), "center": ("ms", 0.5), "right": ("rs", 1)}


def extent(shape: Shape) -> Box:
    """Return a box outside which the shape paints nothing."""
    match shape:
        case Rect() | api.Image():
            xs, ys = (shape.x, shape.x + shape.width), (shape.y, shape.y + shape.height)
            pad = shape.stroke_width if isinstance(shape, Rect) else 0
        case Circle():
            xs, ys, pad = (shape.x, shape.x), (shape.y, shape.y), shape.radius + shape.stroke_width
        case Line() | Polygon():
            across, down = zip(*shape.points, strict=True)
            xs, ys = (min(across), max(across)), (min(down), max(down))
            pad = shape.stroke_width if isinstance(shape, Line) else 0
        case Text():
            mask, left, top = _lettering(shape)
            xs = (left / _ZOOM, (left + mask.width) / _ZOOM)
            ys, pad = (top / _ZOOM, (top + mask.height) / _ZOOM), 0
    pad += 1
    return floor(xs[0] - pad), floor(ys[0] - pad), ceil(xs[1] + pad), ceil(ys[1] + pad)


def overlap(one: Box, other: Box) -> Box | None:
    if one[0] >= other[2] or other[0] >= one[2] or one[1] >= other[3] or other[1] >= one[3]:
        return None
    left, top = max(one[0], other[0]), max(one[1], other[1])
    return left, top, min(one[2], other[2]), min(one[3], other[3])


def paint(shapes: Sequence[Shape], boxes: Sequence[Box], dark: bool) -> list[Image.Image]:
    """Return parts of a picture, each with the very pixels that it has in the whole."""
    placed = [(shape, extent(shape)) for shape in shapes]
    return [_part(placed, box, dark) for box in boxes]


def _part(placed: Sequence[tuple[Shape, Box]], box: Box, dark: bool) -> Image.Image:
    size = ((box[2] - box[0]) * _ZOOM, (box[3] - box[1]) * _ZOOM)
    image = Image.new("RGB", size, rgb(Role.BACKGROUND, dark))
    for shape, reach in placed:
        if not (part := overlap(reach, box)):
            continue
        if shape.opacity == 1:
            _Brush(image, box, dark).draw(shape)
            continue
        left, top, right, bottom = ((part[i] - box[i % 2]) * _ZOOM for i in range(4))
        without = image.crop((left, top, right, bottom))
        _Brush(covered := without.copy(), part, dark).draw(shape)
        image.paste(Image.blend(without, covered, shape.opacity), (left, top))
    return image.reduce(_ZOOM)


def _lettering(text: Text) -> tuple[Image.Image, int, int]:
    """Return a text's mask and its top left corner, in enlarged pixels."""
    mask, left, top = _mask(text.text, text.size, text.bold, text.align)
    return mask, round(text.x * _ZOOM) + left, round((text.y + BASELINE * text.size) * _ZOOM) + top


@lru_cache(maxsize=512)
def _mask(text: str, size: float, bold: bool, align: str) -> tuple[Image.Image, int, int]:
    line, (anchor, share) = pieces(text, size * _ZOOM, bold), _ANCHORS[align]
    widths = [face.getlength(run) for run, face in line]
    corners: list[tuple[int, int]] = []
    placed, start = [], -share * sum(widths)
    for (run, face), width in zip(line, widths, strict=True):
        x = round(start + share * width)
        left, top, right, bottom = map(round, face.getbbox(run, anchor=anchor))
        placed.append((x, run, face))
        corners += (x + left, top), (x + right, bottom)
        start += width
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    mask = Image.new("L", (max(xs) - left, max(ys) - top))
    for x, run, face in placed:
        ImageDraw.Draw(mask).text((x - left, -top), run, 255, face, anchor)
    return mask, left, top


@lru_cache(maxsize=128)
def _stretched(source: Path, width: int, height: int, part: Part) -> Image.Image:
    return pixels(source, width, height, part).convert("RGBA")


class _Brush:
    def __init__(self, image: Image.Image, box: Box, dark: bool) -> None:
        self._image, self._draw = image, ImageDraw.Draw(image)
        self._left, self._top, self._dark = box[0] * _ZOOM, box[1] * _ZOOM, dark

    def draw(self, shape: Shape) -> None:
        draw = self._draw
        match shape:
            case Rect():
                self._rounded(shape, shape.x, shape.y, shape.width, shape.height)
            case Circle(x=x, y=y, radius=radius):
                self._rounded(shape, x - radius, y - radius, 2 * radius, 2 * radius)
            case Line():
                points = [self._at(*point) for point in shape.points]
                width, colour = round(shape.stroke_width * _ZOOM), self._colour(shape.stroke)
                draw.line(points, colour, width)
                before, after = (width - 1) // 2, width // 2
                for x, y in points:
                    draw.ellipse((x - before, y - before, x + after, y + after), colour)
            case Polygon():
                draw.polygon([self._at(*point) for point in shape.points], self._colour(shape.fill))
            case Text():
                mask, left, top = _lettering(shape)
                draw.bitmap((left - self._left, top - self._top), mask, self._colour(shape.fill))
            case api.Image() if shape.width and shape.height:
                self._paste(shape)

    def _paste(self, shape: api.Image) -> None:
        left, top = self._at(shape.x, shape.y)
        width, height = (max(round(side * _ZOOM), 1) for side in (shape.width, shape.height))
        if max(width, height) <= _LARGEST_KEPT:
            part = _stretched(shape.source, width, height, shape.part)
        else:  # It may reach far beyond the sheet, so only what shows is worked out.
            whole = pixels(shape.source, *decoded(shape.source).size, shape.part)
            across, down = whole.width / width, whole.height / height
            stretch = across, 0, -left * across, 0, down, -top * down
            way = Image.Transform.AFFINE, stretch, Image.Resampling.BILINEAR
            part, left, top = whole.transform(self._image.size, *way).convert("RGBA"), 0, 0
        self._image.paste(part, (left, top), part)

    def _rounded(self, shape: Rect | Circle, x: float, y: float, wide: float, tall: float) -> None:
        """Pillow draws an outline inwards, and counts a box's last pixel in."""
        half = shape.stroke_width / 2
        left, top = self._at(x - half, y - half)
        right, bottom = self._at(x + wide + half, y + tall + half)
        if right <= left or bottom <= top:
            return
        box = (left, top, right - 1, bottom - 1)
        fill, stroke = self._colour(shape.fill), self._colour(shape.stroke)
        width = round(shape.stroke_width * _ZOOM)
        if isinstance(shape, Circle):
            self._draw.ellipse(box, fill, stroke, width)
        else:
            radius = round((shape.radius + half) * _ZOOM) if shape.radius else 0
            self._draw.rounded_rectangle(box, radius, fill, stroke, width)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round(x * _ZOOM) - self._left, round(y * _ZOOM) - self._top

    def _colour(self, paint: Paint | None) -> tuple[int, int, int] | None:
        return rgb(paint, self._dark) if paint else None
