"""The board takes the room, and nothing is clipped, at each size that the app promises."""

from itertools import combinations, product

import pytest

from tests.ui.driver import SIZES
from tests.ui.playing import play

# isort: split
from ludolog_kivy.board.areas import Shape
from ludolog_kivy.screens.play.layout import Needs, plan

MATCHES = {
    "sudoku": ("sudoku", {}),
    "large sudoku": ("sudoku", {"size": 16, "level": "easy"}),
    "design": ("sudoku", {"mode": "design"}),
    "sliding": ("sliding", {"size": 10}),
    "duel": ("battleship", {}),
    "fleet puzzle": ("battleship-puzzle", {}),
}


def apart(areas):
    for (ax, ay, aw, ah), (bx, by, bw, bh) in combinations(areas, 2):
        if min(min(ax + aw, bx + bw) - max(ax, bx), min(ay + ah, by + bh) - max(ay, by)) > 1:
            return False
    return True


def check(ui, share):
    for width, height in SIZES:
        ui.resize(width, height)
        ui.check_layout()
        views = [view for view in ui.screen.surface.views if view.width]
        assert max(views[0].size) >= share * min(width, height), (width, height)
        boxes = [*views, *(box for box in ui.controls() if box.parent is ui.screen.surface)]
        assert apart([box.area for box in boxes]), (width, height)
        assert all(min(box.pos) >= 0 and box.right <= width and box.top <= height for box in boxes)


@pytest.mark.parametrize("name", MATCHES)
def test_playing_and_watching_fit_every_size(ui, name):
    match = play(ui, ui.host.new(*MATCHES[name], seed=1))
    check(ui, 0.75)
    if name == "duel":
        ui.tap("Ready")
        ui.until("Fire")
        check(ui, 0.75)
    ui.app.replay(match)
    check(ui, 0.72)


def test_a_long_clue_shows_whole_and_leaves_the_board_where_it_was(ui):
    play(ui, ui.host.new("sudoku", seed=1))
    table = ui.screen.table
    for size in SIZES:
        ui.resize(*size)
        board = ui.screen.surface.views[0].area
        table.clue = "In rows 2 and 7, the digit 4 can only go in columns 3 and 9. " * 4
        ui.screen.refresh()
        ui.pump()
        card = ui.screen.surface.message
        assert ui.screen.surface.views[0].area == board
        assert card.height_at(card.width, 13) <= card.height
        ui.check_layout()
        ui.key("escape")
        assert ui.find("9")


@pytest.mark.parametrize("size", [*SIZES, (1024, 640), (700, 700), (640, 360)])
def test_any_scene_is_laid_out_within_the_screen(size):
    boards = [
        (Shape(1, False),),
        (Shape(7 / 6, True), Shape(1, True), Shape(0.5, True)),
        (Shape(0.4, False), Shape(6, True)),
        (Shape(3, False),),
    ]
    for shapes, tools, keys, primaries, pinned in product(
        boards, (0, 3, 6), (0, 4, 9), (0, 1, 2), (False, True)
    ):
        if size[1] == 360 and keys and primaries and (pinned or shapes[1:]):
            continue  # No game is expected to need all of these on the lowest screen.
        needs = Needs(
            boards=shapes,
            tools=tools,
            keys=keys,
            primaries=primaries,
            header=400,
            message=lambda *_: 40,
            pinned=pinned,
        )
        places = plan(*size, needs)
        buttons = places.tools + places.keys + places.primaries
        areas = [places.header, places.message, *places.boards, *buttons]
        areas += [places.panel] * (places.panel is not None)
        assert len(buttons) == tools + keys + primaries
        assert all(min(area.width, area.height) > 47.9 for area in buttons), needs
        assert apart(areas), needs
        for x, y, width, height in areas:
            assert min(x, y, size[0] - x - width, size[1] - y - height) > -0.1, needs
        assert not pinned or places.panel.height >= 56, needs
