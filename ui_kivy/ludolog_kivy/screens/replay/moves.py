"""The list of a replay's moves, with its branches, bookmarks and the review's marks."""

from collections.abc import Callable, Mapping
from functools import partial

from ludolog.api import Remark, Role
from ludolog.playback import Playback
from ludolog.record import Position
from ludolog.words import clock_text, counted
from ludolog_kivy.kit import Box, Card, Column, Icon, Label, Pressable, Row, VirtualList, dp
from ludolog_kivy.screens.play.moves import move_text
from ludolog_kivy.screens.replay.graph import TONES
from ludolog_kivy.screens.replay.reel import Reel


class MoveList(Card):
    """A tap on a move or on a branch calls `visit`."""

    def __init__(self, match: Playback, reel: Reel, visit: Callable[[Position], object]) -> None:
        self._match, self._reel, self._visit = match, reel, visit
        self._viewer = match.viewer
        self._remarks: Mapping[int, Remark] = {}
        self._listed: object = None
        self._list = VirtualList(0, self._row, 48)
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
        # A branch is listed under its fork, and should come into sight with it.
        onwards = reel.row > min(self._list.rows, default=0) and self.height > dp(150)
        self._list.show_row(min(reel.row + onwards, len(reel.rows) - 1))

    def _row(self, index: int) -> Box:
        position = self._reel.rows[index]
        visit = partial(self._visit, position)
        if not self._reel.holds(position):
            return self._branch(position, visit)
        text = move_text(self._match, position, self._viewer)
        remark = self._remarks.get(position.depth)
        bookmark = self._match.record.bookmarks.get(position.seq)
        icon, paint = TONES[remark.tone] if remark else ("", Role.ACCENT)
        note = remark.text if remark else bookmark
        number = str(position.depth or "")
        line = Row(
            Label(number, 13, Role.MUTED, width=8 * max(3, len(str(self._reel.last)))),
            Column(
                Label(text, 14, lines=1 if note else 2),
                Label(note, 12, paint) if note else None,
                gap=0,
                grow=1,
            ),
            Icon("bookmark", 18, Role.ACCENT) if bookmark else None,
            Icon(icon, 18, paint) if icon else None,
            Label(clock_text(position.clock), 13, Role.MUTED),
            pad=(10, 0),
        )
        label = f"{number}. {text}" if number else text
        return Pressable(label, visit, line, on=position is self._reel.position)

    def _branch(self, first: Position, visit: Callable[[], object]) -> Box:
        tip = first.tip()
        name = "The line that was kept" if tip is self._match.cursor else "Another line from here"
        text = f"{name} · {counted(tip.depth - first.depth + 1, 'move')}"
        line = Row(
            Icon("source-branch", 18, Role.WARNING),
            Label(text, 14, Role.WARNING, grow=1),
            pad=(40, 0, 10, 0),
        )
        return Pressable(text, visit, line)
