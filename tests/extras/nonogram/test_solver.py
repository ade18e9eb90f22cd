import re
from itertools import product
from random import Random
from statistics import mean

import pytest

from ludolog.api import BadPuzzle, Work, kit, read_text
from tests.command import as_json, refused
from tests.extras.nonogram.puzzles import (
    GAME,
    LEVELS,
    agrees,
    all_solutions,
    by_lines,
    dealt,
    discs,
    generator,
    lines,
    noise,
    runs,
    setup_of,
    solver,
    spellings,
)


def solved(setup, limit=2):
    found = GAME.solve(setup, limit, Work())
    assert setup_of(found.text.split("/")) == setup
    return found


def share_left_by_lines(setup):
    trier = solver.Solver(setup, kit.Effort(Work()))
    return len(list(trier.blanks(trier.begin()))) / len(setup.grid.cells)


def test_a_line_gives_just_what_all_its_spellings_share():
    for size in range(1, 7):
        clues = {runs(line) for line in product("#.", repeat=size)}
        for clue, marks in product(clues, map("".join, product("#x.", repeat=size))):
            left = [line for line in spellings(clue, size) if agrees(marks, line)]
            found = lines.ways_among(clue, marks)
            assert bool(found) == bool(left)
            if found:
                for cells, symbol in ((found.filled, "#"), (found.empty, ".")):
                    expected = [n for n in range(size) if any(it[n] == symbol for it in left)]
                    assert lines.places(cells) == expected


def test_a_run_is_ticked_just_if_it_is_filled_in_its_only_place():
    rng = Random(1)
    for _ in range(3000):
        line = noise(12, 1, 0.55, rng.random())[0]
        marks = "".join(rng.choice([cell.replace(".", "x")] * 9 + [*"......#"]) for cell in line)
        left = [it for it in spellings(runs(line), 12) if agrees(marks, it)]
        spans = zip(*([run.span() for run in re.finditer("#+", it)] for it in left), strict=True)
        sure = tuple(len(set(it)) == 1 and set(marks[slice(*it[0])]) == {"#"} for it in spans)
        assert lines.ticks(runs(line), marks) == (sure if left else None)


@pytest.mark.parametrize("bare_guesses", [0, 30, 10**6])
def test_solutions_are_counted_as_by_brute_force(monkeypatch, bare_guesses):
    monkeypatch.setattr(solver, "_EFFORT_WITHOUT_TRIALS", bare_guesses)
    counts = set()
    for seed in range(120):
        setup = setup_of(noise(5, 4, 0.35, seed))
        if seed % 3 == 0:
            setup = type(setup)(setup.rows[1:] + setup.rows[:1], setup.columns)
        count = len(all_solutions(setup))
        assert [GAME.solve(setup, it, Work()).count for it in (999, 2)] == [count, min(count, 2)]
        counts.add(count)
    assert {0, 1, 2, 3} < counts


def test_every_goal_of_the_corpus_is_found_without_its_goal_line(extras, corpus):
    paths = sorted((corpus / "nonogram").glob("*.non"))
    assert paths
    for path in paths:
        text, goal = re.fullmatch(r'(?s)(.*)goal "([01]+)"\s*', read_text(path)).groups()
        for given in (text, f'{text}goal "{"1" * len(goal)}"'):
            found = as_json("solve", "nonogram", "-", stdin=given)
            assert found["solutions"] == 1
            assert found["solution"].translate(str.maketrans("#.", "10", "/")) == goal


def test_a_100_by_100_puzzle_is_solved():
    picture = noise(100, 100, 0.75, 1)
    found = solved(setup_of(picture))
    assert (found.count, found.text) == (1, "/".join(picture))


def test_a_100_by_100_puzzle_with_countless_solutions_is_counted_to_the_limit():
    diagonal = ["." * n + "#" + "." * (99 - n) for n in range(100)]
    assert solved(setup_of(diagonal), 50).count == 50


@pytest.mark.slow
@pytest.mark.parametrize("picture", [discs(100, 1), noise(30, 30, 0.5, 1)], ids=["discs", "noise"])
def test_a_large_puzzle_that_needs_search_is_solved(picture):
    setup = setup_of(picture)
    assert share_left_by_lines(setup) > 0.9
    assert solved(setup).count == 2


@pytest.mark.slow
def test_a_100_by_100_puzzle_that_needs_trials_is_proved_to_have_one_solution():
    picture = [
        "".join(cell * 10 for cell in row) for row in noise(10, 10, 0.45, 18) for _ in range(10)
    ]
    setup = setup_of(picture)
    assert share_left_by_lines(setup) > 0.9
    found = solved(setup)
    assert (found.count, found.text) == (1, "/".join(picture))


def test_a_search_past_the_limit_says_so_and_claims_no_count(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 5000)
    with pytest.raises(kit.TooHard, match=r"5,000 steps\.$"):
        GAME.solve(setup_of(noise(40, 40, 0.4, 1)), 2, Work())
    diagonal = ["." * n + "#" + "." * (9 - n) for n in range(10)]
    with pytest.raises(kit.TooHard, match=r"had found (\d+) solutions: try --count \1"):
        GAME.solve(setup_of(diagonal), 10**6, Work())


def test_the_limits_of_size(extras):
    assert "1 to 100 cells a side, not 101×1" in refused(
        "solve", "nonogram", "-", stdin="101x1:" + "1/" * 101 + "101"
    )
    assert GAME.start(setup_of(["#" * 50] * 50))
    with pytest.raises(BadPuzzle, match="51×1 is too large to play: the limit is 50"):
        GAME.start(setup_of(["#" * 51]))


def check_deal(width, height, level, seed):
    setup = dealt(width, height, level, seed)
    known, turns = by_lines(setup)
    assert len(known) == width * height
    assert turns in generator.sweeps_of(level, width, height)
    return turns, ["".join(known[row, col] for col in range(width)) for row in range(height)]


@pytest.mark.parametrize("size", [(5, 5), (10, 10), (15, 15), (5, 25), (25, 5), (6, 7), (13, 8)])
def test_a_deal_is_solved_line_by_line_and_the_levels_differ(size):
    easy, medium, hard = ([check_deal(*size, it, seed)[0] for seed in range(4)] for it in LEVELS)
    assert max(easy) < min(medium) <= max(medium) < min(hard)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "level"), list(product((20, 25), LEVELS)))
def test_a_large_deal_is_solved_line_by_line(side, level):
    for seed in range(3):
        check_deal(side, side, level, seed)


def test_a_small_deal_has_one_solution_among_all_grids():
    for level, seed in product(LEVELS, range(8)):
        assert len(all_solutions(dealt(5, 5, level, seed))) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_pictures_are_smoother_than_noise_and_mirrored_unless_hard(level):
    setups = [dealt(20, 20, level, seed) for seed in range(5)]
    for setup in setups:
        mirrored = all(row == row[::-1] for row in solved(setup).text.split("/"))
        assert mirrored == (level != "hard")
    # Noise that fills half the cells has about 5.25 runs in a line of 20.
    assert mean(len(clue) for setup in setups for clue in setup.columns) < 3.2
