"""All the boards of a scene, with their captions."""

from collections.abc import Sequence

from ludolog.api import Board
from ludolog.drawing.layout import CAPTION, GAP, Area, Outline, outlines
from ludolog_kivy.board.view import BoardView, OnGesture
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.fonts import text_width
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.text import Label

_AWAY = Area(0, 0, 0, 0)


def fitting_size(text: str, width: float, sizes: Sequence[int]) -> int:
    """Return the first font size at which a bold text fits some pixels, or else the last."""
    return next((size for size in sizes if text_width(text, dp(size), True) <= width), sizes[-1])


class Stage(Box):
    """A box that fills a screen. A subclass lays it out by putting its parts in areas."""

    def __init__(self, *parts: Box | None, on_gesture: OnGesture | None = None) -> None:
        super().__init__(*parts)
        self.views: list[BoardView] = []
        self.shapes: tuple[Outline, ...] = ()
        self._captions: list[Label] = []
        self._on_gesture = on_gesture

    def show_boards(self, boards: Sequence[Board], *, animate: bool = True) -> None:
        while len(self.views) < len(boards):
            self.views.append(BoardView(self._on_gesture))
            self._captions.append(Label("", 14, bold=True))
            self.add(self._captions[-1], self.views[-1])
        while len(self.views) > len(boards):
            self.remove(self.views.pop())
            self.remove(self._captions.pop())
        shapes = outlines(boards)
        if shapes != self.shapes:
            self.shapes = shapes
            self.rearrange()
        for view, caption, board in zip(self.views, self._captions, boards, strict=True):
            caption.text = board.title
            view.show(board, animate=animate)

    def put_boards(self, areas: Sequence[Area]) -> None:
        """Place the first boards, and hide those that have no area."""
        for index, (view, caption) in enumerate(zip(self.views, self._captions, strict=True)):
            area = areas[index] if index < len(areas) else None
            self.put(view, area)
            above = area and Area(area.x, area.y - CAPTION, area.width + GAP, CAPTION - 2)
            self.put(caption, above if caption.text else None)
            caption.font_size = fitting_size(caption.text, caption.width, (14, 12, 10))

    def put(self, box: Box, area: Area | None) -> None:
        """Place a part, or with `None` shrink it to nothing."""
        x, y, width, height = (length * look.density for length in area or _AWAY)
        box.place(self.x + x, self.top - y - height, width, height)

    def offer(self, box: Box, area: Area | None) -> None:
        """Place a part that holds others, or with `None` take it off the screen."""
        if area is None and box.parent is self:
            self.remove(box)
        elif area is not None:
            if box.parent is not self:
                self.add(box)
            self.put(box, area)
