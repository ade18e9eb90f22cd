"""Gathers writes, so that no game runs inside a transaction, and many moves cost few statements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ludolog.matches import summary
from ludolog.matches.library import Library
from ludolog.matches.record import Record
from ludolog_storage.chain import Event


class Journal:
    """A `Store` whose writes reach the log at the end of a `batch`: its own, or one that takes it.

    Until then a new match can be read as it was added, and appended events cannot.
    """

    def __init__(self, library: Library) -> None:
        self.library = library
        self._clear()

    if not TYPE_CHECKING:  # In 0.1.0 it had all of a library's methods.

        def __getattr__(self, name):
            return getattr(self.library, name)

    @property
    def written(self) -> bool:
        return bool(self._events or self._new)

    def events(self, match_id: str, first: int = 0, stop: int | None = None) -> Iterator[Event]:
        if match_id in self._new:
            return iter(self._new[match_id][first:stop])
        return self.library.events(match_id, first, stop)

    def add_match(self, match_id: str, events: Sequence[Event]) -> None:
        self._new[match_id] = events

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.append_to(match_id, events)
        self._changes.setdefault(match_id, {}).update(summary.changes(events, moves))

    def append_to(self, stream: str, events: Sequence[Event]) -> None:
        self._events += ((stream, event) for event in events)

    def take(self, other: "Journal") -> None:
        """Move the writes of another room's journal into this one."""
        self._new |= other._new
        self._events += other._events
        self._changes |= other._changes
        other._clear()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit all that is written inside, here or to the library, or raise `StorageError`."""
        self._clear()
        log = self.library.log
        with log.transaction():
            yield
            for match_id, events in self._new.items():
                log.append(match_id, events)
                log.put_row(self.library.fresh_row(match_id, Record(events)))
            if self._events:
                log.append_many(self._events, self._changes)

    def _clear(self) -> None:
        self._new: dict[str, Sequence[Event]] = {}
        self._events: list[tuple[str, Event]] = []
        self._changes: dict[str, dict[str, Any]] = {}
