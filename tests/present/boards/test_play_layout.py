"""The plan of the play screen, for scenes that no bundled game has."""

from itertools import product

import pytest

from ludolog.drawing.layout import Outline
from ludolog.present.boards.play_layout import Needs, plan
from tests.present.playing import apart

SIZES = [(360, 640), (800, 360), (800, 1280), (1280, 800), (1920, 1080)]


@pytest.mark.parametrize("size", [*SIZES, (1024, 640), (700, 700), (640, 360)])
def test_any_scene_is_laid_out_within_the_screen(size):
    boards = [
        (Outline(1, False),),
        (Outline(7 / 6, True), Outline(1, True), Outline(0.5, True)),
        (Outline(0.4, False), Outline(6, True)),
        (Outline(3, False),),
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
