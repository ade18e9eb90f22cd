import csv
from collections import Counter
from random import Random

import pytest

from ludolog.api import Work
from ludolog.api.kit import Effort
from ludolog.base.progress import Reporting
from ludolog_sliding.rules import SIZES, Deal, is_solved, slide_all
from ludolog_sliding.solver import beam, fifteen, patterns, routes, small
from tests.sliding.boards import (
    GAME,
    Cancelled,
    Impatient,
    board,
    dealt,
    line_of,
    published,
    scrambled,
    solution,
    solved,
    square,
)

HARDEST_FIFTEEN = board("0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1")


@pytest.mark.parametrize(("place", "gap"), [("corner", 8), ("edge", 7), ("centre", 4)])
def test_the_eight_puzzle_has_the_published_number_of_positions_at_each_depth(corpus, place, gap):
    with (corpus / "sliding" / "eight_puzzle_depths.csv").open(newline="") as file:
        expected = {
            int(row["depth"]): int(row[f"goal_blank_{place}"] or 0) for row in csv.DictReader(file)
        }
    goal = square((*range(1, gap + 1), 0, *range(gap + 1, 9)))
    assert Counter(small.depths(goal, Effort(Work())).values()) == Counter(expected)


@pytest.mark.parametrize("size", [2, 3])
def test_small_boards_are_solved_optimally_at_every_depth(size):
    found = sorted(small.depths(solved(size), Effort(Work())).items())
    Random(1).shuffle(found)
    tried = Counter({0: 3})
    for tiles, depth in found:
        tried[depth] += 1
        if tried[depth] <= 3:
            moves, optimal = solution(square(tiles), Work())
            assert (len(moves), optimal) == (depth, True)
    assert max(tried) == {2: 6, 3: 31}[size]


@pytest.mark.parametrize("number", [*range(1, 101, 9), 42, 79])
def test_korfs_instances_have_their_published_lengths(corpus, warm, number):
    tiles, length = published(corpus / "sliding" / "korf100.csv")[number]
    moves, optimal = solution(tiles, warm)
    assert (len(moves), optimal) == (length, True)


@pytest.mark.parametrize("width", [3, fifteen.WIDTH])
def test_the_two_optimal_solvers_agree(warm, width):
    tables, effort = patterns.ready(warm.cache), Effort(Work())
    for seed in range(25):
        tiles = scrambled(4, seed + 1, seed)
        length = len(small.shortest(tiles, effort))
        assert small.manhattan(tiles) <= fifteen.lower_bound(tiles, tables) <= length
        assert fifteen.within(tiles, length - 2, tables, effort, width) is None
        moves = fifteen.within(tiles, length, tables, effort, width)
        assert len(moves) == length
        assert is_solved(slide_all(tiles, moves))


@pytest.mark.parametrize("number", [2, 5])
def test_a_24_puzzle_is_solved_within_half_again_of_optimal(corpus, number):
    tiles, length = published(corpus / "sliding" / "korf_taylor_24puzzle.csv")[number]
    moves, optimal = solution(tiles, Work())
    assert length <= len(moves) <= 1.5 * length
    assert optimal is False


def test_the_largest_board_gets_a_short_solution():
    tiles = dealt(10, 1)
    moves, optimal = solution(tiles, Work())
    assert len(moves) < 2.2 * small.manhattan(tiles)
    assert optimal is False


@pytest.mark.parametrize("size", range(4, 9))
@pytest.mark.parametrize("style", beam.STYLES)
def test_a_beam_too_narrow_to_place_a_line_still_finishes(size, style):
    tiles = dealt(size, size)
    assert is_solved(slide_all(tiles, beam.solve(tiles, style, 1, Effort(Work()))))


@pytest.mark.parametrize("size", SIZES)
def test_a_nearly_solved_board_of_any_size_gets_a_proved_solution(size, cold):
    moves, optimal = solution(scrambled(size, 10, 1), cold)
    assert len(moves) <= 10
    assert optimal is True
    assert not list(cold.cache.iterdir())


def test_a_solved_board_needs_no_moves():
    answer = GAME.solve(Deal((1, 2, 3, 0)), 2, Work())
    assert (answer.count, answer.text, answer.optimal) == (1, "", True)


def test_an_unsolvable_board_is_an_answer():
    answer = GAME.solve(Deal(tuple(range(16))), 2, Work())
    assert (answer.count, answer.text) == (0, None)
    assert "gap first" in answer.note


def test_playing_out_is_optimal_with_the_tables_and_does_not_wait_for_them(warm, cold):
    tiles = dealt(4, 1)
    quick, best = GAME.play_out(tiles, cold), GAME.play_out(tiles, warm)
    assert not list(cold.cache.iterdir())
    assert len(quick) >= len(best) == len(solution(tiles, warm)[0])
    for moves in (quick, best):
        assert is_solved(line_of(tiles, [move.tile for move in moves])[-1].after)


def test_a_proof_past_its_limit_gives_way_to_an_unproved_solution(warm):
    route = routes.route(HARDEST_FIFTEEN, warm, limit=100_000)
    assert not route.optimal
    assert is_solved(slide_all(HARDEST_FIFTEEN, route.moves))


def test_par_calls_a_length_the_best_only_if_it_is_proved(warm):
    hardest = Deal(tuple(board("8 6 7 2 5 4 3 0 1")))
    assert GAME.par(hardest, 61, warm) == "61 moves; the best is 31"
    assert GAME.par(hardest, 31, warm) == "31 moves: the best possible"
    assert GAME.par(Deal((1, 2, 0, 3)), 1, warm) == "1 move: the best possible"
    assert GAME.par(Deal(tuple(dealt(4, 1))), 90, warm) == "90 moves; the best is 52"
    assert GAME.par(Deal(tuple(dealt(5, 1))), 300, warm).startswith("300 moves; the solver found")


@pytest.mark.parametrize(
    "tiles", [board("8 6 7 2 5 4 3 0 1"), HARDEST_FIFTEEN, dealt(10, 1)], ids=len
)
def test_solving_can_be_cancelled(warm, tiles):
    with pytest.raises(Cancelled):
        solution(tiles, Impatient(warm.cache))


def test_a_cancelled_build_leaves_nothing(cold):
    with pytest.raises(Cancelled):
        GAME.warm_up(dealt(4, 1), Impatient(cold.cache))
    assert not list(cold.cache.iterdir())
    assert patterns.ready(cold.cache) is None


def test_a_long_proof_shows_that_it_moves_and_can_be_stopped(warm):
    def report(done, text):
        if "million" in text:
            raise Cancelled(text)

    with pytest.raises(Cancelled, match=r"a solution of \d+ moves: 10 million positions so far"):
        GAME.solve(Deal(tuple(HARDEST_FIFTEEN)), 2, Reporting(warm.cache, report))
