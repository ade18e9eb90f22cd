"""The history panel: the moves so far, in plain words."""

from ludolog.api import LudologError, Role
from ludolog.playback import Playback
from ludolog.record import Position
from ludolog.words import clock_text
from ludolog_kivy.kit import Box, Column, Icon, Label, Row, VirtualList

_KEPT_ROWS = 64


def move_text(match: Playback, position: Position, viewer: int) -> str:
    """Say what led to a position, and who did it if several play."""
    try:
        text = match.describe(position, viewer)
    except LudologError as error:
        return str(error)
    named = len(match.players) > 1 and position.seat >= 0
    return f"{match.players[position.seat].name}: {text}" if named else text


class History(Box):
    """The current line, latest move first."""

    def __init__(self, match: Playback) -> None:
        self._match, self._viewer = match, match.viewer
        self._line = [match.record.root]
        self._rows: dict[tuple[Position, bool], Box] = {}
        self._marks: dict[int, str] = {}
        self._list = VirtualList(0, self._row, 40)
        self._empty = Column(Label("Your moves will be listed here.", 14, Role.MUTED, height=40))
        super().__init__(self._empty, grow=1)

    def show(self, viewer: int) -> None:
        """Catch up with the match, in time that grows only with what has changed."""
        line, position, marks = self._line, self._match.cursor, self._match.record.bookmarks
        if (viewer, marks) != (self._viewer, self._marks):
            self._viewer, self._marks, self._rows = viewer, dict(marks), {}
        elif position is line[-1]:
            return
        added = []
        while position.parent and line[position.depth : position.depth + 1] != [position]:
            added.append(position)
            position = position.parent
        line[position.depth + 1 :] = reversed(added)
        self._list.offset = 0
        self._list.refresh(len(line) - 1)
        content = self._list if len(line) > 1 else self._empty
        if content.parent is not self:
            self.fill(content)

    def _row(self, index: int) -> Box:
        position, latest = key = self._line[-1 - index], index == 0
        if key not in self._rows:
            if len(self._rows) > _KEPT_ROWS:
                self._rows.clear()
            words = move_text(self._match, position, self._viewer)
            self._rows[key] = Row(
                Icon("bookmark", 18, Role.ACCENT) if position.seq in self._marks else None,
                Label(words, 14, Role.INK if latest else Role.MUTED, lines=2, grow=1),
                Label(clock_text(position.clock), 13, Role.MUTED),
                pad=(0, 0, 12, 0),
            )
        return self._rows[key]
