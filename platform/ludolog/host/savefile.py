"""The save file: whole matches as JSON Lines."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple

from ludolog.api import LudologError
from ludolog.api._files import encoding_of
from ludolog.base.errors import BadRecord
from ludolog.base.progress import Progress
from ludolog.host import Host
from ludolog.matches.library import Arrival, Library
from ludolog.matches.playback import Playback
from ludolog.matches.record import Record
from ludolog.matches.summary import Summary
from ludolog_storage.chain import TIME, Event, canonical

VERSION = 1
MAX_LINE = 4 * 1024 * 1024
MAX_TEXT = 1024 * 1024 * 1024
_HEAD = 32
"""The bytes that tell the encoding. They lie in the header, so they cut no character in two."""
_ZIP = (b"PK\3\4", b"PK\5\6")
"""How a .zip begins, and an empty one."""


class BadSave(LudologError):
    """A file is not a whole, sound save file."""


class Saved(NamedTuple):
    """A match from a file. `playback` is `None` if its game is not installed."""

    events: list[Event]
    record: Record
    playback: Playback | None


def write(
    library: Library, matches: Sequence[Summary], out: BinaryIO, progress: Progress | None = None
) -> None:
    """Write matches, oldest first, in little memory. The bytes depend on their events alone."""
    unique = {match.id: match for match in matches}.values()
    total, done = sum(match.events for match in unique), 0
    out.write(b'{"format":"ludolog","version":%d,"matches":%d}\n' % (VERSION, len(unique)))
    for match in sorted(unique, key=lambda match: (match.started, match.root, match.head)):
        opening = {"game": match.header.game, "events": match.events, "head": match.head}
        out.write(json.dumps(opening, separators=(",", ":")).encode() + b"\n")
        for seq, kind, payload, at, clock, digest in library.events(match.id, 0, match.events):
            out.write(
                f'{{"seq":{seq},"kind":"{kind}","at":"{at}","clock":{clock},'
                f'"payload":{payload},"hash":"{digest}"}}\n'.encode()
            )
            done += 1
            if progress and done % 1000 == 0:
                progress(done / total, "Exporting")


def looks_saved(text: str) -> bool:
    """Tell a save file from a puzzle file, by the start of its text."""
    return (
        re.match(r'\s*\{.*"(format"\s*:\s*"ludolog|seq)"', text[:1000].lstrip("\ufeff")) is not None
    )


def is_save_file(path: Path) -> bool:
    """Tell a save file, or a .zip that is meant to hold some, from other files."""
    with _opened(path) as file:
        start = file.read(1000)
        if start.startswith(_ZIP):
            from ludolog.host import zipped

            return path.suffix.lower() == ".zip" or zipped.names_a_save(file)
    return _starts_a_save(start)


def _starts_a_save(start: bytes) -> bool:
    return looks_saved(start.decode(encoding_of(start[:_HEAD]), errors="replace"))


def read(host: Host, source: str | Path | bytes, progress: Progress | None = None) -> list[Saved]:
    """Read and check a file, "-" or a file's bytes: the chains, the ending and every move.

    It may be a .zip of save files.
    """
    return _read(source, _Reading(partial(check, host), progress))


def _read(source: str | Path | bytes, reading: "_Reading") -> list[Saved]:
    name = "The save file" if isinstance(source, bytes) or source == "-" else str(source)
    with _opened(source) as file:
        if file.peek().startswith(_ZIP):
            if source == "-" or not file.seekable():  # Windows says that a pipe can seek.
                file = io.BytesIO(file.read(MAX_TEXT))
            return _read_zip(name, file, reading)
        return _read_text(name, file, reading)


def _read_zip(name: str, file: IO[bytes], reading: "_Reading") -> list[Saved]:
    from ludolog.host import zipped

    found = []
    try:
        with zipped.saves(file, MAX_TEXT, _starts_a_save) as members:
            for inner, member in members:
                found += _read_text(f"{inner} in {name}", member, reading)
    except zipped.BadZip as error:
        raise BadSave(f"{name} {str(error).rstrip('.')}.") from error
    # In the order of one save file, on which the ids of diverged copies depend.
    return sorted(found, key=lambda it: (it.events[0].at, it.events[0].hash, it.events[-1].hash))


def _read_text(name: str, file: IO[bytes], reading: "_Reading") -> list[Saved]:
    found = []
    try:
        for number, events in _chains(_lines(file, reading)):
            try:
                found.append(reading.check(events))
            except BadRecord as error:
                raise BadSave(f"is damaged: in the match at line {number}, {error}") from error
    except BadSave as error:
        raise BadSave(f"{name} {str(error).rstrip('.')}.") from error
    return found


def check(host: Host, events: list[Event]) -> Saved:
    """Check a match's chain and, if its game is installed, replay it."""
    record = Record(events)
    rules = host.catalog.games.get(record.header.game)
    return Saved(events, record, Playback(record, rules, strict=True) if rules else None)


def import_file(
    host: Host,
    source: str | Path | bytes,
    origin: str = "import",
    progress: Progress | None = None,
) -> list[Arrival]:
    """Add all of a file's matches to the log, or none."""

    def checked(events: list[Event]) -> Saved:
        return check(host, events)._replace(playback=None)  # Its states would fill the memory.

    found = _read(source, _Reading(checked, progress))
    with host.library.transaction():
        return [host.library.add(saved.events, saved.record, origin) for saved in found]


@contextmanager
def _opened(source: str | Path | bytes) -> Iterator[Any]:
    """Yield a binary file that can `peek`."""
    try:
        if isinstance(source, bytes):
            yield io.BufferedReader(io.BytesIO(source))
        elif str(source) == "-":
            stdin: Any = sys.stdin.buffer
            yield stdin if hasattr(stdin, "peek") else io.BufferedReader(stdin)
        else:
            with Path(source).open("rb") as file:
                yield file
    except OSError as error:
        raise LudologError(f"Cannot read {source!s:.200}: {error.strerror}.") from error


class _Reading:
    """What all the files of a .zip share: how a match is checked, and the limits."""

    def __init__(self, check: Callable[[list[Event]], Saved], progress: Progress | None) -> None:
        self.check, self._progress = check, progress
        self._lines = self._size = 0

    def count(self, line: str, number: int) -> None:
        self._lines += 1
        self._size += len(line) + 100  # Even blank lines cost something.
        if len(line) > MAX_LINE or self._size > MAX_TEXT:
            raise BadSave(
                f"is over a limit at line {number}: {MAX_LINE >> 20} MiB a line, "
                f"{MAX_TEXT >> 30} GiB in all"
            )
        if self._progress and self._lines % 1000 == 0:
            self._progress(None, f"Reading line {self._lines:,}")


def _lines(file: Any, reading: _Reading) -> Iterator[tuple[int, dict[str, Any]]]:
    text = io.TextIOWrapper(file, encoding_of(file.peek(_HEAD)[:_HEAD]), errors="replace")
    number, started = 0, False
    try:
        while line := text.readline(MAX_LINE + 1):
            number += 1
            reading.count(line, number)
            if bare := line.strip().strip("\ufeff\x1a"):
                yield number, _object(bare, number, started, whole=line.endswith("\n"))
                started = True
    except UnicodeError as error:
        raise BadSave("is not a text file") from error
    finally:
        if not text.closed:
            text.detach()


def _object(line: str, number: int, started: bool, whole: bool) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, dict):
        return value
    if not started and not line.startswith('{"format'):
        raise BadSave(f"is not a Ludolog save file: line {number} is not its header")
    raise BadSave(f"is {'damaged' if whole else 'cut off'}: line {number} is not a JSON object")


def _chains(lines: Iterable[tuple[int, dict[str, Any]]]) -> Iterator[tuple[int, list[Event]]]:
    """Yield each match's first line and its events. Save files may stand one after another."""
    lines = iter(lines)
    empty = True
    for number, header in lines:
        if header.get("format") != "ludolog":
            problem = "is not a Ludolog save file" if empty else "is damaged"
            raise BadSave(f"{problem}: line {number} is not a header")
        empty = False
        if (version := _count(header, "version", number)) != VERSION:
            raise BadSave(f"has format version {version}, which needs a newer Ludolog")
        for _ in range(_count(header, "matches", number)):
            first, opening = _next(lines, "a match is missing")
            count = _count(opening, "events", first)
            events = [
                _event(*_next(lines, f"a match has only {seq} of its {count} events"), seq)
                for seq in range(count)
            ]
            if not events or events[-1].hash != opening.get("head"):
                raise BadSave(f"is damaged: the match at line {first} does not end on its hash")
            yield first, events
    if empty:
        raise BadSave("is empty")


def _next(
    lines: Iterator[tuple[int, dict[str, Any]]], complaint: str
) -> tuple[int, dict[str, Any]]:
    for line in lines:
        return line
    raise BadSave(f"is cut off: {complaint}")


def _count(line: dict[str, Any], key: str, number: int) -> int:
    value = line.get(key)
    if type(value) is not int or not 0 <= value < 2**53:
        raise BadSave(f"is damaged: line {number} has no valid '{key}'")
    return value


def _event(number: int, line: dict[str, Any], seq: int) -> Event:
    if line.get("seq") != seq:
        raise BadSave(f"is damaged: event {seq} is missing at line {number}")
    try:
        kind, at, digest = line["kind"], line["at"], line["hash"]
        if not (TIME.fullmatch(at) and kind.isascii() and digest.isascii()):
            raise ValueError(at)
        datetime.fromisoformat(at)
        payload = canonical(line["payload"])
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise BadSave(f"is damaged: line {number} is not an event") from error
    return Event(seq, kind, payload, at, _count(line, "clock", number), digest)
