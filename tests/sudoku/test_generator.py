from random import Random

import pytest

from ludolog.api import BadOption, Work
from ludolog.engine.rules import Rules
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.shape import shape_of
from ludolog_sudoku.techniques import grade
from tests.sudoku.puzzles import GAME, count, dealt, solves


def share(setup):
    return setup.givens.count(".") / len(setup.givens)


def rating(setup):
    grid = read_grid(setup.givens)
    return grade(shape_of(grid, setup.layout), grid, read_grid(setup.solution), Work())[0]


@pytest.mark.parametrize(
    ("size", "level", "least", "most", "easiest", "hardest"),
    [
        (4, "easy", 0.25, 0.25, 1, 2.3),
        (4, "medium", 0.5, 0.5, 1, 2.3),
        (4, "hard", 0.75, 0.75, 1, 3.1),
        (9, "easy", 0.24, 0.26, 1, 2.3),
        (9, "medium", 0.49, 0.51, 1, 2.3),
        (9, "hard", 0.70, 0.76, 2.6, 3.1),
        (9, "expert", 0.70, 0.76, 3.2, 4.5),
        (16, "easy", 0.25, 0.25, 1, 2.3),
        (16, "medium", 0.5, 0.5, 1, 2.3),
        (16, "hard", 0.57, 0.75, 1, 4.5),
    ],
)
def test_a_level_sets_the_share_and_the_techniques(size, level, least, most, easiest, hardest):
    for seed in range(3 if size == 16 else 15):
        setup = dealt(size, level, seed)
        assert least <= share(setup) <= most
        assert count(setup.givens) == 1
        assert solves(setup.solution, setup.givens)
        assert easiest <= rating(setup) <= hardest


def test_hard_stops_where_uniqueness_does():
    givens = dealt(9, "hard").givens
    cells = [cell for cell, symbol in enumerate(givens) if symbol != "."]
    assert {count(f"{givens[:cell]}.{givens[cell + 1 :]}") for cell in cells} == {2}


def test_a_seed_gives_one_puzzle():
    assert dealt(9, "expert", 5) == dealt(9, "expert", 5) != dealt(9, "expert", 6)


@pytest.mark.parametrize(("level", "odds"), [("easy", 0.25), ("medium", 0.5), ("hard", 0.75)])
def test_random_holes_keep_to_the_odds(level, odds):
    setups = [dealt(9, level, seed, "random") for seed in range(100)]
    assert sum(map(share, setups)) / 100 == pytest.approx(odds, abs=0.02)
    assert len(set(map(share, setups))) > 10
    assert all(solves(setup.solution, setup.givens) for setup in setups)


def test_random_holes_always_leave_something_to_do():
    assert all("." in dealt(4, "easy", seed, "random").givens for seed in range(400))


@pytest.mark.parametrize("options", [{"size": 4}, {"size": 16}, {"holes": "random"}])
def test_expert_is_a_unique_9x9(host, options):
    with pytest.raises(BadOption):
        host.new("sudoku", {"level": "expert", **options})


def test_dealing_can_be_cancelled():
    class Cancelled(Work):
        def progress(self, done=None, text=""):
            raise InterruptedError

    options = Rules(GAME).resolve({"size": 16, "level": "hard"})
    with pytest.raises(InterruptedError):
        GAME.generate(options, Random(0), Cancelled())
