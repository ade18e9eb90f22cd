"""A match's row in the list of matches, which follows from its events alone."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import field, frozen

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
    # The rest is in no column: `ranking.judged` has it from other matches and from local facts.
    overruled: str = field(default="", eq=False)
    """The key of the reason for which another match keeps this one from ranking."""
    repeat: bool = field(default=False, eq=False)
    """Whether another line of the same match was finished before it."""
    struck: frozenset[str] = field(default=frozenset(), eq=False)
    """The keys of the tables from which the player struck it."""

    @property
    def unranked(self) -> str:
        """The end of "Unranked, since ...", or "" if the match ranks."""
        return why_unranked(self.header.origin, self.helped, self.source, self.overruled)

    @property
    def counts(self) -> bool:
        """Whether it belongs in the totals and streaks: played here from its start, and once."""
        return not (self.source or self.repeat or self.header.origin in ("network", "continued"))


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
        row.update(columns_of(json.loads(fact.payload)))
    return row


def columns_of(fact: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns that a local fact's payload changes."""
    return {key: fact[key] for key in ("name", "archived", "source") if key in fact}


def changes(events: Sequence[Event], moves: int) -> dict[str, Any]:
    """Return the columns that new events change."""
    columns = _progress(events[-1], moves)
    for event in events:
        if event.kind == "helped" and "again" not in (help := json.loads(event.payload)):
            columns["helped"] = help["how"]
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
