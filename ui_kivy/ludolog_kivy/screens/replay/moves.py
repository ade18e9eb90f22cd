"""The list of a replay's moves, with its branches, bookmarks and the review's marks."""

from collections.abc import Callable, Mapping
from functools import partial

from ludolog.api import Remark, Role
from ludolog.base.words import clock_text, counted
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position
from ludolog_kivy.kit import (
    Action,
    Box,
    Card,
    Icon,
    Label,
    Pressable,
    Row,
    VirtualList,
    dp,
    draw_text,
)
from ludolog_kivy.screens.play.moves import draw_move, move_text
from ludolog_kivy.screens.replay.graph import TONES
from ludolog_kivy.screens.replay.reel import Reel

_ROW = 48


class _Move(Pressable):
    """One widget for a whole row, since a seek replaces all the rows."""

    digits = 1
    remark: Remark | None = None
    bookmark: str | None = None

    def __init__(self, position: Position, text: str, action: Action) -> None:
        super().__init__(f"{position.depth}. {text}" if position.depth else text, action)
        self._position, self._text = position, text

    def draw(self) -> None:
        super().draw()
        x, y, width, height = self.area
        indent = dp(18 + 8 * max(self.digits, 3))
        number = str(self._position.depth or "")
        draw_text(number, (x + dp(10), y, indent, height), 13, Role.MUTED, align="left")
        icons, note = [], None
        if self.bookmark is not None:
            icons, note = [("bookmark", Role.ACCENT)], (self.bookmark, Role.ACCENT)
        if self.remark is not None:
            icons.append(TONES[self.remark.tone])
            note = self.remark.text, icons[-1][1]
        area, time = (x + indent, y, width - indent, height), clock_text(self._position.clock)
        draw_move(area, self._text, Role.INK, time, icons, note)


class MoveList(Card):
    """A tap on a move or on a branch calls `visit`."""

    def __init__(self, match: Playback, reel: Reel, visit: Callable[[Position], object]) -> None:
        self._match, self._reel, self._visit = match, reel, visit
        self._viewer = match.viewer
        self._remarks: Mapping[int, Remark] = {}
        self._listed: object = None
        self._centred: float | None = None
        self._tapped = False
        self._list = VirtualList(0, self._row, _ROW)
        super().__init__(self._list, pad=6)

    def show(self, viewer: int, remarks: Mapping[int, Remark]) -> None:
        """Mark the reel's position, and scroll to it."""
        reel = self._reel
        if (reel.line[-1], viewer, remarks) != self._listed:
            self._listed = _, self._viewer, self._remarks = reel.line[-1], viewer, remarks
            self._list.refresh(len(reel.rows))
        for index, row in self._list.rows.items():
            if isinstance(row, Pressable):
                row.on = index == reel.row
        self._centred = None
        self.rearrange()

    def arrange(self) -> None:
        super().arrange()
        if self._centred != self.height and not self._tapped:
            above = max(0, (self._list.height // dp(_ROW) - 1) // 2)
            self._list.scroll_to((self._reel.row - above) * dp(_ROW))
        self._centred, self._tapped = self.height, False

    def _tap(self, position: Position) -> None:
        # The row under the finger stays there.
        self._tapped = self._reel.holds(position)
        self._visit(position)

    def _row(self, index: int) -> Box:
        position = self._reel.rows[index]
        visit = partial(self._tap, position)
        if not self._reel.holds(position):
            return self._branch(position, visit)
        row = _Move(position, move_text(self._match, position, self._viewer), visit)
        row.on, row.digits = position is self._reel.position, len(str(self._reel.last))
        row.remark = self._remarks.get(position.depth)
        row.bookmark = self._match.record.bookmarks.get(position.seq)
        return row

    def _branch(self, first: Position, visit: Action) -> Box:
        tip = first.tip()
        name = "The line that was kept" if tip is self._match.cursor else "Another line from here"
        text = f"{name} · {counted(tip.depth - first.depth + 1, 'move')}"
        line = Row(
            Icon("source-branch", 18, Role.WARNING),
            Label(text, 14, Role.WARNING, grow=1),
            pad=(40, 0, 10, 0),
        )
        return Pressable(text, visit, line)
