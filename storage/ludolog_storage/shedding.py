"""Deletes whole streams: the one exception to the rule that events are only ever appended."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, func, select

from ludolog_storage.database import Database
from ludolog_storage.schema import events, matches


def idle_streams(database: Database, prefix: str, before: int) -> list[str]:
    """Return the streams with a prefix in which every event's clock is under `before`."""
    query = select(events.c.stream).where(events.c.stream.startswith(prefix, autoescape=True))
    query = query.group_by(events.c.stream).having(func.max(events.c.clock) < before)
    with database.connected() as connection:
        return list(connection.scalars(query))


def payloads(database: Database, stream: str, kind: str) -> list[str]:
    query = select(events.c.payload).filter_by(stream=stream, kind=kind)
    with database.connected() as connection:
        return list(connection.scalars(query))


def delete(database: Database, stream: str, before: int, match_ids: Collection[str]) -> None:
    """Delete a stream and some matches, all or none, unless the stream is no longer idle."""
    with database.transaction() as connection, _unguarded(connection, database.sqlite):
        clock = connection.scalar(select(func.max(events.c.clock)).filter_by(stream=stream))
        if clock is not None and clock < before:
            connection.execute(events.delete().filter_by(stream=stream))
            for match_id in match_ids:
                connection.execute(events.delete().filter_by(stream=match_id))
                connection.execute(matches.delete().filter_by(id=match_id))


def shrink(database: Database) -> None:
    """Give a SQLite file's free pages back to the disk, if they are most of it."""
    with database.connected() as connection:
        run = connection.exec_driver_sql
        if 2 * run("PRAGMA freelist_count").scalar_one() > run("PRAGMA page_count").scalar_one():
            run("VACUUM")
            run("PRAGMA wal_checkpoint(TRUNCATE)").all()


@contextmanager
def _unguarded(connection: Connection, sqlite: bool) -> Iterator[None]:
    """Lift the trigger against deleting, inside a transaction, which shuts other writers out.

    No other connection ever sees it lifted, and a rollback puts it back.
    """
    run = connection.exec_driver_sql
    if sqlite:
        trigger = run("SELECT sql FROM sqlite_master WHERE name = 'events_no_delete'").scalar()
        run("DROP TRIGGER events_no_delete")
        yield
        run(str(trigger))
    else:
        run("SET LOCAL lock_timeout = '1s'")  # Every other writer waits behind this lock.
        run("ALTER TABLE events DISABLE TRIGGER events_append_only")
        yield
        run("ALTER TABLE events ENABLE TRIGGER events_append_only")
