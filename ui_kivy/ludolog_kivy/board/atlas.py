"""One texture that holds every text of the boards, so that a board is one draw call."""

from typing import Any, NamedTuple

from kivy.graphics import ClearBuffers, ClearColor, Fbo, Rectangle

from ludolog.base.words import one_line
from ludolog_kivy.kit.lettering import lettering

_DIGIT_HEIGHT = 0.71
_LARGEST_FONT = 900
_LARGEST_SIDE = 4096
_LONGEST_TEXT = 400


class Glyph(NamedTuple):
    """A text's size in pixels, the distance from its top to a digit's middle, and its place."""

    width: int
    height: int
    middle: float
    left: float
    top: float
    right: float
    bottom: float


class AtlasFull(Exception):
    """There is no room for another text: start again on `Atlas.successor()`."""


class Atlas:
    """Texts packed on shelves. What is once in an atlas stays where it is."""

    _shared: "Atlas | None" = None

    def __init__(self, side: int = 1024) -> None:
        self._side = side
        self._glyphs: dict[tuple[str, int, bool], Glyph] = {}
        self._x = self._y = self._shelf = 0
        self._pending = True
        self._fbo = Fbo(size=(side, side))
        with self._fbo:
            ClearColor(0, 0, 0, 0)
            ClearBuffers()

    @classmethod
    def shared(cls) -> "Atlas":
        """Return the atlas that new drawings start on."""
        cls._shared = cls._shared or cls()
        return cls._shared

    def successor(self, *, larger: bool) -> "Atlas | None":
        """Share an empty atlas in place of this one; `None` if none can be larger."""
        side = self._side * 2 if larger else self._side
        if side > _LARGEST_SIDE:
            return None
        Atlas._shared = Atlas(side)
        return Atlas._shared

    def glyph(self, text: str, size: int, bold: bool) -> Glyph:
        """Return where a text is, adding it on first use."""
        key = text, size, bold
        glyph = self._glyphs.get(key)
        if glyph is None:
            glyph = self._glyphs[key] = self._add(*key)
        return glyph

    def texture(self) -> Any:
        """Return the texture, with all that was added. Only its alpha channel has meaning."""
        if self._pending:
            self._fbo.draw()
            self._fbo.clear()
            self._pending = False
        return self._fbo.texture

    def _add(self, text: str, size: int, bold: bool) -> Glyph:
        size = min(size, _LARGEST_FONT)
        text = one_line(str(text), _LONGEST_TEXT)
        label = lettering(text, size, bold)
        label.refresh()
        picture = label.texture
        width, height = picture.size
        if width <= 1:
            return Glyph(0, 0, 0, 0, 0, 0, 0)
        if self._x + width > self._side:
            self._x, self._y, self._shelf = 0, self._y + self._shelf + 1, 0
        x, y, side = self._x, self._y, self._side
        if width > side or y + height > side:
            raise AtlasFull
        self._x += width + 1
        self._shelf = max(self._shelf, height)
        picture.bind()  # A label paints its texture on first use.
        self._fbo.add(Rectangle(texture=picture, pos=(x, y), size=(width, height)))
        self._pending = True
        middle = label.get_ascent() - size * _DIGIT_HEIGHT / 2
        return Glyph(
            width, height, middle, x / side, (y + height) / side, (x + width) / side, y / side
        )
