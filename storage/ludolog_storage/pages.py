"""Reads a SQLite file and its -wal a page at a time, so that a bad page costs only itself.

The layout is that of https://www.sqlite.org/fileformat2.html. Nothing read here is trusted.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

Values = tuple[Any, ...]
"""A row's columns, with `None` for one that is lost. It is empty if the whole row is."""

_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_PAGE_SIZES = [1 << bits for bits in range(9, 16)]
_USUAL_PAGE = 4096
_WAL_HEADER, _FRAME_HEADER = 32, 24
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
_DEEPEST = 20
# An event's row begins with its header's size, and the types of a short text and of a number.
_EVENT_START = re.compile(rb"[\x08-\x0c](?=[\x0d-\x7f][\x01-\x04\x08\x09])")


class Version(NamedTuple):
    """Where one version of a page lies."""

    number: int
    file: BinaryIO
    offset: int


class Node(NamedTuple):
    """A page of a tree. In a table WITHOUT ROWID, a row stands between each two children."""

    children: list[int]
    rows: list[Values]
    whole: bool = True


class Pages(ExitStack):
    """The pages of a database, open until `close`. `versions` lists them, the newest first."""

    def __init__(self, path: Path, wal_only: bool = False) -> None:
        super().__init__()
        self.size = _USUAL_PAGE
        self.versions: list[Version] = []
        if wal := self._open(Path(f"{path}-wal")):
            self._take_size(_read(wal, 8, 4))
        if not wal_only and (main := self._open(path)):
            self._take_size(_read(main, 16, 2))
            offsets = range(0, main.seek(0, 2), self.size)
            self.versions += (Version(at // self.size + 1, main, at) for at in offsets)
        self.versions += self._committed(wal) if wal else ()
        self.newest = {version.number: version for version in self.versions}
        self.versions.reverse()
        self.node = lru_cache(maxsize=1024)(self._node)

    def walk(self, number: int, seen: set[int], depth: int = 0) -> Iterator[Values]:
        """Yield a tree's rows in order, and an empty one wherever some may be missing."""
        unusable = number in seen or number not in self.newest or depth > _DEEPEST
        seen.add(number)
        if unusable or not (node := self.node(self.newest[number])).whole:
            yield ()
            return
        for child, row in zip_longest(node.children, node.rows):
            if child is not None:
                yield from self.walk(child, seen, depth + 1)
            if row is not None:
                yield row

    def _open(self, path: Path) -> BinaryIO | None:
        return self.enter_context(path.open("rb", buffering=0)) if path.exists() else None

    def _take_size(self, stated: bytes) -> None:
        if (size := int.from_bytes(stated)) in _PAGE_SIZES:
            self.size = size

    def _committed(self, wal: BinaryIO) -> list[Version]:
        """Return the frames up to the last commit. SQLite would stop at the first damaged one."""
        frames: list[Version] = []
        salts, committed = {_read(wal, 16, 8)}, 0
        for at in range(_WAL_HEADER, wal.seek(0, 2) - self.size, _FRAME_HEADER + self.size):
            number, commit, salt = struct.unpack(">II8s", _read(wal, at, 16))
            if number and not frames:
                salts.add(salt)
            if number and salt in salts:  # Frames with another salt are left from earlier use.
                frames.append(Version(number, wal, at + _FRAME_HEADER))
                committed = len(frames) if commit else committed
        return frames[:committed]

    def _node(self, version: Version) -> Node:
        page = _read(version.file, version.offset, self.size)
        start = 100 if version.number == 1 else 0
        kind, _, count, _, _, last = struct.unpack_from(">BHHHBI", page, start)
        branch = kind in (_INDEX_BRANCH, _TABLE_BRANCH)
        if not (branch or kind in (_INDEX_LEAF, _TABLE_LEAF)) or count > self.size // 6:
            # With only the page's header gone, its events can still be told by their shape.
            starts = _EVENT_START.finditer(page)
            return Node([], [_values(page[found.start() :]) for found in starts], whole=False)
        cells = struct.unpack_from(f">{count}H", page, start + (12 if branch else 8))
        children = [*(int.from_bytes(page[at : at + 4]) for at in cells), last] if branch else []
        if kind == _TABLE_BRANCH:
            return Node(children, [])
        return Node(children, [_values(self._row(page, at + 4 * branch, kind)) for at in cells])

    def _row(self, page: bytes, at: int, kind: int) -> bytes:
        """Return a cell's bytes, as far as its overflow pages can be followed."""
        try:
            length, at = _varint(page, at)
            at = _varint(page, at)[1] if kind == _TABLE_LEAF else at
        except IndexError:
            return b""
        most = self.size - 35 if kind == _TABLE_LEAF else (self.size - 12) * 64 // 255 - 23
        if length <= most:
            return page[at : at + length]
        least = (self.size - 12) * 32 // 255 - 23
        local = least + (length - least) % (self.size - 4)
        end = at + (local if local <= most else least)
        data, following, seen = bytearray(page[at:end]), page[end : end + 4], set()
        while len(data) < length:
            version = self.newest.get(int.from_bytes(following))
            if version is None or version in seen:
                break
            seen.add(version)
            page = _read(version.file, version.offset, self.size)
            following = page[:4]
            data += page[4:]
        return bytes(data[:length])


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    """Read zeros for what is past the end, or on a bad spot of the disk."""
    with suppress(OSError):
        file.seek(offset)
        return file.read(size).ljust(size, b"\0")
    return bytes(size)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _values(row: bytes) -> Values:
    values: list[Any] = []
    try:
        body, at = _varint(row, 0)
        header_end = body
        while at < header_end:
            kind, at = (row[at], at + 1) if row[at] < 128 else _varint(row, at)
            start, body = body, body + (_NUMBER_SIZES[kind] if kind < 12 else (kind - 12) // 2)
            if body > len(row):
                values.append(None)
            elif kind > 12 and kind % 2:
                values.append(row[start:body].decode(errors="replace"))
            elif 0 < kind < 7:
                values.append(int.from_bytes(row[start:body], signed=True))
            else:
                values.append(kind - 8 if kind in (8, 9) else None)
    except IndexError:
        return ()
    return tuple(values)
