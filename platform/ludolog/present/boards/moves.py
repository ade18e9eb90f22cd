"""A match's moves so far, in plain words."""

from contextlib import suppress

from ludolog.api import LudologError, Role
from ludolog.base.settings import SettingsFile
from ludolog.base.words import clock_text
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position
from ludolog.present.models import Dialog, Move, Paragraph, Rows, Section, Value, icon_button
from ludolog.present.presenter import Presenter

ROW = 40
_KEPT = 64


def move_text(match: Playback, position: Position, viewer: int) -> str:
    """Return a move's line in a list, or the game's fault in its place."""
    try:
        return match.narrate(position, viewer)
    except LudologError as error:
        return str(error)


class MoveList(Presenter):
    """The current line, latest move first: as a panel, or as a dialog of its own."""

    title = "History"
    revealing = True

    def __init__(self, match: Playback) -> None:
        self._match, self._viewer = match, match.viewer
        self._line = [match.record.root]
        self._texts: dict[Position, str] = {}
        self._marks: dict[int, str] = {}
        self._stamp, self._timed = 0, True

    def show_times(self, timed: bool) -> None:
        self._stamp += timed != self._timed
        self._timed = timed

    def model(self) -> Dialog:
        return Dialog(self.title, [self.part(self._viewer)])

    def panel(self, viewer: int, settings: SettingsFile) -> Section:
        """Return the list under a heading, or the heading alone while the list is folded away."""
        folded = settings.values.moves_folded

        def flip() -> None:
            with suppress(LudologError):  # It then holds for this run alone.
                settings.change(moves_folded=not folded)

        verb, icon = ("Show", "chevron-down") if folded else ("Hide", "chevron-up")
        fold = icon_button("fold", f"{verb} the moves", flip, icon)
        parts = [] if folded else [self.part(viewer)]
        return Section(parts, self.title, actions=[fold], boxed=True)

    def part(self, viewer: int) -> Rows | Paragraph:
        """Catch up with the match, in time that grows only with what has changed."""
        line, position, marks = self._line, self._match.cursor, self._match.record.bookmarks
        if viewer != self._viewer:
            self._texts.clear()
        if (position, viewer, marks) != (line[-1], self._viewer, self._marks):
            self._viewer, self._marks, added = viewer, dict(marks), []
            while position.parent and line[position.depth : position.depth + 1] != [position]:
                added.append(position)
                position = position.parent
            line[position.depth + 1 :] = reversed(added)
            self._stamp += 1
        if len(line) == 1:
            return Paragraph("Your moves will be listed here.", "note")
        return Rows("moves", len(line) - 1, self._row, self._stamp, ROW, (0, self._stamp))

    def text(self, position: Position) -> str:
        if position not in self._texts:
            if len(self._texts) > _KEPT:
                self._texts.clear()
            self._texts[position] = move_text(self._match, position, self._viewer)
        return self._texts[position]

    def _row(self, index: int) -> Move:
        position = self._line[-1 - index]
        mark = Value("", icon="bookmark", ink=Role.ACCENT) if position.seq in self._marks else None
        time = clock_text(position.clock) * self._timed
        return Move(self.text(position), time, marks=[mark], faint=index > 0)
