"""Boards that are too small for a finger or an eye."""

import pytest
from PIL import Image, ImageChops

from tests.ui.driver import Touch
from tests.ui.playing import blanks, cell, in_threads, play, point


@pytest.fixture
def phone(ui):
    ui.resize(360, 640)
    return in_threads(ui)


def large_sudoku(ui):
    return play(ui, ui.host.new("sudoku", {"size": 16, "level": "easy"}, seed=1))


def pinch(ui, middle, before, after):
    x, y = middle
    left, right = Touch(x - before, y), Touch(x + before, y)
    left.move_to(x - after, y)
    right.move_to(x + after, y)
    left.lift()
    right.lift()
    ui.pump()


def test_a_pinch_enlarges_what_it_holds_and_a_tap_then_lands_on_its_cell(phone):
    match = large_sudoku(phone)
    assert phone.toast == "Pinch the board to zoom in."
    view, board = phone.view.views[0], phone.view.views[0].board
    blank = next(index for index in blanks(match) if index > 100 and 4 < index % 16 < 12)
    place, scale = cell(phone, blank, 16), view.scale
    pinch(phone, place, 20, 50)
    assert view.scale == pytest.approx(2.5 * scale)
    assert cell(phone, blank, 16) == pytest.approx(place, abs=2)
    assert view.board == board
    phone.tap(place)
    phone.tap("7")
    assert match.view(0).grid[blank] == 7
    pinch(phone, view.center, 60, 10)
    assert cell(phone, blank, 16) == place


def test_a_zoomed_board_moves_to_its_edge_and_covers_nothing_else(phone, tmp_path):
    large_sudoku(phone)
    phone.app.shell.hide_toast()
    view = phone.view.views[0]
    phone.screenshot(tmp_path / "whole.png")
    pinch(phone, view.center, 20, 40)
    board, fingers = view.board, [Touch(view.x + n, view.top - 5) for n in (5, 45)]
    for finger in fingers:
        finger.move_to(finger.x + view.width, view.y)
    for finger in fingers:
        finger.lift()
    phone.pump()
    assert view.board == board, "two fingers select nothing"
    assert point(phone, 0, 0) == pytest.approx((view.x, view.top), abs=1)
    pinch(phone, view.center, 20, 30)
    phone.screenshot(tmp_path / "zoomed.png")
    pictures = [Image.open(tmp_path / name) for name in ("whole.png", "zoomed.png")]
    under_the_clock = ImageChops.difference(*pictures).crop((0, 60, 360, 640))
    left, top, right, bottom = under_the_clock.getbbox()
    assert view.x <= left < right <= view.right
    assert 640 - view.top <= top + 60 < bottom + 60 <= 640 - view.y
    phone.tap("Notes")
    assert phone.find("Notes").on


def test_a_hint_shows_the_whole_board_again(phone):
    large_sudoku(phone)
    view = phone.view.views[0]
    scale = view.scale
    pinch(phone, view.center, 20, 40)
    phone.tap("Hint")
    assert view.scale == scale


def test_a_roomy_board_does_not_zoom(phone):
    play(phone, phone.host.new("sudoku", seed=1))
    view = phone.view.views[0]
    scale = view.scale
    pinch(phone, view.center, 20, 60)
    assert (view.scale, phone.toast) == (scale, "")


def test_a_tap_enlarges_a_small_side_board_until_the_app_is_left(phone):
    play(phone, phone.host.new("battleship", {"level": "easy"}, seed=1))
    phone.tap("Ready")
    phone.until(lambda: phone.screen.match.cursor.depth == 2)
    small = phone.view.views[1]
    phone.tap(small)
    (large,) = phone.boxes(type(small))
    assert large.board == small.board
    assert large.scale > 2.5 * small.scale
    phone.check_every_size()
    phone.background()
    assert phone.overlay is None
