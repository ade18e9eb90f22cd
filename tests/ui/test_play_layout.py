"""The board takes the room, and nothing is clipped, at each size that the app promises."""

import pytest

from tests.present.playing import apart
from tests.ui.driver import SIZES
from tests.ui.playing import in_threads, play, watch

MATCHES = {
    "sudoku": ("sudoku", {}),
    "large sudoku": ("sudoku", {"size": 16, "level": "easy"}),
    "design": ("sudoku", {"mode": "design"}),
    "sliding": ("sliding", {"size": 10}),
    "duel": ("battleship", {}),
    "fleet puzzle": ("battleship-puzzle", {}),
    "large fleet puzzle": ("battleship-puzzle", {"size": 10}),
}


@pytest.fixture
def ui(ui):
    return in_threads(ui)


def check(ui, share):
    for width, height in SIZES:
        ui.resize(width, height)
        ui.check_layout()
        views = [view for view in ui.view.views if view.width]
        assert max(views[0].size) >= share * min(width, height), (width, height)
        boxes = [*views, *(box for box in ui.controls() if box.parent is ui.view)]
        assert apart([box.area for box in boxes]), (width, height)
        assert all(min(box.pos) >= 0 and box.right <= width and box.top <= height for box in boxes)


@pytest.mark.parametrize("name", MATCHES)
def test_playing_and_watching_fit_every_size(ui, name):
    match = play(ui, ui.host.new(*MATCHES[name], seed=1))
    check(ui, 0.95 if name == "large sudoku" else 0.75)
    if name == "duel":
        ui.tap("Ready")
        ui.until("Fire")
        check(ui, 0.75)
    if name == "design":
        ui.tap("Complete")
        ui.until("Now press Hide")
        ui.tap("Hide")
        check(ui, 0.75)
    watch(ui, match)
    check(ui, 0.72)


def test_a_long_clue_shows_whole_and_leaves_the_board_where_it_was(ui):
    play(ui, ui.host.new("sudoku", seed=1))
    table = ui.screen.table
    for size in SIZES:
        ui.resize(*size)
        board = ui.view.views[0].area
        table.clue = "In rows 2 and 7, the digit 4 can only go in columns 3 and 9. " * 4
        ui.presenters.attempt(lambda: None)
        ui.pump()
        card = ui.view.message
        assert ui.view.views[0].area == board
        assert card.height_at(card.width, 13) <= card.height
        ui.check_layout()
        ui.key("escape")
        assert ui.find("9")


def test_the_list_of_moves_folds_to_its_heading(ui):
    play(ui, ui.host.new("sliding", seed=1))
    for label, height in (("Hide the moves", 48), ("Show the moves", 128)):
        ui.tap(label)
        assert ui.view.panel.height == height
        ui.check_every_size()
