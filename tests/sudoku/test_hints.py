from collections import Counter
from random import Random
from statistics import correlation

import pytest

from ludolog.api import Work
from ludolog_sudoku import techniques
from ludolog_sudoku.clues import LONGEST
from ludolog_sudoku.grid import members, with_digit, write_grid
from ludolog_sudoku.rules import Note, Place, is_won
from ludolog_sudoku.solver import a_solution
from tests.sudoku.puzzles import (
    GAME,
    SMALL,
    TWO_WAYS,
    count,
    dealt,
    exchange,
    played,
    quiet_mistake,
    ranks,
    right_moves,
    state_of,
)

GUESS = "The solver, by trial and error"


def hint(state):
    return GAME.hint(state, 0, Work())


def follow(state):
    """Play hints to the end, checking each against the solution. Count the reasons given."""
    reasons = Counter()
    for _ in range(9 * len(state.grid)):
        if is_won(state):
            return reasons
        found = hint(state)
        first, why = found.clues[1], found.clues[-1]
        reasons[GUESS if GUESS in why.text else first.text.split(".")[0]] += 1
        assert all(len(clue.text) <= LONGEST for clue in found.clues)
        assert all(state.solution[cell] != digit for cell, digit in why.focus.struck)
        for move in found.moves:
            right = state.solution[(move.row - 1) * state.shape.size + move.column - 1]
            assert right in (move.digits if isinstance(move, Note) else [move.digit])
        state = played(state, *found.moves)
    raise AssertionError("the hints go round in circles")


@pytest.mark.parametrize("bank", ["easy", "medium"])
def test_hints_finish_every_easy_and_medium_puzzle(corpus, bank):
    assert not any(GUESS in follow(state_of(text)) for text, _ in exchange(corpus, bank))


@pytest.mark.slow
@pytest.mark.parametrize(("bank", "share"), [("hard", 1), ("diabolical", 0.98), ("top95", 0.9)])
def test_hints_finish_the_hard_banks(corpus, bank, share):
    if bank == "top95":
        texts = (corpus / "sudoku" / "top95.txt").read_text().split()
    else:
        texts = [text for text, _ in exchange(corpus, bank)]
    solves = [follow(state_of(text)) for text in texts[::2]]
    assert sum(GUESS not in reasons for reasons in solves) >= share * len(solves)


def test_hints_admit_it_when_no_technique_applies(corpus):
    text = (corpus / "sudoku" / "hardest375.txt").read_text().split()[0]
    assert GUESS in follow(state_of(text))


@pytest.mark.slow
def test_grades_follow_the_published_ratings(corpus):
    banks = ("easy", "medium", "hard", "diabolical")
    texts, ratings = zip(*(pair for bank in banks for pair in exchange(corpus, bank)), strict=True)
    grades = [
        techniques.grade(s.shape, s.grid, s.solution, Work())[0] for s in map(state_of, texts)
    ]
    assert correlation(ranks(grades), ranks(ratings)) >= 0.95


@pytest.mark.parametrize("notes", ["none", "all", "wrong"])
@pytest.mark.parametrize("level", ["expert", "master"])
def test_hints_finish_a_puzzle_whatever_the_notes(notes, level):
    for seed in range(4):
        state, rng = GAME.start(dealt(9, level, seed)), Random(seed)
        if notes == "all":
            state = played(state, "notes")
        if notes == "wrong":
            blanks = [state.shape.place(cell) for cell in range(81) if not state.grid[cell]]
            marks = [tuple(rng.sample(range(1, 10), rng.randint(1, 4))) for _ in blanks]
            state = played(state, *(Note(*at, own) for at, own in zip(blanks, marks, strict=True)))
        assert GUESS not in follow(state)


def at_a_chain():
    """Follow hints up to the first that has stages, and return the state and that hint."""
    for seed in range(20):
        state = GAME.start(dealt(9, "master", seed))
        while not is_won(state):
            if "chain" in (found := hint(state)).clues[1].text.split(".")[0].lower():
                return state, found
            state = played(state, *found.moves)
    raise AssertionError("no puzzle needs a chain")


def test_a_chain_writes_every_note_and_the_next_hint_goes_on_from_them():
    state, found = at_a_chain()
    after = played(state, *found.moves)
    assert all(digit or notes for digit, notes in zip(after.grid, after.notes, strict=True))
    assert hint(after).clues != found.clues


def test_true_notes_count_until_one_of_them_is_wrong():
    state, found = at_a_chain()
    state = played(state, *found.moves)
    one, *_, other = (cell for cell, notes in enumerate(state.notes) if notes.bit_count() > 2)
    lucky = Note(*state.shape.place(one), (state.solution[one],))
    assert "builds on the notes" in hint(played(state, lucky)).clues[-1].text
    wrong = Note(*state.shape.place(other), (state.solution[other] % 9 + 1,))
    assert hint(played(state, wrong, lucky)).clues == found.clues


@pytest.mark.parametrize("size", [4, 16])
def test_hints_finish_the_other_sizes(size):
    assert GUESS not in follow(GAME.start(dealt(size, "hard")))


def test_with_several_solutions_a_deduction_holds_in_all_of_them():
    choices = 0
    for seed in range(12):
        state = GAME.start(dealt(9, "hard" if seed % 3 == 0 else "medium", seed, "random"))
        while not is_won(state):
            found = hint(state)
            look, *_, why = found.clues
            for cell, digit in why.focus.struck:
                assert not a_solution(state.shape, with_digit(state.grid, cell, digit), Work())
            before, state = state, played(state, *found.moves)
            totals = [count(write_grid(grid), 20) for grid in (before.grid, state.grid)]
            if "more than one way" in look.text:
                choices += 1
                assert totals[0] > 1 and totals[1]
            else:
                assert totals[0] == totals[1]
    assert choices > 12


def test_a_real_rectangle_is_not_called_impossible():
    assert "more than one way" in hint(state_of(TWO_WAYS)).clues[0].text


def test_a_hint_comes_in_three_steps(sit):
    seat = sit("1...." + "." + "1." + "....." + "1..")
    seat.table.hint()
    assert seat.table.clue == "Look at box 4: one digit has only one place left there."
    assert [key for key in seat.nodes if key.startswith(("look", "target"))] == ["look-box-4"]
    seat.table.hint()
    assert seat.table.clue == "Hidden single. In box 4, 1 can only go in row 3, column 4."
    assert {"target-11", "reason-6", "reason-13"} <= seat.nodes.keys()
    assert seat.steps == 0
    seat.table.hint()
    assert seat.state.grid[11] == 1


def test_a_struck_candidate_is_shown_and_then_noted():
    state = GAME.start(dealt(9, "hard"))
    while not (found := hint(state)).clues[1].focus.struck:
        state = played(state, *found.moves)
    focus, after = found.clues[1].focus, played(state, *found.moves)
    for cell, digit in focus.struck:
        assert digit in members(dict(focus.notes)[cell])
        assert after.notes[cell] and digit not in members(after.notes[cell])


def test_the_first_wrong_entry_is_pointed_out_first():
    state = GAME.start(dealt(9, "hard"))
    mistake, last = quiet_mistake(state), right_moves(state)[-1]
    found = hint(played(state, mistake, last))
    assert found.clues[0].text.startswith("A digit is wrong.")
    assert "repeats nothing, but" in found.clues[1].text
    assert [GAME.write_move(move) for move in found.moves] == [mistake[:-1] + "0"]


def test_a_repeat_is_pointed_out():
    found = hint(state_of(SMALL, "r1c2=2", "r1c3=1"))
    assert found.clues[1].text == "The 1 in row 1, column 3 repeats in row 1. Erase it."
    assert found.moves == (Place(1, 3, 0),)
