"""Still pictures of boards, for cards and lists."""

from contextlib import suppress
from functools import cache
from math import ceil
from typing import Any

from kivy.graphics import ClearBuffers, ClearColor, Color, Fbo, Rectangle
from kivy.graphics.texture import Texture

from ludolog.api import Board, Role
from ludolog.base.errors import PluginError
from ludolog.drawing.theme import rgb
from ludolog_kivy.board.drawing import Drawing
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.look import look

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


class StillBoard(Box):
    """A picture of a board, as large as fits. It takes no touches, and costs one quad a frame.

    A board that cannot be drawn leaves it empty.
    """

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self._painted: tuple[Board, float, bool] | None = None
        self._picture: Any = None

    def arrange(self) -> None:
        # Not in `draw`, whose open canvas would take the easel's instructions.
        board = self.board
        width, height = (min(side, _LARGEST) - 2 * _MARGIN for side in self.size)
        if min(board.width, board.height, width, height) <= 0:
            self._painted = self._picture = None
            return
        wanted = board, min(width / board.width, height / board.height), look.dark
        if wanted != self._painted:
            self._painted, self._picture = wanted, None
            with suppress(PluginError):
                self._picture = _easel().paint(*wanted)

    def draw(self) -> None:
        if self._picture is not None:
            width, height = self._picture.size
            corner = round(self.center_x - width / 2), round(self.center_y - height / 2)
            Color(1, 1, 1, 1)
            Rectangle(texture=self._picture, pos=corner, size=(width, height))
