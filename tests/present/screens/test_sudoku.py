"""Sudoku, played through its screen."""

import pytest

from ludolog_sudoku.grid import SYMBOLS
from tests.present.playing import blanks, middle
from tests.sudoku.puzzles import SMALL, SMALL_SOLUTION


def state(ui):
    return ui.screen.match.view(0)


def enter(ui, cell, digit):
    ui.touch(*middle(cell, round(len(state(ui).grid) ** 0.5)))
    keys = ui.app.display().screen.model.keys
    ui.tap({"id": next(key.id for key in keys if key.label == SYMBOLS[digit])})


@pytest.mark.parametrize("size", [4, 9, 16])
def test_an_easy_puzzle_is_won_by_taps(ui, size):
    match = ui.play(ui.host.new("sudoku", {"size": size, "level": "easy"}, 1))
    solution, empty = state(ui).solution, blanks(match)
    for cell in empty:
        enter(ui, cell, solution[cell])
    ui.wait(1)
    assert ui.sees(f"Solved, with {len(empty)} of {len(empty)} points.")


def test_a_typed_in_puzzle_is_played_checked_and_rewound(ui):
    ui.play(ui.host.new("sudoku", {"mode": "design", "size": 4}))
    enter(ui, 0, 1)
    enter(ui, 1, 1)
    assert ui.sees("1 is in row 1 already")
    for cell, symbol in enumerate(SMALL):
        if symbol != ".":
            enter(ui, cell, int(symbol))
    assert ui.sees("Exactly one solution")
    ui.tap("Play")
    assert not state(ui).design
    enter(ui, 1, int(SMALL_SOLUTION[1]))
    sound = state(ui)
    enter(ui, 2, 1)
    ui.tap("Check")
    assert ui.sees("no longer solvable")
    ui.tap("Rewind")
    assert state(ui) == sound


def test_a_design_is_completed_hidden_and_shown(ui):
    ui.tap("Design")
    assert ui.sees("press Complete")
    ui.tap("Complete")
    assert ui.sees("Now press Hide")
    full = state(ui).grid
    ui.tap("Hide")
    ui.tap("Medium")
    assert ui.sees("Exactly one solution")
    assert state(ui).grid.count(0) == 40
    ui.tap("Show")
    assert state(ui).grid == full
