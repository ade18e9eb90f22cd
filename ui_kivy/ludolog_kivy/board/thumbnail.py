"""Still pictures of boards, for cards and lists."""

from functools import cache
from math import ceil
from typing import Any

from kivy.clock import Clock
from kivy.graphics import ClearBuffers, ClearColor, Color, Fbo, Rectangle
from kivy.graphics.texture import Texture
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from ludolog.api import Board, Role
from ludolog.theme import rgb
from ludolog_kivy.board.drawing import Drawing

_MARGIN = 2  # Pixels for the outer half of a stroke on the board's edge.
_LARGEST = 1024


class _Easel:
    """Where all thumbnails are painted, since each shader costs milliseconds to compile."""

    def __init__(self) -> None:
        self._drawing = Drawing()
        self._fbo = Fbo(size=(256, 256))
        with self._fbo:
            self._ground = ClearColor(0, 0, 0, 0)
            ClearBuffers()
        self._fbo.add(self._drawing.context)

    def paint(self, board: Board, scale: float, dark: bool) -> Any:
        size = tuple(ceil(side * scale) + 2 * _MARGIN for side in (board.width, board.height))
        # Smooth edges blend with the colour of the clear ground, so it is that of a card.
        self._ground.rgba = (*(channel / 255 for channel in rgb(Role.SURFACE, dark)), 0)
        self._fbo.size = size
        self._drawing.place(_MARGIN, size[1] - _MARGIN)
        self._drawing.show(board.nodes, scale, dark, animate=False)
        self._fbo.ask_update()
        self._fbo.draw()
        picture = Texture.create(size=size)
        picture.blit_buffer(self._fbo.pixels, colorfmt="rgba")
        return picture


_easel = cache(_Easel)


class Thumbnail(Widget):
    """A picture of a board, as large as fits. It takes no touches, and costs one quad a frame."""

    dark = BooleanProperty(False)

    def __init__(self, board: Board | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.board = board
        self._painted: tuple[Board, float, bool] | None = None
        with self.canvas:
            Color(1, 1, 1, 1)
            self._picture = Rectangle(size=(0, 0))
        self._refresh = Clock.create_trigger(self._paint, -1)
        self.bind(pos=self._refresh, size=self._refresh, dark=self._refresh)
        self._refresh()

    def show(self, board: Board | None) -> None:
        """Picture another board, or none."""
        self.board = board
        self._refresh()

    def _paint(self, _seconds: float) -> None:
        board = self.board
        width, height = (min(side, _LARGEST) - 2 * _MARGIN for side in self.size)
        if board is None or min(board.width, board.height, width, height) <= 0:
            self._picture.size = 0, 0
            return
        wanted = board, min(width / board.width, height / board.height), self.dark
        if wanted != self._painted:
            self._picture.texture = _easel().paint(*wanted)
            self._painted = wanted
        width, height = self._picture.size = self._picture.texture.size
        self._picture.pos = round(self.center_x - width / 2), round(self.center_y - height / 2)
