"""The plan of the play screen, for scenes that no bundled game has."""

from itertools import product

import pytest
from attrs import evolve

from ludolog.drawing.layout import Outline
from ludolog.present.boards.play_layout import Needs, plan
from tests.present.playing import apart

SIZES = [(360, 640), (800, 360), (800, 1280), (1280, 800), (1920, 1080)]
SQUARE = Needs(
    boards=(Outline(1, False),), tools=3, keys=0, primaries=0, header=350, message=lambda *_: 0
)


@pytest.mark.parametrize("size", [*SIZES, (1024, 640), (700, 700), (640, 360)])
def test_any_scene_is_laid_out_within_the_screen(size):
    boards = [
        (Outline(1, False),),
        (Outline(7 / 6, True), Outline(1, True), Outline(0.5, True)),
        (Outline(0.4, False), Outline(6, True)),
        (Outline(3, False),),
    ]
    for shapes, tools, keys, primaries, pinned in product(
        boards, (0, 3, 6), (0, 4, 9, 16), (0, 1, 2), (False, True)
    ):
        crowded = primaries and (pinned or shapes[1:])
        if (
            size[1] == 360
            and keys
            and (crowded or (keys > 9 and (primaries or pinned or shapes[1:])))
        ):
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


@pytest.mark.parametrize("size", SIZES)
def test_the_list_has_whole_rows_and_takes_no_room_from_the_board(size):
    places, folded = (plan(*size, evolve(SQUARE, moves=it)) for it in ("open", "folded"))
    assert places.boards[0].width >= 0.95 * min(size)
    assert places.panel.height in (48 + 40, 48 + 2 * 40)
    assert folded == evolve(places, panel=places.panel._replace(height=48))


def test_a_large_keypad_leaves_a_phone_s_width_to_the_board_whatever_is_said_in_passing():
    needs = evolve(SQUARE, tools=6, keys=16, header=400)
    quiet = plan(360, 640, needs)
    assert quiet.boards[0].width == 344
    brief = plan(360, 640, evolve(needs, message=lambda *_: 25, brief=True))
    clue = plan(360, 640, evolve(needs, message=lambda *_: 90, clue=True))
    lasting = plan(360, 640, evolve(needs, message=lambda *_: 25))
    assert brief.boards == clue.boards == quiet.boards
    assert brief.keys == lasting.keys == quiet.keys
    assert brief.message.y >= 48
    assert apart([brief.message, *brief.boards])
    assert apart([lasting.header, lasting.message, *lasting.boards, *lasting.tools])
