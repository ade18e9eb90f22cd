"""Fills an empty library from a damaged file's remains and from backups, and finds what lacks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from ludolog.api import LudologError
from ludolog.base.errors import BadRecord
from ludolog.base.progress import Progress
from ludolog.base.words import joined, one_line
from ludolog.host import backup
from ludolog.host.recovery.report import ROOM, Loss
from ludolog.matches import assets
from ludolog.matches.library import ID_LENGTH, Library
from ludolog.matches.record import Record
from ludolog.matches.summary import columns_of, from_row
from ludolog_storage.chain import Event, follow
from ludolog_storage.remains import Remains, proven

_NAME = re.compile(rf"[0-9a-f]{{{ID_LENGTH}}}|{ROOM}\w+", re.ASCII)


class Refill:
    """Call `from_pages`, then `from_backup` for each, the newest first, and then `finish`."""

    def __init__(self, library: Library, remains: Remains, progress: Progress) -> None:
        self._library, self._remains, self._progress = library, remains, progress
        self._last: dict[str, Event] = {}
        """Where each stream's chain has got to."""
        self._backed_up: set[str] = set()
        """The hashes on which streams end in a backup."""
        self.from_backups: set[str] = set()
        """The matches to which a backup added something."""

    def from_pages(self) -> None:
        for stream in self._reported(self._remains.lengths, "Copying the events"):
            self._extend(stream, ())

    def from_backup(self, path: Path) -> None:
        """A backup may close a gap, and so prove the events in the pages that come after it."""
        remains = self._remains
        for stream, events in _readable(path):
            self._progress(None, "Reading a backup")
            owner = _owner(stream)
            known = owner in remains.ids or owner in remains.lengths or _is_asset(owner)
            if remains.all_listed and not known:
                continue  # This file never held it.
            self._backed_up.add(events[-1].hash)
            extended = self._after(stream) is None and self._extend(stream, events)
            if extended and not _is_asset(owner):
                self.from_backups.add(owner)

    def finish(self) -> Iterator[Loss]:
        """Make the list of matches, and yield the losses."""
        remains, ids = self._remains, set(self._library.ids())
        for stream in remains.lengths:
            if _owner(stream) in self.from_backups:  # Its facts may have been waiting for it.
                self._extend(stream, ())
        for owner in self._reported({*ids, *remains.ids, *map(_owner, remains.lengths)}, "Listing"):
            row = remains.rows.get(owner, {})
            if owner in ids:
                yield from self._list(owner, row)
            elif self._existed(owner) and (loss := self._shortfall(owner, row, _about(row))):
                yield loss

    def _existed(self, owner: str) -> bool:
        """Tell a match, a room or an asset from a damaged name, and from junk like an event."""
        listed = owner in self._remains.ids or not self._remains.all_ids or owner.startswith(ROOM)
        return _is_asset(owner) or (bool(_NAME.fullmatch(owner)) and listed)

    def _extend(self, stream: str, more: Iterable[Event]) -> bool:
        """Add what can be proven. A lost match leaves no facts, so a restore finds its id free."""
        if _owner(stream) != stream and _owner(stream) not in self._last:
            return False
        new = list(proven(chain(self._remains.events(stream), more), self._last.get(stream)))
        if new:
            self._library.log.append(stream, new)
            self._last[stream] = new[-1]
        return bool(new)

    def _length(self, stream: str) -> int:
        return self._last[stream].seq + 1 if stream in self._last else 0

    def _after(self, stream: str) -> str | None:
        """Return the next stream's name, if the pages show that we have all of this one."""
        return self._remains.stream_after(stream, self._length(stream))

    def _has_all_facts(self, match_id: str) -> bool:
        """Say whether the pages show where a match's local facts end, or that it had none."""
        if (local := f"{match_id}/local") in self._last:
            return self._after(local) is not None
        length = max(self._length(match_id), self._remains.lengths.get(match_id, 0))
        return self._remains.stream_after(match_id, length) not in (None, local)

    def _list(self, match_id: str, old: dict[str, Any]) -> Iterator[Loss]:
        """Write a match's row. `old` is the one in the damaged file, or empty."""
        library, local = self._library, f"{match_id}/local"
        try:
            record = Record(library.events(match_id))
            row = library.fresh_row(match_id, record)
        except BadRecord:
            yield Loss(match_id, "unreadable", _about(old))
            return
        all_facts, backed_up = self._has_all_facts(match_id), record.last.hash in self._backed_up
        # The old row stands in for lost facts that have a column. It has an int for a bool.
        facts = {
            column: type(row[column])(value)
            for column, value in columns_of(old).items()
            if isinstance(row[column], type(value))
            and value != row[column]
            and not (all_facts and row[column])
        }
        about, ranks = _about(row | facts), not from_row(row | facts).unranked
        if short := self._shortfall(match_id, old, about):
            yield short
        if old:
            doubtful = bool(short and old.get("helped"))
            if ranks and not (all_facts or doubtful):
                yield Loss(match_id, "strikes", about)
        else:
            doubtful = not backed_up and bool(short or not all_facts)
            if not all_facts and (self._remains.all_listed or not backed_up):
                yield Loss(match_id, "recent-facts" if backed_up else "facts", about)
        if doubtful and ranks:
            facts["source"] = "recovery"
            yield Loss(match_id, "rank", about)
        if facts:
            library.log.append(local, [follow(self._last.get(local), "recovered", facts)])
        library.log.put_row(row | facts)

    def _shortfall(self, stream: str, row: dict[str, Any], about: str) -> Loss | None:
        """The row's head, the end of a match or the next stream's start shows that none lacks."""
        kept, last = self._length(stream), self._last.get(stream)
        if last is None:
            return Loss(stream, "lost", about)
        if last.kind == "finished" and row.get("head", last.hash) == last.hash:
            return None
        had, seen = row.get("events", 0), self._remains.lengths.get(stream, 0)
        if seen <= kept and row.get("head") == last.hash:
            return None
        if max(had, seen) > kept:
            return Loss(stream, "cut", about, kept, had if had > kept else 0)
        return Loss(stream, "maybe-cut", about, kept) if self._after(stream) is None else None

    def _reported(self, names: Iterable[str], text: str) -> Iterator[str]:
        in_order = sorted(names)
        for done, name in enumerate(in_order):
            self._progress(done / len(in_order), text)
            yield name


def _owner(stream: str) -> str:
    """Return the match that a stream belongs to, or else its own name."""
    return stream if stream.startswith(ROOM) or _is_asset(stream) else stream.partition("/")[0]


def _is_asset(stream: str) -> bool:
    return bool(assets.STREAM.fullmatch(stream))


def _readable(path: Path) -> Iterator[tuple[str, list[Event]]]:
    with suppress(LudologError):  # A damaged backup must not stand in the way.
        yield from backup.streams(path)


def _about(row: dict[str, Any]) -> str:
    return one_line(
        joined(str(row.get("name") or row.get("game", "")), row.get("started", "")[:10])
    )
