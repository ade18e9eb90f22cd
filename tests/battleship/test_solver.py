import re
from itertools import islice
from random import Random

import pytest
from attrs import evolve

from ludolog.api import Work, read_text
from ludolog.api.kit import TooHard
from ludolog_battleship.puzzle import formats, local_search, rules, search, solver
from ludolog_battleship.puzzle.logic import Logic
from ludolog_battleship.puzzle.rules import Setup, State
from tests.battleship import reference
from tests.battleship.playing import HIDDEN, PUZZLE, SMALL, SMALL_SOLUTION, setup_of
from tests.command import as_json, ok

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


@pytest.mark.slow
def test_all_minizinc_boards_are_solved_but_the_one_whose_tallies_disagree(corpus):
    paths = sorted((corpus / reference.MINIZINC).glob("*.dzn"))
    assert len(paths) == 27
    for path in paths:
        found = PUZZLE.solve(setup := setup_of(read_text(path)), 1, Work())
        if path.stem == "sb_13_13_5_5":
            assert found.note == "The rows count 53 ship cells, the columns 51 and the fleet 53."
        else:
            assert rules.solved(State(setup, found.text.replace("/", ""))), path.name


@pytest.mark.parametrize(("size", "seed"), [(14, 0), (15, 0), (15, 1)])
def test_a_crowded_board_without_givens_is_solved(size, seed):
    setup = reference.crowded(size, seed)
    assert rules.solved(State(setup, next(solver.solutions(setup, solver.allowance(Work())))))


@pytest.mark.parametrize("hidden", [0, 0.4])
def test_the_local_search_alone_finds_only_solutions(hidden):
    rng, every, solved = Random(3), reference.layouts(4, 5, (3, 2, 1)), 0
    for _ in range(40):
        setup, expected = reference.random_puzzle(rng, 4, 5, (3, 2, 1), every, hidden)
        exhaustive = search.Search(setup, effort := solver.allowance(Work()))
        found = set(islice(local_search.explore(exhaustive, effort), 100)) - {0}
        assert set(map(exhaustive.picture, found)) <= expected
        solved += bool(found)
    assert solved >= 10


def test_taking_turns_counts_each_solution_once(monkeypatch):
    setup = setup_of("3,2,1:?,?,2,?,?:?,?,?,1,?:#..../...../...../...../.....")
    alone = sorted(solver.solutions(setup, solver.allowance(Work())))
    for name, value in ("_HEAD_START", 0), ("_TURN", 0), ("_LOCAL_TURN", 500):
        monkeypatch.setattr(solver, name, value)
    assert sorted(solver.solutions(setup, solver.allowance(Work()))) == alone
    assert len(alone) > 20


def test_a_solution_is_kept_when_the_count_is_unfinished(monkeypatch):
    setup, effort = reference.crowded(15, 0), solver.allowance(Work())
    first = formats.join_rows(next(solver.solutions(setup, effort)).replace("w", "."), 15)
    monkeypatch.setattr(solver.allowance, "__defaults__", (effort.spent,))
    command, text = ("solve", "battleship-puzzle", "-"), formats.write(setup)
    assert ok(*command, stdin=text) == f"count unknown, at least 1 solution: {first}"
    assert as_json(*command, stdin=text) == {"solutions": None, "at_least": 1, "solution": first}


def test_hidden_tallies_may_be_any_number():
    found = set(solver.solutions(setup_of(HIDDEN), solver.allowance(Work())))
    assert found == {"#www#ww##wwwww##", "www##ww##www#w#w"}
    note = PUZZLE.solve(setup_of("1:?,2:?,?:../.."), 2, Work()).note
    assert note == "The rows count at least 2 ship cells, the columns at least 0 and the fleet 1."


@pytest.mark.parametrize("hidden", [0, 0.4])
@pytest.mark.parametrize(("rows", "cols", "fleet"), SHAPES)
def test_the_solver_the_rules_and_the_deductions_agree_with_brute_force(rows, cols, fleet, hidden):
    rng, every = Random(1), reference.layouts(rows, cols, fleet)
    counts = set()
    for _ in range(40):
        setup, expected = reference.random_puzzle(rng, rows, cols, fleet, every, hidden)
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


@pytest.mark.parametrize("hidden", [0, 0.4])
def test_a_large_grids_bookkeeping_finds_the_same_solutions(monkeypatch, hidden):
    rng, every = Random(2), reference.layouts(4, 5, (3, 2, 1))
    monkeypatch.setattr(search, "_SMALL", 0)
    for _ in range(100):
        setup, expected = reference.random_puzzle(rng, 4, 5, (3, 2, 1), every, hidden)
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
