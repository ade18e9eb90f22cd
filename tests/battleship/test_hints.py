import pytest

from ludolog.api import Frame, Played, Work, read_text
from ludolog_battleship.puzzle import hints
from ludolog_battleship.puzzle.logic import LEVELS
from tests.battleship import reference
from tests.battleship.playing import HIDDEN, PUZZLE, generate, nodes, puzzle

TWO_SOLUTIONS = "1,1:1,0,1:1,0,1:.../.../..."


def follow_hints(state):
    """Play hints to the end, and return all that they said."""
    said = []
    for _ in range(len(state.marks)):
        hint = PUZZLE.hint(state, 0, Work())
        for clue in hint.clues:
            nodes(PUZZLE.scene(state, Frame(focus=clue.focus)).boards[0])
            said.append(clue.text)
        for move in hint.moves:
            state = PUZZLE.apply(state, 0, move)
        if PUZZLE.outcome(state, 0):
            return " ".join(said)
    raise AssertionError("the hints do not finish")


def review(*moves, seconds=None, **options):
    states = [puzzle(*moves[:n], **options) for n in range(len(moves) + 1)]
    line = [
        Played(states[n], 0, PUZZLE.read_move(None, move), states[n + 1], (seconds or {}).get(n, 1))
        for n, move in enumerate(moves)
    ]
    return PUZZLE.review(line, Work())


def test_a_hint_points_then_explains_then_plays():
    hint = PUZZLE.hint(puzzle(), 0, Work())
    assert [clue.text for clue in hint.clues] == [
        "Look at row B.",
        "The tally of row B is met, so the rest of it is water.",
    ]
    assert list(map(PUZZLE.write_move, hint.moves)) == ["B1,B2,B3,B4=water"]


def test_a_hint_finds_wrong_marks_first():
    hint = PUZZLE.hint(puzzle("A2,A4=water"), 0, Work())
    assert list(map(PUZZLE.write_move, hint.moves)) == ["A2=clear"]


@pytest.mark.parametrize("tallies", ["all", "hidden"])
@pytest.mark.parametrize("level", LEVELS)
def test_hints_solve_a_dealt_puzzle_by_reasons_of_its_level(level, tallies):
    setup = generate(8, level, tallies=tallies)
    said = follow_hints(PUZZLE.start(setup))
    assert "search" not in said
    assert "wrong" not in said
    assert ("would follow" in said) == (level == "hard")


def test_hints_finish_a_csplib_board(corpus):
    board = PUZZLE.read_puzzles(read_text(corpus / reference.PROLOG))[0]
    assert "wrong" not in follow_hints(PUZZLE.start(board.setup))


def test_with_several_solutions_hints_keep_to_the_players():
    assert "search" in follow_hints(puzzle(line=TWO_SOLUTIONS))
    for move in "A1=ship", "A3=ship":
        assert "wrong" not in follow_hints(puzzle(move, line=TWO_SOLUTIONS))
    hint = PUZZLE.hint(puzzle("A3=ship", "B2=ship", line=TWO_SOLUTIONS), 0, Work())
    assert list(map(PUZZLE.write_move, hint.moves)) == ["B2=clear"]


def test_the_solver_plays_out_past_wrong_marks():
    state = puzzle("A2=water", "C2=ship")
    for move in PUZZLE.play_out(state, Work()):
        assert PUZZLE.outcome(state, 0) is None
        state = PUZZLE.apply(state, 0, move)
    assert PUZZLE.outcome(state, 0)


def test_a_crowded_board_gets_a_hint_and_is_played_out():
    state = PUZZLE.start(reference.crowded(15, 0))
    for move in PUZZLE.hint(state, 0, Work()).moves:
        state = PUZZLE.apply(state, 0, move)
    assert state.marks != state.setup.givens
    for move in PUZZLE.play_out(state, Work()):
        state = PUZZLE.apply(state, 0, move)
    assert PUZZLE.outcome(state, 0)


def test_a_mark_that_the_solver_cannot_judge_is_only_doubted(monkeypatch):
    monkeypatch.setattr(hints, "_FIRST_EFFORT", 10)
    monkeypatch.setattr(hints, "_FURTHER_EFFORT", 10)
    hint = PUZZLE.hint(puzzle("A2=water"), 0, Work())
    assert hint.clues[0].text == "1 of your marks may be wrong."
    assert list(map(PUZZLE.write_move, hint.moves)) == ["A2=clear"]
    assert not review("A2=water").remarks


def test_the_review_judges_marks_under_hidden_tallies():
    found = review("A4=ship", "A2=ship", line=HIDDEN)
    assert [it.text for it in found.remarks.values()] == ["The first wrong mark: A2 is water"]


def test_the_review_marks_the_first_wrong_mark_and_the_longest_thinks():
    found = review("A2=ship", "C2=ship", "A3=ship", "D1=water", seconds={2: 75})
    assert found.values == (5, 4, 4, 3, 3)
    assert {number: remark.text for number, remark in found.remarks.items()} == {
        2: "The first wrong mark: C2 is water",
        3: "The longest think: 1:15.",
        4: "Wrong: D1 is a ship",
    }


def test_the_review_forgives_a_tap_on_the_way_and_another_solution():
    assert not review("A2=water", "A2=ship").remarks
    assert not review("A1=ship", "B1=water", "A1=clear", "A3=ship", line=TWO_SOLUTIONS).remarks
