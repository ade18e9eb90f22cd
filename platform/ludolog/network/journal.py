"""Gathers a batch's writes, so that they cost a few statements however many moves there are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import bindparam

from ludolog import summary
from ludolog.library import Library
from ludolog_storage import schema
from ludolog_storage.chain import Event

_INSERT = schema.events.insert()
_UPDATE = schema.matches.update().where(schema.matches.c.id == bindparam("match"))


class Journal(Library):
    """A library whose appends reach the log at the end of `batch`, and are not read before."""

    def __init__(self, library: Library) -> None:
        self.log = library.log
        self._events: list[dict[str, Any]] = []
        self._rows: dict[str, dict[str, Any]] = {}

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.append_to(match_id, events)
        self._rows.setdefault(match_id, {"match": match_id}).update(summary.changes(events, moves))

    def append_to(self, stream: str, events: Sequence[Event]) -> None:
        self._events += (dict(event._asdict(), stream=stream) for event in events)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit all that is written inside, here or to the library, or raise `StorageError`."""
        self._events, self._rows = [], {}
        with self.log.database.transaction() as connection:
            yield
            if self._events:
                connection.execute(_INSERT, self._events)
            alike: dict[frozenset[str], list[dict[str, Any]]] = {}
            for row in self._rows.values():
                alike.setdefault(frozenset(row), []).append(row)
            for rows in alike.values():
                connection.execute(_UPDATE, rows)
