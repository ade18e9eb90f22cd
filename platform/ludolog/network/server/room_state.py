"""What holds in a room: its members, terms and latest round, folded from a stream of the log."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from ludolog.base.errors import BadRecord
from ludolog.host import Host
from ludolog.network.limits import Limits
from ludolog.network.protocol import Phase, Refusal
from ludolog.network.server.journal import Journal
from ludolog.network.server.round import Member, Round, Seat, Terms
from ludolog_storage.chain import Event, checked
from ludolog_storage.errors import BrokenChain

STREAMS = "room/"
"""What the name of a room's stream begins with. Its code follows."""


class RoomState:
    """A room as its events tell it. It has not been opened while `last` is `None`.

    `now` gives milliseconds since 1970.
    """

    terms: Terms
    """Those of the round to come."""
    latest: Round

    def __init__(
        self, host: Host, journal: Journal, code: str, limits: Limits, now: Callable[[], int]
    ) -> None:
        self.code = code
        self.stream = STREAMS + code
        self.last: Event | None = None
        self.members: list[Member] = []
        self.closed = False
        self.notice = ""
        self.news = 0
        """Counts the changes that are more than a racer's progress."""
        self._host, self._journal, self._limits, self._now = host, journal, limits, now
        self._tokens: dict[str, Member] = {}
        self.catch_up()

    @property
    def length(self) -> int:
        return self.last.seq + 1 if self.last else 0

    @property
    def present(self) -> list[Member]:
        """The members who have not left. The first of them leads the room."""
        return [member for member in self.members if not member.left]

    @property
    def players(self) -> list[Member]:
        return [member for member in self.present if not member.spectator]

    @property
    def all_ready(self) -> bool:
        players = self.players
        return len(players) in self.terms.people and all(p.ready for p in players)

    @property
    def time(self) -> int:
        """A clock that was set back, or another server's, must not turn a round's time back."""
        return max(self._now(), self.last.clock if self.last else 0)

    @property
    def clock(self) -> int:
        """Milliseconds since the round's start, which stop at a race's limit."""
        elapsed, limit = self.time - self.latest.starts, self.latest.terms.limit
        return min(elapsed, limit * 1000) if limit else elapsed

    @property
    def phase(self) -> Phase:
        if self.latest.running:
            return "countdown" if self.clock < 0 else "playing"
        return "over" if self.latest.number else "lobby"

    @property
    def idle(self) -> float:
        """Seconds since the last event."""
        return (self.time - self.last.clock) / 1000 if self.last else float("inf")

    @property
    def expired(self) -> bool:
        return self.idle > self._limits.room_life

    def holder(self, token: str) -> Member | None:
        return self._tokens.get(hashed(token))

    def catch_up(self) -> None:
        """Read what other servers have written."""
        try:
            events = list(checked(self._journal.events(self.stream, self.length), self.last))
        except BrokenChain as error:
            raise BadRecord(f"The room {self.code} is damaged: {error}.") from error
        for match_id in {self._take(event) for event in events}:
            if match_id and (match := self.latest.matches.get(match_id)) and match.refresh():
                self.news += match.outcome is not None

    def _take(self, event: Event) -> str | None:
        """Fold in an event, and return the id of the match that it changed, if any."""
        data = json.loads(event.payload)
        self.last = event
        self.news += event.kind not in ("acted", "computed")
        match event.kind:
            case "opened":
                self.terms = self._terms(data)
                self.latest = Round(0, self.terms, self._journal)
            case "changed":
                self.terms = self._terms(data)
                self._stand_down("")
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
                self._take_round(data)
            case "called-off":
                self._stand_down(data["notice"])
            case "acted" | "stopped":
                seat = self.latest.seats[data["member"]]
                seat.acked, seat.place = data.get("id", seat.acked), event.seq
                seat.moves += data.get("moves", 0)
                seat.stopped = data.get("status", "")
                return seat.match_id
            case "computed" | "abandoned":
                seats = list(self.latest.seats.values())
                if event.kind == "abandoned":
                    self.notice = data["notice"]
                    for seat in seats:
                        seat.stopped = "called-off"
                return seats[0].match_id
            case "ended":
                self.latest.running = False
                for number in data.get("winners", ()):  # 0.1.0 kept no score.
                    self.members[number].points += 1
            case "closed":
                self.latest.running, self.closed = False, True
                for member in self.members:
                    member.left = True
            case _:
                raise BadRecord(f"The room {self.code} needs a newer Ludolog on the server.")
        return None

    def _terms(self, data: dict[str, Any]) -> Terms:
        rules = self._host.catalog.games.get(data["game"])
        if rules is None or rules.info.rules_version != data["rules"]:
            raise Refusal(
                "game",
                f"This room plays '{data['game']}' by rules version {data['rules']}. Install "
                "that on the server, and start it again.",
            )
        return Terms(rules, data["options"], data["limit"])

    def _take_round(self, data: dict[str, Any]) -> None:
        self.latest.matches.clear()
        seats = {
            number: Seat(self.members[number], match_id, index)
            for match_id, numbers in data["matches"]
            for index, number in enumerate(numbers)
        }
        number = self.latest.number + 1
        self.latest = Round(number, self.terms, self._journal, data["starts"], seats, running=True)
        for seat in seats.values():
            seat.member.last_round = self.latest
        self._stand_down("")

    def _stand_down(self, notice: str) -> None:
        self.notice = notice
        for member in self.members:
            member.ready = False


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
