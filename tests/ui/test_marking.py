"""Marking a Sudoku by finger."""

from PIL import Image

from ludolog.drawing.theme import rgb
from ludolog_sudoku.palette import SWATCHES
from ludolog_sudoku.sheet import corner
from tests.present.playing import menu
from tests.ui.playing import from_text, in_threads, play, point


def at(ui, cell, x=0.5, y=0.5):
    left, top = corner(9, cell)
    return point(ui, left + x, top + y)


def test_cells_are_dragged_over_and_coloured_on_a_phone(ui, tmp_path):
    ui.resize(360, 640)
    match = play(in_threads(ui), from_text(ui.host, "sudoku", "1" + "." * 80))
    view = ui.view.views[0]
    scale = view.scale
    menu(ui, "Solving tools", "Colours")
    ui.drag(at(ui, 0), at(ui, 2), at(ui, 12))
    ui.tap("Purple")
    assert [cell for cell, own in enumerate(match.view(0).colours) if own] == [0, 1, 2, 12]
    ui.tap("Colour")
    ui.tap("Corner")
    ui.tap("7")
    assert [cell for cell, own in enumerate(match.view(0).corners) if own] == [1, 2, 12]
    ui.tap("Corner")
    ui.drag(at(ui, 40), at(ui, 40, 1.05, 0.6))
    ui.tap("5")
    assert [cell for cell, digit in enumerate(match.view(0).grid) if digit] == [0, 40]
    assert (match.cursor.depth, view.scale) == (3, scale)

    ui.until(lambda: not view.animating)
    ui.screenshot(tmp_path / "board.png")
    x, y = at(ui, 2, 0.85, 0.35)
    with Image.open(tmp_path / "board.png") as picture:
        assert picture.getpixel((x, 640 - y)) == rgb(SWATCHES[2].fill)
    ui.check_every_size()
