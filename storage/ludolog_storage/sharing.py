"""Locks and notifications, by which several programs share one PostgreSQL database."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

from ludolog_storage.database import Database


def lock(database: Database, keys: list[int]) -> set[int]:
    """Take and return those keys that are free. They are held until `unlock`, or a lost link."""
    query = "SELECT key FROM unnest(%s::bigint[]) key WHERE pg_try_advisory_lock(key)"
    return {key for (key,) in _ask(database, query, keys)}


def unlock(database: Database, keys: list[int]) -> None:
    _ask(database, "SELECT pg_advisory_unlock(key) FROM unnest(%s::bigint[]) key", keys)


def lengths(database: Database, streams: list[str]) -> dict[str, int]:
    """Return how many events each stream has, in one round trip."""
    length = "SELECT max(seq) + 1 FROM events WHERE stream = name"
    return dict(_ask(database, f"SELECT name, ({length}) FROM unnest(%s::text[]) name", streams))


def notify(database: Database, channel: str, notes: list[str]) -> None:
    """Have a channel's listeners told when the transaction commits."""
    _ask(database, f"SELECT pg_notify('{channel}', note) FROM unnest(%s::text[]) note", notes)


def listen(database: Database, channel: str, patience: float) -> Generator[str | None, None, None]:
    """Yield a channel's notes, and `None` once it listens and then every `patience` seconds."""
    with closing(database.engine.connect()) as connection:
        driver: Any = connection.connection.driver_connection
        try:
            driver.execute(f"LISTEN {channel}")
            while True:
                yield None
                yield from (note.payload for note in driver.notifies(timeout=patience))
        finally:
            connection.invalidate()


def _ask(database: Database, statement: str, values: list[Any]) -> list[Any]:
    if database.sqlite or not values:  # On SQLite there is nobody to share with.
        return []
    with database.connected():
        return list(database.driver.execute(statement, [values]).fetchall())
