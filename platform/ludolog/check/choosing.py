"""Chooses among moves so that a match goes on, and goes where it has not been."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import inf
from random import Random
from typing import Any

from ludolog.api import Game
from ludolog.check import refusals
from ludolog.check.foresight import ahead
from ludolog.check.novelty import Novelty
from ludolog.check.watched import Watched
from ludolog.engine.rules import Rules
from ludolog.matches.match import Match

REFUSED, LOSES, DRAWS, WINS = -4, -3, -2, -1
"""The merits of steps that do not let the match go on. Any other has its novelty, from 0 up."""
_COMPARED = 12
_OWN_BOT_MOVES = 40


class Chooser:
    def __init__(self, match: Match, rules: Watched, rng: Random) -> None:
        self._match, self._rules, self._rng = match, rules, rng
        self._unwatched = Rules(rules.game, rules.cache)
        self._met, self._bot_moves = 1, 0
        self.novelty = Novelty()
        self.late = False
        """Whether the match may end."""

    def let_end(self) -> None:
        """From now on take a win. All is new again, as the way to one may have been walked."""
        self.late, self.novelty = True, Novelty()

    def take_in(self) -> None:
        """Learn from the moves that have been made since the last call."""
        match = self._match
        for position in islice(match.record.positions.values(), self._met, None):
            before = match.state(position.parent or position)
            self.novelty.meet(before, position.move, match.state(position))
            self._rules.reached.use("move", position.name)
            self._rules.reached.use("seat", position.seat)
        self._met = len(match.record.positions)

    def legal(self, seat: int) -> list[Any]:
        rules, match = self._rules, self._match
        if not rules.can(Game.legal_moves):
            return []
        view = rules.call(Game.view, match.state(match.cursor), seat)
        if not (moves := list(rules.call(Game.legal_moves, view, seat))):
            text = "legal_moves() is empty, yet there is no outcome. End the match, or pass."
            rules.note("illegal moves", "empty", text)
        return moves

    def ends_early(self, seat: int, moves: Sequence[Any]) -> bool:
        then = None if self.late else ahead(self._unwatched, self._match, seat, moves)
        return bool(then and then.outcome)

    def best(self, seat: int, steps: Sequence[Sequence[Any]]) -> tuple[int, float]:
        """Return the index and the merit of the best of some steps, once enough are compared."""
        best: tuple[float, int] = (-inf, 0)
        for index, moves in enumerate(steps):
            best = max(best, (self._merit(seat, moves) + self._rng.random() / 1000, index))
            if index >= _COMPARED and best[0] >= 0:
                break
        return best[1], best[0]

    def best_move(
        self, seat: int, moves: list[Any], first: Sequence[Any] = ()
    ) -> tuple[Any, float]:
        """Return a move and its merit. Those that come `first` are sure to be compared."""
        steps = [(it,) for it in (*first[: _COMPARED // 2], *self._rng.sample(moves, len(moves)))]
        index, merit = self.best(seat, steps)
        if self._rules.can(Game.legal_moves):  # One that is refused is never the best.
            state = self._match.state(self._match.cursor)
            refusals.check_listed(self._rules, state, seat, [it for (it,) in steps[:4]])
        return steps[index][0], merit

    def for_bot(self, seat: int, think: Callable[[], Any]) -> Any:
        """Let a computer make only its first moves. It would else take long, and win early."""
        self._bot_moves += 1
        if not self._rules.can(Game.legal_moves):
            return think()
        if self._bot_moves <= (_OWN_BOT_MOVES if self._rules.can(Game.bot) else 1):
            move = think()
            if not self.ends_early(seat, [move]):
                return move
        self.take_in()
        moves = self.legal(seat)
        return self.best_move(seat, moves)[0] if moves else think()

    def _merit(self, seat: int, moves: Sequence[Any]) -> float:
        match = self._match
        if (then := ahead(self._unwatched, match, seat, moves)) is None:
            return REFUSED
        if then.outcome is None:
            return self.novelty.of(match.state(match.cursor), moves, then.state)
        self._rules.call(Game.outcome, then.state, then.tally)  # So that its fields are checked.
        if seat not in then.outcome.winners:
            return LOSES if then.outcome.winners else DRAWS
        return inf if self.late else WINS
