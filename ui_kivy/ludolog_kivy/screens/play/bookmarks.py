"""The dialog that lists a match's bookmarks."""

from collections.abc import Callable
from functools import partial

from ludolog.api import Role
from ludolog.base.words import clock_text
from ludolog.matches.record import Position, Record
from ludolog_kivy.kit import Box, Dialog, Icon, IconButton, Label, Pressable, Row

Visit = Callable[[Position], object]


class Bookmarks(Dialog):
    """A tap on a bookmark closes the dialog and calls `go`. With `remove`, each has a bin."""

    def __init__(self, record: Record, go: Visit, remove: Visit | None = None) -> None:
        super().__init__("Bookmarks")
        self._record, self._go, self._remove = record, go, remove
        self._list()

    def _list(self) -> None:
        rows = [self._row(seq, name) for seq, name in reversed(self._record.bookmarks.items())]
        self.body.fill(*rows)
        if not rows:
            self.close()

    def _row(self, seq: int, name: str) -> Box:
        position = self._record.positions[seq]
        line = Row(
            Icon("bookmark", 22, Role.ACCENT),
            Label(name, grow=1),
            Label(clock_text(position.clock), 13, Role.MUTED),
            pad=(12, 0),
        )
        go = self.closing(partial(self._go, position))
        drop = partial(self._drop, position)
        return Row(
            Pressable(f"Go to {name}", go, line, kind="outline", grow=1),
            IconButton("delete-outline", f"Remove {name}", drop) if self._remove else None,
        )

    def _drop(self, position: Position) -> None:
        if self._remove:
            self._remove(position)
        self._list()
