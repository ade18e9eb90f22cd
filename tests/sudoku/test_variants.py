"""6×6, X, jigsaw and killer: dealing, solving, and the techniques that reason about sums."""

from collections import Counter
from random import Random

import pytest

from ludolog.api import BadPuzzle, IllegalMove, Work
from ludolog.engine.dealing import deal
from ludolog.engine.rules import Rules
from ludolog_sudoku import cages, killer, layouts, techniques
from ludolog_sudoku.cover import cover_for
from ludolog_sudoku.deduction import Marks
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.rules import Setup, is_won
from ludolog_sudoku.shape import Cage, Layout, shape_for
from ludolog_sudoku.solver import solve
from tests.command import as_json, ok, refused
from tests.sudoku.puzzles import GAME, dealt, played

KINDS = [(6, "classic"), (9, "x"), (9, "jigsaw"), (9, "killer")]
LEVELS = ["easy", "medium", "hard", "expert", "master"]


def groups(size, layout):
    """The sets of cells whose digits differ, worked out without the game's geometry."""
    high, wide = {4: (2, 2), 6: (2, 3), 9: (3, 3)}[size]
    found = {}
    for cell in range(size * size):
        row, column = divmod(cell, size)
        box = layout.regions[cell] if layout.regions else (row // high, column // wide)
        keys = [("row", row), ("column", column), ("box", box)]
        keys += ["falling"] * (layout.diagonals and row == column)
        keys += ["rising"] * (layout.diagonals and row + column == size - 1)
        for key in keys:
            found.setdefault(key, []).append(cell)
    return [*found.values(), *(cage.cells for cage in layout.cages)]


def obeys(size, layout, grid):
    """Tell whether the digits so far break no rule."""
    for cells in groups(size, layout):
        digits = [grid[cell] for cell in cells if grid[cell]]
        if len(set(digits)) < len(digits):
            return False
    full = (cage for cage in layout.cages if all(grid[cell] for cell in cage.cells))
    return all(sum(grid[cell] for cell in cage.cells) == cage.total for cage in full)


def every_solution(size, layout, grid):
    if 0 not in grid:
        return [grid]
    cell = grid.index(0)
    tries = ((*grid[:cell], digit, *grid[cell + 1 :]) for digit in range(1, size + 1))
    return [
        it for one in tries if obeys(size, layout, one) for it in every_solution(size, layout, one)
    ]


def check_deal(size, variant, level, seed):
    setup = dealt(size, level, seed, variant=variant)
    solution, state = read_grid(setup.solution), GAME.start(setup)
    assert setup.layout.variant == variant
    assert all(solution) and obeys(size, setup.layout, solution)
    assert solve(state.shape, state.grid, 2, Work()) == (1, [solution])
    return state


@pytest.mark.parametrize(("size", "variant"), KINDS)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_deal_has_one_solution(size, variant, level):
    check_deal(size, variant, level, 0)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "variant"), [*KINDS, (9, "classic")])
def test_each_level_is_harder_than_the_last_and_hints_finish_it(size, variant):
    grades = []
    for level in LEVELS:
        state = check_deal(size, variant, level, 2)
        grades.append(techniques.grade(state.shape, state.grid, state.solution, Work())[0])
        while not is_won(state):
            hint = GAME.hint(state, 0, Work())
            assert "solver" not in hint.clues[-1].text
            state = played(state, *hint.moves)
            assert all(
                digit in (0, right) for digit, right in zip(state.grid, state.solution, strict=True)
            )
    assert max(grades[:2]) < grades[2] < grades[3] < grades[4] < 8


def test_the_solver_counts_what_brute_force_does():
    counts = Counter()
    for seed in range(40):
        rng = Random(seed)
        full = solve(shape_for(4), (0,) * 16, 1, Work(), rng)[1][0]
        cut = layouts.random_cages(4, full, range(16), (2, 3, 4), rng)
        regions = rng.choice(["", "", "1112132233423444"])
        layout = Layout(regions, seed % 5 == 0, tuple(rng.sample(cut, rng.randint(2, len(cut)))))
        grid = (full[0], *[0] * 15)
        expected = every_solution(4, layout, grid)
        total, found = solve(shape_for(4, layout), grid, 1000, Work())
        assert total == len(expected) and set(found) <= set(expected)
        counts[min(total, 2)] += 1
    assert min(counts[0], counts[1], counts[2]) >= 2


def test_a_jigsaws_regions_hang_together_and_are_no_boxes():
    for seed in range(5):
        regions = layouts.random_regions(9, Random(seed))
        shape = shape_for(9, Layout(regions))
        assert all(layouts.is_whole(9, unit.cells) for unit in shape.boxes)
        assert len({unit.cells for unit in shape.boxes} & {u.cells for u in shape_for(9).boxes}) < 4


def test_a_hard_killer_has_no_givens_and_whole_cages_all_over():
    setup = dealt(9, "hard", 1, variant="killer")
    assert set(setup.givens) == {"."}
    assert sorted(cell for cage in setup.layout.cages for cell in cage.cells) == [*range(81)]
    assert all(layouts.is_whole(9, cage.cells) for cage in setup.layout.cages)


def test_no_step_about_sums_contradicts_the_solution():
    state, used = GAME.start(dealt(9, "expert", 0, variant="killer")), set()
    marks, solution = Marks.of(state.shape, state.grid), state.solution
    while marks.position:
        steps = [(known, step) for known in techniques.CAGES for step in known.find(marks)]
        for known, step in steps:
            assert all(solution[cell] != digit for cell, digit in step.struck), step.why
            assert not step.placed or solution[step.placed[0]] == step.placed[1], step.why
            used.add(known)
        for _ in range(6):
            if marks.position:
                marks = marks.after(techniques.easiest(marks, techniques.ALL)[1])
    assert used == set(techniques.CAGES)
    cover = cover_for(state.shape)
    assert cover.singles(killer.narrowed(cover, state.grid)) == 0


def caged(*cages):
    return Marks.of(shape_for(9, Layout(cages=cages)), (0,) * 81)


def test_the_steps_about_sums_say_why():
    step = next(cages.cage_sum(caged(Cage((0, 1), 4))))
    assert step.why.startswith("The cage of 4 at r1c1 needs 1+3. So it has no room for 2, 4,")
    row = caged(Cage((0, 1, 2, 3), 20), Cage((4, 5, 6, 7), 18), Cage((8, 17), 9))
    step = next(cages.rule_of_45(row, 1, 1))
    assert step.why == "Row 1 adds up to 45, and the cages wholly inside make 38. So r1c9 is 7."
    assert [step.placed for step in cages.rule_of_45(row, 1, 1)] == [(8, 7), (17, 2)]


def test_a_full_grid_with_a_wrong_sum_is_not_won():
    layout = Layout(cages=(Cage((0,), 2),))
    state = GAME.start(Setup("..343412..434321", layout=layout))
    assert not is_won(played(state, "r1c1=1", "r1c2=2", "r3c1=2", "r3c2=1"))
    assert is_won(played(state, "r1c1=2", "r1c2=1", "r3c1=1", "r3c2=2"))
    with pytest.raises(IllegalMove, match="cage of 2 at r1c1 cannot add up"):
        played(GAME.start(Setup("." * 16, design=True, layout=layout)), "r1c1=3")


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (Layout(regions="1" * 16), "4 regions of 4 cells"),
        (Layout(regions="1122" * 3), "4 regions of 4 cells"),
        (Layout(cages=(Cage((), 0),)), "1 to 4 cells"),
        (Layout(cages=(Cage((16,), 1),)), "1 to 4 cells"),
        (Layout(cages=(Cage((0, 0), 3),)), "overlaps"),
        (Layout(cages=(Cage((0, 1), 3), Cage((1, 2), 3))), "r1c2 overlaps"),
        (Layout(cages=(Cage((0, 1), 8),)), "allows 3 to 7"),
        (Layout(cages=(Cage((0, 1), 3), Cage((2, 3), 3))), "no solution"),
    ],
)
def test_a_layout_that_cannot_be_is_refused(layout, cause):
    with pytest.raises(BadPuzzle, match=cause):
        GAME.start(Setup("." * 16, layout=layout))


def test_a_classic_match_is_stored_as_it_always_was():
    rules = Rules(GAME)
    classic, other = deal(rules, {"size": 4}, 1), deal(rules, {"variant": "x"}, 1)
    assert [*classic.options] == ["mode", "size", "level", "holes"]
    assert [*rules.plain(classic.setup)] == ["design", "entries", "givens", "notes", "solution"]
    assert (other.options["variant"], other.label) == ("x", "9×9 · X · Medium")
    assert rules.unpack("setup", rules.plain(other.setup)) == other.setup


def test_the_command_line_deals_variants():
    match = ok("new", "sudoku", "--set=variant=killer", "--set=level=easy", "--seed=1")
    ok("hint", match, "--play")
    assert as_json("show", match)["moves"] >= 1
    assert "dealt at 9×9" in refused("new", "sudoku", "--set=variant=x", "--set=size=16")
    assert "cannot be random" in refused(
        "new", "sudoku", "--set=variant=killer", "--set=holes=random"
    )
