"""What a connected member is told. Nothing else puts a room's contents on the wire."""

import io
import json
from collections.abc import Callable, Collection, Mapping
from functools import partial

from attrs import Factory, define

from ludolog.api import SPECTATOR, Options
from ludolog.engine.options import recorded
from ludolog.engine.rules import Rules
from ludolog.host import savefile
from ludolog.matches.library import Library
from ludolog.matches.match import Match
from ludolog.network import protocol
from ludolog.network.narration import told
from ludolog.network.protocol import Entry, Person, Refusal, Refused, Roster
from ludolog.network.server.room import Room
from ludolog.network.server.round import KeptRecord, Member, Round, Terms


@define(eq=False)
class Guest:
    """A connection, as its room knows it. `version` and `games` are from its first message."""

    address: str
    code: str
    member: int | None = None
    watching: int | None = None
    outbox: list[str | Callable[[], str]] = Factory(list)
    """A function stands for a message that is read from the log, once that has committed."""
    closing: bool = False
    version: int = protocol.VERSION
    games: Mapping[str, int] = Factory(dict)
    # How far it has been told:
    terms: Terms | None = None
    match_id: str = ""
    events: int = 0
    recorded: bool = False
    owed_update: bool = False
    roster: Roster | None = None

    def tell(self, message: object) -> None:
        self.outbox.append(protocol.encode(message, self.version))

    def dismiss(self, why: str, reason: str) -> None:
        self.tell(Refused(why, reason, final=True))
        self.closing = True

    def has(self, rules: Rules, options: Options | None = None) -> bool:
        info, old = rules.info, self.too_old_for(rules, options)
        return self.games.get(info.id) == info.rules_version and not old

    def too_old_for(self, rules: Rules, options: Options | None = None) -> bool:
        """Protocol 1 knows no range of seats, no added option, and no game of a later API."""
        info = rules.info
        later = info.most_seats or (info.api_version > 1 and info.id not in self.games)
        chosen = recorded(info.options, options or {})
        added = any(option.added and option.key in chosen for option in info.options)
        return self.version < 2 and bool(later or added)

    def check(self, rules: Rules, options: Options) -> None:
        """Raise a `Refusal` that says what to install, unless it `has` a game."""
        info = rules.info
        if self.too_old_for(rules, options):
            raise Refusal(
                "game",
                f"This room plays {info.title}, which needs a newer Ludolog than yours. Update "
                "Ludolog, or ask for the room's link and join from a browser.",
            )
        protocol.check_game(info.id, info.title, info.rules_version, self.games.get(info.id))

    def can_follow(self, terms: Terms, otherwise: Terms) -> bool:
        """Say whether it can be told of a round. Protocol 1 has one `welcome`: by `otherwise`."""
        return self.has(terms.rules) and (self.version > 1 or terms == (self.terms or otherwise))


def welcome(room: Room, member: Member, terms: Terms) -> protocol.Welcome:
    rules = terms.rules
    return protocol.Welcome(
        code=room.code,
        member=member.number,
        game=rules.info.id,
        rules=rules.info.rules_version,
        options=terms.options,
        label=rules.label(terms.options),
        limit=terms.limit,
    )


def roster(
    room: Room, online: Collection[int], claim: int | None = None, games: tuple[str, ...] = ()
) -> Roster:
    latest = room.latest
    fastest, fewest = (latest.terms.race and latest.winners()) or (None, None)
    return Roster(
        round=latest.number,
        phase=room.phase,
        clock=room.clock if latest.running else 0,
        people=tuple(
            _person(room, member, member.number in online)
            for member in room.members
            if not member.left or member.number in latest.seats
        ),
        fastest=fastest,
        fewest=fewest,
        notice=room.notice,
        claim=claim,
        games=games,
    )


def shown_round(guest: Guest, room: Room) -> Round | None:
    """Return the latest round, if it has begun and the guest can be told of it."""
    begun = room.phase in ("playing", "over")
    return room.latest if begun and guest.can_follow(room.latest.terms, room.terms) else None


def tell_terms(guest: Guest, room: Room, member: Member, terms: Terms) -> None:
    if guest.terms is not terms and guest.terms != terms:
        guest.tell(welcome(room, member, terms))
    guest.terms = terms


def tell_match(guest: Guest, room: Room, member: Member, played: Round, library: Library) -> None:
    """Bring a guest up to date with the match of a round that it plays or watches."""
    own = played.seats.get(member.number)
    seat = own or played.seats.get(guest.watching or 0) or next(iter(played.seats.values()))
    match, viewer = played.match(seat), own.index if own else SPECTATOR
    if guest.match_id != match.id:
        guest.match_id, guest.events, guest.recorded = match.id, 0, False
        tell_terms(guest, room, member, played.terms)
        guest.tell(_start(played, match, viewer))
    if guest.owed_update or guest.events <= match.record.last.seq:
        clock = match.clock.read() if match.outcome else room.clock
        guest.tell(_update(match, viewer, max(guest.events, 1), own.acked if own else 0, clock))
        guest.events, guest.owed_update = match.record.last.seq + 1, False
    if not played.running and not guest.recorded:
        guest.outbox.append(partial(_transcript, library, match.id))
        guest.recorded = True


def _transcript(library: Library, match_id: str) -> str:
    file = io.BytesIO()
    savefile.write(library, [library.find(match_id)], file)
    return protocol.encode(protocol.Transcript(file.getvalue().decode()))


def _start(played: Round, match: Match, viewer: int) -> protocol.Start:
    rules = match.rules
    return protocol.Start(
        round=played.number,
        seat=viewer,
        members=tuple(key for key, seat in played.seats.items() if seat.match_id == match.id),
        players=tuple(player.name for player in match.players),
        setup=None if rules.secrets else rules.plain(rules.public_setup(match.setup)),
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
            told=told(match, viewer, first),
        )
    # The first event holds the seed, and a hash would let a guess at it be tested.
    events = match.record.events[first:] if isinstance(match.record, KeptRecord) else []
    entries = tuple(Entry(event.kind, json.loads(event.payload)) for event in events)
    return protocol.Events(acked=acked, clock=clock, first=first, events=entries)


def _person(room: Room, member: Member, online: bool) -> Person:
    latest = room.latest
    seat = latest.seats.get(member.number)
    racing = seat if latest.terms.race and room.phase != "countdown" else None
    return Person(
        member=member.number,
        name=member.name,
        spectator=member.spectator,
        ready=member.ready,
        online=online and not member.left,
        left=member.left,
        status=latest.status(seat) if seat else "",
        moves=racing.moves if racing else 0,
        progress=latest.progress(racing) if racing else None,
        time=latest.match(seat).clock.read() if seat and latest.match(seat).outcome else 0,
        points=member.points,
    )
