import subprocess
import sys

import pytest

from ludolog.api import Figure, Work
from ludolog.api.kit import Effort
from ludolog_sliding import solver
from ludolog_sliding.hints import advise
from ludolog_sliding.rules import SIZES, Deal, is_solved, slide_all
from ludolog_sliding.solver import arrays, beam, small
from tests.sliding.boards import (
    GAME,
    Cancelled,
    Impatient,
    dealt,
    follow,
    line_of,
    scrambled,
    solution,
)


@pytest.fixture(autouse=True)
def no_numpy(monkeypatch):
    """Make importing NumPy fail, also through the modules that have already imported it."""
    monkeypatch.setitem(sys.modules, "numpy", None)
    for name in ("beam_arrays", "fifteen", "patterns"):
        monkeypatch.delitem(sys.modules, f"{solver.__name__}.{name}", raising=False)
        monkeypatch.delattr(solver, name, raising=False)
    arrays.available.cache_clear()
    yield
    arrays.available.cache_clear()


def test_the_game_loads_and_hints_in_a_process_that_refuses_numpy():
    script = """
import sys
class Refuse:
    def find_spec(self, name, *rest):
        if name == "numpy":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Refuse())
from ludolog.api import Work
from ludolog_sliding import ludolog_games
(game,) = ludolog_games()
print(game.hint(game.start(game.setup_type((*range(1, 15), 0, 15))), 0, Work()).moves[0].tile)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "15\n", done.stderr


def test_warming_up_does_nothing(cold):
    GAME.warm_up(dealt(4, 1), cold)
    assert not list(cold.cache.iterdir())


@pytest.mark.parametrize(
    "tiles",
    [
        dealt(3, 1),
        dealt(4, 2),
        pytest.param(scrambled(6, 40, 1), marks=pytest.mark.slow),
        pytest.param(scrambled(10, 40, 1), marks=pytest.mark.slow),
    ],
    ids=len,
)
def test_following_hints_finishes(tiles):
    assert is_solved(follow(tiles, Work())[-1])


@pytest.mark.parametrize("size", [5, pytest.param(10, marks=pytest.mark.slow)])
def test_the_plans_behind_hints_solve_a_deal(size):
    tiles = dealt(size, 3)
    for _ in range(60):
        tiles = slide_all(tiles, advise(tiles, Work()).moves)
    assert is_solved(tiles)


def test_a_4x4_solution_is_short_but_not_called_the_best(cold):
    tiles = dealt(4, 1)
    moves, optimal = solution(tiles, cold)
    assert 52 <= len(moves) <= 60
    assert optimal is False
    par = GAME.par(Deal(tuple(tiles)), 90, cold)
    assert par == f"90 moves; the solver found a way in {len(moves)}"
    assert not list(cold.cache.iterdir())


@pytest.mark.parametrize("size", SIZES)
def test_a_nearly_solved_board_still_gets_a_proved_par(size):
    tiles = scrambled(size, 3, 1)
    assert GAME.par(Deal(tuple(tiles)), 5, Work()) == "5 moves; the best is 3"


@pytest.mark.slow
def test_the_largest_board_is_played_out_by_a_short_way():
    tiles = dealt(10, 1)
    moves = [move.tile for move in GAME.play_out(tiles, Work())]
    assert is_solved(slide_all(tiles, moves))
    assert len(moves) < 2.4 * small.manhattan(tiles)


@pytest.mark.parametrize("size", [4, 5, 6])
@pytest.mark.parametrize("style", beam.STYLES)
def test_a_beam_too_narrow_to_place_a_line_still_finishes(size, style):
    tiles = dealt(size, size)
    assert is_solved(slide_all(tiles, beam.solve(tiles, style, 1, Effort(Work()))))


@pytest.mark.slow
def test_a_4x4_review_is_exact_near_the_goal_and_estimates_the_rest(cold):
    start = dealt(4, 1)
    moves = beam.solve(start, beam.STYLES[0], 1, Effort(Work()))
    result = GAME.review(line_of(start, moves), cold)
    assert result.values[-3:] == (2, 1, 0)
    assert result.figures == (Figure("Best found", result.values[0]),)
    assert 0 in result.estimates
    for number in result.estimates:
        tiles = slide_all(start, moves[:number])
        assert small.manhattan(tiles) <= result.values[number] <= len(moves) - number
    assert not list(cold.cache.iterdir())


def test_a_beam_can_be_cancelled():
    with pytest.raises(Cancelled):
        beam.solve(dealt(10, 1), beam.STYLES[0], 100, Effort(Impatient()))
