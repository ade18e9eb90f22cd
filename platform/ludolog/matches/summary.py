"""A match's row in the list of matches, which follows from its events alone."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from ludolog.api import Outcome
from ludolog.base import payloads
from ludolog.matches.record import Header, Record, moment, why_unranked
from ludolog_storage.chain import Event, canonical


@frozen(kw_only=True)
class Summary:
    id: str
    root: str
    """The hash of the first event, which all copies of a match share."""
    head: str
    """The hash of the last event."""
    header: Header
    started: str
    updated: str
    events: int
    moves: int
    """The length of the current line."""
    clock: int
    outcome: Outcome | None
    helped: str
    name: str
    archived: bool
    source: str
    """"import" or "network" for a match that came from elsewhere."""

    @property
    def unranked(self) -> str:
        """The end of "Unranked, since ...", or "" if the match ranks."""
        return why_unranked(self.header.origin, self.helped, self.source)


def from_row(row: Mapping[str, Any]) -> Summary:
    """Raises `ValueError` for a damaged row."""
    values = {name: value for name, value in row.items() if name not in ("game", "day")}
    values["header"] = json.loads(row["header"])
    values["outcome"] = row["outcome"] and json.loads(row["outcome"])
    found: Summary = payloads.typed(values, Summary)
    moment(found.started)
    moment(found.updated)
    return found


def full_row(match_id: str, record: Record, facts: Iterable[Event]) -> dict[str, Any]:
    """Return the whole row, from a match's events and those of its local stream."""
    header, outcome = record.header, record.outcome
    row = {
        "id": match_id,
        "root": record.first.hash,
        "game": header.game,
        "day": header.day,
        "started": record.first.at,
        "header": canonical(payloads.plain(header)),
        **_progress(record.last, record.cursor.depth),
        "helped": record.helped,
        "outcome": outcome and canonical(payloads.plain(outcome)),
        "name": "",
        "archived": False,
        "source": "",
    }
    for fact in facts:
        row.update(json.loads(fact.payload))
    return row


def changes(events: Sequence[Event], moves: int) -> dict[str, Any]:
    """Return the columns that new events change."""
    columns = _progress(events[-1], moves)
    for event in events:
        if event.kind == "helped":
            columns["helped"] = json.loads(event.payload)["how"]
        elif event.kind == "finished":
            columns["outcome"] = canonical(json.loads(event.payload)["outcome"])
    return columns


def _progress(last: Event, moves: int) -> dict[str, Any]:
    return {
        "updated": last.at,
        "head": last.hash,
        "events": last.seq + 1,
        "moves": moves,
        "clock": last.clock,
    }
