"""What may be done in a room, and the events that it writes.

Every change, a move too, appends to the room's stream. So the log's unique key lets no two servers
differ about a room, and a move commits together with the id that marks it as done.
"""

import logging
from collections.abc import Collection
from typing import Any

from attrs import evolve

from ludolog.api import Outcome, Player
from ludolog.base.errors import PluginError
from ludolog.engine import options
from ludolog.engine.dealing import Deal
from ludolog.host import Host
from ludolog.host.seating import computers
from ludolog.network import protocol
from ludolog.network.protocol import Action, Change, Create, Hello, Play, Refusal, Undo
from ludolog.network.server.room_state import RoomState, hashed
from ludolog.network.server.round import Member, Seat, Terms
from ludolog_storage.chain import follow


class Room(RoomState):
    """A change that is not allowed raises a `LudologError`, and writes nothing."""

    # The lobby

    def terms_for(self, request: Create | Change) -> Terms:
        """Return the terms that a request asks for, if a room can play by them."""
        rules = self._host.catalog.games.get(request.game)
        if rules is None:
            raise Refusal(
                "game",
                f"The server lacks the game '{request.game}'. Install its plugin there with "
                "`ludolog plugins install`, and start the server again.",
            )
        given = dict(request.options)
        if any(option.key == "opponent" for option in rules.options):
            given["opponent"] = "human"
        if rules.info.most_seats and any(option.key == "people" for option in rules.options):
            given.setdefault("people", 2)
        values = rules.resolve(given)
        if rules.info.most_seats and rules.seating(values)[0] < 2:
            raise Refusal("illegal", "A room is for 2 people or more.")
        if alone := [option for option in rules.options if values[option.key] in option.alone]:
            choice = options.label([evolve(it, quiet=False) for it in alone], values)
            raise Refusal("illegal", f"In {rules.info.title}, {choice} is for playing alone.")
        return Terms(rules, values, request.limit if rules.info.seats == 1 else 0)

    def open(self, terms: Terms) -> None:
        self._write_terms("opened", terms)

    def change(self, member: Member, round_number: int, terms: Terms) -> None:
        """Set the terms of the rounds to come. Everyone must then get ready again."""
        if member is not self.present[0]:
            raise Refusal("illegal", "Only the room's host can change the game.")
        self._check_coming(round_number)
        if (count := len(self.players)) > (most := terms.people[-1]):
            info = terms.rules.info
            seats = f"is set for {most} people" if info.most_seats else f"is for {most} players"
            raise Refusal("full", f"{info.title} {seats}, and the room has {count}.")
        if terms != self.terms:
            self._write_terms("changed", terms)

    def admit(self, hello: Hello) -> Member:
        present = self.present
        most = protocol.MAX_SPECTATORS if hello.spectator else self.terms.people[-1]
        if sum(member.spectator == hello.spectator for member in present) >= most:
            advice = "" if hello.spectator else " You can still join it to watch."
            raise Refusal("full", f"This room is full.{advice}")
        name, taken = hello.name, {member.name.casefold() for member in present}
        for number in range(2, len(taken) + 2):
            if name.casefold() in taken:
                name = f"{hello.name[: protocol.MAX_NAME - 3].rstrip()} {number}"
        self._write("joined", name=name, spectator=hello.spectator, token=hashed(hello.token))
        return self.members[-1]

    def set_ready(self, member: Member, round_number: int, ready: bool) -> None:
        if member.spectator:
            raise Refusal("spectator", "You are watching, not playing.")
        self._check_coming(round_number)
        if member.ready != ready:
            self._write("ready", member=member.number, ready=ready)

    def set_online(self, member: Member, online: bool) -> None:
        if member.online != online and not member.left:
            self._write("online", member=member.number, online=online)

    def release(self, member: Member) -> None:
        """Let a member go, who gives up any match that is still open."""
        if self.latest.running and member.number in self.latest.seats:
            self.concede(member, self.latest.number)
        if not member.left:
            self._write("left", member=member.number)

    def close(self, member: Member) -> None:
        """Let everyone go. In a race, those who are still playing have run out of time."""
        if member is not self.members[0]:
            raise Refusal("illegal", "Only whoever made the room can close it.")
        if self.latest.running and member.number in self.latest.seats:
            self.concede(member, self.latest.number)
        for seat in self.latest.seats.values():
            self._stop(seat, "timed-out", Outcome((), "The room was closed."))
        self.settle()
        self._write("closed")

    # A round

    def begin(self, dealt: Deal) -> None:
        """Seat the players, and then the computers. In a duel, people take turns at being first."""
        players, bots = self.players, computers(self.terms.computers)
        shift = self.latest.number % len(players)
        tables = [[p] for p in players] if self.terms.race else [players[shift:] + players[:shift]]
        dealt = evolve(dealt, origin="network")
        # Starting a match calls the game inside a transaction, so it is done apart from the log.
        with Host(self._host.folders, "sqlite://") as scratch:
            scratch.catalog = self._host.catalog
            seatings = ([*(Player(p.name) for p in table), *bots] for table in tables)
            ids = [scratch.begin(dealt, seating).id for seating in seatings]
            for match_id in ids:
                self._journal.add_match(match_id, list(scratch.library.events(match_id)))
        matches = [[id, [p.number for p in table]] for id, table in zip(ids, tables, strict=True)]
        self._write("began", matches=matches, starts=self.time + int(self._limits.countdown * 1000))

    def call_off(self, notice: str) -> None:
        self._write("called-off", notice=notice)

    def act(self, member: Member, action: Action) -> None:
        """Carry out an action once, however often it is sent."""
        seat = self._seat(member, action.round)
        if action.id <= seat.acked:
            return
        match = self.latest.match(seat)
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
            moves = [match.rules.unpack(move.move, move.data) for move in sent]
        except ValueError as error:
            raise Refusal("malformed", f"That is not a move of this game: {error}.") from error
        if not moves and (match.rules.secrets or not self.latest.terms.race):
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

    def play_computer(self, seat: int, move: Any) -> None:
        match = self.latest.shared_match()
        match.clock.catch_up(self.clock)
        match.play(seat, [move])
        self._write("computed", seat=seat)

    def abandon(self, reason: str) -> None:
        """End a duel that cannot go on. Nobody wins it."""
        match = self.latest.shared_match()
        if match.outcome is None:
            match.clock.catch_up(self.clock)
            match.concede(Outcome((), reason))
            self._write("abandoned", notice=f"The round was called off. {reason}")

    def concede(self, member: Member, round_number: int) -> None:
        """End a member's match with the game's own outcome. No fault of the game's prevents it."""
        seat = self._seat(member, round_number)
        match = self.latest.match(seat)
        if match.outcome is not None:
            return
        try:
            outcome = match.rules.concede(match.state(match.cursor), seat.index, match.players)
            self._stop(seat, "gave-up", outcome)
        except PluginError as error:
            logging.getLogger("ludolog.network").error("%s", error)
            others = tuple(index for index in range(len(match.players)) if index != seat.index)
            self._stop(seat, "gave-up", Outcome(others, f"{member.name} gave up."))

    def claim(self, member: Member, round_number: int, vanished: Collection[int]) -> None:
        """End a duel that some members have vanished from. All the other people win it."""
        self._seat(member, round_number)
        gone = [seat for number, seat in self.latest.seats.items() if number in vanished]
        if not gone:
            wait = self._limits.claim_wait
            raise Refusal("phase", f"A duel can be claimed once a rival has been away {wait:g} s.")
        winners = tuple(seat.index for seat in self.latest.seats.values() if seat not in gone)
        names = " and ".join(seat.member.name for seat in gone)
        self._stop(gone[0], "timed-out", Outcome(winners, f"{names} did not come back."))

    def settle(self) -> None:
        """End a round whose matches are all over, or whose time has run out."""
        if self.phase != "playing":
            return
        latest = self.latest
        for seat in latest.seats.values() if self._overdue else ():
            self._stop(seat, "timed-out", Outcome((), "Time ran out."))
        if all(latest.match(seat).outcome is not None for seat in latest.seats.values()):
            self._write("ended", winners=latest.winners())

    # The rest

    @property
    def _overdue(self) -> bool:
        limit = self.latest.terms.limit
        return bool(limit) and self.clock >= limit * 1000

    def _check_coming(self, round_number: int) -> None:
        if self.latest.running or round_number != self.latest.number + 1:
            raise Refusal("phase", "The round has already begun.")

    def _seat(self, member: Member, round_number: int) -> Seat:
        if round_number != self.latest.number or not round_number:
            raise Refusal("phase", "That round is not being played.")
        if member.number not in self.latest.seats:
            raise Refusal("spectator", "You are watching, not playing.")
        return self.latest.seats[member.number]

    def _stop(self, seat: Seat, status: protocol.Status, outcome: Outcome) -> None:
        match = self.latest.match(seat)
        if match.outcome is None:
            match.clock.catch_up(self.clock)
            match.concede(outcome)
            self._write("stopped", member=seat.member.number, status=status)

    def _write_terms(self, kind: str, terms: Terms) -> None:
        game, version = terms.rules.info.id, terms.rules.info.rules_version
        self._write(kind, game=game, rules=version, options=terms.options, limit=terms.limit)

    def _write(self, kind: str, **payload: Any) -> None:
        event = follow(self.last, kind, payload, self.time)
        if event.seq > self._limits.room_events and kind in ("joined", "ready", "changed"):
            raise Refusal("limit", "This room has been used too much. Host a new one.")
        self._journal.append_to(self.stream, [event])
        self._take(event)
