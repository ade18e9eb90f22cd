"""All that a home stores about one match, in a form that another home can check and merge."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from attrs import fields_dict, frozen

from ludolog.base import payloads
from ludolog.base.errors import BadRecord
from ludolog.base.words import MAX_NAME, harmless
from ludolog.matches import summary
from ludolog.matches.library import ID, Library
from ludolog.matches.record import Record
from ludolog.matches.summary import Summary
from ludolog_storage.chain import TIME, Event, canonical, checked
from ludolog_storage.errors import BrokenChain

SUFFIXES = ("", "/local", "/merged")
"""What follows a match's id in the names of its streams."""
MAX_PAYLOAD = 4 * 1024 * 1024

_KIND = re.compile("[a-z_-]{1,40}")
_strict = json.JSONDecoder(parse_constant=int).decode  # `int` refuses NaN and Infinity.


class Fact(NamedTuple):
    """One value of a local fact, alike in every home. For each key, the greatest is in force."""

    at: str
    turn: int
    """Puts it after the facts that its home knew, where the time alone would not."""
    seq: int
    """The match's last event at the time. The fact holds for every line that has that event."""
    kind: str
    key: str
    value: str
    """As JSON."""


@frozen
class Merged:
    """The payload of an event in `ID/merged`, which a restore writes.

    `ID/local` cannot say when and where a fact from another home was made, so this does.
    """

    facts: tuple[tuple[str, int, int, str, str, str], ...]
    """The fields of each `Fact` that no earlier event lists."""
    head: int
    """The number of the match's last event."""
    local: str
    """The hash of the last local event that is accounted for, or ""."""


@frozen(slots=False)
class StoredMatch:
    id: str
    events: list[Event]
    local: list[Event]
    merged: list[Event]

    @classmethod
    def read(cls, library: Library, match_id: str) -> "StoredMatch":
        return cls(match_id, *(list(library.events(match_id + end)) for end in SUFFIXES))

    def streams(self) -> Iterator[tuple[str, list[Event]]]:
        for end, events in zip(SUFFIXES, (self.events, self.local, self.merged), strict=True):
            yield self.id + end, events

    @cached_property
    def record(self) -> Record:
        return Record(self.events)

    def check(self) -> None:
        """Raise `BadRecord` unless all of it is safe to store. It runs no game's code."""
        try:
            if not ID.fullmatch(self.id):
                raise ValueError("that is no id")
            for event in (*self.events, *checked(self.local), *checked(self.merged)):
                check_event(event)
            for fact in self.facts():
                _check_time(fact.at, fact.kind)
                _check_value(fact.key, json.loads(fact.value))
            for key, value in self.values().items():
                _check_value(key, value)
            summary.from_row(summary.full_row(self.id, self.record, self.local))
        except BrokenChain as error:
            raise BadRecord(f"in its local facts, {error}") from error
        except (ValueError, TypeError, AttributeError, IndexError, RecursionError) as error:
            raise BadRecord(f"{error!s:.200}") from error

    def values(self) -> dict[str, Any]:
        """Return what its local facts say now, by key."""
        return {k: v for event in self.local for k, v in json.loads(event.payload).items()}

    def listed_facts(self) -> set[Fact]:
        """Return the facts that restores have listed."""
        last = len(self.events) - 1  # Recovery may have cut the match short.
        facts = (Fact(*fields) for merged in self._merges for fields in merged.facts)
        return {fact._replace(seq=max(0, min(fact.seq, last))) for fact in facts}

    def facts(self) -> set[Fact]:
        """Return every fact, in force or not. The source is none: it goes with the last event."""
        facts, since = self.listed_facts(), (self._merges or [Merged((), 0, "")])[-1]
        at, turn = max(facts)[:2] if facts else ("", 0)
        listed = next((event.seq + 1 for event in self.local if event.hash == since.local), 0)
        for event in self.local[listed:]:
            before = bisect_left(self.events, event.at, key=lambda played: played.at) - 1
            seq = min(max(before, since.head, 0), len(self.events) - 1)
            for key, value in json.loads(event.payload).items():
                if key != "source":
                    at, turn = max((event.at, 0), (at, turn + 1))
                    facts.add(Fact(at, turn, seq, event.kind, key, canonical(value)))
        return facts

    @cached_property
    def _merges(self) -> list[Merged]:
        return [payloads.typed(json.loads(event.payload), Merged) for event in self.merged]


def check_event(event: Event) -> None:
    """Raise `ValueError` for an event from a file that is not safe to store."""
    _, kind, payload, at, clock, _ = event
    try:
        _check_time(at, kind)
        plain = len(payload) <= MAX_PAYLOAD and payload.isascii() and payload.isprintable()
        timed = type(clock) is int and 0 <= clock < 2**53
        if not (plain and timed and type(_strict(payload)) is dict):
            raise ValueError(payload)
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"event {event.seq} is not valid") from error


def _check_time(at: str, kind: str) -> None:
    if not (TIME.fullmatch(at) and _KIND.fullmatch(kind)):
        raise ValueError("a local fact has no valid time or kind")
    datetime.fromisoformat(at)


def _check_value(key: str, value: object) -> None:
    """Any fact may be stored again, and one that goes into the match's row is shown as it is."""
    canonical(value)
    for column in summary.columns_of({key: value}).values():
        unsafe = isinstance(column, str) and (len(column) > MAX_NAME or harmless(column) != column)
        if unsafe or type(column) is not fields_dict(Summary)[key].type:
            raise ValueError(f"its local fact '{key}' is not valid")
