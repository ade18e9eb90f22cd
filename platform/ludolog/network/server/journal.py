"""Gathers a batch's writes, so that they cost a few statements however many moves there are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ludolog.matches import summary
from ludolog.matches.library import Library
from ludolog_storage.chain import Event


class Journal:
    """A `Store` whose appends reach the log at the end of `batch`, and are not read before."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._events: list[tuple[str, Event]] = []
        self._changes: dict[str, dict[str, Any]] = {}

    if not TYPE_CHECKING:  # In 0.1.0 it had all of a library's methods.

        def __getattr__(self, name):
            return getattr(self.library, name)

    def events(self, match_id: str, first: int = 0, stop: int | None = None) -> Iterator[Event]:
        return self.library.events(match_id, first, stop)

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.append_to(match_id, events)
        self._changes.setdefault(match_id, {}).update(summary.changes(events, moves))

    def append_to(self, stream: str, events: Sequence[Event]) -> None:
        self._events += ((stream, event) for event in events)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit all that is written inside, here or to the library, or raise `StorageError`."""
        self._events, self._changes = [], {}
        with self.library.log.transaction():
            yield
            if self._events:
                self.library.log.append_many(self._events, self._changes)
