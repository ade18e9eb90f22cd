"""How far a board is magnified, and which part of it shows."""

from collections.abc import Sequence
from math import dist

Point = tuple[float, float]

_MOST = 3.0
_STEP = 0.25
"""Each new size draws every glyph again, so a pinch goes in steps."""


class Lens:
    """`shift` is the pixels by which the board's middle stands off the view's."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self.shift: Point = (0.0, 0.0)
        self._held = 1.0, 1.0, self.shift

    def hold(self, fingers: Sequence[Point]) -> None:
        """Begin to follow one finger or two, given as pixels from the view's middle."""
        (x, y), zoom = _middle(fingers), self.zoom
        self._held = zoom, _span(fingers), ((x - self.shift[0]) / zoom, (y - self.shift[1]) / zoom)

    def follow(self, fingers: Sequence[Point]) -> None:
        """Zoom and shift, so that what the fingers held stays between them."""
        zoom, span, spot = self._held
        self.zoom = min(max(round(zoom * _span(fingers) / span / _STEP) * _STEP, 1.0), _MOST)
        x, y = _middle(fingers)
        self.shift = x - spot[0] * self.zoom, y - spot[1] * self.zoom

    def confine(self, spare_width: float, spare_height: float) -> None:
        """Keep the view covered by a board that is so many pixels larger than it."""
        across, down = max(spare_width, 0) / 2, max(spare_height, 0) / 2
        x, y = self.shift
        self.shift = min(max(x, -across), across), min(max(y, -down), down)


def _middle(fingers: Sequence[Point]) -> Point:
    return (fingers[0][0] + fingers[-1][0]) / 2, (fingers[0][1] + fingers[-1][1]) / 2


def _span(fingers: Sequence[Point]) -> float:
    return max(dist(fingers[0], fingers[-1]), 1.0)
