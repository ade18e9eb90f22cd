"""A client's copy of a match without secrets, which may run ahead of the server."""

from collections.abc import Iterator, Sequence

from ludolog.base import payloads
from ludolog.engine.rules import Rules
from ludolog.matches.match import Match
from ludolog.matches.record import Header, Record
from ludolog.network.protocol import Action, Entry, Play, Undo
from ludolog_storage.chain import Event, canonical, follow


class _MemoryStore:
    """A `Store` of one match, in memory."""

    def __init__(self, first: Event) -> None:
        self.held = [first]

    def events(self, match_id: str, first: int = 0) -> Iterator[Event]:
        return iter(self.held[first:])

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        self.held += events


class Mirror:
    """Replays the server's events by the rules, and raises `BadRecord` for any that are false.

    The match has no seed, so only the server's draws of chance may reach it.
    """

    def __init__(self, rules: Rules, header: Header, setup: object, entries: Sequence[Entry]):
        started = {"header": payloads.plain(header), "setup": setup, "seed": ""}
        self._store = _MemoryStore(follow(None, "started", started))
        self.match = Match(Record(self._store.held), rules, "", self._store)
        self.extend(entries)

    def __len__(self) -> int:
        return len(self._store.held)

    def holds(self, first: int, entries: Sequence[Entry]) -> bool:
        """Say whether the events from number `first` on begin with these."""
        own = self._store.held[first : first + len(entries)]
        return [(e.kind, e.payload) for e in own] == [
            (e.kind, canonical(e.payload)) for e in entries
        ]

    def extend(self, entries: Sequence[Entry]) -> None:
        held = self._store.held
        for entry in entries:
            held.append(follow(held[-1], entry.kind, entry.payload))
        self.match.refresh()

    def foresee(self, seat: int, action: Action) -> None:
        """Do what the server will do, or raise what it would refuse with."""
        match = self.match
        if isinstance(action, Play):
            match.play(seat, [match.rules.unpack(move.move, move.data) for move in action.moves])
        elif isinstance(action, Undo):
            match.undo()
        else:
            match.redo()
