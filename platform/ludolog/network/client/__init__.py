"""The client that the app, the tests and scripts share."""

import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from random import uniform
from typing import Any, Literal

from attrs import evolve, frozen

from ludolog.api import LudologError, Options
from ludolog.host import Host, savefile
from ludolog.network import protocol
from ludolog.network.client.link import Link, Post
from ludolog.network.client.remote import RemoteMatch, seating
from ludolog.network.client.tickets import Ticket
from ludolog.network.protocol import Person, Refusal, Refused, Roster, Start, Welcome

MAX_DELAY = 3.0
"""Seconds between tries to connect again."""


@frozen
class Plan:
    """What a room is to play. `limit` is the seconds that a race stays open."""

    game: str
    options: Options
    limit: int = protocol.USUAL_LIMIT


class Client:
    """A place in a room. Once let in, it connects again by itself until it is closed.

    It is used from one thread. `post` brings it its messages there; without one, `wait` does.
    `changed` is then called after each, and `refused` with the reason when a request fails.
    """

    def __init__(
        self, host: Host, ticket: Ticket, plan: Plan | None = None, post: Post | None = None
    ) -> None:
        self.ticket = ticket
        """Keep it, to take the same seat in a later run."""
        self.state: Literal["connecting", "online", "offline", "closed"] = "connecting"
        self.problem = ""
        """Why the state is offline or closed."""
        self.why = ""
        """The protocol's word for the refusal that closed the client, if one did."""
        self.version = protocol.VERSION
        """The protocol's, on the present link: the newest that the server speaks."""
        self.welcome: Welcome | None = None
        """What the room plays now. A match that is over may have been another game."""
        self.room: Roster | None = None
        self.match: RemoteMatch | None = None
        self.transcript = ""
        """The save file of `match`, once its round is over."""
        self.changed: Callable[[], None] = lambda: None
        self.refused: Callable[[Refusal], None] = lambda _: None
        self._host, self._plan = host, plan
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._post = post or self._inbox.put
        self._start: Start | None = None
        self._room_at = 0.0
        self._delay = 0.0
        self._caught_up = False
        self._connect()

    @property
    def me(self) -> Person | None:
        number = self.welcome.member if self.welcome else None
        return (
            next((p for p in self.room.people if p.member == number), None) if self.room else None
        )

    @property
    def clock(self) -> int:
        """Milliseconds since the round's start, by the server: negative in the countdown."""
        return self.room.clock + int((time.monotonic() - self._room_at) * 1000) if self.room else 0

    @property
    def leads(self) -> bool:
        """Whether this member has been there longest, and so can change the game."""
        present = [person for person in self.room.people if not person.left] if self.room else []
        return bool(present) and present[0] is self.me

    @property
    def rematch(self) -> bool:
        """Whether the next round is of the game that `match` is."""
        return bool(self.match and self.welcome and self.match.header.game == self.welcome.game)

    def ready(self, ready: bool = True) -> None:
        """Ask for the next round, which starts when every player has."""
        self._ask(protocol.Ready(self._round + 1, ready))

    def change(self, plan: Plan) -> None:
        """Have the room play something else from the next round on, as the one who `leads`."""
        game, options, limit = plan.game, dict(plan.options), plan.limit
        self._ask(
            protocol.Change(round=self._round + 1, game=game, options=options, limit=limit), 2
        )

    def concede(self) -> None:
        self._ask(protocol.Concede(self._round))

    def claim(self) -> None:
        """Win a duel whose rival is away, once `clock` has reached `room.claim`."""
        self._ask(protocol.Claim(self._round), 2)

    def watch(self, member: int) -> None:
        """Follow another racer, as a spectator."""
        self._ask(protocol.Watch(member))

    def remove(self, member: int) -> None:
        self._ask(protocol.Remove(member))

    def leave(self, close: bool = False) -> None:
        """Give up the seat for good, with any open match. The server then closes the client.

        Whoever made the room may `close` it for everyone.
        """
        self._ask(protocol.Leave(close))

    def suspend(self, suspended: bool) -> None:
        """Hang up, so that the others see this player as away. Or call again, and play on."""
        if self.state != "closed" and self.ticket.title:
            self._link.close()
            self.state, self.problem, self._delay = "offline", "This device was away.", 0
            if not suspended:
                self._connect()

    def close(self, wait: float = 0) -> None:
        """Hang up and keep the seat, waiting so many seconds for what was sent to go out."""
        self.state = "closed"
        self._link.close(wait)

    def keep_match(self) -> str:
        """Check the finished match, add it to the host's History and return its id there."""
        if not self.transcript or self.match is None:
            raise LudologError("The server sends the match when the round is over.")
        found = savefile.read(self._host, self.transcript.encode(errors="replace"))
        header = self.match.header
        played = [
            (s.record.header.game, s.record.header.players, s.record.header.origin) for s in found
        ]
        if played != [(header.game, header.players, "network")] or not found[0].record.outcome:
            raise LudologError("The server sent another match than the one that was played.")
        return self._host.library.add(found[0].events, found[0].record, "network").id

    def wait(self, until: Callable[[], object], timeout: float = 30) -> None:
        """Take messages until a test passes. Raise if the client closes first, or at `timeout`."""
        deadline = time.monotonic() + timeout
        while not until():
            if self.state == "closed":
                raise Refusal(self.why, self.problem or "The client is closed.")
            try:
                self._inbox.get(timeout=max(deadline - time.monotonic(), 0))()
            except Empty:
                raise LudologError(f"Nothing came of it in {timeout:g} s.") from None

    # Sending

    @property
    def _round(self) -> int:
        """A round's match may come just before the roster that says so."""
        return max(self.room.round if self.room else 0, self.match.start.round if self.match else 0)

    def _ask(self, request: object, since: int = 1) -> None:
        if self.state != "online":
            raise LudologError("There is no connection to the room.")
        if self.version < since:
            raise LudologError("That needs a newer Ludolog on the server.")
        self._send(request)

    def _send(self, request: object) -> None:
        if self.state == "closed":
            raise LudologError(self.problem or "There is no connection to the room.")
        # On a new link, actions wait to hear which of them the server already has.
        if self._caught_up or not isinstance(request, protocol.Action):
            self._link.send(protocol.encode(request))

    def _connect(self, version: int = protocol.VERSION) -> None:
        self.version = version
        ticket, plan = self.ticket, self._plan
        games = self._host.catalog.games
        hello: dict[str, Any] = {
            "protocol": version,
            "name": ticket.name,
            "token": ticket.token,
            "spectator": ticket.spectator,
            "games": {game: rules.info.rules_version for game, rules in games.items()},
        }
        first: protocol.Hello
        if plan is None or ticket.code:
            first = protocol.Join(code=ticket.code, **hello)
        else:
            options = dict(plan.options)
            first = protocol.Create(game=plan.game, options=options, limit=plan.limit, **hello)
        self._link = Link(ticket.url, self._delay, self._post, self._receive, self._lose)
        self._excuse, self._caught_up = "", False
        self._send(first)

    # Receiving

    def _lose(self, cause: str) -> None:
        self.problem = self._excuse or f"Cannot reach {self.ticket.address}: {cause}."
        if self.ticket.title:
            self.state = "offline"
            self._delay = min(self._delay * 1.5 + uniform(0.05, 0.2), MAX_DELAY)
            self._connect()
        else:
            self.close()
        self.changed()

    def _receive(self, text: str | bytes) -> None:
        refusal = None
        try:
            message = protocol.decode(text, protocol.REPLIES)
            if isinstance(message, Refused):
                refusal = self._take_refusal(message)
            else:
                self._take(message)
        except (LudologError, ValueError, RecursionError) as error:
            self.problem = f"The server sent something that makes no sense. {error!s:.300}"
            self.close()
        self.changed()
        if refusal:
            self.refused(refusal)

    def _take(self, message: object) -> None:
        if isinstance(message, Welcome):
            return self._take_welcome(message)
        if self.welcome is None:
            raise ValueError("It did not begin with a welcome.")
        match message:
            case Roster():
                self.room, self._room_at = message, time.monotonic()
                self.state, self.problem = "online", ""
                if self.match and self.match.start.round != message.round:
                    self.match, self.transcript = None, ""
                if not (self.match and self.match.pending):
                    self._delay = 0
            case Start():
                self._start = message
            case protocol.Update() if self._start is not None:
                match = self.match
                if match is None or match.start != self._start:
                    rules = self._host.rules(self.welcome.game)
                    match = RemoteMatch(rules, self.welcome, self._start, self._send)
                    self.transcript = ""
                match.update(message)
                self.match = match
                if not self._caught_up:
                    self._caught_up = True
                    for action in match.pending:
                        self._send(action)
            case protocol.Transcript():
                self.transcript = message.text
            case _:
                raise ValueError("It sent an update before any match.")
        return None

    def _take_welcome(self, welcome: Welcome) -> None:
        rules = self._host.rules(welcome.game)
        info = rules.info
        protocol.check_game(info.id, info.title, welcome.rules, info.rules_version)
        seating(rules, welcome)
        member = (self.welcome or welcome).member
        if member != welcome.member or self.ticket.code not in ("", welcome.code):
            raise ValueError("It let us into another room.")
        self.welcome = welcome
        self.ticket = evolve(self.ticket, code=welcome.code, title=info.title)

    def _take_refusal(self, message: Refused) -> Refusal | None:
        if message.why == "protocol" and self.version > protocol.OLDEST:
            self._link.close()
            self._connect(self.version - 1)
            return None
        if message.final:
            self.why, self.problem = message.why, message.reason
            self.close()
            return None
        if message.why in ("unavailable", "busy"):  # The server is about to hang up.
            self._excuse = message.reason
            return None
        if message.why == "too-fast" and message.id is not None:
            # A link that stalls delivers paced moves in a bunch. They are sound, so send again.
            self._link.close()
            self._lose("the connection stalled")
            return None
        if message.id is not None and not (self.match and self.match.refuse(message.id)):
            return None
        return Refusal(message.why, message.reason)
