"""Smooth rounded shapes, drawn as nine slices of a small cached texture."""

from functools import lru_cache
from math import hypot

from kivy.graphics import BorderImage, Color, Rectangle
from kivy.graphics.texture import Texture

from ludolog.api import Paint
from ludolog_kivy.kit.look import colour, dp

Area = tuple[float, float, float, float]
"""Left, bottom, width and height, in pixels."""


def rounded(
    area: Area, fill: Paint, radius: float = 12, *, stroke: float = 0, opacity: float = 1.0
) -> None:
    """Draw a rounded box into the open canvas, or with `stroke` its inner outline. Both are dp."""
    x, y, width, height = map(round, area)
    if width <= 0 or height <= 0:
        return
    corner = min(dp(radius), width // 2, height // 2)
    Color(*colour(fill, opacity))
    if corner < 1:
        Rectangle(pos=(x, y), size=(width, height))
        return
    texture = _disc(corner, max(dp(stroke), 1) if stroke else 0)
    BorderImage(texture=texture, pos=(x, y), size=(width, height), border=(corner,) * 4)


def inset(area: Area, across: float, down: float) -> Area:
    """Return an area with a margin, in pixels, taken off each side."""
    x, y, width, height = area
    return x + across, y + down, width - 2 * across, height - 2 * down


class _Pixels(bytearray):
    def upload(self, texture: Texture) -> None:
        texture.blit_buffer(bytes(self), colorfmt="rgba")


def _disc(radius: int, stroke: int) -> Texture:
    return _disc_and_pixels(radius, stroke)[0]


@lru_cache(maxsize=256)
def _disc_and_pixels(radius: int, stroke: int) -> tuple[Texture, _Pixels]:
    def alpha(across: float, down: float) -> int:
        depth = radius - (hypot(across, down) if across and down else across + down) + 0.5
        hole = min(max(depth - stroke, 0), 1) if stroke else 0
        return round(255 * (min(max(depth, 0), 1) - hole))

    steps = [radius - index - 0.5 for index in range(radius)] + [0.0]
    halves = [bytes(alpha(across, down) for across in steps) for down in steps]
    side = 2 * radius + 2
    pixels = _Pixels(b"\xff" * (4 * side * side))
    pixels[3::4] = b"".join(half + half[::-1] for half in halves + halves[::-1])
    texture = Texture.create(size=(side, side))
    texture.mag_filter = texture.min_filter = "nearest"
    pixels.upload(texture)
    # Android may drop every texture while the app is in the background.
    texture.add_reload_observer(pixels.upload)
    return texture, pixels
