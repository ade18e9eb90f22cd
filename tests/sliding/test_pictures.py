from itertools import combinations
from pathlib import Path

import pytest
from PIL import ImageChops, ImageStat

from ludolog.api import Frame, Image, Photo, Swipe, Tap, Text, evolve
from ludolog.drawing.images import decoded, pixels
from ludolog.drawing.shapes import walk
from ludolog.testing import check_game
from ludolog_sliding.game import Sliding
from ludolog_sliding.picture import chosen
from tests.sliding.boards import GAME, dealt, solved

OURS = ["harbour", "balloons", "reef"]


def drawn(tiles, kind, **preferences):
    board = GAME.scene(tiles, Frame(preferences=preferences)).boards[0]
    return {node.key: node for node, *_ in walk(board.nodes) if isinstance(node, kind)}


def test_our_pictures_are_small_and_of_the_size_that_is_declared():
    pictures = [chosen({"picture": name}) for name in OURS]
    assert all(decoded(it.source).size == (it.width, it.height) for it in pictures)
    assert sum(it.source.stat().st_size for it in pictures) < 150_000


@pytest.mark.parametrize("name", OURS)
@pytest.mark.parametrize("size", [3, 4, 6, (2, 5)], ids=str)
def test_no_two_tiles_of_our_pictures_look_alike(name, size):
    pieces = drawn(dealt(size, 1), Image, picture=name).values()
    faces = [pixels(it.source, 12, 12, it.part) for it in pieces]
    for one, other in combinations(faces, 2):
        assert sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) > 20


def test_a_photo_is_cut_to_the_board_and_never_stretched():
    photo = Photo(Path("photo.jpg"), 900, 1200)
    pieces = drawn(solved((2, 3)), Image, picture=photo)
    assert pieces["whole"].part == pytest.approx((0, 0.25, 1, 0.5))
    assert pieces["piece5"].part == pytest.approx((1 / 3, 0.5, 1 / 3, 0.25), abs=0.011)
    assert "whole" not in drawn(dealt((2, 3), 1), Image, picture=photo)


def test_numbers_can_be_left_off_a_picture_only():
    tiles = dealt(3, 1)
    assert len(drawn(tiles, Text, picture="reef", numbers=True)) == 8
    assert not drawn(tiles, Text, picture="reef", numbers=False)
    assert len(drawn(tiles, Text, picture="none", numbers=False)) == 8


@pytest.mark.parametrize("gesture", [Tap("goal", 1, 1), Swipe("left", Tap("goal", 1, 1))])
def test_a_touch_on_the_goal_moves_nothing(gesture):
    assert GAME.interact(dealt(3, 1), Frame(), gesture) is None


def test_the_check_hands_a_game_a_photo():
    class Careless(Sliding):
        def scene(self, view, frame):
            name = frame.preferences["picture"].lower()
            return super().scene(view, evolve(frame, preferences={"picture": name}))

    with pytest.raises(AssertionError, match="'Photo' object has no attribute 'lower'"):
        check_game(Careless(), matches=1, options={"size": 2})
