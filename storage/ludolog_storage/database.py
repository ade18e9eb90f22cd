"""One connection, its transactions and its errors."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ludolog_storage import migrations, schema
from ludolog_storage.errors import Damaged, StorageError, explain
from ludolog_storage.spare import successor

LOCK_WAIT = 3.0
"""Seconds to wait for another writer."""


class Database:
    """A migrated database that threads may share. It reconnects after a lost link."""

    def __init__(self, place: str | Path) -> None:
        self.engine = _engine(place)
        self.sqlite = self.engine.dialect.name == "sqlite"
        url = self.engine.url
        self.where = str(url.database) if self.sqlite else url.set(query={}).render_as_string()
        # sqlite3 cannot decode its own message when that quotes a damaged schema.
        self._failures = (DBAPIError, self.engine.dialect.loaded_dbapi.Error, UnicodeDecodeError)
        self._lock = RLock()
        self._connection: Connection | None = None
        self._depth = 0
        self.driver: Any = None
        """The driver's own connection, valid inside `connected` and `transaction`."""
        try:
            with self.connected() as connection:
                current = migrations.revision(connection)
            if current != schema.REVISION:
                with self.transaction() as connection:
                    migrations.migrate(connection, self.where)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """Hold the connection. A driver's error leaves as a `StorageError`."""
        with self._lock:
            try:
                yield self._connection or self._connect()
            except self._failures as error:
                raise self._explained(error) from error

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commit all that is written inside, or none of it. One inside another is a savepoint."""
        with self.connected() as connection:
            commit = self._begin()
            self._depth += 1
            try:
                yield connection
                self.driver.execute(commit)
            except BaseException:
                self._roll_back(commit)
                raise
            finally:
                self._depth -= 1

    def write(self, statements: Iterable[tuple[str, Any]]) -> None:
        """Run compiled statements as a `transaction`, without the cost of its layers."""
        with self._lock:
            try:
                if self._connection is None:
                    self._connect()
                commit, execute = self._begin(), self.driver.execute
                try:
                    for statement, parameters in statements:
                        execute(statement, parameters)
                    execute(commit)
                except BaseException:
                    self._roll_back(commit)
                    raise
            except self._failures as error:
                raise self._explained(error) from error

    def leave_wal(self) -> None:
        """Write straight to a SQLite file, which a crash may then spoil. It suits only a draft."""
        with self.connected():
            self.driver.execute("PRAGMA journal_mode=MEMORY")

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.invalidate()
                self._connection.close()
            self._connection = self.driver = None

    def _begin(self) -> str:
        """Begin a transaction or a savepoint, and return the statement that commits it."""
        if not self._depth:
            self.driver.execute("BEGIN IMMEDIATE" if self.sqlite else "BEGIN")
            return "COMMIT"
        if self.sqlite and not self.driver.in_transaction:
            raise StorageError(f"An earlier write to {self.where} failed.")
        self.driver.execute("SAVEPOINT part")
        return "RELEASE part"

    def _roll_back(self, commit: str) -> None:
        with suppress(*self._failures):  # Some errors end the transaction themselves.
            for statement in ["ROLLBACK"] if commit == "COMMIT" else ["ROLLBACK TO part", commit]:
                self.driver.execute(statement)

    def _explained(self, error: BaseException) -> StorageError:
        if not self._depth and getattr(self.driver, "closed", False):
            self.close()
        return explain(getattr(error, "orig", error), self.where)

    def _connect(self) -> Connection:
        file = self._file() if self.sqlite else None
        connection = self.engine.connect()
        self.driver = connection.connection.driver_connection
        self._connection = connection
        if self.sqlite:
            try:
                self._use_wal()
                self.driver.execute("PRAGMA synchronous=FULL")
                self.driver.execute("PRAGMA fullfsync=ON")  # On macOS, fsync stops at the cache.
                self.driver.execute("PRAGMA temp_store=MEMORY")  # For a savepoint's journal.
                if file not in (None, self._file()):  # We waited for a recovery's lock.
                    raise StorageError(f"The database {self.where} was just replaced. Try again.")
            except BaseException:
                self.close()
                raise
        return connection

    def _file(self) -> int | None:
        """Return which file has the database's name now, unless that is about to change."""
        path = Path(self.where)
        with suppress(OSError, ValueError):
            if successor(path).exists():
                raise Damaged(
                    f"The database {path} was damaged, and its recovery is not finished. "
                    "`ludolog recover` finishes it."
                )
            return path.stat().st_ino
        return None

    def _use_wal(self) -> None:
        # When two programs create one file at once, this pragma fails without waiting.
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                self.driver.execute("PRAGMA journal_mode=WAL")
                return
            except self._failures as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def sqlite_file(place: str | Path) -> Path | None:
    """Return the file that a path or a URL names, or `None` for another kind of database."""
    url = _url(place)
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def _url(place: str | Path) -> URL:
    try:
        return (
            URL.create("sqlite", database=str(place))
            if isinstance(place, Path)
            else make_url(place)
        )
    except (ArgumentError, ValueError) as error:
        raise StorageError(
            "The database URL cannot be read. It looks like sqlite:///file.db or "
            "postgresql://user:password@host/name."
        ) from error


def _engine(place: str | Path) -> Engine:
    url = _url(place)
    # Transactions are begun by hand, since sqlite3 would not take the write lock at their start.
    common: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "poolclass": NullPool}
    if url.get_backend_name() == "sqlite":
        arguments = {"timeout": LOCK_WAIT, "check_same_thread": False}
        url = url.set(drivername="sqlite")
        return create_engine(url, paramstyle="named", connect_args=arguments, **common)
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise StorageError(f"The log runs on SQLite or PostgreSQL, not {url.get_backend_name()}.")
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
    try:
        return create_engine(url, **common)
    except ImportError as error:
        raise StorageError(
            "PostgreSQL needs psycopg: install Ludolog with its `postgres` extra."
        ) from error
