from itertools import product

import pytest

from ludolog.api import Board, Circle, Group, Heat, Polygon, Rect, Role, Text
from ludolog.drawing.shapes import bounds, move_at, node_at
from ludolog.drawing.theme import rgb


def luminance(paint, dark):
    shares = [channel / 255 for channel in rgb(paint, dark)]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("dark", [False, True])
def test_every_promised_pair_of_colours_can_be_read(dark):
    inks = [Role.INK, Role.MUTED, Role.ACCENT, Role.GOOD, Role.BAD, Role.WARNING]
    grounds = [Role.BACKGROUND, Role.SURFACE, Role.FAINT]
    grounds += [role for role in Role if role.name.startswith("SOFT")]
    seats = [role for role in Role if role.name.startswith("SEAT")]
    ramp = [Heat(step / 20) for step in range(21)]
    pairs = [*product(inks, grounds), *product([Role.ON_ACCENT], inks + seats)]
    for pair in [*pairs, *product([Role.INK], ramp)]:
        low, high = sorted(luminance(paint, dark) for paint in pair)
        assert (high + 0.05) / (low + 0.05) >= 4.5, pair
    greys = [luminance(heat, dark) for heat in ramp]
    assert greys == sorted(greys, reverse=not dark)


def test_taps_find_the_top_node_and_its_move():
    group = Group("group", 2, 0, [Circle("dot", 0.5, 0.5, 0.5, move="dot"), Text("t", 9, 9, "x")])
    wedge = Polygon("wedge", ((0, 0), (2, 0), (0, 2)))
    board = Board("board", 4, 4, [Rect("ground", 0, 0, 3, 3, move="ground"), group, wedge])
    points = [(2.5, 0.5), (2.05, 0.05), (0.5, 0.5), (1.5, 1.5), (3.5, 3.5)]
    keys = [getattr(node_at(board, *point), "key", None) for point in points]
    assert keys == ["group", "ground", "wedge", "ground", None]
    assert [move_at(board.nodes, *point) for point in points] == ["dot", *["ground"] * 3, None]
    assert bounds(group) == (2, 0, 3, 1)
