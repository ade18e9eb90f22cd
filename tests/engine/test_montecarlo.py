from random import Random

import pytest

from ludolog import api
from ludolog.engine.montecarlo import BUDGETS, choose


class Nim(api.Game):
    """Take 1 to 3 of a heap; the last one wins. A state is the heap and the seat to move."""

    info = api.Info(id="nim", title="Nim", seats=2)
    generate = start = scene = None
    applied = 0

    def turn(self, state):
        return state[1]

    def legal_moves(self, view, seat):
        return range(1, min(view[0], 3) + 1)

    def apply(self, state, seat, move):
        self.applied += 1
        return state[0] - move, 1 - seat

    def outcome(self, state, tally):
        return None if state[0] else api.Outcome((1 - state[1],))


class Bet(Nim):
    """Seat 0 picks a number, and wins if a die then shows at most that."""

    def turn(self, state):
        return api.CHANCE if state else 0

    def legal_moves(self, view, seat):
        return [1, 5, 2]

    def chance(self, state, rng):
        return rng.randint(1, 6)

    def apply(self, state, seat, move):
        return (*state, move)

    def outcome(self, state, tally):
        return api.Outcome((int(state[1] > state[0]),)) if len(state) == 2 else None


class Endless(Nim):
    def turn(self, state):
        return 0, 1

    def apply(self, state, seat, move):
        return super().apply(state, seat, 0)


@pytest.mark.parametrize("heap", [2, 5, 6, 7, 9, 10, 11])
def test_it_finds_the_winning_move_of_nim(heap):
    assert choose(Nim(), (heap, 1), 1, "medium", Random(heap), api.Work()) == heap % 4


def test_it_weighs_chance():
    assert {choose(Bet(), (), 0, "easy", Random(seed), api.Work()) for seed in range(10)} == {5}


@pytest.mark.parametrize(("level", "budget"), [("easy", "easy"), (None, "medium"), (7, "medium")])
def test_work_is_bounded_even_if_the_game_never_ends(level, budget):
    game = Endless()
    assert choose(game, (9, 0), 0, level, Random(1), api.Work()) in (1, 2, 3)
    assert 0.9 * BUDGETS[budget] < game.applied < BUDGETS[budget] + 500


def test_a_seed_gives_one_move():
    moves = [
        [choose(Nim(), (60, 0), 0, "easy", Random(n), api.Work()) for n in range(8)] for _ in "ab"
    ]
    assert moves[0] == moves[1]
