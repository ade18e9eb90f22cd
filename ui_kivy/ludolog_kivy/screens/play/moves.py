"""The history panel: the moves so far, in plain words."""

from collections.abc import Sequence

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Translate

from ludolog.api import LudologError, Paint, Role
from ludolog.base.words import clock_text
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position
from ludolog_kivy.kit import Box, Column, Label, VirtualList, dp, draw_icon, draw_text, text_width
from ludolog_kivy.kit.fonts import wrap
from ludolog_kivy.kit.paint import Area

_KEPT_ROWS = 64


def move_text(match: Playback, position: Position, viewer: int) -> str:
    """Return a move's line in a list, or the game's fault in its place."""
    try:
        return match.narrate(position, viewer)
    except LudologError as error:
        return str(error)


class History(Box):
    """The current line, latest move first."""

    def __init__(self, match: Playback) -> None:
        self._match, self._viewer = match, match.viewer
        self._line = [match.record.root]
        self._rows: dict[Position, _Entry] = {}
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
        position = self._line[-1 - index]
        if position not in self._rows:
            if len(self._rows) > _KEPT_ROWS:
                self._rows.clear()
            words = move_text(self._match, position, self._viewer)
            self._rows[position] = _Entry(words, position.clock, position.seq in self._marks)
        row = self._rows[position]
        row.paint = Role.MUTED if index else Role.INK
        return row


class _Entry(Label):
    """One widget for a whole row. Every move shifts all the rows, which needs no new drawing."""

    def __init__(self, text: str, clock: int, marked: bool) -> None:
        super().__init__(text)
        self._time, self._icons = clock_text(clock), [("bookmark", Role.ACCENT)] * marked
        self._drawn: object = None
        self._picture = Canvas()

    def draw(self) -> None:
        PushMatrix()
        Translate(*self.pos)
        self.canvas.before.add(self._picture)
        PopMatrix()
        if self._drawn != (wanted := (self.width, self.height, self.paint)):
            self._drawn = wanted
            self._picture.clear()
            with self._picture:
                draw_move(
                    (0, 0, self.width, self.height), self.text, self.paint, self._time, self._icons
                )


def draw_move(
    area: Area,
    text: str,
    paint: Paint,
    time: str,
    icons: Sequence[tuple[str, Role]],
    note: tuple[str, Role] | None = None,
) -> None:
    """Draw a move's words, over a note or on up to two lines, then its icons and its time."""
    x, y, width, height = area
    width -= dp(12)
    draw_text(time, (x, y, width, height), 13, Role.MUTED, align="right")
    width -= text_width(time, dp(13)) + dp(6)
    for icon, ink in icons:
        width -= dp(24)
        draw_icon(icon, (x + width, y, dp(24), height), 18, ink)
    lines = [(line, 14, paint) for line in wrap(text, dp(14), False, width, 1 if note else 2)]
    if note:
        lines.append((note[0], 12, note[1]))
    top = y + (height + dp(18) * len(lines)) / 2
    for number, (line, size, colour) in enumerate(lines, 1):
        draw_text(line, (x, top - dp(18) * number, width, dp(18)), size, colour, align="left")
