"""What is left of a log in the pages of a damaged SQLite file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, pairwise
from typing import Any

from ludolog_storage.chain import Event, digest
from ludolog_storage.pages import Pages, Values, Version
from ludolog_storage.schema import matches

_EVENT = (str, int, str, str, str, int, str)
_ROW = (str, str, str, str, str, str, str, str, int)
"""How a row of `matches` begins in every revision."""
_IDS = "sqlite_autoindex_matches_1"
_USUAL_ROOTS = {"events": 2, "matches": 3, _IDS: 4}
_EDGE: Values = ("", 0, *[None] * 5)
"""Stands for what comes after the last event of all."""


class Remains:
    """The events and rows on any page, whether or not its tree still leads to it."""

    def __init__(self, pages: Pages, progress: Callable[[float], object] = lambda _: None) -> None:
        self._pages = pages
        self._versions: dict[str, list[Version]] = defaultdict(list)
        self._next: dict[tuple[str, int], str] = {}
        self.lengths: dict[str, int] = {}
        """How many events each stream must have had, by the highest number that is left."""
        self.rows: dict[str, dict[str, Any]] = {}
        """The rows of `matches` by id. No hash vouches for them."""
        tops = self._scan(progress)
        named = (row for row in pages.walk(1, set()) if _begins(row, (str, str, str, int)))
        roots = _USUAL_ROOTS | {row[1]: row[3] for row in named}
        rows, ids = (list(pages.walk(roots[tree], set())) for tree in ("matches", _IDS))
        self.rows |= {row[0]: _by_column(row) for row in rows if _begins(row, _ROW)}
        listed = {row[0] for row in ids if _begins(row, (str,))}
        all_rows = all(_begins(row, _ROW) for row in rows)
        self.ids = set(self.rows) if all_rows and rows else {*self.rows, *listed}
        """The matches that the list or its index names."""
        self.all_ids = all_rows or all(ids)
        """Whether those are all that they named."""
        seen: set[int] = set()
        all_events = self._follow(chain(pages.walk(roots["events"], seen), [_EDGE]))
        for top in tops - seen:
            self._follow(pages.walk(top, seen))
        self.all_listed = all_events or self.all_ids
        """Whether no match can be gone without a trace."""

    def events(self, stream: str) -> Iterator[Event]:
        """Yield what claims to be a stream's events, in no order. `proven` sorts them out."""
        for version in self._versions.get(stream, ()):
            for row in self._pages.node(version).rows:
                if _is_event(row) and row[0] == stream and _begins(row, _EVENT):
                    yield Event._make(row[1:])

    def stream_after(self, stream: str, length: int) -> str | None:
        """Return the next stream in the table, if the pages show this one to end at `length`."""
        return self._next.get((stream, length))

    def _scan(self, progress: Callable[[float], object]) -> set[int]:
        """Note what each page holds, and return the pages of events that have no parent."""
        pages, with_events, children = self._pages, set(), set()
        for done, version in enumerate(pages.versions):
            progress(done / len(pages.versions))
            node, streams = pages.node(version), set()
            for row in node.rows:
                if _is_event(row):
                    streams.add(row[0])
                    self.lengths[row[0]] = max(self.lengths.get(row[0], 0), row[1] + 1)
                elif _begins(row, _ROW):
                    self.rows.setdefault(row[0], _by_column(row))
            for stream in streams:
                self._versions[stream].append(version)
            if streams and version == pages.newest[version.number]:
                with_events.add(version.number)
                children.update(node.children)
        return with_events - children

    def _follow(self, rows: Iterable[Values]) -> bool:
        """Note where one stream gives way to the next, and say whether the rows had no gap."""
        unbroken = True
        for row, following in pairwise(rows):
            if not _is_event(row):
                unbroken = False
            elif _is_event(following) and following[1] == 0:
                self._next[row[0], row[1] + 1] = following[0]
        return unbroken


def proven(candidates: Iterable[Event], last: Event | None = None) -> Iterator[Event]:
    """Yield the chain that goes on from `last`. Of two events that fit, the first is taken.

    An event whose own hash is damaged is mended, if the next one's hash vouches for it.
    """
    numbered: dict[int, list[Event]] = defaultdict(list)
    for event in candidates:
        numbered[event.seq].append(event)
    previous = last.hash if last else ""
    for seq in count(last.seq + 1 if last else 0):
        for event in numbered[seq]:
            due = digest(previous, *event[:-1])
            vouchers = (digest(due, *later[:-1]) == later.hash for later in numbered[seq + 1])
            if due == event.hash or any(vouchers):
                yield event._replace(hash=due)
                previous = due
                break
        else:
            return


def _is_event(row: Values) -> bool:
    return len(row) == len(_EVENT) and type(row[0]) is str and type(row[1]) is int


def _begins(row: Values, types: tuple[type, ...]) -> bool:
    return tuple(map(type, row[: len(types)])) == types


def _by_column(row: Values) -> dict[str, Any]:
    return dict(zip(matches.c.keys(), row, strict=False))
