"""Shapes as SVG markup, for pictures and web pages."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape

from ludolog.api import Circle, Group, Image, Line, Node, Paint, Polygon, Rect, Text
from ludolog.drawing.flat import BASELINE, Shape, flattened
from ludolog.drawing.images import WHOLE, ImageFile, image_file
from ludolog.drawing.runs import isolated
from ludolog.drawing.theme import rgb

_ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}
_IMAGE_SIDE = 100
_NOT_XML = re.compile("[\ufffe\uffff]")


def hex_colour(paint: Paint, dark: bool) -> str:
    return "#" + bytes(rgb(paint, dark)).hex()


def placed(node: Node, scale: float) -> tuple[float, float, tuple[Shape, ...]]:
    """Return a node's place in pixels and its shapes from there, so that a page can glide it."""
    x = y = 0.0
    if isinstance(node, Group | Rect | Circle | Text | Image):
        x, y = node.x * scale, node.y * scale
    return round(x * 100) / 100, round(y * 100) / 100, flattened(node, -x, -y, scale)


def images_of(shapes: Iterable[Shape]) -> dict[str, ImageFile]:
    """Return, by id, the pictures whose `definition` the shapes' markup refers to."""
    files = (image_file(shape.source) for shape in shapes if isinstance(shape, Image))
    return {file.id: file for file in files}


def definition(file: ImageFile) -> str:
    """Return a picture's element, which goes once into a document's `defs`."""
    return (
        f'<image id="{file.id}" width="{_IMAGE_SIDE}" height="{_IMAGE_SIDE}" '
        f'preserveAspectRatio="none" '
        f'href="data:image/{file.kind};base64,{b64encode(file.data).decode()}"/>'
    )


def markup(shape: Shape, colour: Callable[[Paint], str]) -> str:
    """Return one element. It has no `style`, which a strict security policy would forbid."""
    opacity = f' opacity="{shape.opacity:g}"' if shape.opacity < 1 else ""
    if isinstance(shape, Image):
        return _image(shape, opacity)
    fill = None if isinstance(shape, Line) else shape.fill
    paint = f'fill="{colour(fill) if fill else "none"}"'
    if isinstance(shape, Rect | Circle | Line) and shape.stroke:
        paint += f' stroke="{colour(shape.stroke)}" stroke-width="{shape.stroke_width:g}"'
    paint += opacity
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


def _image(shape: Image, opacity: str) -> str:
    use = f'<use href="#{image_file(shape.source).id}"{opacity}'
    if shape.part == WHOLE:
        across, down = shape.width / _IMAGE_SIDE, shape.height / _IMAGE_SIDE
        return f'{use} transform="matrix({across:g} 0 0 {down:g} {shape.x:g} {shape.y:g})"/>'
    # An inner svg cuts off what is outside its view.
    view = " ".join(f"{share * _IMAGE_SIDE:g}" for share in shape.part)
    box = f'x="{shape.x:g}" y="{shape.y:g}" width="{shape.width:g}" height="{shape.height:g}"'
    return f'<svg {box} viewBox="{view}" preserveAspectRatio="none">{use}/></svg>'


def _points(shape: Line | Polygon) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in shape.points)


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", isolated(text)), quote=False)
