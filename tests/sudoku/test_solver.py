from random import Random

import pytest

from ludolog.api import Work
from ludolog_sudoku.grid import read_grid, write_grid
from ludolog_sudoku.rules import Setup
from ludolog_sudoku.shape import shape_for, shape_of
from ludolog_sudoku.solver import TooHard, a_solution, solve
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, TWO_WAYS, count, solves

LISTS = ["top95", "hardest375", "17clue_sample"]
LISTS += [f"exchange_{bank}" for bank in ("easy", "medium", "hard", "diabolical")]


def test_there_are_288_grids_of_size_4():
    assert count("." * 16, 1000) == 288


def test_counting_stops_at_the_limit():
    assert [count("." * 81, limit) for limit in (1, 2, 50)] == [1, 2, 50]
    assert [count(text, 10) for text in (SMALL, SMALL_SOLUTION, TWO_WAYS)] == [1, 1, 2]


def test_a_clash_is_no_solution_and_is_named():
    answer = GAME.solve(Setup("1..1" + "." * 12), 2, Work())
    assert (answer.count, answer.text) == (0, None)
    assert answer.note == "r1c1 and r1c4 clash: both are 1, in row 1."


def test_every_published_count(corpus):
    text = (corpus / "sudoku" / "tdoku_solution_counts.txt").read_text()
    records = [line.split(":") for line in text.splitlines()]
    for puzzle, (_, total, *solution) in zip(GAME.read_puzzles(text), records, strict=True):
        answer = GAME.solve(puzzle.setup, 1000, Work())
        assert answer.count == int(total)
        if total == "1":
            assert [answer.text] == solution


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.slow
def test_each_listed_puzzle_has_one_solution(corpus, name):
    text = (corpus / "sudoku" / f"{name}.txt").read_text()
    puzzles = GAME.read_puzzles(text)
    assert len(puzzles) == len(text.strip().splitlines())
    for puzzle in puzzles:
        answer = GAME.solve(puzzle.setup, 2, Work())
        assert answer.count == 1
        assert solves(answer.text, puzzle.setup.givens)


@pytest.mark.parametrize("size", [4, 9, 16])
def test_random_solutions_are_valid_and_differ(size):
    blank = (0,) * size**2
    grids = {
        write_grid(a_solution(shape_of(blank), blank, Work(), Random(seed))) for seed in range(8)
    }
    assert len(grids) > 5
    assert all(solves(grid, write_grid(blank)) for grid in grids)


def test_the_solver_gives_up_past_its_effort(corpus):
    hard = read_grid((corpus / "sudoku" / "hardest375.txt").read_text().split()[0])
    with pytest.raises(TooHard, match="limit of effort"):
        solve(shape_of(hard), hard, 2, Work(), effort=3)


def test_a_long_count_can_be_cancelled():
    class Cancelled(Work):
        def progress(self, done=None, text=""):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solve(shape_for(9), (0,) * 81, 10**9, Cancelled())
