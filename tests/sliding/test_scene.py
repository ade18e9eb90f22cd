import pytest

from ludolog.api import Figure, Frame, IllegalMove, Key, Press, Role, Swipe, Tap
from ludolog.drawing.shapes import bounds, move_at, walk
from ludolog_sliding.rules import SIZES, Slide
from tests.sliding.boards import GAME, board, dealt

TILES = board("""
    1  2  3  4
    5  6  7  8
    9  0 10 11
   13 14 15 12
""")


def tap(row, column):
    return Tap("board", column + 0.56, row + 0.56)


def nodes(tiles, **frame):
    return {node.key: node for node in GAME.scene(tiles, Frame(**frame)).boards[0].nodes}


@pytest.mark.parametrize(
    ("gesture", "moved"),
    [
        (tap(2, 2), [10]),
        (tap(2, 3), [10, 11]),
        (tap(0, 1), [6, 2]),
        (tap(3, 1), [14]),
        (tap(2, 0), [9]),
        (Tap("board", 4.12, 2.5), [10, 11]),
        (Tap("board", 1.5, 0.0), [6, 2]),
        (Swipe("left", tap(2, 3)), [10, 11]),
        (Swipe("down", tap(0, 1)), [6, 2]),
        (Swipe("up", tap(2, 1)), [14]),
        (Key("left"), [10]),
        (Key("right"), [9]),
        (Key("down"), [6]),
        (Key("up"), [14]),
        (Key("left", shift=True), [10, 11]),
        (Key("down", shift=True), [6, 2]),
    ],
)
def test_a_gesture_pushes_a_tile_or_a_run(gesture, moved):
    assert GAME.interact(TILES, Frame(), gesture).moves == tuple(map(Slide, moved))


@pytest.mark.parametrize(
    ("tiles", "gesture", "reason"),
    [
        (TILES, tap(0, 0), "Tile 1 is not in line with the gap"),
        (TILES, Swipe("down", tap(1, 2)), "Tile 7 is not in line with the gap"),
        (TILES, Swipe("right", tap(2, 2)), "Tile 10 can only move left"),
        (board("1 2 0 4 5 3 7 8 6"), Key("left"), "No tile can move left"),
        (board("1 2 0 4 5 3 7 8 6"), Key("down"), "No tile can move down"),
    ],
)
def test_a_refused_gesture_says_why(tiles, gesture, reason):
    with pytest.raises(IllegalMove, match=reason):
        GAME.interact(tiles, Frame(), gesture)


@pytest.mark.parametrize("gesture", [tap(2, 1), Key("a"), Key("enter"), Press("other")])
def test_other_gestures_do_nothing(gesture):
    assert GAME.interact(TILES, Frame(), gesture) is None


@pytest.mark.parametrize("size", SIZES)
def test_every_tile_is_on_the_board_and_only_free_ones_carry_a_move(size):
    tiles = dealt(size, 1)
    scene = GAME.scene(tiles, Frame(tally=5))
    (drawn,) = scene.boards
    keys = [node.key for node, *_ in walk(drawn.nodes)]
    assert len(keys) == len(set(keys))
    assert all(0 <= edge <= drawn.width for node in drawn.nodes for edge in bounds(node))
    taps = [tap(*divmod(cell, size)) for cell in range(size * size)]
    moves = [move_at(drawn.nodes, at.x, at.y) for at in taps]
    assert list(filter(None, moves)) == GAME.legal_moves(tiles, 0)
    assert scene.figures == (Figure("Moves", 5),)
    assert not any(node.move for node in nodes(tiles, active=False).values())


def test_a_tile_keeps_its_key_and_turns_blue_in_its_place():
    before, after = nodes(TILES), nodes(GAME.apply(TILES, 0, Slide(10)))
    assert after["tile10"].x == pytest.approx(before["tile10"].x - 1)
    assert before["tile10"].nodes[0].fill == Role.SURFACE
    assert after["tile10"].nodes[0].fill == Role.ACCENT
    assert after["tile1"] is before["tile1"]


def test_a_hint_outlines_its_tile_and_points_into_the_gap():
    drawn = nodes(TILES, focus=10)
    assert drawn["tile10"].nodes[0].stroke == Role.WARNING
    tip, *base = drawn["arrow10"].points
    assert all(drawn["tile10"].x - 1 < tip[0] < x < drawn["tile10"].x for x, _ in base)


def test_a_hint_for_a_tile_that_cannot_move_is_not_drawn():
    assert nodes(TILES, focus=1) == nodes(TILES)
