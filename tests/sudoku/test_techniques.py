"""Each technique finds its pattern, and none is ever wrong, on a grid of any variant."""

from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest

from ludolog.api import Work
from ludolog_sudoku import patterns, techniques
from ludolog_sudoku.clues import LONGEST, explain
from ludolog_sudoku.deduction import Marks
from ludolog_sudoku.grid import mask_of, read_grid, with_digit
from ludolog_sudoku.shape import Cage, Layout, shape_for
from ludolog_sudoku.solver import solve
from tests.sudoku import reglib
from tests.sudoku.puzzles import GAME, dealt


def check_links(step, marks):
    """Judge each link by the candidates alone. A net's strong links lean on its earlier ones."""
    shape = marks.shape
    for start, end, strong in step.links:
        claims = [(cell, it.digit) for it in (start, end) for cell in it.cells]
        assert all(marks.digits[cell] >> digit & 1 for cell, digit in claims)
        if start.digit != end.digit:
            assert start.cells == end.cells or step.others
            if strong and not step.others:
                assert marks.digits[start.cells[0]].bit_count() == 2
        elif strong:
            both = mask_of(start.cells + end.cells)
            assert any(marks.cells[end.digit] & unit.mask == both for unit in shape.units)
        else:
            assert all(shape.sees[a] >> b & 1 for a in start.cells for b in end.cells)


def check_steps(marks, solution, seen):
    """Check the first few steps of every technique, and not only of the simplest."""
    for technique in techniques.ALL:
        for step in islice(technique.find(marks), 4):
            seen[technique.name] += 1
            assert (step.struck or step.placed) and reglib.is_sound(step, solution), step
            assert all(marks.digits[cell] >> digit & 1 for cell, digit in step.struck)
            assert all(len(clue.text) <= LONGEST for clue in explain(technique, step, marks))
            if technique.name != "Forcing net":
                check_links(step, marks)


@pytest.fixture
def library(corpus):
    return list(reglib.cases(corpus))


@pytest.mark.slow
def test_the_basic_forms_are_found_in_the_regression_library(library):
    for name, codes in reglib.BASIC.items():
        total, _, same = reglib.hits(library, name, codes)
        assert same >= 0.95 * total > 0, name


@pytest.mark.slow
def test_no_step_is_wrong_in_the_regression_library(library):
    seen = Counter()
    for case in library[::7]:
        check_steps(case.marks, case.solution, seen)
    assert set(seen) == {it.name for it in techniques.ALL if it not in techniques.CAGES}


def test_what_only_looks_like_a_bug_is_left_alone(library):
    false = [case for case in library if case.code == "0610-x"]
    assert false and not any(reglib.steps("BUG+1", case.marks) for case in false)


def thinned(state, rng):
    """Blank more givens while the solution stays unique, so that hard steps are needed."""
    grid = state.grid
    for cell in rng.sample(state.shape.cells, len(grid)):
        if grid[cell] and solve(state.shape, with_digit(grid, cell, 0), 2, Work())[0] == 1:
            grid = with_digit(grid, cell, 0)
    return grid


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "variant", "seeds"),
    [(6, "classic", 150), (9, "x", 4), (9, "jigsaw", 4), (9, "killer", 1)],
)
def test_no_step_is_wrong_in_a_variant(size, variant, seeds):
    seen = Counter()
    for seed in range(seeds):
        state = GAME.start(
            dealt(size, "hard" if variant == "killer" else "easy", seed, variant=variant)
        )
        marks = Marks.of(state.shape, thinned(state, Random(seed)))
        while (marks := marks.past_singles()).position:
            if not (found := techniques.easiest(marks, techniques.ALL)):
                break
            if variant != "killer" or found[0].rating > 2.5:
                check_steps(marks, state.solution, seen)
            marks = marks.after(found[1])
    assert {"X-Chain", "XY-Chain", "Grouped chain", "ALS-XZ", "Forcing net"} <= set(seen)


@pytest.mark.slow
def test_no_step_is_wrong_on_a_16x16():
    state, seen = GAME.start(dealt(16, "hard")), Counter()
    check_steps(Marks.of(state.shape, state.grid), state.solution, seen)
    assert {"Alternating chain", "ALS-XZ", "Forcing chain"} <= set(seen)


@pytest.mark.parametrize(
    ("layout", "corners", "swaps"),
    [
        (Layout(), (0, 1, 27, 28), True),
        (Layout(diagonals=True), (0, 1, 27, 28), False),
        (Layout(diagonals=True), (1, 2, 37, 38), True),
        (Layout(cages=(Cage((0, 9), 9),)), (0, 1, 27, 28), False),
        (Layout(cages=(Cage((0, 1, 2), 9),)), (0, 1, 27, 28), True),
        (Layout("".join(str(c // 9 + 1) for c in range(81))), (0, 1, 27, 28), True),
        (
            Layout(
                "4" + "1" * 8 + "2" * 9 + "3" * 9 + "4" * 8 + "1" + "".join(d * 9 for d in "56789")
            ),
            (0, 1, 27, 28),
            False,
        ),
    ],
)
def test_a_unique_rectangle_needs_a_swap_that_the_variant_allows(layout, corners, swaps):
    marks = Marks.of(shape_for(9, layout), (0,) * 81)
    marks = marks.without(tuple((cell, digit) for cell in corners[:3] for digit in range(3, 10)))
    struck = {pair for step in patterns.unique_rectangle(marks) for pair in step.struck}
    assert struck == ({(corners[3], 1), (corners[3], 2)} if swaps else set())


def test_a_digit_points_through_a_diagonal():
    """Row 2 has a 1 only in r2c2 and r2c5, and r5c5 sees the first along the diagonal."""
    marks = Marks.of(shape_for(9, Layout(diagonals=True)), (0,) * 81)
    marks = marks.without(tuple((cell, 1) for cell in range(9, 18) if cell not in (10, 13)))
    technique, step = techniques.easiest(marks, techniques.ALL)
    assert (technique.name, step.struck) == ("Claiming", ((40, 1),))


def test_chains_come_shortest_first_and_their_links_take_turns():
    marks = Marks.of(shape_for(9), read_grid(dealt(9, "master").givens)).past_singles()
    (longest,) = (it for it in techniques.ALL if it.rating == 7.2)
    steps = list(longest.find(marks))
    lengths = [len(step.links) for step in steps]
    assert lengths == sorted(lengths) and len(set(lengths)) > 1
    for step in steps:
        assert step.links[0].strong and step.links[-1].strong
        assert all(a.end == b.start and a.strong != b.strong for a, b in pairwise(step.links))
