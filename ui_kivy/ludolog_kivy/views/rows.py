"""A long list, whose rows are asked for as they come into sight."""

from attrs import evolve
from kivy.clock import Clock

from ludolog.present.models import Move, Rows
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Focusable
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.scroll import VirtualList
from ludolog_kivy.views.items import item_view
from ludolog_kivy.views.link import Link
from ludolog_kivy.views.moves import move_view


class RowsView(VirtualList):
    """The move that is `on` stays in sight when the list's height changes."""

    def __init__(self, link: Link, rows: Rows, gap: float = 0, pad: float = 0) -> None:
        super().__init__(0, self._make, rows.height - gap, gap=gap, pad=pad)
        self._link, self._id, self._room = link, rows.id, rows.room * rows.height
        self._shown: object = None
        self._shape: object = None
        self._start: tuple[int, int] | None = None
        self._wanted: int | None = None
        self._current: int | None = None
        self._tall = 0.0
        self._keys: dict[int, object] = {}
        self._spare: dict[object, Box] = {}
        self._retry = Clock.create_trigger(lambda _: self.show(*self._latest), 0.05)

    def show(self, rows: Rows, shape: object) -> None:
        self._latest = rows, shape
        still = (rows.count, rows.start, shape) == (self.count, self._start, self._shape)
        if still and self._shown != (rows.count, rows.stamp) and self._is_pressed():
            self._retry()  # A row that is made anew under a finger would lose the tap.
            return
        if rows.start != self._start:
            self._start, self._wanted = rows.start, rows.start[0]
        # A row that has not changed keeps its widget, and any finger on it.
        alike, self._shape = shape == self._shape, shape
        if self._shown != (rows.count, rows.stamp) or not alike:
            self._spare = {self._keys[i]: box for i, box in self.rows.items() if alike}
            self._shown, self._keys = (rows.count, rows.stamp), {}
            self.refresh(rows.count)
        if self.height and (Focusable.in_focus() or not alike):
            self.arrange()  # The focus, or a menu, is about to look for its control.
        elif self._wanted is not None:
            self.rearrange()

    def _is_pressed(self) -> bool:
        boxes = (box for row in self.rows.values() for box in row.walk(restrict=True))
        return any(getattr(box, "held", False) for box in boxes)

    def measure_height(self, width: float) -> float:
        return dp(self._room) or self.extent()

    def arrange(self) -> None:
        if self._wanted is None and self._tall != self.height:
            self._wanted = self._current
        self._tall = self.height
        if self._wanted is not None:
            above = max(0, (self.height // self.pitch() - 1) // 2)
            self.offset, self._wanted = (self._wanted - above) * self.pitch(), None
        super().arrange()
        self._spare.clear()

    def _make(self, index: int) -> Box:
        link = self._link
        row = next(iter(link.app.rows(link.layer, self._id, index, 1)), None)
        key = self._keys[index] = row, index if row and row.action else None
        if isinstance(row, Move) and row.action and row.action.on:
            self._current = index
        kept, link = self._spare.pop(key, None), evolve(link, row=index)
        if isinstance(row, Move):
            return move_view(link, row, kept, self._spare)
        return kept or (item_view(link, row) if row else Box())
