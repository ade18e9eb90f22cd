"""Keeps a damaged SQLite file aside and reads what is left in it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ludolog_storage.chain import Event, checked
from ludolog_storage.errors import BrokenChain
from ludolog_storage.spare import unused_name

_PARTS = ("", "-wal", "-shm")
_UNREADABLE = (sqlite3.Error, BrokenChain, TypeError, ValueError)


def set_aside(path: Path) -> Path:
    """Rename a database and its side files, over no other file. Return the new path."""
    kept = unused_name(path, "damaged")
    for part in _PARTS:
        with suppress(FileNotFoundError):
            Path(f"{path}{part}").rename(f"{kept}{part}")
    return kept


def readable_streams(path: Path) -> Iterator[tuple[str, list[Event]]]:
    """Yield each stream's events as far as its chain holds. It reads a copy of the file."""
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(folder, "copy.db")
        for part in _PARTS[:2]:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{part}", f"{copy}{part}")
        with closing(sqlite3.connect(copy)) as connection:
            # This makes SQLite read a file that is shorter than its header says.
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA writable_schema=ON")
            for stream in _names(connection):
                events: list[Event] = []
                with suppress(*_UNREADABLE):
                    rows = connection.execute(
                        "SELECT seq, kind, payload, at, clock, hash FROM events "
                        "WHERE stream = ? ORDER BY seq",
                        (stream,),
                    )
                    for event in checked(map(Event._make, rows)):
                        events.append(event)
                if events:
                    yield stream, events


def _names(connection: sqlite3.Connection) -> list[str]:
    """A scan stops at the first bad page, so come from both ends, and from the match list."""
    names = set()
    for query in (
        "SELECT stream FROM events ORDER BY stream",
        "SELECT stream FROM events ORDER BY stream DESC",
        "SELECT id FROM matches",
        "SELECT id || '/local' FROM matches",
    ):
        with suppress(*_UNREADABLE):
            for (name,) in connection.execute(query):
                names.add(name)
    return sorted(name for name in names if isinstance(name, str))
