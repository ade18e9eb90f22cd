import re

import pytest

from ludolog.api import Figure, Work
from ludolog.api.kit import Effort
from ludolog_sliding import review
from ludolog_sliding.rules import heading, movable, slide, slide_all
from ludolog_sliding.solver import beam
from ludolog_sliding.solver.small import manhattan
from tests.sliding.boards import GAME, board, dealt, line_of, scrambled, solution, wander


def positions(line):
    return [line[0].before, *(played.after for played in line)]


def test_a_detour_is_marked_and_counted():
    result = GAME.review(line_of(board("1 2 3 4 0 5 7 8 6"), [2, 2, 5, 6]), Work())
    assert (result.title, result.values) == ("Moves still needed", (2, 3, 2, 1, 0))
    assert {number: remark.tone for number, remark in result.remarks.items()} == {1: "bad"}
    assert result.figures == (Figure("Best", 2),)
    assert result.summary == "Wasted moves: 1, which made the way 2 longer."
    assert not result.estimates


@pytest.mark.parametrize("size", [3, 4, (2, 4), (2, 5), (4, 3)], ids=str)
def test_each_wasted_move_names_one_that_is_on_a_shortest_way(size, warm):
    start = scrambled(size, 24, 1)
    line = line_of(start, wander(start, 12, 2))
    result = GAME.review(line, warm)
    assert result.remarks and not result.estimates
    for number, remark in result.remarks.items():
        tile, way = re.match(r"Wasted\. Better: (\d+) (\w+)", remark.text).groups()
        before = line[number - 1].before
        assert heading(before, int(tile)) == way
        assert len(solution(slide(before, int(tile)), warm)[0]) == result.values[number - 1] - 1


def test_a_loop_names_the_move_that_leaves_it(monkeypatch):
    monkeypatch.setattr(review, "_WITHOUT_TABLES", 0)
    monkeypatch.setattr(review, "_ESTIMATES", 25)
    start = scrambled(5, 30, 1)
    one, onward, *_ = solution(start, Work())[0]
    wrong = next(tile for tile in movable(start) if tile != one)

    def remark(*moves):
        return GAME.review(line_of(start, moves), Work()).remarks[2].text

    assert remark(wrong, wrong, one).startswith(f"A loop. Better at move 1: {one} ")
    assert remark(one, one, one, onward).startswith(f"A loop. Better: {onward} ")
    assert re.fullmatch(r"A loop\. Better.*: \d+ \w+", remark(one, one))


def test_a_perfect_line_has_no_marks():
    result = GAME.review(line_of(board("1 2 0 3"), [3]), Work())
    assert (result.values, result.remarks) == ((1, 0), {})
    assert "Every move" in result.summary


def test_an_unfinished_4x4_line_gets_exact_values(warm):
    start = scrambled(4, 40, 1)
    line = line_of(start, wander(start, 14, 2))
    result = GAME.review(line, warm)
    exact = tuple(len(solution(tiles, warm)[0]) for tiles in positions(line))
    assert (result.values, result.estimates) == (exact, frozenset())
    assert set(result.remarks) == {at for at in range(1, 15) if exact[at] > exact[at - 1]}


def test_wasted_moves_account_for_the_whole_excess(warm):
    start = dealt(4, 1)
    moves = beam.solve(start, beam.STYLES[0], 1, Effort(Work()))
    result = GAME.review(line_of(start, moves), warm)
    assert len(moves) == result.values[0] + 2 * len(result.remarks) > result.values[0]


def test_past_the_budget_values_are_labelled_as_estimates(warm, monkeypatch):
    start = dealt(4, 1)
    line = line_of(start, beam.solve(start, beam.STYLES[0], 1, Effort(Work())))
    exact = GAME.review(line, warm).values
    monkeypatch.setattr(review, "_WITH_TABLES", 60_000)
    result = GAME.review(line, warm)
    assert 0 in result.estimates
    assert len(line) not in result.estimates
    for number, value in enumerate(result.values):
        if number in result.estimates:
            assert value >= exact[number]
        else:
            assert value in (exact[number], None)


def test_a_large_board_gets_estimates_and_only_certain_waste_is_marked(cold):
    start = dealt(5, 1)
    moves = beam.solve(start, beam.STYLES[0], 300, Effort(Work()))
    moves[:0] = moves[:1] * 2
    line = line_of(start, moves)
    result = GAME.review(line, cold)
    assert len(result.values) == len(moves) + 1
    assert result.values[-3:] == (2, 1, 0)
    assert result.figures == (Figure("Best found", result.values[0]),)
    assert result.remarks[2].text.startswith("A loop")
    assert 3 not in result.remarks
    assert "Shorter ways may exist" in result.summary
    assert 0 in result.estimates
    for number in result.estimates:
        tiles = slide_all(start, moves[:number])
        assert manhattan(tiles) <= result.values[number] <= len(moves) - number
