import pytest

from ludolog.api import Clue, Hint, Work
from ludolog.api.kit import Effort
from ludolog_sliding.hints import advise
from ludolog_sliding.rules import Slide, is_solved, slide, slide_all
from ludolog_sliding.solver import fifteen, patterns, small, stages
from ludolog_sliding.solver.corner import is_placed, lines, unsolved_corner
from tests.sliding.boards import GAME, board, dealt, follow, scrambled, solution, solved


def test_a_hint_names_one_tile_and_says_why():
    text = "Slide 5 left. The shortest solution from here takes 2 moves."
    assert GAME.hint(board("1 2 3 4 0 5 7 8 6"), 0, Work()) == Hint((Clue(text, 5),), (Slide(5),))
    assert GAME.hint(solved(3), 0, Work()).moves == ()


def test_a_hint_that_is_not_proved_does_not_claim_to_be_shortest(cold):
    (clue,) = GAME.hint(dealt(4, 1), 0, cold).clues
    assert clue.text == "Slide 9 down. This way takes 27 moves to place tiles 1, 2, 3 and 4."
    assert not list(cold.cache.iterdir())


@pytest.mark.parametrize("tiles", [dealt(2, 1), dealt(3, 1), board("8 6 7 2 5 4 3 0 1")], ids=len)
def test_hints_on_a_small_board_are_optimal(tiles):
    assert len(follow(tiles, Work())) - 1 == len(solution(tiles, Work())[0])


@pytest.mark.parametrize(("size", "seed"), [(4, 2), (5, 1)])
@pytest.mark.slow
def test_following_hints_finishes_without_the_tables(cold, size, seed):
    assert is_solved(follow(dealt(size, seed), cold)[-1])


def test_following_hints_finishes_if_the_tables_arrive_on_the_way(cold, warm):
    halfway = follow(dealt(4, 3), cold, most=7)[-1]
    rest = follow(halfway, warm)
    assert is_solved(rest[-1])
    assert len(rest) - 1 <= len(solution(halfway, warm)[0]) + 6


@pytest.mark.parametrize("size", [*range(4, 11), (2, 7), (10, 2), (3, 10), (7, 5), (9, 10)])
def test_each_stage_keeps_the_earlier_ones_and_a_move_shortens_it_by_one(size):
    tiles, placed, effort = dealt(size, 1), [], Effort(Work())
    while not all(is_placed(tiles, line) for line in lines(tiles.shape)):
        stage, moves = stages.next_stage(tiles, effort)
        assert not set(moves) & set(placed)
        if len(moves) > 1:
            again, rest = stages.next_stage(slide(tiles, moves[0]), effort)
            assert (again, len(rest)) == (stage, len(moves) - 1)
        tiles = slide_all(tiles, moves)
        placed += stage
        assert all(tiles[tile - 1] == tile for tile in placed)
    assert len(unsolved_corner(tiles, 9)[0]) < len(tiles)


def test_the_plans_behind_hints_solve_the_largest_board(cold):
    tiles = dealt(10, 2)
    for _ in range(60):
        tiles = slide_all(tiles, advise(tiles, cold).moves)
    assert is_solved(tiles)


def test_a_slip_on_a_large_board_is_simply_taken_back(cold):
    assert len(follow(scrambled(10, 14, 3), cold)) - 1 <= 14


@pytest.mark.parametrize("seed", range(4))
def test_a_search_never_costs_more_after_its_own_first_move(warm, seed):
    tables = patterns.ready(warm.cache)

    def with_tables(tiles, effort):
        length = len(fifteen.shortest(tiles, tables, Effort(Work())))
        return fifteen.within(tiles, length, tables, effort, width=10**9)

    for search, steps in ((small.shortest, 24), (with_tables, 44)):
        tiles, costs = scrambled(4, steps, seed), []
        while not is_solved(tiles):
            effort = Effort(Work(), 10**9)
            tiles = slide(tiles, search(tiles, effort)[0])
            costs.append(10**9 - effort.left)
        assert costs == sorted(costs, reverse=True)
