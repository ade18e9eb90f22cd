"""What a connected member is told. Nothing else puts a room's contents on the wire."""

import io
import json
from collections.abc import Collection

from attrs import Factory, define

from ludolog.api import SPECTATOR
from ludolog.host import savefile
from ludolog.matches.library import Library
from ludolog.matches.match import Match
from ludolog.network import protocol
from ludolog.network.protocol import Entry, Person, Roster, Status
from ludolog.network.server.room import KeptRecord, Member, Room, Seat


@define(eq=False)
class Guest:
    """A connection, as the thread that keeps the rooms knows it."""

    address: str
    code: str
    member: int | None = None
    watching: int | None = None
    outbox: list[str] = Factory(list)
    closing: bool = False
    # How far it has been told:
    match_id: str = ""
    events: int = 0
    recorded: bool = False
    owed_update: bool = False
    roster: str = ""

    def tell(self, message: object) -> None:
        self.outbox.append(protocol.encode(message))


def welcome(room: Room, member: Member) -> protocol.Welcome:
    rules = room.rules
    return protocol.Welcome(
        code=room.code,
        member=member.number,
        game=rules.info.id,
        rules=rules.info.rules_version,
        options=room.options,
        label=rules.label(room.options),
        limit=room.limit,
    )


def roster(room: Room, online: Collection[int]) -> Roster:
    """Return the room's state. A tie for the fewest moves goes to the earlier finish."""
    people = tuple(
        _person(room, member, member.number in online)
        for member in room.members
        if not member.left or member.number in room.seats
    )
    done = [room.seats[p.member] for p in people if room.race and p.status == "won"]
    fastest = min(done, key=lambda seat: seat.place, default=None)
    fewest = min(done, key=lambda seat: (seat.moves, seat.place), default=None)
    return Roster(
        round=room.round,
        phase=room.phase,
        clock=room.clock if room.running else 0,
        people=people,
        fastest=fastest.member.number if fastest else None,
        fewest=fewest.member.number if fewest else None,
        notice=room.notice,
    )


def tell_match(guest: Guest, room: Room, library: Library) -> None:
    """Bring a guest up to date with the match that it plays or watches, once that has begun."""
    if guest.member is None or room.phase in ("lobby", "countdown"):
        return
    own = room.seats.get(guest.member)
    seat = own or room.seats.get(guest.watching or 0) or next(iter(room.seats.values()))
    match, viewer = room.match(seat), own.index if own else SPECTATOR
    if guest.match_id != match.id:
        guest.match_id, guest.events, guest.recorded = match.id, 0, False
        guest.tell(_start(room, match, viewer))
    if guest.owed_update or guest.events <= match.record.last.seq:
        clock = match.clock.read() if match.outcome else room.clock
        guest.tell(_update(match, viewer, max(guest.events, 1), own.acked if own else 0, clock))
        guest.events, guest.owed_update = match.record.last.seq + 1, False
    if not room.running and not guest.recorded:
        file = io.BytesIO()
        savefile.write(library, [library.find(match.id)], file)
        guest.tell(protocol.Transcript(file.getvalue().decode()))
        guest.recorded = True


def _start(room: Room, match: Match, viewer: int) -> protocol.Start:
    return protocol.Start(
        round=room.round,
        seat=viewer,
        members=tuple(key for key, seat in room.seats.items() if seat.match_id == match.id),
        players=tuple(player.name for player in match.players),
        setup=None if room.rules.secrets else room.rules.plain(match.setup),
    )


def _update(match: Match, viewer: int, first: int, acked: int, clock: int) -> protocol.Update:
    rules = match.rules
    if rules.secrets:
        return protocol.View(
            acked=acked,
            clock=clock,
            view=rules.plain(match.view(viewer)),
            tally=rules.plain(match.tally),
            turn=match.turn(),
            outcome=match.outcome,
        )
    # The first event holds the seed, and a hash would let a guess at it be tested.
    events = match.record.events[first:] if isinstance(match.record, KeptRecord) else []
    entries = tuple(Entry(event.kind, json.loads(event.payload)) for event in events)
    return protocol.Events(acked=acked, clock=clock, first=first, events=entries)


def _person(room: Room, member: Member, online: bool) -> Person:
    seat = room.seats.get(member.number)
    racing = seat if room.race and room.phase != "countdown" else None
    return Person(
        member=member.number,
        name=member.name,
        spectator=member.spectator,
        ready=member.ready,
        online=online and not member.left,
        left=member.left,
        status=_status(room, seat) if seat else "",
        moves=racing.moves if racing else 0,
        progress=room.progress(racing) if racing else None,
        time=room.match(seat).clock.read() if seat and room.match(seat).outcome else 0,
    )


def _status(room: Room, seat: Seat) -> Status:
    outcome = room.match(seat).outcome
    if outcome is None:
        return "playing"
    if seat.index in outcome.winners:
        return "won"
    return seat.stopped or ("lost" if outcome.winners or room.race else "drew")
