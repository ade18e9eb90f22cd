"""The backup file: JSON Lines under gzip, which end with their own SHA-256."""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from attrs import evolve, field, frozen, validators

from ludolog.api import LudologError, added
from ludolog.base import payloads
from ludolog.base.errors import BadRecord
from ludolog.base.progress import Progress, unheard
from ludolog.matches import assets
from ludolog.matches.stored import MAX_PAYLOAD, StoredMatch
from ludolog_storage.chain import Event

VERSION = 1
SUFFIX = ".ludolog-backup"
MAX_LINE = 2 * MAX_PAYLOAD + 1000
MAX_GROWTH, FREE_GROWTH = 50, 64 * 1024 * 1024
"""A file may unpack to so many times its size, and so many bytes more. A real one stays far
below that, since hashes do not pack."""
MAX_SHARED_FACTS = 200_000
"""A match's lines times its local facts, since each line may get them all."""

_START = b'{"format":"ludolog-backup","version":'
_SEAL = b'{"sha256":"%s"}\n'
_SEAL_LENGTH = len(_SEAL % (b"0" * 64))
_encode = json.JSONEncoder(separators=(",", ":")).encode


class BadBackup(LudologError):
    """A file is not a whole, sound backup."""


@frozen
class Belongings:
    """What a backup holds besides the matches."""

    settings: dict[str, Any]
    plugins: tuple[str, ...] = field(
        validator=[
            validators.max_len(1000),
            validators.deep_iterable(validators.matches_re(r"[a-z0-9][a-z0-9-]{0,199}")),
        ]
    )
    assets: tuple[tuple[str, int], ...] = added(())
    """The name and length of each stream of assets. Their events come before the matches."""


def pack(
    out: IO[bytes],
    belongings: Belongings,
    matches: Iterable[StoredMatch],
    streams: assets.Streams | None = None,
) -> None:
    """Write a backup. The lines of one match must come together. Equal homes give equal bytes."""
    seal, streams = sha256(), streams or {}
    belongings = evolve(belongings, assets=tuple((name, len(it)) for name, it in streams.items()))
    with gzip.GzipFile("", "wb", 3, out, mtime=0) as packed:

        def put(*values: object) -> None:
            text = "".join(_encode(value) + "\n" for value in values).encode()
            seal.update(text)
            packed.write(text)

        put({"format": "ludolog-backup", "version": VERSION}, payloads.plain(belongings))
        for events in streams.values():
            put(*(event[1:] for event in events))
        for match in matches:
            own = [events for _, events in match.streams()]
            put([match.id, *map(len, own)], *(event[1:] for events in own for event in events))
        packed.write(_SEAL % seal.hexdigest().encode())


def is_backup(path: Path) -> bool:
    """Tell a backup from other files by its start, so also one that is cut off."""
    try:
        with gzip.open(path) as text:
            return text.read(len(_START)) == _START
    except (OSError, EOFError, zlib.error):
        return False


@contextmanager
def opened(path: Path, progress: Progress | None = None) -> Iterator["Reader"]:
    try:
        if path.exists() and not path.is_file():
            raise LudologError(f"{path} is not a file.")
        with path.open("rb") as file:
            yield Reader(file, str(path), progress)
    except OSError as error:
        raise LudologError(f"Cannot read {path!s:.200}: {error.strerror}.") from error


class Reader:
    """Reads a backup, one match at a time. Making one checks the seal, which is quick."""

    def __init__(self, file: IO[bytes], name: str, progress: Progress | None = None) -> None:
        self._file, self._name, self._progress = file, name, progress or unheard
        self._size = file.seek(0, os.SEEK_END)
        file.seek(0)
        self._text = gzip.GzipFile(fileobj=file, mode="rb")
        with self._explained():
            self._check_start()
            self._check_seal()
            self._text.seek(0)
            self._next()
            self.belongings: Belongings = payloads.typed(self._next(), Belongings)
            self.assets = {
                name: [*map(self._event, range(n))] for name, n in self.belongings.assets
            }
            self._first_match = self._text.tell()
            try:
                assets.check(self.assets)
            except BadRecord as error:
                raise ValueError(str(error)) from error

    def matches(self, doing: str = "Checking") -> Iterator[list[StoredMatch]]:
        """Yield the checked lines of each match."""
        seen: set[str] = set()
        with self._explained():
            self._text.seek(self._first_match)
            for root, group in groupby(self._stored(doing), lambda line: line.events[0].hash):
                lines = list(group)
                names = {root, *(line.id for line in lines)}
                if names & seen or len(names) <= len(lines):
                    raise ValueError(f"the match {lines[0].id} is in it twice")
                if len(lines) * sum(len(line.facts()) for line in lines) > MAX_SHARED_FACTS:
                    raise ValueError(f"the match {lines[0].id} has too many lines and local facts")
                seen |= names
                yield lines

    def streams(self) -> Iterator[tuple[str, list[Event]]]:
        yield from ((name, events) for name, events in self.assets.items() if events)
        for lines in self.matches():
            yield from ((name, it) for line in lines for name, it in line.streams() if it)

    def _stored(self, doing: str) -> Iterator[StoredMatch]:
        while isinstance(opening := self._next(), list):
            match_id, *lengths = payloads.typed(opening, tuple[str, int, int, int])
            match = StoredMatch(match_id, *([*map(self._event, range(n))] for n in lengths))
            try:
                match.check()
            except BadRecord as error:
                raise ValueError(f"in the match {match_id!r:.20}, {error}") from error
            self._progress(self._file.tell() / self._size, doing)
            yield match
        if self._text.read(1):
            raise ValueError("a line starts no match")

    def _event(self, seq: int) -> Event:
        fields = self._next()
        if not isinstance(fields, list) or len(fields) != len(Event._fields) - 1:
            raise ValueError(f"a stream lacks its event {seq}")
        return Event(seq, *fields)

    def _next(self) -> Any:
        line = self._text.readline(MAX_LINE + 1)
        if len(line) > MAX_LINE:
            raise BadBackup(f"{self._name} has a line over the limit of {MAX_LINE >> 20} MiB.")
        return json.loads(line.decode())

    def _check_start(self) -> None:
        if not self._size:
            raise BadBackup(f"{self._name} is empty.")
        try:
            start = self._text.readline(100)
        except gzip.BadGzipFile:
            start = b""
        if not start.startswith(_START):
            raise BadBackup(f"{self._name} is not a Ludolog backup.")
        if (version := json.loads(start)["version"]) != VERSION:
            raise BadBackup(
                f"{self._name} has format version {version!r}, which needs a newer Ludolog."
            )

    def _check_seal(self) -> None:
        self._text.seek(0)
        seal, tail = sha256(), b""
        while chunk := self._text.read(1 << 20):
            if self._text.tell() > FREE_GROWTH + MAX_GROWTH * self._file.tell():
                raise BadBackup(f"{self._name} unpacks to over {MAX_GROWTH} times its size.")
            self._progress(None, "Checking")
            tail += chunk
            seal.update(tail[:-_SEAL_LENGTH])
            tail = tail[-_SEAL_LENGTH:]
        if tail != _SEAL % seal.hexdigest().encode():
            raise ValueError("it was edited, or its end is missing")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except EOFError as error:
            raise BadBackup(f"{self._name} is cut off.") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise BadBackup(f"{self._name} is damaged: it cannot be unpacked.") from error
        except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
            raise BadBackup(f"{self._name} is damaged: a line is not JSON.") from error
        except ValueError as error:
            raise BadBackup(f"{self._name} is damaged: {str(error).rstrip('.')}.") from error


def continues(newer: Reader, older: Reader) -> bool:
    """Say whether a backup has every event of another, as a later one of the same home does."""
    ends = {name: (events[-1].seq, events[-1].hash) for name, events in older.streams()}
    for name, events in newer.streams():
        seq, last = ends.get(name, (0, ""))
        if seq < len(events) and events[seq].hash == last:
            del ends[name]
    return not ends
