"""A match that can be played. Each change is committed before it shows."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from random import Random
from typing import Any, NamedTuple, Protocol

from ludolog.api import CHANCE, Game, IllegalMove, LudologError, Outcome
from ludolog.base import payloads
from ludolog.base.errors import MatchChanged
from ludolog.base.words import one_line
from ludolog.engine.rules import Rules
from ludolog.matches.clock import PlayClock
from ludolog.matches.copies import Copies
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position, Record
from ludolog.matches.summary import Summary
from ludolog_storage.chain import Event, follow

MAX_CHANCE_RUN = 10_000
"""Chance moves in a row, past which a game is taken to be stuck."""


class Store(Protocol):
    """Where a match keeps its events: the library, a server's journal, or a client's memory."""

    def events(self, match_id: str, first: int = 0) -> Iterable[Event]:
        """Return the events from number `first` on."""

    def append(self, match_id: str, events: Sequence[Event], moves: int) -> None:
        """Add events after which the line has `moves` moves, or raise `MatchChanged`."""


class _Made(NamedTuple):
    payload: dict[str, Any]
    move: Any
    state: Any
    tally: Any


class Match(Playback):
    """A playback that takes moves, undo and bookmarks, and writes them to a `Store`.

    A method that raises has written nothing. After `MatchChanged` the match is up to date.
    """

    def __init__(
        self, record: Record, rules: Rules, match_id: str, library: Store, source: str = ""
    ) -> None:
        super().__init__(record, rules, match_id)
        self._store = library
        self._source = source
        self.clock = PlayClock(record.last.clock)
        self._draws: dict[Position, int] = {record.root: 0}
        self._tasks = 0
        self.timed = True
        """Whether the clock sees the player think. If not, a move keeps the time out of a table."""
        self.copies: Copies | None = None
        self._played = False
        """Whether a person has uncovered secrets here since `tie`."""

    @property
    def stamp(self) -> object:
        """Changes whenever the position does, and when the match is given up."""
        return self.cursor, self.outcome is None

    @property
    def depth(self) -> int:
        """Grows with each move, and falls with undo."""
        return self.cursor.depth

    # Copies

    def tie(self, copies: Copies, overruled: str) -> None:
        """Let the match know of the others in its library."""
        self.copies, self._overruled, self._played = copies, overruled, False

    def originals(self) -> list[Summary]:
        """Return the open, ranked matches on the same setup, which help here would unrank."""
        return self.copies.originals() if self.copies and self.outcome is None else []

    @property
    def past_help(self) -> bool:
        return super().past_help and not self.originals()

    # Moves

    def play(self, seat: int, moves: Sequence[Any]) -> None:
        """Play a seat's moves as one step, with the chance moves and the end that follow."""
        self.extend([(seat, move) for move in moves])

    def extend(
        self,
        moves: Iterable[tuple[int, Any]],
        joins: Sequence[bool] | None = None,
    ) -> None:
        """Play moves by any seats. `joins` says which join the step before, if not all do."""
        self._check_open()
        rules = self.rules
        made: list[_Made] = []
        state, tally = self.state(self.cursor), self.tally
        outcome = None
        for index, (seat, move) in enumerate(moves):
            joined = joins[index] if joins else bool(made) or self.players[seat].bot
            made.append(self._make(state, tally, seat, move, joined))
            _, _, state, tally = made[-1]
            if outcome := rules.call(Game.outcome, state, tally):
                break
        if not made:
            outcome = rules.call(Game.outcome, state, tally)
        while outcome is None and rules.can(Game.chance) and CHANCE in rules.turn(state):
            if len(made) > MAX_CHANCE_RUN and all(
                step.payload["seat"] == CHANCE for step in made[-MAX_CHANCE_RUN:]
            ):
                raise rules.fault("turn() never stops giving CHANCE")
            draw = self._draws_so_far() + sum(step.payload["seat"] == CHANCE for step in made)
            move = rules.call(Game.chance, state, self._rng("chance", draw))
            made.append(self._make(state, tally, CHANCE, move, True))
            _, _, state, tally = made[-1]
            outcome = rules.call(Game.outcome, state, tally)
        self._commit_moves(made, outcome)

    def settle(self) -> None:
        """Make the chance moves that are due, and seal a match that is over."""
        if self.outcome is None:
            self.extend(())

    def bot_job(self) -> tuple[int, Callable[..., Any]] | None:
        """If the computer is to move, return its seat and a slow call that gives the move."""
        bots = [seat for seat, player in enumerate(self.players) if player.bot]
        seat = next((s for s in self.turn() if s in bots), None)
        if seat is None:
            return None
        view = self.rules.call(Game.view, self.state(self.cursor), seat)
        rng = self._rng("bot", self.cursor.depth)
        return seat, partial(self.rules.bot, view, seat, self.header.options, rng)

    def task_rng(self) -> Random:
        """Return the randomness for a `Run`: new at each call, yet fixed by a given seed."""
        self._tasks += 1
        return self._rng(f"task/{len(self.record.positions)}", self._tasks)

    def give_up(self, seat: int) -> None:
        """End the match as a person's loss, whoever is to move."""
        if not self.rules.concedes:
            raise LudologError(f"In {self.rules.info.title} there is no giving up.")
        if seat not in self.seats:
            raise LudologError(f"No person has seat {seat}. Seats count from 0.")
        self.concede(self.rules.concede(self.state(self.cursor), seat, self.players))

    def concede(self, outcome: Outcome) -> None:
        """End the match short of its rules, as when a player gives up."""
        self._check_open()
        payload = {**self._ending(outcome, []), "conceded": True}
        self._commit([("finished", payload)], None, "finished")

    # The cursor

    @property
    def rewinds(self) -> bool:
        """Whether the match has undo at all. Between people, a game with secrets has none."""
        return not (self.rules.secrets and len(self.seats) > 1)

    @property
    def undo_is_help(self) -> bool:
        return self.rules.secrets and not self.rules.info.free_undo

    @property
    def can_undo(self) -> bool:
        return self.rewinds and self.outcome is None and self._step_back() is not None

    @property
    def can_redo(self) -> bool:
        return self.rewinds and self.outcome is None and self.cursor.next is not None

    def undo(self) -> None:
        self._jump(self._step_back(), "undo")

    def redo(self) -> None:
        target = self.cursor.next
        while target and target.next and target.next.joined:
            target = target.next
        self._jump(target, "redo")

    def jump(self, target: Position) -> None:
        """Carry on from any position, with the computer's or chance's answer to it."""
        while target.next and target.next.joined and target.next.seat not in self.seats:
            target = target.next
        if target is not self.cursor:
            self._jump(target, "jump")

    def go_back(self, test: Callable[[Any], bool], viewer: int) -> None:
        """Jump to the latest position on the line whose view passes a game's test."""
        for position in reversed(self.cursor.line()):
            if self.rules.guard("GoBack.test", test, self.view(viewer, position)):
                return self.jump(position)
        raise LudologError("There is no such position to go back to.")

    def bookmark(self, name: str = "", position: Position | None = None) -> None:
        self._check_rewinds()
        position = position or self.cursor
        name = one_line(name) or (f"Move {position.depth}" if position.depth else "Start")
        self._note("bookmarked", {"position": position.seq, "name": name})

    def remove_bookmark(self, position: Position) -> None:
        self._note("unbookmarked", {"position": position.seq})

    def mark_helped(self, how: str) -> None:
        """Unrank the match and its `originals`, for a "hint", "solver", "check" or "preference"."""
        if self.record.is_new_help(how):
            self._check_open()
            self._commit([("helped", {"how": how})], None, "helped")
        elif how == "hint" and self.outcome is None:  # The statistics count each one.
            self._commit([("helped", {"how": how, "again": True})], None, "helped")
        elif self.originals():
            with self._giving_away("helped"):
                pass  # The log already has this match's own help.

    # The clock

    def resume(self) -> None:
        """Catch up with other writers, and run the clock."""
        self.refresh()
        if self.copies:
            self._overruled = self.copies.overruled()
        if self.outcome is None:
            self.clock.start()

    def pause(self) -> None:
        """Stop the clock, and log it if a second or more would be lost."""
        self.clock.stop()
        if self.outcome is None and self.clock.read() >= self.record.last.clock + 1000:
            try:
                self._note("paused", {})
            except MatchChanged:
                self.pause()

    def refresh(self) -> bool:
        """Read what other programs have appended, and say whether there was any."""
        new = list(self._store.events(self.id, self.record.last.seq + 1))
        self.record.extend(new)
        self._replay([self.record.positions[e.seq] for e in new if e.kind == "moved"])
        self._sync_clock()
        return bool(new)

    # Writing

    def _make(self, state: Any, tally: Any, seat: int, move: Any, joined: bool) -> _Made:
        """Apply a move in its stored form, so that playing a game tests saving it."""
        rules = self.rules
        if seat not in rules.turn(state):
            raise IllegalMove("It is not your turn.")
        name, data = rules.pack(move)
        try:
            move = rules.unpack(name, data)
        except ValueError as error:
            raise rules.fault(f"{move!r:.60} does not fit its own types: {error}") from error
        after = rules.call(Game.apply, state, seat, move)
        payload = {"seat": seat, "move": name, "data": data}
        if joined:
            payload["joined"] = True
        if not self.timed and seat in self.seats and not self.unranked:
            payload["untimed"] = True
        if rules.info.rules_version != self.header.rules:
            payload["rules"] = rules.info.rules_version
        return _Made(payload, move, after, rules.call(Game.tally, tally, state, seat, move, after))

    def _commit_moves(self, made: list[_Made], outcome: Outcome | None) -> None:
        entries: list[tuple[str, Any]] = []
        if outcome is not None and outcome.helped and self.record.is_new_help("solver"):
            entries.append(("helped", {"how": "solver"}))
        parent, seqs = self.cursor.seq, []
        for step in made:
            entries.append(("moved", {"parent": parent, **step.payload}))
            parent = self.record.last.seq + len(entries)
            seqs.append(parent)
        if outcome is not None:
            entries.append(("finished", self._ending(outcome, made)))
        # What a move uncovers in a copy, it uncovers in the original. Saying so once is enough.
        uncovers = self.rules.secrets and any(step.payload["seat"] in self.seats for step in made)
        how = "finished" if outcome else "played" if uncovers and not self._played else ""
        if entries:
            self._commit(entries, self.cursor.depth + len(made), how)
        self._played |= uncovers
        for seq, step in zip(seqs, made, strict=True):
            self._reach(self.record.positions[seq], step.move, step.state, step.tally)

    def _ending(self, outcome: Outcome, made: list[_Made]) -> dict[str, Any]:
        stored = self._stored(outcome)
        if outcome.timed and (self.record.off_clock or any("untimed" in m.payload for m in made)):
            return {"outcome": {**stored, "timed": False}, "untimed": True}
        return {"outcome": stored}

    def _stored(self, outcome: Outcome) -> Any:
        data = self.rules.plain(outcome)
        try:
            payloads.typed(data, Outcome)
        except ValueError as error:
            raise self.rules.fault(f"its outcome does not fit its types: {error}") from error
        seats = (*outcome.winners, *(score.seat for score in outcome.scores))
        if any(not 0 <= seat < len(self.players) for seat in seats):
            raise self.rules.fault("its outcome names a seat that the match lacks")
        return data

    def _note(self, kind: str, payload: dict[str, Any]) -> None:
        self._check_open()
        self._commit([(kind, payload)], None)

    def _commit(self, entries: list[tuple[str, Any]], depth: int | None, how: str = "") -> None:
        """Write events. `how` is the way in which they give the `originals` away, if they do."""
        events: list[Event] = []
        last, clock = self.record.last, self.clock.read()
        for kind, payload in entries:
            events.append(last := follow(last, kind, payload, clock))
        try:
            with self._giving_away(how):
                self._store.append(self.id, events, self.cursor.depth if depth is None else depth)
                if how and self.copies:  # Another window may have unranked this match meanwhile.
                    self._overruled = self.copies.overruled()
        except MatchChanged:
            self.refresh()
            raise
        self.record.adopt(events, [payload for _, payload in entries])
        if self.outcome is not None:
            self._sync_clock()

    def _giving_away(self, how: str) -> AbstractContextManager[None]:
        return self.copies.giving_away(how) if how and self.copies else nullcontext()

    def _sync_clock(self) -> None:
        if self.outcome is not None:
            self.clock = PlayClock(self.record.last.clock)
        self.clock.catch_up(self.record.last.clock)

    def _jump(self, target: Position | None, how: str) -> None:
        self._check_rewinds()
        if target is None:
            raise LudologError(f"There is nothing to {how}.")
        entries: list[tuple[str, Any]] = [("cursor", {"to": target.seq, "how": how})]
        if self.undo_is_help and self.record.is_new_help("undo"):
            entries.insert(0, ("helped", {"how": "undo"}))
        self._commit(entries, target.depth)

    def _step_back(self) -> Position | None:
        position = self.cursor
        while position.joined and position.parent:
            position = position.parent
        return position.parent

    def _check_open(self) -> None:
        if self.outcome is not None:
            raise IllegalMove("The match is over.")

    def _check_rewinds(self) -> None:
        self._check_open()
        if not self.rewinds:
            raise LudologError("Between people, a game with secrets has no undo.")

    def _draws_so_far(self) -> int:
        position, count = self.cursor, 0
        while position not in self._draws and position.parent:
            count += position.seat == CHANCE
            position = position.parent
        self._draws[self.cursor] = count + self._draws[position]
        return self._draws[self.cursor]

    def _rng(self, purpose: str, index: int) -> Random:
        return Random(f"{self.record.seed}/{purpose}/{index}")
