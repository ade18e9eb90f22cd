"""Gathers a batch's writes, so that they cost a few statements however many moves there are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ludolog.matches import summary
from ludolog.matches.library import Library
from ludolog_storage.chain import Event


class Journal(Library):
    """A library whose appends reach the log at the end of `batch`, and are not read before."""

    def __init__(self, library: Library) -> None:
        self.log = library.log
        self._events: list[tuple[str, Event]] = []
        self._changes: dict[str, dict[str, Any]] = {}

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.append_to(match_id, events)
        self._changes.setdefault(match_id, {}).update(summary.changes(events, moves))

    def append_to(self, stream: str, events: Sequence[Event]) -> None:
        self._events += ((stream, event) for event in events)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit all that is written inside, here or to the library, or raise `StorageError`."""
        self._events, self._changes = [], {}
        with self.log.transaction():
            yield
            if self._events:
                self.log.append_many(self._events, self._changes)
