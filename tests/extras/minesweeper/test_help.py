"""Odds, hints and the review."""

from random import Random

import pytest

from ludolog.api import Played, Work
from tests.extras.minesweeper.boards import (
    GAME,
    brute_risks,
    custom,
    dealt,
    drawn,
    odds,
    played,
    rules,
)

WALL = drawn("S..*. ..... ...*. ...*. .....")
TOSS = drawn("S.... ..... ..... ..*.. *.*..")


def hint_of(state):
    hint = GAME.hint(GAME.view(state, 0), 0, Work())
    return [it.text for it in hint.clues], " ".join(map(GAME.write_move, hint.moves))


def followed(state):
    """Yield the clues of each hint and the state that it leads to, up to the end."""
    while not GAME.outcome(state, 0):
        hint = GAME.hint(GAME.view(state, 0), 0, Work())
        assert hint.moves
        for move in hint.moves:
            state = GAME.apply(state, 0, move)
        yield " ".join(it.text for it in hint.clues), state


def test_the_odds_are_those_of_brute_force():
    for seed in range(25):
        rng, state = Random(seed), played(dealt(seed, **custom(5, 5, 6, board="classic")), "A1")
        while not state.seen.won:
            assert odds.odds_of(state.seen, Work()) == (brute_risks(state.seen), True)
            cells = enumerate(state.seen.cells)
            safe = [cell for cell, it in cells if it == "#" and not state.mines >> cell & 1]
            state = GAME.apply(state, 0, rules.Dig(*divmod(rng.choice(safe), 5)))


def test_past_its_limit_the_count_keeps_to_what_is_certain():
    view = played(dealt(2, size="expert"), "A1").seen
    quick, full = odds.odds_of(view, Work(), 1), odds.odds_of(view, Work())
    assert (quick.exact, full.exact) == (False, True)
    assert quick.risks and quick.risks.items() <= full.risks.items()


@pytest.mark.parametrize("options", [{"size": "expert"}, custom(9, 9, 20, start="anywhere")])
def test_hints_clear_a_board_with_no_guess(options):
    for seed in range(2):
        steps = list(followed(played(dealt(seed, **options))))
        assert steps[-1][1].seen.won
        assert not any("guess" in text for text, _ in steps)


@pytest.mark.slow
def test_on_classic_boards_only_a_declared_guess_loses_and_every_reason_comes_up():
    said = []
    for seed in range(60):
        for text, state in followed(played(dealt(seed, **custom(8, 8, 13, board="classic")))):
            assert not state.seen.lost or "must guess" in text
            assert not state.seen.showing("F") & ~state.mines
            said.append(text)
    reasons = "already touches", "has only", "shared cells", "all its cells", "together", "Count"
    assert [it for it in (*reasons, "% risk") if it not in " ".join(said)] == []


def test_random_flags_never_mislead_a_hint():
    for seed in range(15):
        rng, state = Random(seed), played(dealt(seed, **custom(9, 9, 16)), "A1")
        covered = [cell for cell, it in enumerate(state.seen.cells) if it == "#"]
        for cell in rng.sample(covered, len(covered) // 3):
            state = GAME.apply(state, 0, rules.Flag(*divmod(cell, 9)))
        assert [*followed(state)][-1][1].seen.won


def test_a_hint_gives_its_reason_in_stages():
    clues = [
        "Look at the 2 at B3 and the 1 at A3.",
        "The 1 at A3 allows only 1 mine in the shared cells.",
        "The 2 at B3 needs 2 mines, so C4 is a mine.",
    ]
    assert hint_of(played(WALL, "A1")) == (clues, "C4=flag")
    clues = [
        "Count the mines: 2 are left to find.",
        "The numbers need both beside them, so A5 is safe.",
    ]
    assert hint_of(played(WALL, "A1 C4=flag")) == (clues, "A5=dig")


def test_a_hint_points_at_a_wrong_flag():
    clues, moves = hint_of(played(WALL, "A1 B4 E4=flag"))
    assert (clues[0], moves) == ("The flag at E4 is wrong.", "E4=unflag")
    assert clues[-1] == "It already touches its 2 mines, so E4 is safe."


def test_a_hint_points_at_flags_that_cannot_all_be_right():
    clues, moves = hint_of(played(WALL, "A1 A4=flag B4=flag"))
    assert clues[0] == "The 1 at A3 has too many flags round it."
    assert moves == "A4=unflag B4=unflag"


def test_a_hint_says_when_a_guess_is_due():
    clues = [
        "No cell is certainly safe, so you must guess.",
        "The safest is E1, with a 50% risk of a mine.",
    ]
    assert hint_of(played(TOSS, "A1")) == (clues, "E1=dig")


def reviewed(setup, moves, seconds=2):
    state, line = GAME.start(setup), []
    for text in moves.split():
        before = GAME.view(state, 0)
        state = GAME.apply(state, 0, move := GAME.read_move(before, text))
        line.append(Played(before, 0, move, GAME.view(state, 0), seconds))
    review = GAME.review(line, Work())
    remarks = {number: (it.text, it.tone) for number, it in review.remarks.items()}
    return remarks, {it.label: it.value for it in review.figures}, review.summary


def test_a_review_finds_a_needless_guess_and_gives_the_pace():
    assert reviewed(WALL, "A1 B4 E4 A5 B5 C5 D5 E5") == (
        {2: ("B4 was a guess, at a 50% risk. A5 was known to be safe.", "bad")},
        {"Guesses": 1, "3BV": 8, "3BV/s": "0.57"},
        "1 guess, 1 with a safe cell known.",
    )


def test_a_review_gives_the_odds_of_a_loss_and_the_long_thinks():
    remarks, figures, summary = reviewed(WALL, "A1 B4=flag A3", 6)
    assert remarks[2] == ("A wrong flag. A long think: 0:06.", "bad")
    assert figures["3BV"] == "1 of 8"
    assert summary.endswith("A4 was a losing guess, at a 50% risk. A5 was known to be safe.")


def test_a_review_does_not_blame_a_forced_guess():
    remarks, _, _ = reviewed(TOSS, "A1 E1")
    assert remarks == {2: ("E1 was a losing guess, at a 50% risk. No cell was safer.", "neutral")}
