"""A room: its members and rounds, folded from a stream of the log.

Every change, a move too, appends to the room's stream. So the log's unique key lets no two servers
differ about a room, and a move commits together with the id that marks it as done.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from math import isnan
from typing import Any

from attrs import define, evolve

from ludolog.api import SPECTATOR, Outcome, Player
from ludolog.base.errors import BadRecord, PluginError
from ludolog.engine.dealing import Deal
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.matches.record import MAX_SEATS, Record
from ludolog.network import protocol
from ludolog.network.limits import Limits
from ludolog.network.protocol import Action, Create, Hello, Phase, Play, Refusal, Undo
from ludolog.network.server.journal import Journal
from ludolog_storage.chain import Event, checked, follow
from ludolog_storage.errors import BrokenChain


@define
class Member:
    number: int
    name: str
    spectator: bool
    ready: bool = False
    left: bool = False
    online: bool = False
    """As servers that share the database have logged it."""


@define
class Seat:
    """A member's part in a round. `place` is the number of the room's event that ended it."""

    member: Member
    match_id: str
    index: int
    acked: int = 0
    moves: int = 0
    place: int = 0
    stopped: protocol.Status = ""


class KeptRecord(Record):
    """A record that keeps its events, so that sending them needs no query."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.events: list[Event] = []
        super().__init__(events)

    def _take(self, event: Event, payload: dict[str, Any]) -> None:
        super()._take(event, payload)
        self.events.append(event)


class Room:
    """One room's members and rounds. It has not been opened while `last` is `None`.

    `now` gives milliseconds since 1970.
    """

    def __init__(
        self, host: Host, journal: Journal, code: str, limits: Limits, now: Callable[[], int]
    ) -> None:
        self.code = code
        self.last: Event | None = None
        self.members: list[Member] = []
        self.seats: dict[int, Seat] = {}
        """Of the latest round, by member."""
        self.round = 0
        self.running = False
        self.closed = False
        self.notice = ""
        self.news = 0
        """Counts the changes that are more than a racer's progress."""
        self.written = False
        """Set by each change that is made here, as opposed to read."""
        self._host, self._journal, self._limits, self._now = host, journal, limits, now
        self.stream = f"room/{code}"
        self._tokens: dict[str, Member] = {}
        self._matches: dict[str, Match] = {}
        self._starts = 0
        self.catch_up()

    # What holds

    @property
    def length(self) -> int:
        return self.last.seq + 1 if self.last else 0

    @property
    def race(self) -> bool:
        return self.rules.info.seats == 1

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if not member.left and not member.spectator]

    @property
    def all_ready(self) -> bool:
        players = self.players
        return len(players) >= max(2, self.rules.info.seats) and all(p.ready for p in players)

    @property
    def clock(self) -> int:
        """Milliseconds since the round's start, which stop at a race's limit."""
        elapsed = self._time() - self._starts
        return min(elapsed, self.limit * 1000) if self.limit else elapsed

    @property
    def phase(self) -> Phase:
        if self.running:
            return "countdown" if self.clock < 0 else "playing"
        return "over" if self.round else "lobby"

    @property
    def expired(self) -> bool:
        if self.last is None or self.closed:
            return True
        return self._time() - self.last.clock > self._limits.room_life * 1000

    def holder(self, token: str) -> Member | None:
        return self._tokens.get(_hashed(token))

    def match(self, seat: Seat) -> Match:
        if seat.match_id not in self._matches:
            store = self._journal
            record = KeptRecord(store.events(seat.match_id))
            self._matches[seat.match_id] = Match(record, self.rules, seat.match_id, store)
        return self._matches[seat.match_id]

    def progress(self, seat: Seat) -> float | None:
        with suppress(PluginError):  # A race can do without its bars.
            share = self.rules.progress(self.match(seat).view(SPECTATOR))
            return None if share is None or isnan(share) else round(share, 3)
        return None

    # Changes

    def open(self, request: Create) -> None:
        rules = self._host.catalog.games.get(request.game)
        if rules is None:
            raise Refusal(
                "game",
                f"The server lacks the game '{request.game}'. Install its plugin there with "
                "`ludolog plugins install`, and start the server again.",
            )
        info, options = rules.info, dict(request.options)
        protocol.check_game(info.id, info.title, info.rules_version, request.games.get(info.id))
        if any(option.key == "opponent" for option in rules.options):
            options["opponent"] = "human"
        self._write(
            "opened",
            game=info.id,
            rules=info.rules_version,
            options=rules.resolve(options),
            limit=request.limit if info.seats == 1 else 0,
        )

    def admit(self, hello: Hello) -> Member:
        present = [member for member in self.members if not member.left]
        most = MAX_SEATS if self.race else self.rules.info.seats
        if hello.spectator:
            most = protocol.MAX_SPECTATORS
        if sum(member.spectator == hello.spectator for member in present) >= most:
            advice = "" if hello.spectator else " You can still join it to watch."
            raise Refusal("full", f"This room is full.{advice}")
        name, taken = hello.name, {member.name.casefold() for member in present}
        for number in range(2, len(taken) + 2):
            if name.casefold() in taken:
                name = f"{hello.name[: protocol.MAX_NAME - 3].rstrip()} {number}"
        self._write("joined", name=name, spectator=hello.spectator, token=_hashed(hello.token))
        return self.members[-1]

    def set_ready(self, member: Member, round_number: int, ready: bool) -> None:
        if member.spectator:
            raise Refusal("spectator", "You are watching, not playing.")
        if self.running or round_number != self.round + 1:
            raise Refusal("phase", "The round has already begun.")
        if member.ready != ready:
            self._write("ready", member=member.number, ready=ready)

    def set_online(self, member: Member, online: bool) -> None:
        if member.online != online and not member.left:
            self._write("online", member=member.number, online=online)

    def release(self, member: Member) -> None:
        """Let a member go, who gives up any match that is still open."""
        if self.running and member.number in self.seats:
            self.concede(member, self.round)
        if not member.left:
            self._write("left", member=member.number)

    def close(self, member: Member) -> None:
        """Let everyone go. In a race, those who are still playing have run out of time."""
        if member is not self.members[0]:
            raise Refusal("illegal", "Only whoever made the room can close it.")
        if self.running and member.number in self.seats:
            self.concede(member, self.round)
        for seat in self.seats.values():
            self._stop(seat, "timed-out", Outcome((), "The room was closed."))
        self._write("closed")

    def begin(self, dealt: Deal) -> None:
        """Seat the players. In a duel, they take turns at having the first seat."""
        players = self.players
        shift = self.round % len(players)
        tables = [[p] for p in players] if self.race else [players[shift:] + players[:shift]]
        dealt = evolve(dealt, origin="network")
        with self._host.library.transaction():
            matches = {
                self._host.begin(dealt, [Player(p.name) for p in table]).id: table
                for table in tables
            }
            self._write(
                "began",
                matches=[[key, [p.number for p in table]] for key, table in matches.items()],
                starts=self._time() + int(self._limits.countdown * 1000),
            )

    def call_off(self, notice: str) -> None:
        self._write("called-off", notice=notice)

    def act(self, member: Member, action: Action) -> None:
        """Carry out an action once, however often it is sent."""
        seat = self._seat(member, action.round)
        if action.id <= seat.acked:
            return
        match = self.match(seat)
        if self.phase == "countdown":
            raise Refusal("phase", "Wait for the countdown.")
        if match.outcome is not None or self._overdue:
            raise Refusal("phase", "The match is over.")
        if action.after != seat.acked:
            raise Refusal("stale", "That followed a move that was not played.")
        if match.record.last.seq >= self._limits.match_events:
            raise Refusal("limit", f"A match ends at {self._limits.match_events:,} events.")
        try:
            sent = action.moves if isinstance(action, Play) else ()
            if any(move.move == "setup" for move in sent):
                raise ValueError("a setup is no move")
            moves = [self.rules.unpack(move.move, move.data) for move in sent]
        except ValueError as error:
            raise Refusal("malformed", f"That is not a move of this game: {error}.") from error
        if not moves and (self.rules.secrets or not self.race):
            raise Refusal("illegal", "There is no undo in this match.")
        match.clock.catch_up(self.clock)
        if moves:
            match.play(seat.index, moves)
        elif isinstance(action, Undo):
            match.undo()
        else:
            match.redo()
        self._write("acted", member=member.number, id=action.id, moves=len(moves))
        self.news += match.outcome is not None

    def concede(self, member: Member, round_number: int) -> None:
        seat = self._seat(member, round_number)
        others = tuple(i for i in range(self.rules.info.seats) if i != seat.index)
        self._stop(seat, "gave-up", Outcome(others, f"{member.name} gave up."))

    def settle(self) -> None:
        """End a round whose matches are all over, or whose time has run out."""
        if self.phase != "playing":
            return
        for seat in self.seats.values():
            if self._overdue:
                self._stop(seat, "timed-out", Outcome((), "Time ran out."))
        if all(self.match(seat).outcome is not None for seat in self.seats.values()):
            self._write("ended")

    def catch_up(self) -> None:
        """Read what other servers have written."""
        try:
            events = list(checked(self._journal.events(self.stream, self.length), self.last))
        except BrokenChain as error:
            raise BadRecord(f"The room {self.code} is damaged: {error}.") from error
        moved = {self._take(event) for event in events}
        for match_id, match in self._matches.items():
            if match_id in moved and match.refresh():
                self.news += match.outcome is not None

    # The stream

    @property
    def _overdue(self) -> bool:
        return bool(self.limit) and self.clock >= self.limit * 1000

    def _time(self) -> int:
        """A clock that was set back, or another server's, must not turn a round's time back."""
        return max(self._now(), self.last.clock if self.last else 0)

    def _seat(self, member: Member, round_number: int) -> Seat:
        if round_number != self.round or not self.round:
            raise Refusal("phase", "That round is not being played.")
        if member.number not in self.seats:
            raise Refusal("spectator", "You are watching, not playing.")
        return self.seats[member.number]

    def _stop(self, seat: Seat, status: protocol.Status, outcome: Outcome) -> None:
        match = self.match(seat)
        if match.outcome is None:
            match.clock.catch_up(self.clock)
            match.concede(outcome)
            self._write("stopped", member=seat.member.number, status=status)

    def _write(self, kind: str, **payload: Any) -> None:
        event = follow(self.last, kind, payload, self._time())
        if event.seq > self._limits.room_events and kind in ("joined", "ready"):
            raise Refusal("limit", "This room has been used too much. Host a new one.")
        self._journal.append_to(self.stream, [event])
        self.written = True
        self._take(event)

    def _take(self, event: Event) -> str | None:
        """Fold in an event, and return the id of the match that it changed, if any."""
        data = json.loads(event.payload)
        self.last = event
        self.news += event.kind != "acted"
        match event.kind:
            case "opened":
                self._take_game(data)
            case "joined":
                member = Member(len(self.members), data["name"], data["spectator"])
                self.members.append(member)
                self._tokens[data["token"]] = member
            case "ready":
                self.members[data["member"]].ready = data["ready"]
                self.notice = ""
            case "online":
                self.members[data["member"]].online = data["online"]
            case "left":
                self.members[data["member"]].left = True
            case "began":
                self.round, self.running, self._starts = self.round + 1, True, data["starts"]
                self._matches = {}
                self.seats = {
                    number: Seat(self.members[number], match_id, index)
                    for match_id, numbers in data["matches"]
                    for index, number in enumerate(numbers)
                }
                self._stand_down("")
            case "called-off":
                self._stand_down(data["notice"])
            case "acted" | "stopped":
                seat = self.seats[data["member"]]
                seat.acked, seat.place = data.get("id", seat.acked), event.seq
                seat.moves += data.get("moves", 0)
                seat.stopped = data.get("status", "")
                return seat.match_id
            case "ended":
                self.running = False
            case "closed":
                self.running, self.closed = False, True
                for member in self.members:
                    member.left = True
            case _:
                raise BadRecord(f"The room {self.code} needs a newer Ludolog on the server.")
        return None

    def _take_game(self, data: dict[str, Any]) -> None:
        rules = self._host.catalog.games.get(data["game"])
        if rules is None or rules.info.rules_version != data["rules"]:
            raise Refusal(
                "game",
                f"This room plays '{data['game']}' by rules version {data['rules']}. Install "
                "that on the server, and start it again.",
            )
        self.rules = rules
        self.options: dict[str, Any] = data["options"]
        self.limit: int = data["limit"]

    def _stand_down(self, notice: str) -> None:
        self.notice = notice
        for member in self.members:
            member.ready = False


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
