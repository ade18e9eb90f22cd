"""Reviews count the moves that were taken back."""

from ludolog.api import Figure, Game
from tests.command import ok
from tests.host.toys import add
from tests.present.playing import FLEET, THREE_MOVES_LEFT, from_text, move
from tests.sudoku.puzzles import SMALL


def review(match, *steps):
    for step in steps:
        match.undo() if step == "undo" else move(match, step)
    return match.rules.slow(Game.review, match.played(match.cursor, 0))


def test_each_move_of_a_line_has_those_that_were_taken_back_before_it(toys):
    def line(end):
        return [(p.move.amount, [r.after.added for r in p.rewound]) for p in match.played(end, 0)]

    match = add(toys.new("count"), 1, 2, 3)
    left = match.cursor
    match.undo(), match.undo()
    add(match, 3, 1).undo()
    assert line(match.cursor) == [(1, []), (3, [(1, 2), (1, 2, 3), (1, 3, 1)])]
    assert line(left) == [(1, []), (2, []), (3, [])]


def test_sudoku_counts_wrong_digits_that_were_undone_or_rewound(host):
    match = from_text(host, "sudoku", SMALL)
    assert review(match, "r1c2=2", "r1c3=3", "undo").summary == "No wrong digit."
    move(match, "r1c3=2", "r2c1=3", "r2c3=3")
    ok("move", match.id, "back")
    assert "2 wrong digits were taken back." in ok("history", match.id)
    found = review(host.open(match.id), "r1c3=3", "r2c3=3")
    assert {number: remark.text for number, remark in found.remarks.items()} == {
        2: "2 wrong digits were taken back here.",
        3: "A wrong digit.",
    }
    assert found.summary == "2 wrong digits were taken back. The first that stayed is move 3."
    assert Figure("Wrong digits", 3) in found.figures


def test_the_battleship_puzzle_counts_wrong_marks_but_not_taps_on_the_way(host):
    match = from_text(host, "battleship-puzzle", "1:1,0:1,0:../..")
    found = review(match, "A1=water", "undo", "B2=water", "B2=clear", "undo", "undo", "B1=water")
    assert found.summary == "1 wrong move, 1 taken back."
    assert found.remarks[1].tone == "bad"


def test_the_sliding_puzzle_calls_no_line_perfect_that_had_moves_taken_back(host):
    found = review(from_text(host, "sliding", THREE_MOVES_LEFT), "1", "undo", "4", "7", "8")
    assert found.summary == (
        "Every move that stayed was on a shortest way to the goal. Moves taken back: 1."
    )


def test_the_duel_counts_shots_that_were_taken_back(host):
    match = host.new("battleship", {"opponent": "computer"}, 1)
    for text in (FLEET, "A1", "undo", "B2"):
        match.undo() if text == "undo" else move(match, text)
        while job := match.bot_job():
            match.play(job[0], [job[1]()])
    found = review(match)
    assert " of 2 shots hit" in found.summary and found.summary.endswith("counted: 1.")
    assert len(found.remarks) == 1
