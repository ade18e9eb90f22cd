from ludolog.api import Figure, Played, Remark, Work
from tests.sudoku.puzzles import GAME, SMALL, TWO_WAYS, dealt, played, quiet_mistake, state_of


def review(state, *moves, seconds=None):
    line = []
    for number, text in enumerate(moves, 1):
        move = GAME.read_move(state, text)
        before, state = state, played(state, move)
        line.append(Played(before, 0, move, state, (seconds or {}).get(number, 1)))
    return GAME.review(line, Work())


def test_a_clean_game():
    found = review(state_of(SMALL), "r1c2=2", "notes", "r1c3=3")
    assert found.values == (8, 7, 7, 6)
    assert (found.remarks, found.summary) == ({}, "No wrong digit.")


def test_wrong_digits_are_marked_and_right_ones_after_them_are_not():
    moves = ("r1c2=2", "r1c3=2", "r2c1=3", "r2c3=3", "r1c3=3", "r2c3=0")
    found = review(state_of(SMALL), *moves)
    assert found.remarks == {
        2: Remark("The first wrong digit.", "bad"),
        4: Remark("A wrong digit.", "bad"),
        6: Remark("Solvable again.", "good"),
    }
    assert found.values == (8, 7, 7, 6, 6, 5, 5)
    assert found.summary == "The first wrong digit is move 2."
    assert Figure("Wrong digits", 2) in found.figures


def test_a_wrong_digit_need_not_repeat():
    state = GAME.start(dealt(9, "hard"))
    assert review(state, quiet_mistake(state)).remarks[1].tone == "bad"


def test_no_solution_is_preferred_to_another():
    for digit in (1, 2):
        found = review(state_of(TWO_WAYS), f"r1c1={digit}", f"r3c2={3 - digit}", "r3c1=4")
        assert list(found.remarks) == [2, 3]
        assert found.values[:2] == (4, 3)


def test_a_free_choice_after_a_mistake_is_not_one():
    for digit in (1, 2):
        assert list(review(state_of(TWO_WAYS), "r3c2=4", f"r1c1={digit}").remarks) == [1]


def test_the_three_longest_thinks_are_marked():
    moves = ("r1c2=2", "r1c3=3", "r2c1=3", "r2c3=3", "r3c2=1")
    found = review(state_of(SMALL), *moves, seconds={1: 6, 2: 75, 3: 20, 4: 30})
    assert {number: remark.text for number, remark in found.remarks.items()} == {
        2: "The longest think: 1:15.",
        3: "A long think: 0:20.",
        4: "The first wrong digit. A long think: 0:30.",
    }
    assert Figure("Longest think", "1:15") in found.figures


def test_a_design_has_no_wrong_digits():
    found = review(state_of("." * 16, design=True), "r1c1=1", "r1c2=2", "r1c1=0")
    assert (found.values, found.remarks) == ((16, 15, 14, 15), {})
