from random import Random

import pytest

from ludolog.api import BadPuzzle, IllegalMove, LudologError, MalformedMove, Score
from ludolog_sudoku.design import Complete, Hide, Show
from ludolog_sudoku.grid import members
from ludolog_sudoku.rules import ClearNotes, FillNotes, Note, Place, Setup
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, TWO_WAYS, played, state_of


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (Setup("123"), "not 3"),
        (Setup("5" + "." * 15), "'5' is not a digit"),
        (Setup("1....1" + "." * 10), "r1c1 and r2c2 clash: both are 1, in box 1"),
        (Setup("1....1" + "." * 10, design=True), "clash"),
        (Setup("12....3.......4."), "no solution"),
        (Setup(SMALL_SOLUTION), "full"),
        (Setup(SMALL, "2134342112434312"), "does not solve"),
        (Setup(SMALL, "." * 81), "does not solve"),
        (Setup(SMALL, entries=(Place(1, 1, 2),)), "is a given"),
        (Setup("." + SMALL_SOLUTION[1:], entries=(Place(1, 1, 1),)), "already solved"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, cause):
    with pytest.raises(BadPuzzle, match=cause):
        GAME.start(setup)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Place(1, 1, 2), "The 1 in row 1, column 1 is a given"),
        (Place(1, 1, 0), "is a given"),
        (Place(0, 2, 2), "from 1 to 4"),
        (Place(1, 5, 2), "from 1 to 4"),
        (Place(1, 2, 5), "from 1 to 4"),
        (Place(1, 2, -1), "from 1 to 4"),
        (Place(1, 2, 0), "is blank"),
        (Place(1, 3, 3), "there already"),
        (Note(1, 2, (0,)), "from 1 to 4"),
        (Note(1, 2, (10**30,)), "from 1 to 4"),
        (Note(1, 2, ()), "there already"),
        (Note(1, 3, (2,)), "blank cells"),
        (ClearNotes(), "no notes"),
        (Complete(SMALL_SOLUTION), "design mode"),
        (Show(), "design mode"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        state_of(SMALL, "r1c3=3", move)


def test_a_digit_rubs_out_only_the_notes_that_it_rules_out():
    state = state_of("1" + "." * 15, "notes", "r2c2=2")
    assert [members(state.notes[cell]) for cell in (1, 6, 13, 15)] == [
        (3, 4),
        (1, 3, 4),
        (1, 3, 4),
        (1, 2, 3, 4),
    ]


def test_a_clashing_digit_wipes_no_notes():
    before = state_of("1" + "." * 15, "notes")
    after = played(before, "r2c2=1")
    assert after.repeats == {0, 5}
    assert after.notes == before.notes
    assert played(after, "r2c2=0") == before


def test_repeats_are_tracked_through_any_play():
    rng, state = Random(1), state_of("." * 81)
    for _ in range(1500):
        move = Place(rng.randint(1, 9), rng.randint(1, 9), rng.choice([0] * 20 + [*range(10)]))
        if state.grid[move.row * 9 + move.column - 10] != move.digit:
            state = played(state, move)
            assert state.repeats == state.shape.repeats(state.grid)
            assert sorted(state.entered) == [cell for cell in range(81) if state.grid[cell]]
            assert 0 <= GAME.progress(state) <= 1


@pytest.mark.parametrize("digits", ["1221", "2112"])
def test_any_valid_filling_wins(sit, digits):
    seat = sit(TWO_WAYS).type(*map("{}={}".format, ("r1c1", "r1c2", "r3c1", "r3c2"), digits))
    assert seat.match.outcome.winners == (0,)
    assert seat.match.outcome.timed
    assert seat.match.outcome.scores == (Score("points", "Most points", 4, "high"),)


def test_a_full_grid_with_a_repeat_wins_only_once_it_is_mended(sit):
    seat = sit(TWO_WAYS).type("r1c1=1", "r1c2=2", "r3c1=2", "r3c2=2")
    assert seat.match.outcome is None
    assert "repeat" in seat.table.scene().message
    assert seat.type("r3c2=1").match.outcome.message == "Solved, with 3 of 4 points."


def test_points(sit, host):
    seat = sit(SMALL)
    assert seat.figures["Points"] == 0
    assert seat.type("r1c2=2").figures["Points"] == 1
    assert seat.type("r1c2=0", "r1c2=2").figures["Points"] == 1
    assert seat.type("r1c3=4").figures["Points"] == 0
    assert "fault-2" in seat.nodes
    seat.table.undo()
    assert seat.figures["Points"] == 0
    assert seat.type("r1c3=3").figures["Points"] == 1
    seat.table.undo()
    assert seat.type("r1c3=3", "r2c1:13", "notes").figures["Points"] == 1
    assert host.open(seat.match.id).tally == seat.match.tally


MOVES = {
    "r3c4=7": Place(3, 4, 7),
    "r3c4=0": Place(3, 4, 0),
    "r16c10=G": Place(16, 10, 16),
    "r1c2:25A": Note(1, 2, (2, 5, 10)),
    "r1c2:": Note(1, 2, ()),
    "notes": FillNotes(),
    "clear-notes": ClearNotes(),
    "show": Show(),
    f"complete={SMALL_SOLUTION}": Complete(SMALL_SOLUTION),
    f"hide={SMALL}": Hide(SMALL),
}


@pytest.mark.parametrize(("text", "move"), MOVES.items())
def test_notation_goes_both_ways(text, move):
    state = state_of("." * 256, "r3c4=1")
    assert GAME.write_move(move) == text
    assert GAME.read_move(state, text) == GAME.read_move(state, f" {text.swapcase()} ") == move


def test_a_digit_over_9_may_be_typed_as_a_number():
    assert GAME.read_move(state_of("." * 256), "r1c1=12") == Place(1, 1, 12)


@pytest.mark.parametrize("text", ["", "r1c1", "r1c1=", "r1c1=H", "r1c1=٣", "r1c1:0", "hide"])
def test_a_malformed_move_shows_the_notation(text):
    with pytest.raises(MalformedMove, match="r3c4=7"):
        GAME.read_move(state_of(SMALL), text)


def test_random_move_texts_raise_only_our_errors():
    rng, accepted = Random(2), 0
    pieces = ["r1c2", "r", "c", "=", ":", *"01249AG.²ß-", "hide", "complete", "easy", SMALL]
    for state in (state_of(SMALL), state_of(SMALL, design=True)):
        for _ in range(10_000):
            try:
                move = GAME.read_move(state, "".join(rng.choices(pieces, k=rng.randint(1, 4))))
                if type(move) in GAME.moves.values():
                    GAME.apply(state, 0, move)
                    accepted += 1
            except LudologError:
                pass
    assert accepted


def test_moves_in_words():
    state, words = state_of(SMALL), []
    for text in ("r1c2=2", "r1c3=4", "r1c3=0", "r1c3:32", "r1c3:", "notes", "clear-notes"):
        move = GAME.read_move(state, text)
        before, state = state, played(state, move)
        words.append(GAME.describe(before, 0, move, state))
    assert words == [
        "2 in row 1, column 2",
        "4 in row 1, column 3, a repeat",
        "Erased 4 in row 1, column 3",
        "Notes 2 3 in row 1, column 3",
        "No notes in row 1, column 3",
        "Filled in all notes",
        "Cleared all notes",
    ]
