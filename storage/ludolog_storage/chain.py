"""Events, and the hash that chains each to the one before."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from ludolog_storage.errors import BrokenChain

canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False).encode
"""Return the one JSON text of a value: ASCII, sorted keys, no spaces."""
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", re.ASCII)


class Event(NamedTuple):
    """A row of a stream. It is a tuple because a million of them must load quickly."""

    seq: int
    kind: str
    payload: str
    """Canonical JSON."""
    at: str
    """UTC, as in 2026-01-31T12:00:00.000Z."""
    clock: int
    """Milliseconds of play."""
    hash: str


def digest(previous: str, seq: int, kind: str, payload: str, at: str, clock: int) -> str:
    """Hash an event. The stream's name stays out, so that a copy has the same chain anywhere."""
    return sha256(f"{previous}\n{seq}\n{kind}\n{at}\n{clock}\n{payload}".encode()).hexdigest()


def follow(last: Event | None, kind: str, payload: object, clock: int = 0) -> Event:
    """Make the event after `last`. Its times never run backwards, whatever the clocks do."""
    at, seq, previous, text = now(), 0, "", canonical(payload)
    if last is not None:
        seq, previous = last.seq + 1, last.hash
        at, clock = max(at, last.at), max(clock, last.clock)
    return Event(seq, kind, text, at, clock, digest(previous, seq, kind, text, at, clock))


def now() -> str:
    """Return the time as an event has it."""
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    return f"{_second(second)}.{millisecond:03}Z"


def stamp(moment: datetime) -> str:
    """Return any time as an event has it, so that the two can be compared as texts."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@lru_cache(maxsize=1)
def _second(since_1970: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(since_1970))


def checked(events: Iterable[Event], last: Event | None = None) -> Iterator[Event]:
    """Yield the events that follow `last`, raising `BrokenChain` at the first that does not."""
    expected, previous = (0, "") if last is None else (last.seq + 1, last.hash)
    for event in events:
        seq, kind, payload, at, clock, stored = event
        if seq != expected:
            raise BrokenChain(f"event {expected} is missing")
        if digest(previous, seq, kind, payload, at, clock) != stored:
            raise BrokenChain(f"event {seq} does not match its hash")
        expected, previous = seq + 1, stored
        yield event
