"""Has a match's lines reviewed in the background, one at a time, and keeps the answers."""

from functools import partial

from attrs import define, frozen

from ludolog.api import Game, LudologError, Review
from ludolog.base.workers import Job, Runner
from ludolog.matches.playback import Playback
from ludolog.matches.record import Position

LONGEST = 5_000
"""Moves, on all lines. A review takes the views around each, which are made on the UI thread."""

_Line = tuple[Position, int]


@define
class Waiting:
    """A review under way."""

    line: _Line
    done: float | None = None
    job: Job | None = None


@frozen
class Missing:
    """Why there is no review, and whether asking again may help."""

    reason: str
    retry: bool = False


class Reviews:
    """The reviews of one match, by line and viewer."""

    def __init__(self, match: Playback, runner: Runner) -> None:
        self._match, self._runner = match, runner
        self._known: dict[_Line, Review | Missing] = {}
        self._waiting: Waiting | None = None

    def of(self, end: Position, viewer: int) -> Review | Waiting | Missing:
        """Return the review of the line to a position, and start on it if there is none."""
        line = end, viewer
        if line in self._known:
            return self._known[line]
        if self._waiting is None or self._waiting.line != line:
            self.close()
            try:
                self._start(line)
            except LudologError as error:
                self._known[line] = Missing(str(error))
        return self._waiting or self._known[line]

    def cancel(self) -> None:
        if self._waiting is not None:
            self._finish(self._waiting.line, Missing("The review was cancelled.", retry=True))

    def retry(self) -> None:
        self._known = {line: old for line, old in self._known.items() if isinstance(old, Review)}

    def close(self) -> None:
        if self._waiting is not None and self._waiting.job is not None:
            self._waiting.job.cancel()
        self._waiting = None

    def _start(self, line: _Line) -> None:
        match, moves = self._match, line[0].depth
        if not match.reviewable:
            over = "this match or its ranked original" if match.unranked else "the match"
            raise LudologError(f"The review opens when {over} is over. Now it would be a hint.")
        if not moves:
            raise LudologError("There are no moves to review.")
        if len(match.record.positions) - 1 > LONGEST:
            raise LudologError(f"Only matches of up to {LONGEST:,} moves are reviewed.")
        call = match.rules.job(Game.review, match.played(*line))
        waiting = self._waiting = Waiting(line)

        def advance(share: float | None, _text: str) -> None:
            waiting.done = share

        waiting.job = self._runner.submit(
            call,
            partial(self._finish, line),
            lambda error: self._finish(line, Missing(str(error), retry=True)),
            advance,
        )

    def _finish(self, line: _Line, result: Review | Missing) -> None:
        self.close()
        self._known[line] = result
