"""The colours for cells and candidates. Each has a shape, so that greyscale tells them apart."""

from cmath import pi, rect
from functools import lru_cache
from typing import NamedTuple

from ludolog.api import Colour, Group, Line, Node, Paint, Polygon, Rect, Role
from ludolog_sudoku.grid import members
from ludolog_sudoku.sheet import Spot, corner


class Swatch(NamedTuple):
    """`fill` covers a cell, and `deep` is for its shape, whose `points` reach about 1 from 0."""

    fill: Colour
    deep: Colour
    icon: str
    points: tuple[complex, ...]


def _round(radii: tuple[float, ...], times: int, turn: float = 0) -> tuple[complex, ...]:
    """Go round from the top, at each of some distances in turn."""
    count = len(radii) * times
    return tuple(
        rect(radii[n % len(radii)], 2 * pi * (n / count + turn - 0.25)) for n in range(count)
    )


_PLUS = tuple(it * 1j**n for n in range(4) for it in (-0.42 - 1j, 0.42 - 1j, 0.42 - 0.42j))
_CROSS = tuple(it * rect(1, pi / 4) for it in _PLUS)
_TRIANGLE = (-1j, 1.05 + 0.85j, -1.05 + 0.85j)
_LOBE = (0.2 - 0.8j, 0.5 - 0.9j, 0.8 - 0.78j, 1 - 0.45j, 0.97 - 0.1j, 0.72 + 0.28j)
_HEART = (-0.55j, *_LOBE, 1j, *(-it.conjugate() for it in reversed(_LOBE)))

SWATCHES = tuple(
    Swatch(Colour(*codes.split()[:2]), Colour(*codes.split()[2:]), icon, points)
    for codes, icon, points in (
        ("#BDEAB4 #294523 #74CA63 #406E37", "circle", _round((0.95,), 24)),
        ("#FFD6B3 #593516 #F6A45C #8F5624", "square", _round((1.13,), 4, 1 / 8)),
        ("#E9D7FD #502781 #CCA7F6 #8042C6", "triangle", _TRIANGLE),
        ("#F9F0B4 #443E16 #DCC222 #6E6424", "rhombus", _round((1.1,), 4)),
        ("#C6E1FD #1B3F63 #82BBF5 #2C66A0", "star", _round((1.15, 0.58), 5)),
        ("#FDD2EE #6A1F51 #F499D6 #AA3382", "heart", _HEART),
        ("#B2E9E4 #224340 #5BC7BE #366C67", "plus-thick", _PLUS),
        ("#FFCFCD #721F1D #FA9794 #B7322E", "close-thick", _CROSS),
        ("#DDDEE1 #3C3D41 #B4B7BC #616368", "triangle-down", tuple(-it for it in _TRIANGLE)),
    )
)
"""In the order of `marking.COLOURS`."""

INKS: dict[Role, Paint] = {
    Role.INK: Role.INK,
    Role.MUTED: Role.INK,
    Role.ACCENT: Colour("#12348F", "#DCE7FF"),
    Role.BAD: Colour("#7F1410", "#FFE0DD"),
    Role.GOOD: Colour("#0A4A2F", "#BFF5DF"),
}
"""What takes each role's place on a coloured cell, so that it can be read there."""


def _points(colour: int, middle: complex, radius: float) -> tuple[tuple[float, float], ...]:
    points = (middle + radius * it for it in SWATCHES[colour - 1].points)
    return tuple((it.real, it.imag) for it in points)


@lru_cache(maxsize=1024)
def wash(size: int, cell: int, colours: int) -> Group:
    """Colour a cell. Several colours stand side by side, with their shapes at the foot."""
    nodes: list[Node] = []
    width = 1 / colours.bit_count()
    down, radius = (0.5, 0.41) if width == 1 else (0.74, min(0.2, 0.44 * width))
    for number, colour in enumerate(members(colours)):
        key, swatch = f"colour-{cell}-{colours}-{colour}", SWATCHES[colour - 1]
        points = _points(colour, complex((number + 0.5) * width, down), radius)
        nodes.append(Rect(key, number * width, 0, width, 1, swatch.fill))
        nodes.append(Polygon(f"{key}-shape", points, swatch.deep, opacity=0.7))
    return Group(f"colour-{cell}", *corner(size, cell), nodes)


def badge(key: str, spot: Spot, colour: int) -> Group:
    """Draw the shape behind a coloured candidate."""
    points, key = _points(colour, 0, 0.3 * (spot.width + spot.height)), f"{key}-{colour}"
    shape = Polygon(f"{key}-shape", points, SWATCHES[colour - 1].deep)
    edge = Line(f"{key}-edge", (*points, points[0]), Role.MUTED, stroke_width=0.008)
    return Group(key, spot.x, spot.y, (shape, edge))
