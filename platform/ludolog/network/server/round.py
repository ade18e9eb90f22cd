"""A round of a room: what is played, who sits where, and how they stand."""

from collections.abc import Iterable
from contextlib import suppress
from math import isnan
from typing import Any

from attrs import Factory, define, frozen

from ludolog.api import SPECTATOR
from ludolog.base.errors import PluginError
from ludolog.engine.rules import Rules
from ludolog.matches.match import Match, Store
from ludolog.matches.record import MAX_SEATS, Record
from ludolog.network.protocol import Status
from ludolog_storage.chain import Event


@frozen
class Terms:
    """What a room plays. `limit` is the seconds that a race stays open, and 0 in a duel."""

    rules: Rules
    options: dict[str, Any]
    limit: int

    @property
    def race(self) -> bool:
        return self.rules.info.seats == 1

    @property
    def people(self) -> range:
        """How many players a round can have."""
        count, _ = self.rules.seating(self.options)
        return range(2, MAX_SEATS + 1) if self.race else range(count, count + 1)

    @property
    def computers(self) -> int:
        return self.rules.seating(self.options)[1]


def most_players(rules: Rules) -> int:
    """Return how many people a room can seat, with the options that seat the most."""
    return MAX_SEATS if rules.info.seats == 1 else rules.seat_counts[-1]


@define
class Member:
    number: int
    name: str
    spectator: bool
    ready: bool = False
    left: bool = False
    online: bool = False
    """As servers that share the database have logged it."""
    points: int = 0
    last_round: "Round | None" = None
    """The latest that the member had a seat in."""


@define
class Seat:
    """A member's part in a round. `place` is the number of the room's event that ended it."""

    member: Member
    match_id: str
    index: int
    acked: int = 0
    moves: int = 0
    place: int = 0
    stopped: Status = ""


class KeptRecord(Record):
    """A record that keeps its events, so that sending them needs no query."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events: list[Event] = []
        super().__init__(events)

    def _take(self, event: Event, payload: dict[str, Any]) -> None:
        super()._take(event, payload)
        self.events.append(event)


@define(eq=False)
class Round:
    """`seats` go by member, and `starts` is in milliseconds since 1970. A lobby is round 0."""

    number: int
    terms: Terms
    store: Store
    starts: int = 0
    seats: dict[int, Seat] = Factory(dict)
    running: bool = False
    matches: dict[str, Match] = Factory(dict)
    """Those that have been read, by id."""

    def match(self, seat: Seat) -> Match:
        if seat.match_id not in self.matches:
            record = KeptRecord(self.store.events(seat.match_id))
            self.matches[seat.match_id] = Match(record, self.terms.rules, seat.match_id, self.store)
        return self.matches[seat.match_id]

    def shared_match(self) -> Match:
        """Return the one match of a duel."""
        return self.match(next(iter(self.seats.values())))

    def progress(self, seat: Seat) -> float | None:
        with suppress(PluginError):  # A race can do without its bars.
            share = self.terms.rules.progress(self.match(seat).view(SPECTATOR))
            return None if share is None or isnan(share) else round(share, 3)
        return None

    def status(self, seat: Seat) -> Status:
        outcome = self.match(seat).outcome
        if outcome is None:
            return "playing"
        if seat.index in outcome.winners:
            return "won"
        return seat.stopped or ("lost" if outcome.winners or self.terms.race else "drew")

    def winners(self) -> list[int]:
        """Return a duel's winning members, or a race's fastest and then the one of fewest moves.

        A tie for the fewest moves goes to the earlier finish.
        """
        won = [seat for seat in self.seats.values() if self.status(seat) == "won"]
        if won and self.terms.race:
            won.sort(key=lambda seat: seat.place)
            won = [won[0], min(won, key=lambda seat: seat.moves)]
        return [seat.member.number for seat in won]
