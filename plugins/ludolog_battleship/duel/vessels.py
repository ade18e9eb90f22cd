"""The five ships from above, afloat and wrecked.

A ship is laid out around its middle, with its bow to the right, and a cell is one unit.
"""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin

from ludolog.api import Circle, Colour, Line, Node, Paint, Polygon
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel.rules import LENGTHS
from ludolog_battleship.duel.sea import DEPTHS, FLAME, FOAM, SOOT, Points
from ludolog_battleship.ships import Ship

_EDGE, _DARK, _GREY = Colour("#232D3A"), Colour("#4A5666"), Colour("#8794A4", "#7B8898")
_STEEL, _WHITE = Colour("#C3CDD8", "#AEB9C6"), Colour("#F4F7FA", "#DFE5EC")
_TEAK, _YELLOW = Colour("#DDBE8C", "#C4A575"), Colour("#F5C842")
_WASH = Colour("#7FBDE2", "#35709C")
_BURNT: dict[Paint, Paint] = {
    _WASH: Colour("#16496F", "#4C6278"),
    _EDGE: SOOT,
    _DARK: Colour("#262830", "#1C1D23"),
    _GREY: Colour("#33353D", "#282A31"),
    _STEEL: Colour("#41434B", "#34363D"),
    _TEAK: Colour("#463530", "#3A2C28"),
    _WHITE: Colour("#63646B", "#56575E"),
    _YELLOW: Colour("#5C4A38"),
}
_LIST = 0.13
"""How far the ends of a wreck have swung out of line."""


class _Yard:
    """Gathers the parts of one ship, turned by an angle and in its colours."""

    def __init__(self, key: str, angle: float, paints: dict[Paint, Paint]) -> None:
        self.nodes: list[Node] = []
        self._key, self._angle, self._paints = key, angle, paints

    def _next(self) -> str:
        return f"{self._key}-{len(self.nodes)}"

    def _turned(self, points: Points) -> Points:
        c, s = cos(self._angle), sin(self._angle)
        return tuple((round(x * c - y * s, 3), round(x * s + y * c, 3)) for x, y in points)

    def shape(self, paint: Paint, *points: tuple[float, float]) -> None:
        fill = self._paints.get(paint, paint)
        self.nodes.append(Polygon(self._next(), self._turned(points), fill))

    def line(self, paint: Paint, width: float, *points: tuple[float, float]) -> None:
        stroke = self._paints.get(paint, paint)
        self.nodes.append(Line(self._next(), self._turned(points), stroke, stroke_width=width))

    def disc(self, paint: Paint, x: float, radius: float) -> None:
        (at,) = self._turned(((x, 0),))
        self.nodes.append(Circle(self._next(), *at, radius, self._paints.get(paint, paint)))

    def mirrored(self, paint: Paint, *side: tuple[float, float]) -> None:
        """Add a shape that is the same on both sides of the keel."""
        self.shape(paint, *side, *((x, -y) for x, y in reversed(side) if y))

    def hull(self, length: int, beam: float, deck: Paint) -> None:
        for paint, inset in (_WASH, -0.06), (_EDGE, 0), (_STEEL, 0.03), (deck, 0.075):
            stern, bow, half = (
                inset + 0.1 - length / 2,
                length / 2 - 0.1 - 1.6 * inset,
                beam - inset,
            )
            taper = min(0.38 * length, 1.3)
            curve = ((bow - taper * t / 5, half * (1 - (1 - t / 5) ** 2)) for t in range(5, -1, -1))
            aft = (stern, 0.45 * half), (stern + 0.1, 0.8 * half), (stern + 0.45, half)
            self.mirrored(paint, *aft, *curve)

    def house(self, paint: Paint, aft: float, fore: float, half: float) -> None:
        """Add a deckhouse, with its front corners cut off."""
        for fill, rim in (_EDGE, 0.025), (paint, 0):
            side, cut = half + rim, 0.5 * half
            corners = (aft - rim, side), (fore - cut + rim / 2, side), (fore + rim, side - cut)
            self.mirrored(fill, *corners)

    def turret(self, x: float, facing: int, size: float, barrels: int) -> None:
        for barrel in range(barrels):
            y = (barrel - (barrels - 1) / 2) * 0.6 * size
            self.line(_EDGE, 0.04, (x, y), (x + 2.3 * size * facing, y))
        self.disc(_EDGE, x, size + 0.025)
        self.disc(_WHITE, x, size)
        self.disc(_GREY, x - 0.2 * size * facing, 0.35 * size)

    def funnel(self, x: float, size: float) -> None:
        self.line(_DARK, 2 * size, (x - 0.04, 0), (x + 0.04, 0))
        self.line(_EDGE, 1.1 * size, (x - 0.04, 0), (x + 0.04, 0))

    def bridge(self, x: float, half: float) -> None:
        self.house(_WHITE, x - 0.14, x + 0.14, half)
        self.line(_DARK, 0.04, (x + 0.06, -0.5 * half), (x + 0.06, 0.5 * half))

    def plane(self, x: float, y: float) -> None:
        side = (0.17, 0), (0.07, 0.025), (-0.05, 0.13), (-0.06, 0.03), (-0.14, 0.06), (-0.12, 0)
        outline = *side, *((a, -b) for a, b in reversed(side) if b)
        self.shape(_WHITE, *((x + a, y + b) for a, b in outline))


def _carrier(yard: _Yard) -> None:
    yard.hull(5, 0.34, _GREY)
    for paint, rim in (_EDGE, 0.06), (_STEEL, 0.035), (_DARK, 0):
        side = (-2.27 - rim, 0.24), (-1.7, 0.36), (0.9, 0.36), (1.3, 0.25), (2.33 + rim, 0.15)
        yard.mirrored(paint, *((x, y + rim) for x, y in side))
    yard.line(_YELLOW, 0.025, (-2.15, 0.13), (0.9, -0.27))
    for dash in range(8):
        yard.line(_WHITE, 0.03, (-0.65 + 0.38 * dash, 0), (-0.47 + 0.38 * dash, 0))
    yard.line(_EDGE, 0.23, (0.05, 0.27), (0.65, 0.27))
    yard.line(_STEEL, 0.17, (0.05, 0.27), (0.65, 0.27))
    yard.line(_WHITE, 0.1, (0.4, 0.27), (0.6, 0.27))
    for x, y in (-1.9, -0.12), (-1.45, -0.18), (-1.0, 0.19), (-0.55, 0.19):
        yard.plane(x, y)


def _battleship(yard: _Yard) -> None:
    yard.hull(4, 0.38, _TEAK)
    yard.house(_STEEL, -0.75, 0.42, 0.19)
    yard.funnel(-0.53, 0.11)
    yard.funnel(-0.19, 0.11)
    yard.bridge(0.2, 0.15)
    yard.turret(-1.12, -1, 0.17, 3)
    yard.turret(1.17, 1, 0.14, 2)
    yard.turret(0.68, 1, 0.17, 3)


def _submarine(yard: _Yard) -> None:
    for paint, rim in (_WASH, 0.07), (_EDGE, 0):
        side = (-1.36 - rim, 0.02), (-0.6, 0.23), (0.95, 0.25), (1.2, 0.19), (1.33 + rim / 2, 0.09)
        yard.mirrored(paint, *((x, y + rim) for x, y in side), (1.38 + rim, 0))
    yard.mirrored(_EDGE, (-1.32, 0.28), (-1.2, 0.28), (-1.0, 0.06))
    yard.mirrored(_GREY, (-1.25, 0), (-0.58, 0.19), (0.95, 0.21), (1.19, 0.15), (1.33, 0))
    yard.line(_STEEL, 0.13, (-0.7, 0), (1.05, 0))
    for x in -0.6, -0.42, -0.24, -0.06, 0.98:
        yard.disc(_DARK, x, 0.045)
    yard.line(_EDGE, 0.09, (0.47, -0.3), (0.47, 0.3))
    yard.line(_EDGE, 0.25, (0.27, 0), (0.6, 0))
    yard.line(_WHITE, 0.18, (0.27, 0), (0.6, 0))
    yard.disc(_EDGE, 0.52, 0.04)


def _cruiser(yard: _Yard) -> None:
    yard.hull(3, 0.32, _GREY)
    yard.disc(_YELLOW, -1.02, 0.18)
    yard.disc(_DARK, -1.02, 0.15)
    yard.line(_WHITE, 0.03, (-1.1, -0.06), (-0.94, -0.06), (-1.02, -0.06), (-1.02, 0.06))
    yard.line(_WHITE, 0.03, (-1.1, 0.06), (-0.94, 0.06))
    yard.house(_STEEL, -0.68, 0.3, 0.15)
    yard.funnel(-0.38, 0.1)
    yard.bridge(0.1, 0.14)
    yard.turret(0.62, 1, 0.13, 2)


def _destroyer(yard: _Yard) -> None:
    yard.hull(2, 0.27, _GREY)
    yard.house(_STEEL, -0.38, 0.15, 0.11)
    yard.funnel(-0.25, 0.08)
    yard.bridge(0.04, 0.12)
    yard.turret(-0.58, -1, 0.08, 1)
    yard.turret(0.38, 1, 0.095, 1)


_BUILDERS: tuple[Callable[[_Yard], None], ...] = (
    _carrier,
    _battleship,
    _submarine,
    _cruiser,
    _destroyer,
)


def middle(ship: Ship) -> tuple[float, float]:
    return MARGIN + ship.col + ship.width / 2, MARGIN + ship.row + ship.height / 2


@lru_cache(maxsize=32)
def afloat(index: int, down: bool = False) -> tuple[Node, ...]:
    """Draw one of the fleet. One that lies `down` heads north."""
    yard = _Yard(f"hull-{index}", -pi / 2 * down, {})
    _BUILDERS[index](yard)
    return tuple(yard.nodes)


@lru_cache(maxsize=32)
def wrecked(index: int, down: bool = False) -> tuple[Node, ...]:
    """Draw one of the fleet burnt out and broken, with a cross for each of its cells."""
    length = LENGTHS[index]
    yard = _Yard(f"hulk-{index}", -pi / 2 * down + _LIST / (length / 2), _BURNT)
    _BUILDERS[index](yard)
    x = 0.5 * (length % 2)
    crack = (x - 0.06, -0.4), (x + 0.08, -0.14), (x - 0.08, 0.08), (x + 0.05, 0.4)
    yard.line(FLAME, 0.12, *((a, 0.65 * b) for a, b in crack))
    yard.line(DEPTHS[-1], 0.07, *crack)
    for cell in range(length):
        x = cell + 0.5 - length / 2
        for slope in 0.11, -0.11:
            yard.line(FOAM, 0.06, (x - 0.11, -slope), (x + 0.11, slope))
    return tuple(yard.nodes)
