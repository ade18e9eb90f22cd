"""The dialog that lists a match's bookmarks."""

from collections.abc import Callable
from functools import partial

from ludolog.api import Role
from ludolog.base.words import clock_text
from ludolog.matches.record import Position, Record
from ludolog.present.models import Action, Dialog, Item, Value, icon_button
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter

_Use = Callable[[Position], object]


class Bookmarks(Presenter):
    """A tap on a bookmark closes the dialog and calls `go`. With `remove`, each has a bin."""

    revealing = True

    def __init__(
        self, app: Navigator, record: Record, go: _Use, remove: _Use | None = None
    ) -> None:
        self._app, self._record, self._go, self._remove = app, record, go, remove

    def model(self) -> Dialog:
        marks = reversed(self._record.bookmarks.items())
        return Dialog("Bookmarks", [self._item(seq, name) for seq, name in marks])

    def _item(self, seq: int, name: str) -> Item:
        position = self._record.positions[seq]
        drop = partial(self._drop, position)
        trash = icon_button(f"remove/{seq}", f"Remove {name}", drop, "delete-outline")
        return Item(
            name,
            look="option",
            icon="bookmark",
            value=Value(clock_text(position.clock), ink=Role.MUTED, strong=False),
            action=Action(f"go/{seq}", f"Go to {name}", partial(self._visit, position)),
            actions=[trash if self._remove else None],
        )

    def _visit(self, position: Position) -> None:
        self._app.close(self)
        self._go(position)

    def _drop(self, position: Position) -> None:
        if self._remove:
            self._remove(position)
        if not self._record.bookmarks:
            self._app.close(self)
