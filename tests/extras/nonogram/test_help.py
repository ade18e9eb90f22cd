import re
from random import Random

import pytest

from ludolog.api import Played, Work
from tests.extras.nonogram.puzzles import (
    GAME,
    HOUSE_ID,
    LEVELS,
    TWO_WAYS,
    agrees,
    all_solutions,
    by_lines,
    dealt,
    noise,
    played,
    setup_of,
    spellings,
    started,
)


def hint(state):
    found = GAME.hint(state, 0, Work())
    return [clue.text for clue in found.clues], *map(GAME.write_move, found.moves)


def follow_hints(state):
    """Yield each position with its hint, to the win."""
    while not GAME.outcome(state, 0):
        found = GAME.hint(state, 0, Work())
        yield state, found
        state = GAME.apply(state, 0, *found.moves)


def line_of(state, *texts):
    line = []
    for text in texts:
        after = played(state, text)
        line.append(Played(state, 0, GAME.read_move(state, text), after, 1.0))
        state = after
    return line


def test_a_hint_says_where_and_then_why():
    assert hint(started(HOUSE_ID)) == (
        ["Look at row 3, whose clue is 5.", "The run of 5 fits only in columns 1 to 5."],
        "C1-C5=fill",
    )


def test_a_wrong_mark_is_pointed_out_first():
    (where, why), move = hint(played(started(HOUSE_ID), "A1", "E1=cross", "C3"))
    assert where == "A mark in row 5 is wrong."
    assert why.startswith("Row 5, column 1 should be filled. The clue no longer fits")
    assert why.endswith("1 other mark is wrong too.")
    assert move == "A1,E1=clear"


@pytest.mark.parametrize("level", LEVELS)
def test_hints_win_and_each_follows_from_its_line_alone(level):
    for state, found in follow_hints(GAME.start(dealt(12, 10, level, 1))):
        (line,), (move,) = found.clues[0].focus.lines, found.moves
        assert line in state.lines
        left = [it for it in spellings(line.clue, len(line.marks)) if agrees(line.marks, it)]
        cells = {it[cell[not line.upright]] for it in left for cell in move.cells}
        assert cells == {"#" if move.ink.value == "fill" else "."}
        if room := re.search(r"run of (\d+) lies within \w+ (\d+) to (\d+)", found.clues[1].text):
            run, first, last = map(int, room.groups())
            spans = [
                it.span() for text in left for it in re.finditer("#+", text) if len(it[0]) == run
            ]
            assert (min(spans)[0] + 1, max(spans)[1]) == (first, last)


def test_hints_win_a_puzzle_that_needs_a_trial_or_has_two_solutions():
    setups = (setup_of(noise(5, 5, 0.4, seed)) for seed in range(999))
    hard = next(it for it in setups if len(by_lines(it)[0]) < 25 and len(all_solutions(it)) == 1)
    for state, words in ((GAME.start(hard), "would break"), (started(TWO_WAYS), "a search")):
        assert any(words in found.clues[1].text for _, found in list(follow_hints(state)))


def test_either_of_two_solutions_wins_and_is_no_mistake():
    for first, second in (("A1", "B2"), ("A2", "B1")):
        line = line_of(started(TWO_WAYS), first, second)
        assert hint(line[0].after)[0][0].startswith("Look at")
        assert GAME.outcome(line[1].after, 0).timed
    line = line_of(started(TWO_WAYS), "A1", "A1=clear", "A2", "B1")
    assert GAME.review(line, Work()).summary == "No wrong cell."
    assert len(GAME.analyse(played(started(TWO_WAYS), "A1,A2"), Work())) == 1


def test_the_solver_finishes_from_any_marks():
    rng = Random(1)
    for seed in range(40):
        state = GAME.start(setup_of(noise(6, 6, 0.4, seed)))
        cells = rng.sample([f"{row}{col}" for row in "ABCDEF" for col in range(1, 7)], 6)
        state = played(state, *(f"{it}={rng.choice(['fill', 'cross'])}" for it in cells))
        for move in GAME.play_out(state, Work()):
            assert not GAME.outcome(state, 0)
            state = GAME.apply(state, 0, move)
        assert GAME.outcome(state, 0)


def test_the_review_counts_wrong_cells_and_long_thinks():
    first, second, third = line_of(started(HOUSE_ID), "C1-C5", "A1-A3", "A1,A2=clear")
    undone = tuple(line_of(third.before, "E1=cross"))
    slow = Played(third.before, 0, third.move, third.after, 75, rewound=undone)
    review = GAME.review([first, second, slow], Work())
    assert review.values == (16, 11, 12, 10)
    assert {number: it.text for number, it in review.remarks.items()} == {
        2: "2 wrong cells.",
        3: "1 wrong cell taken back here. The longest think: 1:15.",
    }
    assert [it.value for it in review.figures] == [3, "1:15"]
