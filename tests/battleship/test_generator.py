import pytest

from ludolog.api import Work
from ludolog_battleship.puzzle.generator import yields
from ludolog_battleship.puzzle.logic import LEVELS
from tests.battleship.playing import PUZZLE, generate, setup_of


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("size", "fleet"), [*((n, "usual") for n in range(6, 11)), (10, "five")])
def test_a_puzzle_has_one_solution_and_needs_its_level(size, fleet, level):
    for seed in range(3):
        setup = generate(size, level, fleet, seed)
        assert (setup.rows, setup.cols) == (size, size)
        assert PUZZLE.solve(setup, 2, Work()).count == 1
        assert next(n for n in LEVELS if yields(setup, n, Work())) == level
        state = PUZZLE.start(setup)
        assert PUZZLE.outcome(state, 0) is None
        assert setup_of(PUZZLE.position(state)) == setup


def test_the_largest_size_has_both_fleets():
    assert generate(10, "easy").fleet == (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
    assert generate(10, "easy", "five").fleet == (5, 4, 3, 3, 2)


def test_a_seed_gives_one_puzzle():
    assert generate(8, "hard") == generate(8, "hard") != generate(8, "hard", seed=2)
