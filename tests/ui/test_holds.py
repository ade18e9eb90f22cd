"""Long presses, right clicks and double taps, from the window to the game."""

import pytest

from tests.drawing.toys import Album, paint_pictures
from tests.host.toys import install
from tests.ui.driver import HOLD_SECONDS, Touch
from tests.ui.playing import play, point
from tests.ui.test_zoom import pinch


@pytest.fixture
def album(ui, tmp_path):
    def start(**ways):
        game = Album(paint_pictures(tmp_path), **ways)
        play(ui, install(ui.host, game).new("album"))
        return game

    return start


@pytest.mark.parametrize("drags", [False, True])
def test_a_hold_comes_while_the_finger_is_down_and_nothing_follows(ui, album, drags):
    game = album(holds=True, drags=drags)
    finger = Touch(*point(ui, 0.7, 1.5))
    ui.until(lambda: game.heard)
    assert game.heard[0].at.node == "flag"
    finger.move_to(*point(ui, 3, 3))
    finger.lift()
    ui.drag(point(ui, 1, 1), button="right")
    ui.hold(point(ui, 1, 1))
    ui.tap(point(ui, 1, 1))
    assert game.kinds() == ["Hold", "Hold", "Hold", "Tap"]


@pytest.mark.parametrize(("drags", "kind"), [(False, "Swipe"), (True, "Drag")])
def test_a_finger_that_travelled_or_has_company_holds_nothing(ui, album, drags, kind):
    game = album(holds=True, drags=drags)
    finger = Touch(*point(ui, 1, 1))
    finger.move_to(*point(ui, 3, 1))
    ui.wait(HOLD_SECONDS + 0.1)
    finger.lift()
    assert game.kinds() == [kind]
    fingers = [Touch(*point(ui, x, 1)) for x in (1, 2)]
    ui.wait(HOLD_SECONDS + 0.1)
    assert game.kinds() == []
    for finger in fingers:
        finger.lift()


def test_a_zoomed_board_holds_where_the_finger_rests_and_not_while_it_pans(ui, album, monkeypatch):
    monkeypatch.setattr("ludolog_kivy.board.view._DENSE_DP", 1000)
    game = album(holds=True)
    pinch(ui, point(ui, 2, 2), 20, 40)
    x, y = point(ui, 2, 2)
    finger = Touch(x, y)
    for step in (30, 90):
        finger.move_to(x + step, y)
    ui.wait(HOLD_SECONDS + 0.1)
    finger.lift()
    assert game.kinds() == [] and point(ui, 2, 2)[0] > x
    ui.hold(point(ui, 1.5, 1.5))
    (hold,) = game.heard
    assert (hold.at.x, hold.at.y) == pytest.approx((1.5, 1.5), abs=0.01)


def test_without_holds_a_long_press_is_a_tap_and_a_right_click_is_nothing(ui, album):
    game = album()
    ui.hold(point(ui, 1, 1))
    ui.drag(point(ui, 1, 1), button="right")
    assert game.kinds() == ["Tap"]


def test_the_lift_of_a_hold_leaves_its_question_open(ui, album):
    album(holds=True, asks=True)
    ui.hold(point(ui, 0.2, 0.2))
    assert ui.sees("How many?")


def test_two_quick_taps_are_a_double_tap(ui, album, monkeypatch):
    monkeypatch.setattr(ui.app.device, "now", lambda: 0)
    game = album(holds=True, double_taps=True)
    for _ in range(2):
        ui.tap(point(ui, 1, 1))
    assert game.kinds() == ["Tap", "DoubleTap"]
