"""A match that a server holds, as a `Table` plays it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NoReturn

from ludolog.api import SPECTATOR, Game, IllegalMove, LudologError, Outcome, Player
from ludolog.base import payloads
from ludolog.engine.rules import Rules
from ludolog.matches import outcomes
from ludolog.matches.clock import PlayClock
from ludolog.matches.record import Header, why_unranked
from ludolog.network import protocol
from ludolog.network.client.mirror import Mirror
from ludolog.network.narration import told
from ludolog.network.protocol import Action, Entry, Events, Move, Start, Told, Update, View, Welcome

MAX_PENDING = 200
"""Actions that may wait for the server."""


def seating(rules: Rules, welcome: Welcome) -> tuple[int, int]:
    """Return how many people and computers sit in a room's match, or raise `ValueError`."""
    if not rules.info.most_seats:
        return rules.info.seats, 0
    seats = welcome.options.get("players")
    people = welcome.options.get("people", seats)
    if (
        type(seats) is not int
        or seats not in rules.seat_counts
        or people not in range(2, seats + 1)
    ):
        raise ValueError("Its seats do not fit the game.")
    return rules.seating(welcome.options)


class RemoteMatch:
    """A `Playable`. In a race without secrets or chance, the player's moves show at once.

    Whatever the server sends that does not fit the game raises `ValueError` or a `LudologError`,
    and leaves the match as it was.
    """

    unranked = why_unranked("network", "", "")

    def __init__(
        self, rules: Rules, welcome: Welcome, start: Start, send: Callable[[Action], None]
    ) -> None:
        people, computers = seating(rules, welcome)
        seats = people + computers
        if len(start.players) != seats or start.seat not in (*range(people), SPECTATOR):
            raise ValueError("its seats do not fit the game")
        self.rules, self.start, self._send, self.limit = rules, start, send, welcome.limit
        self.players = tuple(Player(name, at >= people) for at, name in enumerate(start.players))
        self.header = Header(
            game=welcome.game,
            title=rules.info.title,
            rules=welcome.rules,
            options=welcome.options,
            label=welcome.label,
            players=self.players,
            origin="network",
        )
        self.seats = () if start.seat == SPECTATOR else (start.seat,)
        self.viewer = 0 if seats == 1 and not rules.secrets else start.seat
        self.rewinds = seats == 1 and not rules.secrets and bool(self.seats)
        self.clock = PlayClock()
        self.outcome: Outcome | None = None
        self.tally: Any = rules.game.first_tally
        self.pending: list[Action] = []
        """Sent, or waiting for a link, and not yet acknowledged."""
        self.acked = 0
        self.told: tuple[Told, ...] = ()
        """The latest moves in words, where several play."""
        self._last_id = 0
        self._foresees = self.rewinds and not rules.can(Game.chance)
        self._view: Any = None
        self._turn: tuple[int, ...] = ()
        self._shown = 0
        self._confirmed: list[Entry] = []
        self._mirror = None if rules.secrets else self._mirrored([])

    # What a table reads

    @property
    def stamp(self) -> object:
        return self._shown, self.turn(), self.outcome

    @property
    def depth(self) -> int:
        return self._mirror.match.depth if self._mirror else self._shown

    @property
    def ending(self) -> outcomes.Ending | None:
        return outcomes.ending(self.outcome, self.players, "", self.seats) if self.outcome else None

    @property
    def can_undo(self) -> bool:
        return self.rewinds and self._mirror is not None and self._mirror.match.can_undo

    @property
    def can_redo(self) -> bool:
        return self.rewinds and self._mirror is not None and self._mirror.match.can_redo

    def turn(self) -> tuple[int, ...]:
        """In a duel, a move that is on its way has used the turn."""
        return () if self.pending and len(self.players) > 1 else self._turn

    def view(self, viewer: int) -> Any:
        """Return this client's view, the only one that it has."""
        return self._view

    # What a table does

    def play(self, seat: int, moves: Sequence[Any]) -> None:
        if seat not in self.seats or seat not in self.turn():
            raise IllegalMove("The match is over." if self.outcome else "It is not your turn.")
        if not 0 < len(moves) <= protocol.MAX_STEP:
            raise IllegalMove(f"A step over the network has 1 to {protocol.MAX_STEP} moves.")
        self._act(protocol.Play, moves=tuple(Move(*self.rules.pack(move)) for move in moves))

    def undo(self) -> None:
        self._act(protocol.Undo)

    def redo(self) -> None:
        self._act(protocol.Redo)

    def go_back(self, test: Callable[[Any], bool], viewer: int) -> None:
        self.mark_helped("check")

    def mark_helped(self, how: str) -> NoReturn:
        raise LudologError("There is no help in a match against other people.")

    def task_rng(self) -> Random:
        return Random()

    def bot_job(self) -> None:
        return None

    # What the server says

    def update(self, message: Update) -> None:
        pending = [action for action in self.pending if action.id > message.acked]
        if isinstance(message, Events) and self._mirror is not None:
            self._take_events(self._mirror, message, pending)
        elif isinstance(message, View) and self._mirror is None:
            self._take_view(message)
        else:
            raise ValueError("its update does not fit the game")
        self.pending, self.acked = pending, message.acked
        if self.outcome is None:
            self.clock.catch_up(message.clock)
            self.clock.start()
        else:
            self.clock = PlayClock(message.clock)

    def refuse(self, action_id: int) -> bool:
        """Take back an action with those that built on it, and say whether it was still pending."""
        if all(action.id != action_id for action in self.pending):
            return False
        self.pending = [action for action in self.pending if action.id < action_id]
        if self._foresees:
            self._show(self._mirrored(self._confirmed, self.pending))
        return True

    def _act(self, kind: type[Action], **more: Any) -> None:
        if kind is not protocol.Play and not self.rewinds:
            raise LudologError("There is no undo in this match.")
        if len(self.pending) >= MAX_PENDING:
            raise LudologError("The server is not answering. Wait for the connection.")
        after = self.pending[-1].id if self.pending else self.acked
        self._last_id = max(self._last_id, after) + 1
        action = kind(round=self.start.round, id=self._last_id, after=after, **more)
        if len(protocol.encode(action)) > protocol.MAX_REQUEST:
            raise IllegalMove("That move is too large to send.")
        if self._foresees and self._mirror is not None:
            self._mirror.foresee(self.start.seat, action)
            self._show(self._mirror)
        self.pending.append(action)
        self._send(action)

    def _take_view(self, message: View) -> None:
        game, outcome = self.rules.game, message.outcome
        view = payloads.typed(message.view, game.view_type)
        tally = payloads.typed(message.tally, type(game.first_tally))
        if outcome and not set(outcome.winners) <= set(range(len(self.players))):
            raise ValueError("its outcome names a seat that the match lacks")
        if any(move.seat >= len(self.players) for move in message.told):
            raise ValueError("it tells of a seat that the match lacks")
        self._shown += (view, tally) != (self._view, self.tally)
        self._tell(message.told)
        self._view, self.tally, self._turn, self.outcome = view, tally, message.turn, outcome

    def _take_events(self, mirror: Mirror, message: Events, pending: list[Action]) -> None:
        first, entries = message.first, message.events
        if first > len(self._confirmed) + 1:
            raise ValueError("some of its events are missing")
        confirmed = [*self._confirmed[: first - 1], *entries]
        ahead = pending if self._foresees else []
        foreseen = mirror.holds(first, entries) and (ahead or len(mirror) == len(confirmed) + 1)
        try:
            if len(mirror) == first and not ahead:
                mirror.extend(entries)
                self._show(mirror)
            elif not foreseen:
                self._show(mirror := self._mirrored(confirmed, ahead))
        except (ValueError, LudologError):
            self._show(self._mirrored(self._confirmed))
            raise
        self._confirmed = confirmed
        self._tell(told(mirror.match, self.viewer, first))
        if confirmed and confirmed[-1].kind == "finished":
            self.outcome = mirror.match.outcome

    def _tell(self, moves: Sequence[Told]) -> None:
        if moves:  # On a new link, some come again. After a long absence, some never do.
            first = moves[0].number
            joins = self.told and self.told[-1].number >= first - 1
            earlier = [move for move in self.told if joins and move.number < first]
            self.told = (*earlier, *moves)[-protocol.MAX_TOLD :]

    def _mirrored(self, entries: Sequence[Entry], ahead: Sequence[Action] = ()) -> Mirror:
        mirror = Mirror(self.rules, self.header, self.start.setup, entries)
        with suppress(LudologError):  # The server will refuse these too.
            for action in ahead:
                mirror.foresee(self.start.seat, action)
        return mirror

    def _show(self, mirror: Mirror) -> None:
        match = mirror.match
        self._view, self.tally, self._turn = match.state(match.cursor), match.tally, match.turn()
        self._mirror = mirror
        self._shown += 1
