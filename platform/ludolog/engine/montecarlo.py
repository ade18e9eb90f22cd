"""The computer player of any game that lists its legal moves: Monte Carlo tree search.

It plays random games from the position, and spends more of them on the moves that do well (UCT).
Wins and losses that it proves on the way are exact, so it sees short tactics that averages blur.
"""

from math import log, sqrt
from random import Random
from typing import Any

from ludolog.api import CHANCE, Game, Work

BUDGETS = {"easy": 1_500, "medium": 15_000, "hard": 120_000}
"""The moves that a search may look at. Work and not time, so that a seed gives one answer."""
_MAX_PLAYOUT = 400
"""A random game that is longer than this counts as a draw."""
_EXPLORATION = 1.0

_Shares = tuple[float, ...]
"""What each seat gets from a game: 1 for a win, 0 for a loss and a half for a draw."""


class _Node:
    __slots__ = ("children", "proved", "seat", "state", "totals", "untried", "visits")

    def __init__(self, state: Any, seat: int, proved: _Shares | None, seats: int) -> None:
        self.state = state
        self.seat = seat
        self.proved = proved
        self.untried: list[Any] | None = None
        self.children: list[tuple[Any, _Node]] = []
        self.visits = 0
        self.totals = [0.0] * seats


def choose(game: Game, state: Any, seat: int, level: object, rng: Random, work: Work) -> Any:
    """Return a move for a seat. A level that `BUDGETS` lacks plays as "medium"."""
    moves = game.legal_moves(state, seat)
    if not moves:
        raise ValueError("legal_moves() is empty, yet the match is not over")
    if len(moves) == 1:
        return moves[0]
    search = _Search(game, rng)
    root = _Node(state, seat, None, len(search.draw))
    budget = BUDGETS.get(str(level), BUDGETS["medium"])
    while search.spent < budget and root.proved is None:
        work.progress(search.spent / budget)
        search.grow(root)

    def merit(branch: tuple[Any, _Node]) -> tuple[float, int]:
        child = branch[1]
        # Of lost moves, the one that took longest to refute gives the opponent most ways to err.
        known = 0.5 if child.proved is None else child.proved[seat]
        return known, child.visits

    if root.proved is None:
        # A proved draw is visited as often as it deserves, so visits weigh it against the rest.
        return max(root.children, key=lambda b: (merit(b)[0] > 0, b[1].visits))[0]
    return max(root.children, key=merit)[0]


class _Search:
    def __init__(self, game: Game, rng: Random) -> None:
        self.game = game
        self.rng = rng
        self.spent = 0
        self.draw: _Shares = (0.5,) * (game.info.most_seats or game.info.seats)

    def grow(self, root: _Node) -> None:
        """Walk down to a new position, play a random game from it, and carry the result up."""
        path = [root]
        while path[-1].proved is None and (path[-1].visits or len(path) == 1):
            if (child := self._descend(path[-1])) is None:
                path[-1].proved = self.draw
            else:
                path.append(child)
        self.spent += len(path)
        shares = path[-1].proved or self._play_out(path[-1].state)
        for node in reversed(path):
            node.visits += 1
            node.totals = [total + share for total, share in zip(node.totals, shares, strict=True)]
            if path[-1].proved and node.proved is None and node.seat != CHANCE:
                node.proved = _proof(node)

    def _descend(self, node: _Node) -> _Node | None:
        if node.seat == CHANCE:
            move = self.game.chance(node.state, self.rng)
            known = next((child for old, child in node.children if old == move), None)
            return known or self._add(node, move)
        if node.untried is None:
            node.untried = list(self.game.legal_moves(node.state, node.seat))
            self.rng.shuffle(node.untried)
        if node.untried:
            return self._add(node, node.untried.pop())
        seat, doubt = node.seat, _EXPLORATION * sqrt(log(node.visits))

        def promise(child: _Node) -> float:
            if child.proved is not None:
                return child.proved[seat]
            return child.totals[seat] / child.visits + doubt / sqrt(child.visits)

        return max((child for _, child in node.children), key=promise, default=None)

    def _add(self, parent: _Node, move: Any) -> _Node:
        state = self.game.apply(parent.state, parent.seat, move)
        result = self._result(state)
        child = _Node(state, CHANCE if result else self._mover(state), result, len(self.draw))
        parent.children.append((move, child))
        return child

    def _play_out(self, state: Any) -> _Shares:
        game, rng = self.game, self.rng
        for _ in range(_MAX_PLAYOUT):
            self.spent += 1
            if (seat := self._mover(state)) == CHANCE:
                move = game.chance(state, rng)
            elif moves := game.legal_moves(state, seat):
                move = rng.choice(moves)
            else:
                break
            state = game.apply(state, seat, move)
            if result := self._result(state):
                return result
        return self.draw

    def _mover(self, state: Any) -> int:
        seats = self.game.turn(state)
        return self.rng.choice(seats) if isinstance(seats, tuple) else seats

    def _result(self, state: Any) -> _Shares | None:
        outcome = self.game.outcome(state, self.game.first_tally)
        if outcome is None:
            return None
        if not outcome.winners:
            return self.draw
        return tuple(float(seat in outcome.winners) for seat in range(len(self.draw)))


def _proof(node: _Node) -> _Shares | None:
    """A position is settled once its seat has a sure win, or every move is settled."""
    proofs = [child.proved for _, child in node.children if child.proved is not None]
    best = max(proofs, key=lambda shares: shares[node.seat], default=None)
    complete = not node.untried and len(proofs) == len(node.children)
    return best if best is not None and (complete or best[node.seat] == 1) else None
