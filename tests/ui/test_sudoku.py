"""Sudoku by touch, in the real app."""

import pytest

from ludolog_sudoku.grid import SYMBOLS
from tests.sudoku.puzzles import SMALL, SMALL_SOLUTION


def state(ui):
    return ui.screen.table.match.view(0)


def tap_cell(ui, cell):
    row, column = state(ui).shape.place(cell)
    ui.tap(ui.screen.surface.views[0].pixel(column - 0.5, row - 0.5))


def enter(ui, cell, digit):
    tap_cell(ui, cell)
    ui.tap(SYMBOLS[digit])


@pytest.mark.parametrize("size", [4, 9, 16])
def test_an_easy_puzzle_is_won_by_finger_on_a_tablet(ui, size):
    ui.resize(800, 1280)
    ui.app.play(ui.host.new("sudoku", {"size": size, "level": "easy"}, 1))
    ui.pump()
    ui.check_every_size()
    first = state(ui)
    blanks = [cell for cell in first.shape.cells if not first.grid[cell]]
    for cell in blanks:
        enter(ui, cell, first.solution[cell])
    ui.until(f"Solved, with {len(blanks)} of {len(blanks)} points.")


def test_a_typed_in_puzzle_is_played_checked_and_rewound(ui):
    ui.resize(360, 640)
    ui.app.play(ui.host.new("sudoku", {"mode": "design", "size": 4}))
    ui.pump()
    enter(ui, 0, 1)
    enter(ui, 1, 1)
    assert ui.sees("1 is in row 1 already")
    for cell, symbol in enumerate(SMALL):
        if symbol != ".":
            enter(ui, cell, int(symbol))
    ui.until("Exactly one solution")
    ui.tap("Play")
    ui.until(lambda: not state(ui).design)
    enter(ui, 1, int(SMALL_SOLUTION[1]))
    sound = state(ui)
    enter(ui, 2, 1)
    ui.tap("Check")
    ui.until("no longer solvable")
    ui.tap("Rewind")
    ui.until(lambda: state(ui) == sound)


def test_a_design_is_completed_hidden_and_shown(ui):
    ui.tap("Design")
    ui.until("press Complete")
    ui.tap("Complete")
    ui.until("Now press Hide")
    full = state(ui).grid
    ui.tap("Hide")
    ui.check_every_size()
    ui.tap("Medium")
    ui.until("Exactly one solution")
    assert state(ui).grid.count(0) == 40
    ui.tap("Show")
    assert state(ui).grid == full
