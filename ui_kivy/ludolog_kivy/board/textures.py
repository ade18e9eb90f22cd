"""The textures of `Image` nodes."""

from functools import lru_cache
from math import ceil, log2
from pathlib import Path
from typing import Any

from kivy.graphics.texture import Texture

from ludolog.drawing.images import decoded, pixels

_STEPS = 3
"""Sizes to each doubling. A pinch then needs few, and none shrinks enough to look rough."""


def texture_for(source: Path, width: float, height: float) -> Any:
    """Return a texture to draw at this size, with its first row on top and premultiplied."""
    most = _longer_side(source)
    size = (min(ceil(2 ** (ceil(log2(n) * _STEPS) / _STEPS)), most) for n in (width, height))
    return _texture(source, *size)


@lru_cache(maxsize=256)
def _longer_side(source: Path) -> int:
    return max(decoded(source).size)


@lru_cache(maxsize=128)
def _texture(source: Path, width: int, height: int) -> Any:
    texture = Texture.create(size=(width, height))
    texture.blit_buffer(pixels(source, width, height).tobytes(), colorfmt="rgba")
    return texture
