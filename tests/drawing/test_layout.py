"""Where a scene's boards go."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog.api import Board
from ludolog.drawing.layout import CAPTION, WAYS, Outline, arranged, outlines

SIDE = 500
SQUARE, BANNER = Outline(1, True), Outline(4, False)
scenes = st.lists(st.builds(Outline, st.floats(0.2, 8), st.booleans()), min_size=1, max_size=6)


@given(scenes, st.sampled_from(WAYS))
def test_boards_and_their_captions_stay_apart_in_proportion_and_in_the_frame(boards, way):
    places, width, height = arranged(boards, SIDE, way)
    edges = []
    for board, (x, y, wide, tall) in zip(boards, places, strict=True):
        assert wide / tall == pytest.approx(board.ratio)
        edges.append((x, y - CAPTION * board.titled, x + wide, y + tall))
    for left, top, right, bottom in edges:
        assert min(left, top, width - right, height - bottom) > -1e-6
    for a, b in combinations(edges, 2):
        assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 1


def test_a_board_by_itself_fills_the_frame():
    assert arranged([Outline(1, False)], SIDE) == ([(0, 0, SIDE, SIDE)], SIDE, SIDE)


def test_lesser_boards_are_smaller_and_stand_beside_the_first_unless_they_are_wide():
    (first, banner, square), *_ = arranged([SQUARE, BANNER, SQUARE], SIDE)
    assert square.x > first.x + first.width
    assert banner.y > first.y + first.height
    assert max(banner.height, square.height) < first.height == SIDE


def test_all_lesser_boards_can_go_under_the_first():
    (first, *others), width, _ = arranged([SQUARE, BANNER, SQUARE], SIDE, "under")
    assert all(other.y > first.y + first.height for other in others)
    assert width == first.width


def test_a_board_with_no_size_still_has_an_outline():
    assert outlines([Board("a", 0, 0, []), Board("b", 4, 2, [], title="B")]) == (
        (1, False),
        (2, True),
    )
