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


@pytest.mark.parametrize(
    ("size", "level", "tallies"),
    [(12, "hard", "all"), (15, "medium", "all"), (15, "easy", "hidden")]
    + [(size, level, "hidden") for size in (6, 8) for level in LEVELS],
)
def test_so_has_a_large_one_or_one_with_hidden_tallies(size, level, tallies):
    setup = generate(size, level, tallies=tallies)
    hidden = size // 3 if tallies == "hidden" else 0
    assert setup.row_tallies.count(None) == setup.col_tallies.count(None) == hidden
    assert PUZZLE.solve(setup, 2, Work()).count == 1
    assert next(n for n in LEVELS if yields(setup, n, Work())) == level
    (read,) = PUZZLE.read_puzzles(PUZZLE.position(PUZZLE.start(setup)))
    assert read.setup == setup
    assert (read.options["size"], read.options.get("tallies", "all")) == (size, tallies)


def test_size_ten_has_both_fleets():
    assert generate(10, "easy").fleet == (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
    assert generate(10, "easy", "five").fleet == (5, 4, 3, 3, 2)


def test_a_seed_gives_one_puzzle():
    assert generate(8, "hard") == generate(8, "hard") != generate(8, "hard", seed=2)
