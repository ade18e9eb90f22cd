"""Merges the user's own matches from another home into a library.

Copies that share a first event are lines of one match. The lines that no other line continues are
kept, each with every fact that was made on one of its events. Both are unions, so the result is
the same in any order and however often. Only the ids may differ: a stream is never renamed.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

from attrs import evolve

from ludolog.base import payloads
from ludolog.base.errors import BadRecord
from ludolog.matches.library import ID_LENGTH, Library
from ludolog.matches.stored import Fact, Merged, StoredMatch
from ludolog_storage.chain import Event, follow

_NEAREST = {"": 0, "network": 1}
"""Of two homes that hold the same line, the one that played it says where it is from."""


def merge(library: Library, incoming: Sequence[StoredMatch]) -> dict[str, str]:
    """Merge checked lines of one match, inside a transaction. Return what became of each, by id:
    "new", "diverged", "extended", "updated" if only its local facts changed, or "unchanged"."""
    here = list(_copies(library, incoming))
    facts: dict[str, set[Fact]] = {}
    sources: dict[str, set[str]] = {}
    for line in (*here, *incoming):
        sources.setdefault(line.events[-1].hash, set()).add(line.values().get("source", ""))
        for fact in line.facts():
            facts.setdefault(line.events[fact.seq].hash, set()).add(fact)
    lines, results = _add_events(library, here, incoming)
    parted = len(lines) > 1 and bool(results)
    for line in lines:
        wanted = {fact for event in line.events for fact in facts.get(event.hash, ())}
        source = min(sources[line.events[-1].hash], key=lambda it: (_NEAREST.get(it, 2), it))
        if _add_facts(library, line, wanted, source, parted):
            results.setdefault(line.id, "updated")
        if line.id in results:
            library.log.put_row(library.fresh_row(line.id, line.record))
    return {line.id: results.get(line.id, "unchanged") for line in lines}


def _copies(library: Library, incoming: Sequence[StoredMatch]) -> Iterator[StoredMatch]:
    """Yield the lines that are here. A damaged one is passed over, so a sound copy joins it."""
    checked = {line.id: line for line in incoming}
    for row in library.log.rows(root=incoming[0].events[0].hash):
        with suppress(BadRecord):
            line = StoredMatch.read(library, row["id"])
            if line != checked.get(line.id):
                line.check()
            yield line


def _add_events(
    library: Library, here: list[StoredMatch], incoming: Sequence[StoredMatch]
) -> tuple[list[StoredMatch], dict[str, str]]:
    """Store the events that are missing. Return all the lines, and what became of those changed."""
    lines, results = {line.id: line for line in here}, {}
    known = {event.hash for line in here for event in line.events}
    ends = {line.events[-1].hash: line.id for line in here}
    for line in sorted(incoming, key=lambda line: -len(line.events)):
        if line.events[-1].hash in known:
            continue
        known.update(event.hash for event in line.events)
        if end := next((event for event in reversed(line.events) if event.hash in ends), None):
            match_id = ends.pop(end.hash)
            library.log.append(match_id, line.events[end.seq + 1 :])
            lines[match_id] = evolve(lines[match_id], events=line.events)
            results[match_id] = "extended"
            continue
        match_id = _unused_id(library, line)
        lines[match_id] = line if match_id == line.id else evolve(line, id=match_id)
        streams = lines[match_id].streams()
        library.log.append_many([(name, event) for name, events in streams for event in events], {})
        results[match_id] = "diverged" if here else "new"
    return list(lines.values()), results


def _unused_id(library: Library, line: StoredMatch) -> str:
    """A match keeps its id, unless another line has it here."""
    match_id, seed = line.id, line.events[-1].hash
    while any(library.log.length(name) for name, _ in evolve(line, id=match_id).streams()):
        match_id, seed = seed[:ID_LENGTH], sha256(seed.encode()).hexdigest()
    return match_id


def _add_facts(
    library: Library, line: StoredMatch, facts: set[Fact], source: str, parted: bool
) -> bool:
    """Bring a line's local streams up to these facts, and say whether a value changed.

    Where lines have `parted`, note how far this one goes. Facts that are made from now on then
    stay with it, even if its events came from a device whose clock is ahead.
    """
    values: dict[str, tuple[str, Any]] = {"source": ("arrived", source)}
    values |= {fact.key: (fact.kind, json.loads(fact.value)) for fact in sorted(facts)}
    current, local = {"source": "", **line.values()}, line.local[:]
    for key, (kind, value) in values.items():
        if current.get(key) != value:
            local.append(follow(_last(local), kind, {key: value}))
    if new := local[len(line.local) :]:
        library.log.append(f"{line.id}/local", new)
    if new or parted or facts != line.facts():
        unlisted = tuple(sorted(facts - line.listed_facts()))
        merged = Merged(unlisted, line.events[-1].seq, local[-1].hash if local else "")
        event = follow(_last(line.merged), "merged", payloads.plain(merged))
        library.log.append(f"{line.id}/merged", [event])
    return bool(new)


def _last(events: list[Event]) -> Event | None:
    return events[-1] if events else None
