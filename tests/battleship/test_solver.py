import re
from random import Random

import pytest
from attrs import evolve

from ludolog.api import Work, read_text
from ludolog.api.kit import TooHard
from ludolog_battleship.puzzle import rules, search, solver
from ludolog_battleship.puzzle.logic import Logic
from ludolog_battleship.puzzle.rules import Setup, State
from tests.battleship import reference
from tests.battleship.playing import PUZZLE, SMALL, SMALL_SOLUTION, setup_of
from tests.command import as_json

SHAPES = [(4, 5, (3, 2, 1)), (5, 4, (1, 1, 1, 1)), (1, 9, (3, 1, 1)), (5, 5, (2, 2, 1))]


@pytest.mark.slow
def test_all_csplib_boards_have_exactly_their_published_solution(corpus):
    boards = PUZZLE.read_puzzles(read_text(corpus / reference.PROLOG))
    assert boards == PUZZLE.read_puzzles(read_text(corpus / reference.RECORDS))
    assert len(boards) == 303
    for board, answer in zip(boards, reference.published(corpus), strict=True):
        found = PUZZLE.solve(board.setup, 2, Work())
        assert (found.count, found.text) == (1, answer.solution), board.title


@pytest.mark.slow
def test_without_hints_the_counts_are_the_published_ones(corpus):
    boards = PUZZLE.read_puzzles(read_text(corpus / reference.RECORDS))
    for board, answer in list(zip(boards, reference.published(corpus), strict=True))[::30]:
        bare = evolve(board.setup, givens="." * 100)
        assert PUZZLE.solve(bare, 10**6, Work()).count == answer.count_without_hints, board.title


@pytest.mark.parametrize(("rows", "cols", "fleet"), SHAPES)
def test_the_solver_the_rules_and_the_deductions_agree_with_brute_force(rows, cols, fleet):
    rng, every = Random(1), reference.layouts(rows, cols, fleet)
    counts = set()
    for _ in range(40):
        setup, expected = reference.random_puzzle(rng, rows, cols, fleet, every)
        assert sorted(solver.solutions(setup, solver.allowance(Work()))) == sorted(expected)
        counts.add(len(expected))

        first = rules.first_state(setup)
        for marks in solver.solutions(
            evolve(setup, givens="." * rows * cols), solver.allowance(Work())
        ):
            if all(old in (".", new) for old, new in zip(first.marks, marks, strict=True)):
                assert rules.solved(State(setup, marks)) == (marks in expected)

        logic = Logic(setup)
        ship, water = logic.finish(*logic.known(first), "hard", Work())
        for marks in expected:
            all_ship, all_water = logic.known(State(setup, marks))
            assert not ship & all_water
            assert not water & all_ship
    assert {0, 1} <= counts


def test_a_large_grids_bookkeeping_finds_the_same_solutions(monkeypatch):
    rng, every = Random(2), reference.layouts(4, 5, (3, 2, 1))
    monkeypatch.setattr(search, "_SMALL", 0)
    for _ in range(200):
        setup, expected = reference.random_puzzle(rng, 4, 5, (3, 2, 1), every)
        assert sorted(solver.solutions(setup, solver.allowance(Work()))) == sorted(expected)


def test_solve_counts_up_to_its_limit():
    rooks = "1,1,1:1,0,1,0,1:1,0,1,0,1:" + "/".join(["....."] * 5)
    assert [PUZZLE.solve(setup_of(rooks), n, Work()).count for n in (1, 2, 99)] == [1, 2, 6]
    answer = as_json("solve", "battleship-puzzle", "-", stdin=SMALL)
    assert (answer["solutions"], answer["solution"]) == (1, SMALL_SOLUTION)


def test_no_solution_is_an_answer():
    found = PUZZLE.solve(setup_of("2:1,0:1,1:../.."), 2, Work())
    assert (found.count, found.text) == (0, None)
    assert found.note == "The rows count 1 ship cells, the columns 2 and the fleet 2."


def test_the_limits_refuse():
    with pytest.raises(TooHard, match="effort"):
        next(solver.solutions(setup_of(SMALL), solver.allowance(Work(), 10)))
    with pytest.raises(TooHard, match="20,000 cells"):
        PUZZLE.solve(Setup((1,) * 200, (1,) * 200, (1,) * 200, "." * 40_000), 2, Work())
    with pytest.raises(TooHard, match="too many ways"):
        PUZZLE.solve(Setup((50,) * 100, (50,) * 100, (50,) * 100, "." * 10_000), 2, Work())


@pytest.mark.slow
def test_the_largest_published_count_is_within_the_limit(corpus):
    text = read_text(corpus / reference.RECORDS)
    counts = map(int, re.findall(r"Solutions: (\d+)", text))
    most, puzzle = max(zip(counts, PUZZLE.read_puzzles(text), strict=True), key=lambda p: p[0])
    assert PUZZLE.solve(evolve(puzzle.setup, givens="." * 100), 10**6, Work()).count == most
