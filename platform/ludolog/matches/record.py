"""What a match's events mean: the move tree and its cursor. It needs no plugin."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from attrs import field, frozen, validators

from ludolog.api import CHANCE, LudologError, Outcome, Player, added
from ludolog.base import payloads
from ludolog.base.errors import BadRecord
from ludolog.engine.ghost import Ghost
from ludolog_storage.chain import Event, checked
from ludolog_storage.errors import BrokenChain

GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
MAX_SEATS = 16

RANKED_ORIGINS = ("random", "daily")

_ORIGINS = {
    **dict.fromkeys(RANKED_ORIGINS, ""),
    "daily-again": "only the first try at a daily puzzle ranks",
    "daily-imported": "someone's try at this daily puzzle had been imported",
    "seed": "it was dealt from a given seed",
    "file": "it was read from a file",
    "challenge": "it came as a challenge",
    "design": "it was designed",
    "restart": "it was restarted",
    "continued": "it carries on from another match",
    "network": "it was played over the network",
}
_HELP = {
    "hint": "a hint was used",
    "solver": "the solver was used",
    "preference": "a preference that helps was on",
    "undo": "a move was taken back over a secret",
}
_OVERRULED = {
    "daily-again": _ORIGINS["daily-again"],
    "copy-helped": "help was used on a copy of it",
    "copy-finished": "a copy of it was finished first",
    "copy-played": "a copy of it was played, which gives its secrets away",
}
_decode = json.JSONDecoder().raw_decode


@frozen(kw_only=True)
class Header:
    """What the first event says, apart from the setup and its seed."""

    game: str = field(validator=validators.matches_re(GAME_ID))
    title: str
    rules: int = field(validator=validators.ge(1))
    options: dict[str, bool | int | str]
    label: str
    players: tuple[Player, ...] = field(
        validator=[validators.min_len(1), validators.max_len(MAX_SEATS)]
    )
    origin: str
    day: str = field(default="", validator=validators.matches_re(r"(\d{4}-\d\d-\d\d)?"))
    """The date of a daily puzzle."""
    late: bool = added(False)
    """Whether it was begun after that date."""
    collection: str = added("")
    puzzle: int = added(0)
    """The id of the collection that it is from, and its number there."""

    def same_daily(self, other: "Header") -> bool:
        """Say whether two matches are tries at one daily puzzle."""
        mine, theirs = ((it.game, it.day, it.options) for it in (self, other))
        return bool(self.day) and mine == theirs


def why_unranked(origin: str, helped: str, source: str, overruled: str = "") -> str:
    """Return the end of "Unranked, since ...", or "" for a match that ranks."""
    if source:
        return _ORIGINS["network"] if source == "network" else "it was imported"
    reason = _ORIGINS.get(origin, "it was not dealt here")
    if reason or helped:
        return reason or _HELP.get(helped, "help was used")
    return _OVERRULED.get(overruled, "a copy of it was used") if overruled else ""


class Position:
    """A node of the move tree: the start, or the place that one move led to."""

    __slots__ = (
        *("children", "clock", "data", "depth", "joined", "move", "name"),
        *("next", "parent", "rules", "seat", "seq", "state", "tally"),
    )

    def __init__(self, event: Event, parent: "Position | None", payload: dict[str, Any]) -> None:
        self.seq = event.seq
        self.clock = event.clock
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.seat: int = payload.get("seat", CHANCE)
        self.name: str = payload.get("move", "setup")
        self.data: Any = payload.get("data")
        self.rules: int | None = payload.get("rules")
        """The payload's rules version, where it is not the match's."""
        self.joined: bool = payload.get("joined", False)
        """Whether the move is part of the same undo step as its parent's."""
        self.children: tuple[Position, ...] = ()
        self.next: Position | None = None
        """The child that was visited last, where redo leads."""
        # `Playback` fills these in.
        self.move: Any = None
        self.state: Any = None
        self.tally: Any = None

    def line(self) -> list["Position"]:
        """Return the positions from the start to this one."""
        line = [self]
        while parent := line[-1].parent:
            line.append(parent)
        return line[::-1]

    def tip(self) -> "Position":
        """Return the end of the line that redo would follow from here."""
        position = self
        while position.next:
            position = position.next
        return position


class Record:
    """A match's events, folded. Anything that does not make sense raises `BadRecord`."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.positions: dict[int, Position] = {}
        """By event number, in log order."""
        self.bookmarks: dict[int, str] = {}
        """Names by position number."""
        self.helped = ""
        self.outcome: Outcome | None = None
        self.conceded = False
        self.off_clock = False
        """Whether a move was made, on any line, whose thinking the clock did not see."""
        self.untimed = False
        """Whether that took `timed` out of the outcome."""
        self.last: Event
        self._fold(events, None)
        if not self.positions:
            raise BadRecord("it has no events")

    def extend(self, events: Iterable[Event]) -> None:
        self._fold(events, self.last)

    def adopt(self, events: Sequence[Event], data: Sequence[dict[str, Any]]) -> None:
        """Fold in events that were just made from `data`, and so need no checking or decoding."""
        for event, payload in zip(events, data, strict=True):
            self._take(event, payload)
            self.last = event

    def is_new_help(self, how: str) -> bool:
        """Say whether help is news: the first kind is, and the solver's, which makes it no win."""
        return not self.helped or how == "solver" != self.helped

    would_note = is_new_help  # Its name in 0.1.0.

    def after(self, moves: int) -> Position:
        """Return the position after so many moves of the current line."""
        if not 0 <= moves <= self.cursor.depth:
            raise LudologError(f"There is no move {moves}: the line has 0 to {self.cursor.depth}.")
        return self.cursor.line()[moves]

    def _fold(self, events: Iterable[Event], last: Event | None) -> None:
        event = None
        try:
            for event in checked(events, last):
                self._take(event, _decode(event.payload)[0])
                self.last = event
        except BrokenChain as error:
            raise BadRecord(str(error)) from error
        except KeyError as error:
            raise BadRecord(f"event {event and event.seq} has no {error}") from error
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise BadRecord(f"event {event and event.seq} is not valid: {error}") from error

    def _take(self, event: Event, payload: dict[str, Any]) -> None:
        if event.seq == 0:
            return self._start(event, payload)
        if self.outcome is not None:
            raise ValueError("it comes after the end")
        if event.clock < self.last.clock:
            raise ValueError("its clock runs backwards")
        match event.kind:
            case "moved":
                self._move(event, payload)
            case "cursor":
                self._go(self._position(payload["to"]))
            case "helped":
                how = payloads.typed(payload["how"], str)
                if not how.isalpha():
                    raise ValueError("it names no kind of help")
                if self.is_new_help(how):
                    self.helped = how
            case "bookmarked":
                seq = self._position(payload["position"]).seq
                self.bookmarks[seq] = payloads.typed(payload["name"], str)
            case "unbookmarked":
                self.bookmarks.pop(self._position(payload["position"]).seq, None)
            case "finished":
                self.outcome = payloads.typed(payload["outcome"], Outcome)
                self.conceded = payload.get("conceded") is True
                self.untimed = payload.get("untimed") is True
                seats = (*self.outcome.winners, *(score.seat for score in self.outcome.scores))
                if any(not 0 <= seat < self._seats for seat in seats):
                    raise ValueError("it names a seat that the match lacks")
            case "paused":
                pass
            case _:
                raise ValueError(f"its kind {event.kind!r:.40} may need a newer Ludolog")
        return None

    def _start(self, event: Event, payload: dict[str, Any]) -> None:
        if event.kind != "started":
            raise ValueError("it does not start a match")
        self.first = event
        self.header: Header = payloads.typed(payload["header"], Header)
        self.seed: str = payloads.typed(payload["seed"], str)
        """The secret from which chance and bots draw."""
        number, ghost = payload.get("number"), payload.get("ghost")
        self.number: int | None = None if number is None else payloads.typed(number, int)
        """The deal's, if it has one."""
        self.ghost: Ghost | None = None if ghost is None else payloads.typed(ghost, Ghost)
        self._seats = len(self.header.players)
        self.root = Position(event, None, {"data": payload["setup"]})
        self.cursor = self.positions[0] = self.root

    def _move(self, event: Event, payload: dict[str, Any]) -> None:
        parent = self._position(payload["parent"])
        seat, name, version = payload["seat"], payload["move"], payload.get("rules", 1)
        if type(seat) is not int or not CHANCE <= seat < self._seats:
            raise ValueError("it names a seat that the match lacks")
        if type(name) is not str or name == "setup" or type(version) is not int or version < 1:
            raise ValueError("it names no move")
        if parent is not self.cursor:
            self._go(parent)
        if "untimed" in payload:
            self.off_clock = True
        position = Position(event, parent, payload)
        parent.children += (position,)
        parent.next = self.cursor = self.positions[event.seq] = position

    def _position(self, seq: object) -> Position:
        if type(seq) is not int or seq not in self.positions:
            raise ValueError(f"there is no position {seq!r:.20}")
        return self.positions[seq]

    def _go(self, target: Position) -> None:
        """Move the cursor. `next` already leads from the start to the old cursor, so only the
        part of the new line below their common ancestor needs mending."""
        old, new = self.cursor, target
        while old is not new:
            if old.depth > new.depth:
                old = old.parent or old
            elif new.parent:
                new.parent.next = new
                new = new.parent
        self.cursor = target


def moment(at: str) -> datetime:
    """Return an event's time in the user's zone."""
    utc = datetime.fromisoformat(at)
    try:
        return utc.astimezone()
    except (OverflowError, OSError, ValueError):
        return utc
