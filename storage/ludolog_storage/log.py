"""Appends and reads streams of events, and keeps the list of matches in step."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Integer, bindparam, exists, func, select
from sqlalchemy.sql import ClauseElement

from ludolog_storage.chain import Event
from ludolog_storage.database import Database
from ludolog_storage.schema import events, matches

PAGE = 5000
GLANCE = 60_000
"""Milliseconds. A match that was studied for so long is begun, even with no move."""
_COLUMNS = ("stream", *Event._fields)
_REPEATABLE = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

Row = Mapping[str, Any]
"""Columns of `matches`."""


class Log:
    """The log at a SQLAlchemy URL, or in a SQLite file. Every method may raise `StorageError`.

    The statements of a move, a load and an import are compiled once and run on the driver: going
    through Core each time would cost about as much as the write to disk.
    """

    def __init__(self, place: str | Path) -> None:
        self.database = Database(place)
        # A driver binds values by place a good deal faster than by name.
        places = ["?" if self.database.sqlite else "%s"] * len(_COLUMNS)
        self._insert = f"INSERT INTO events ({', '.join(_COLUMNS)}) VALUES ({', '.join(places)})"
        first = bindparam("first", type_=Integer)
        self._page = self._compile(
            select(*(events.c[name] for name in Event._fields))
            .where(events.c.stream == bindparam("stream"))
            .where(events.c.seq >= first, events.c.seq < bindparam("stop", type_=Integer))
            .order_by(events.c.seq)
        )
        self._last = self._compile(
            select(func.max(events.c.seq)).where(events.c.stream == bindparam("stream"))
        )
        self._any_copy = self._compile(
            select(matches.c.id).where(matches.c.root == bindparam("root"))
        )
        self._drop_row = self._compile(matches.delete().where(matches.c.id == bindparam("id")))
        self._add_row = self._compile(matches.insert())
        self._updates: dict[tuple[str, ...], str] = {}

    def close(self) -> None:
        self.database.close()

    def transaction(self) -> AbstractContextManager[object]:
        """Commit all the writes inside as one. A write that fails inside undoes only itself."""
        return self.database.transaction()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Have all the reads inside see one moment, while other connections go on writing."""
        with self.database.connected():
            driver = self.database.driver
            driver.execute("BEGIN" if self.database.sqlite else _REPEATABLE)
            try:
                yield
            finally:
                with suppress(driver.Error):  # Some errors end the transaction themselves.
                    driver.execute("ROLLBACK")

    def append(
        self, stream: str, new: Sequence[Event], match: str = "", changes: Row | None = None
    ) -> None:
        """Store events, and `changes` to a match's row, durably or not at all.

        It raises `Conflict` if the stream already has an event with one of their numbers.
        """
        self.append_many([(stream, event) for event in new], {match: changes} if changes else {})

    def append_many(self, new: Sequence[tuple[str, Event]], changes: Mapping[str, Row]) -> None:
        """Do as `append`, with each event's stream beside it and the changes by match."""
        if len(new) > 1 and not self.database.sqlite:
            rows = [{"stream": stream, **event._asdict()} for stream, event in new]
            self.database.write(_as_sets(rows, changes))
            return
        statements: list[tuple[str, Any]] = [(self._insert, (it, *event)) for it, event in new]
        for match, columns in changes.items():
            statements.append((self._update(tuple(columns)), {**columns, "match": match}))
        self.database.write(statements)

    def read(self, stream: str, first: int = 0, stop: int | None = None) -> Iterator[Event]:
        """Yield the events numbered from `first` to before `stop`, holding a page at a time."""
        stop = self.length(stream) if stop is None else stop
        for start in range(first, stop, PAGE):
            bounds = {"stream": stream, "first": start, "stop": min(start + PAGE, stop)}
            with self.database.connected():
                page = self.database.driver.execute(self._page, bounds).fetchall()
            yield from map(Event._make, page)
            if not page:  # A damaged number must not send us through billions of empty pages.
                yield from self.read(stream, max(stop - 1, start + PAGE), stop)
                return

    def length(self, stream: str) -> int:
        """Return the number that the stream's next event gets."""
        with self.database.connected():
            [(last,)] = self.database.driver.execute(self._last, {"stream": stream}).fetchall()
        return 0 if last is None else int(last) + 1

    def event(self, stream: str, seq: int) -> Event | None:
        return next(self.read(stream, seq, seq + 1), None)

    def streams(self) -> list[str]:
        with self.database.connected() as connection:
            return sorted(connection.scalars(select(events.c.stream).distinct()))

    def put_row(self, row: Row) -> None:
        """Add a match's row, or replace it."""
        self.database.write([(self._drop_row, {"id": row["id"]}), (self._add_row, dict(row))])

    def copies(self, root: str) -> list[Row]:
        """Return the rows with a root. It is quick where there are none."""
        with self.database.connected():
            found = self.database.driver.execute(self._any_copy, {"root": root}).fetchall()
        return self.rows(root=root) if found else []

    def rows(self, limit: int | None = None, offset: int = 0, **filters: Any) -> list[Row]:
        """Return matches' rows, the last played first. See `_conditions` for the filters."""
        query = select(matches).where(*_conditions(**filters)).limit(limit).offset(offset)
        query = query.order_by(matches.c.updated.desc(), matches.c.id.desc())
        with self.database.connected() as connection:
            return [dict(row) for row in connection.execute(query).mappings()]

    def count(self, **filters: Any) -> int:
        query = select(func.count()).select_from(matches).where(*_conditions(**filters))
        with self.database.connected() as connection:
            return connection.scalar(query) or 0

    def games(self) -> list[str]:
        with self.database.connected() as connection:
            return sorted(connection.scalars(select(matches.c.game).distinct()))

    def _compile(self, statement: ClauseElement) -> str:
        return str(statement.compile(dialect=self.database.engine.dialect))

    def _update(self, columns: tuple[str, ...]) -> str:
        if columns not in self._updates:
            statement = matches.update().where(matches.c.id == bindparam("match"))
            values: dict[str, Any] = {name: bindparam(name) for name in columns}
            self._updates[columns] = self._compile(statement.values(values))
        return self._updates[columns]


def _as_sets(rows: Sequence[Row], changes: Mapping[str, Row]) -> Iterator[tuple[str, list[str]]]:
    """Send PostgreSQL its rows as JSON, a few statements in all: each costs a round trip."""
    given = "json_populate_recordset(NULL::{}, %s::json) given".format
    for start in range(0, len(rows), PAGE):
        page = json.dumps(rows[start : start + PAGE])
        yield f"INSERT INTO events SELECT * FROM {given('events')}", [page]
    alike: dict[tuple[str, ...], list[Row]] = {}
    for match, row in changes.items():
        alike.setdefault(tuple(row), []).append({**row, "id": match})
    for columns, group in alike.items():
        values = ", ".join(f'"{matches.c[name].name}" = given."{name}"' for name in columns)
        update = f"UPDATE matches SET {values} FROM {given('matches')} WHERE matches.id = given.id"
        yield update, [json.dumps(group)]


def _begun() -> ColumnElement[bool]:
    """Whether a match is more than a deal that was glanced at. Chance's moves have the seat -1."""
    row, event = matches.c, events.c
    moves = event.stream == row.id, event.kind == "moved", ~event.payload.contains('"seat":-1')
    known = row.outcome.is_not(None) | (row.name != "") | (row.source != "")
    studied = (row.clock >= GLANCE) | (row.helped == "hint")
    return known | studied | exists().where(*moves).correlate(matches)


def _conditions(
    prefix: str | None = None,
    finished: bool | None = None,
    daily: bool | None = None,
    begun: bool | None = None,
    collected: bool | None = None,
    since: str | None = None,
    until: str | None = None,
    **equal: object,
) -> Iterator[ColumnElement[bool]]:
    """Filter by the id's start, state, the time of the last event, or any column's value."""
    if prefix is not None:
        yield matches.c.id.startswith(prefix, autoescape=True)
    if finished is not None:
        yield matches.c.outcome.is_not(None) if finished else matches.c.outcome.is_(None)
    if daily is not None:
        yield matches.c.day > "" if daily else matches.c.day == ""
    if begun is not None:
        yield _begun() if begun else ~_begun()
    if collected is not None:
        named = matches.c.header.contains('"collection":"')
        yield named if collected else ~named
    if since is not None:
        yield matches.c.updated >= since
    if until is not None:
        yield matches.c.updated < until
    yield from (matches.c[name] == value for name, value in equal.items() if value is not None)
