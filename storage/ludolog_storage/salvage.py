"""Tells a damaged SQLite file from a sound one, and puts a new one in its place.

The new file is built as a `draft`. One rename then makes it the `successor`, and while that exists
no `Database` opens the old one. So a stop before the rename changes nothing, and after it
`put_in_place` is all that is left to do.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ludolog_storage import database, schema
from ludolog_storage.chain import Event, checked
from ludolog_storage.errors import BrokenChain, Damaged, StorageError, explain
from ludolog_storage.pages import Pages
from ludolog_storage.remains import Remains, proven
from ludolog_storage.spare import successor, unused_name

_PARTS = ("-shm", "-wal", "")
"""The file itself comes last, so that no -wal is ever left for another file to take as its own."""
_LOCK_BYTES = 512, 1 << 30
"""How many bytes SQLite locks, and where. Each connection holds some for as long as it is open."""


def is_sound(path: Path) -> bool:
    """Check a file's trees, schema and chains, and that SQLite reads all of its -wal.

    It only reads: a connection that may write would delete a damaged -wal.
    """
    if successor(path).exists():
        return False
    if not path.exists():
        return True
    if not path.stat().st_size:
        return False
    with Pages(path, wal_only=True) as pages:
        due = Remains(pages).lengths
    address = f"{path.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, timeout=database.LOCK_WAIT, uri=True)) as connection:
            connection.execute("BEGIN")
            return _holds(connection, due)
    except (BrokenChain, ValueError):
        return False
    except sqlite3.Error as error:
        if isinstance(ours := explain(error, str(path)), Damaged):
            return False
        raise ours from error


def _holds(connection: sqlite3.Connection, due: dict[str, int]) -> bool:
    ask = connection.execute
    if ask("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    if not ask("SELECT 1 FROM sqlite_master WHERE name IN ('events', 'matches')").fetchall():
        return True  # It has no log yet.
    revision = str(max(ask("SELECT version_num FROM alembic_version"), default=[""])[0])
    if not revision.isdecimal():
        return False
    if revision > schema.REVISION:  # Its tables are not ours to judge.
        return True
    if revision == schema.REVISION:
        ask(f"SELECT {', '.join(schema.matches.c.keys())} FROM matches").fetchall()
    rows = ask(f"SELECT stream, {', '.join(Event._fields)} FROM events ORDER BY stream, seq")
    lengths = {
        stream: sum(1 for _ in checked(Event._make(row[1:]) for row in group))
        for stream, group in groupby(rows, itemgetter(0))
    }
    claims = [*due.items(), *ask("SELECT id, CAST(events AS INTEGER) FROM matches")]
    return all(lengths.get(stream, 0) >= (length or 0) for stream, length in claims)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs out of a file. One that has it open would go on writing to the old one.

    The lock ends early if this process closes the file anywhere.
    """
    busy = StorageError(f"Another program has {path} open. Close it and try again.")
    if sys.platform == "win32":
        try:
            path.rename(path)  # Windows renames no file that is open.
        except PermissionError as error:
            raise busy from error
        yield
    elif sys.platform == "emscripten":  # There is no other program.
        yield
    else:
        import fcntl

        deadline = time.monotonic() + database.LOCK_WAIT
        with path.open("r+b") as file:
            while True:
                with suppress(BlockingIOError, PermissionError):
                    fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, *_LOCK_BYTES)
                    break
                if time.monotonic() > deadline:
                    raise busy
                time.sleep(0.02)
            if successor(path).exists() or path.stat().st_ino != os.fstat(file.fileno()).st_ino:
                raise busy  # It was another recovery that we waited for.
            yield


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """Yield a path for the new file, which becomes the successor if nothing is raised."""
    new = Path(f"{path}.draft")

    def discard() -> None:
        for part in ("-journal", *_PARTS):
            Path(f"{new}{part}").unlink(missing_ok=True)

    discard()
    try:
        yield new
        new.chmod(path.stat().st_mode)
        new.rename(successor(path))
    finally:
        discard()


def put_in_place(path: Path) -> None:
    """Set a file aside for its successor. After a stop at any point, it can be called again."""
    with locked(successor(path)):
        if path.exists():
            set_aside(path)
        successor(path).rename(path)


def set_aside(path: Path) -> Path:
    """Rename a database and its -wal, over no other database. Return the new path."""
    kept = unused_name(path, "damaged")
    for part in _PARTS:
        file = Path(f"{path}{part}")
        with suppress(FileNotFoundError):
            if part == "-shm" or (part and not file.stat().st_size):  # It holds nothing.
                file.unlink()
            else:
                file.replace(f"{kept}{part}")
    return kept


def readable_streams(path: Path) -> Iterator[tuple[str, list[Event]]]:
    """Yield each stream's events as far as its chain holds."""
    with Pages(path) as pages:
        remains = Remains(pages)
        for stream in sorted(remains.lengths):
            if events := list(proven(remains.events(stream))):
                yield stream, events
