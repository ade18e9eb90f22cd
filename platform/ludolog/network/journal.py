"""Gathers a batch's writes, so that they cost a few statements however many moves there are."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, bindparam

from ludolog import summary
from ludolog.library import Library
from ludolog_storage import schema
from ludolog_storage.chain import Event

Row = dict[str, Any]
Changes = dict[tuple[str, ...], list[Row]]
"""Changed columns of the list of matches, each row with its `match`, by the columns' names."""

_INSERT = schema.events.insert()
_UPDATE = schema.matches.update().where(schema.matches.c.id == bindparam("match"))


class Journal(Library):
    """A library whose appends reach the log at the end of `batch`, and are not read before."""

    def __init__(self, library: Library) -> None:
        self.log = library.log
        self._events: list[Row] = []
        self._rows: dict[str, Row] = {}

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.append_to(match_id, events)
        self._rows.setdefault(match_id, {}).update(summary.changes(events, moves))

    def append_to(self, stream: str, events: Sequence[Event]) -> None:
        self._events += (dict(event._asdict(), stream=stream) for event in events)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit all that is written inside, here or to the library, or raise `StorageError`."""
        self._events, self._rows = [], {}
        with self.log.database.transaction() as connection:
            yield
            alike: Changes = {}
            for key, changes in self._rows.items():
                alike.setdefault(tuple(changes), []).append({**changes, "match": key})
            if self._events:
                store = _store_by_rows if self.log.database.sqlite else _store_as_sets
                store(connection, self._events, alike)


def _store_by_rows(connection: Connection, events: list[Row], changes: Changes) -> None:
    connection.execute(_INSERT, events)
    for rows in changes.values():
        connection.execute(_UPDATE, rows)


def _store_as_sets(connection: Connection, events: list[Row], changes: Changes) -> None:
    """Send PostgreSQL one JSON text a table, since its driver wakes the server for each row."""
    given = "json_populate_recordset(NULL::{}, %s::json) given".format
    run = connection.exec_driver_sql
    run(f"INSERT INTO events SELECT * FROM {given('events')}", (json.dumps(events),))
    for columns, rows in changes.items():
        values = ", ".join(f'"{name}" = given."{name}"' for name in columns)
        text = json.dumps([{**row, "id": row["match"]} for row in rows])
        run(
            f"UPDATE matches SET {values} FROM {given('matches')} WHERE matches.id = given.id",
            (text,),
        )
