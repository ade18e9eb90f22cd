"""Plays the computers' seats in a room."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import define

from ludolog.api import LudologError
from ludolog.base.errors import DatabaseError
from ludolog.base.workers import Job
from ludolog.matches.match import Match
from ludolog.network.limits import Limits
from ludolog.network.server.room import Room
from ludolog.network.server.thinkers import Thinkers

log = logging.getLogger("ludolog.network")


@define(eq=False)
class _Thought:
    """A computer's move in the making. `due` is the soonest that it is played."""

    seat: int
    due: float
    job: Job | None = None
    answer: Any = None
    """The move, or the exception that came in its place."""


class Computers:
    """Nothing of a thought is stored, so any server that has the room's guests begins it anew.

    Each of them may think about one position. The first to write its move changes the position,
    and the others, which read that before they write, drop theirs.
    """

    def __init__(
        self,
        room: Room,
        thinkers: Thinkers,
        limits: Limits,
        post: Callable[[Callable[[], None], str], None],
    ) -> None:
        self._room, self._thinkers, self._limits, self._post = room, thinkers, limits, post
        self._position: object = None
        self._thought: _Thought | None = None

    @property
    def wait(self) -> float | None:
        """Seconds until a move that is ready may be played."""
        thought = self._thought
        return None if not thought or thought.answer is None else thought.due - time.monotonic()

    def follow(self) -> None:
        """Play the move that is due, if any, and start on the next."""
        room = self._room
        if room.phase != "playing" or not room.latest.terms.computers:
            return self.stop()
        match = room.latest.shared_match()
        try:
            self._think(match)
            if self._thought and (wait := self.wait) is not None and wait <= 0:
                self._play(match, self._thought)
                self._think(match)
        except DatabaseError:
            raise
        except LudologError as error:  # Its text may quote a secret.
            log.error("Room %s: a computer player of '%s': %s", room.code, match.header.game, error)
            room.abandon("A computer player has a fault, which the server's log names.")
            self.stop()
        return None

    def stop(self) -> None:
        if self._thought and self._thought.job:
            self._thought.job.cancel()
        self._position = self._thought = None

    def _think(self, match: Match) -> None:
        position = match.id, match.record.last.seq
        if position == self._position:
            return
        self.stop()
        self._position = position
        if job := match.bot_job():
            # It thinks during the pause, so that the moment of its move tells nothing of its hand.
            thought = self._thought = _Thought(job[0], time.monotonic() + match.rules.info.pace)
            thought.job = self._thinkers.submit(job[1], partial(self._hand_in, thought))

    def _hand_in(self, thought: _Thought, answer: Any) -> None:
        self._post(partial(setattr, thought, "answer", answer), self._room.code)

    def _play(self, match: Match, thought: _Thought) -> None:
        room, limits, answer = self._room, self._limits, thought.answer
        if isinstance(answer, TimeoutError):
            name = match.players[thought.seat].name
            room.abandon(f"{name} did not move within {limits.computer_wait:g} s.")
        elif isinstance(answer, Exception):
            raise LudologError(str(answer))
        elif match.record.last.seq >= limits.match_events:
            room.abandon(f"A match ends at {limits.match_events:,} events.")
        else:
            room.play_computer(thought.seat, answer)
