"""Thumbnails that fill in after the frame that asked for them, a few in each later frame."""

from collections.abc import Callable
from time import perf_counter
from weakref import WeakValueDictionary

from kivy.clock import Clock

from ludolog.api import Role
from ludolog.present.app import App
from ludolog.present.models import Thumbnail
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.scroll import VirtualList
from ludolog_kivy.kit.text import draw_icon

_SECONDS_A_FRAME = 0.1
_SECONDS_IN_A_LIST = 0.006
"""A list may be scrolling. Elsewhere, each frame between the pictures only delays the last."""


class PictureView(Box):
    """A square place for a thumbnail. One that cannot be made shows a plain mark instead."""

    def __init__(self, side: float) -> None:
        super().__init__()
        self._side = side
        self.thumbnail: Thumbnail | None = None
        self.missing = False
        self.loaded: Callable[[Thumbnail], object] = lambda _: None

    def measure_width(self) -> float:
        return dp(self._side)

    def measure_height(self, width: float) -> float:
        return min(width, dp(self._side))

    def show(self, thumbnail: Thumbnail | None) -> None:
        from ludolog_kivy.board.thumbnail import StillBoard

        self.thumbnail, self.missing = thumbnail, thumbnail is None
        self.redraw()
        if thumbnail:
            self.fill(StillBoard(thumbnail.board))
            self.loaded(thumbnail)

    def draw(self) -> None:
        if self.thumbnail is None:
            side = min(self.size)
            area = self.center_x - side / 2, self.center_y - side / 2, side, side
            rounded(area, Role.FAINT, 8)
            if self.missing:
                draw_icon("puzzle-outline", area, 28, Role.MUTED)


class Pictures:
    """Makes the places for pictures, and fills them in."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._made = WeakValueDictionary[object, PictureView]()
        self._waiting: list[tuple[PictureView, int, str, int | None]] = []
        self._later = Clock.create_trigger(self._fill_some)

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._app.thumbnails.busy

    def place(self, layer: int, id: str, row: int | None, side: float) -> PictureView:
        """Return a picture's view. A card that is made again keeps it, and so does not blink."""
        key = layer, id, side, self._app.dark
        view = self._made.get(key)
        if view is None or view.thumbnail is None:
            view = self._made[key] = PictureView(side)
            self._waiting.append((view, layer, id, row))
            self._app.device.after_first_frame(self._later)
        return view

    def close(self) -> None:
        self._later.cancel()

    def _fill_some(self, _: float) -> None:
        listed = any(row is not None for *_, row in self._waiting)
        deadline = perf_counter() + (_SECONDS_IN_A_LIST if listed else _SECONDS_A_FRAME)
        while self._waiting and perf_counter() < deadline:
            view, layer, id, row = self._waiting.pop(0)
            # Rows that were scrolled past need no pictures.
            if row is None or any(isinstance(box, VirtualList) for box in view.ancestors()):
                self._app.thumbnail(layer, id, row, view.show)
        if self._waiting:
            self._later()
