"""The replay view: its controls under a finger, and its panes at each size."""

import pytest

from tests.present.playing import branched, duel
from tests.ui.driver import SIZES
from tests.ui.playing import in_threads, watch

# isort: split
from ludolog_kivy.views.chart import ChartView
from ludolog_kivy.views.rows import RowsView


@pytest.fixture
def ui(ui):
    return in_threads(ui)


def test_buttons_keys_the_slider_and_the_list_all_seek(ui):
    match = watch(ui, branched(ui.host, finish=False))
    slider = ui.find("Position")
    steps = [
        (lambda: ui.tap("Next move"), 1),
        (lambda: ui.key("right"), 2),
        (lambda: ui.tap("3. Tile 5 right"), 3),
        (lambda: ui.drag(tuple(slider.center), (slider.right + 50, slider.y)), 5),
        (lambda: ui.tap("First move"), 0),
    ]
    for act, depth in steps:
        act()
        scene = match.scene(None, match.record.after(depth))
        assert [view.board for view in ui.view.views] == list(scene.boards)
        assert ui.sees(f"{depth} / 5")
    ui.tap("Another line from here · 2 moves")
    assert ui.find("2. Tile 1 down").on
    ui.tap("1×")
    ui.tap("16×")
    ui.tap("Play")
    ui.until("3 / 3")


def test_the_review_draws_a_chart_and_marks_the_list_at_every_size(ui):
    watch(ui, branched(ui.host))
    ui.until("Moves still needed")
    marked = [box.label for box in ui.controls() if hasattr(box, "move") and box.move.marks]
    assert marked == ["2. Tile 5 left"]
    (chart,) = ui.boxes(ChartView)
    ui.tap((chart.right - 8, chart.center_y))
    assert ui.sees("6 / 6")
    ui.check_every_size()
    ui.resize(360, 640)
    assert not ui.boxes(ChartView)
    ui.tap("Show the review")
    assert ui.boxes(ChartView)


def test_a_review_is_cancelled_and_asked_for_again_by_finger(ui, monkeypatch):
    ui.resize(800, 1280)
    with monkeypatch.context() as patch:
        patch.setattr(ui.presenters.workers, "submit", lambda *_: None)
        watch(ui, branched(ui.host))
    ui.tap("Cancel")
    ui.tap("Review")
    ui.until("Moves still needed")


def test_a_finished_duel_fits_every_size(ui):
    watch(ui, duel(ui.host, 33))
    ui.tap("Watch as")
    ui.tap("All revealed")
    ui.key("pagedown")
    assert ui.sees("10 / 35")
    ui.check_every_size()


def test_the_list_keeps_the_position_in_sight_when_the_window_changes(ui):
    watch(ui, branched(ui.host, finish=False))
    ui.tap("3. Tile 5 right")
    for size in SIZES:
        ui.resize(*size)
        row, (rows,) = ui.find("3. Tile 5 right"), ui.boxes(RowsView)
        assert rows.collide_point(*row.to_window(*row.center)), size
