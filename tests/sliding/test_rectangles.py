from collections import Counter
from functools import cache
from random import Random

import pytest

from ludolog.api import BadOption, BadPuzzle, Frame, Key, Tap, Work
from ludolog.api.kit import Effort
from ludolog.base import payloads
from ludolog_sliding.hints import advise
from ludolog_sliding.rules import Deal, Slide, Tiles, is_solved, slide_all
from ludolog_sliding.solver import beam, rectangles, small
from tests.command import as_json, ok
from tests.sliding.boards import GAME, dealt, follow, scrambled, shape, solution

LARGE = [(2, 7), (10, 2), (3, 5), (3, 10), (5, 4), (4, 7)]


@cache
def layers(rows, columns):
    """Return the positions at each distance from the goal, by a search that shares no code."""
    cells = rows * columns
    older, found = set(), [{bytes((*range(1, cells), 0))}]
    while found[-1]:
        reached = set()
        for position in found[-1]:
            gap = position.index(0)
            left, right = gap % columns > 0, gap % columns < columns - 1
            for cell in (gap - columns, gap + columns, *[gap - 1] * left, *[gap + 1] * right):
                if 0 <= cell < cells:
                    after = bytearray(position)
                    after[gap], after[cell] = after[cell], 0
                    reached.add(bytes(after))
        older, found = found[-1], [*found, reached - older]
    return found[:-1]


@pytest.mark.parametrize(
    ("size", "deepest"),
    [
        ((2, 3), 21),
        ((3, 2), 21),
        ((2, 4), 36),
        ((4, 2), 36),
        pytest.param((2, 5), 55, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_solutions_and_hints_are_as_short_as_a_breadth_first_search_finds(size, deepest):
    found, rng = layers(*size), Random(1)
    assert len(found) - 1 == deepest
    for depth, layer in enumerate(found[1:], 1):
        for order in rng.sample(sorted(layer), min(len(layer), 2)):
            tiles = Tiles(order, shape(size))
            moves, optimal = solution(tiles, Work())
            advice = advise(tiles, Work())
            assert (len(moves), optimal) == (len(advice.moves), advice.optimal) == (depth, True)


@pytest.mark.parametrize("size", [(2, 5), (3, 4), (6, 2)], ids=str)
def test_the_tables_agree_with_the_plain_search(size):
    for seed in range(12):
        tiles, effort = scrambled(size, 20 + seed, seed), Effort(Work())
        moves = rectangles.shortest(tiles, effort)
        assert len(moves) == len(small.shortest(tiles, effort))
        assert is_solved(slide_all(tiles, moves))


@pytest.mark.parametrize("size", LARGE, ids=str)
def test_a_large_rectangle_is_solved_by_a_beam_and_by_the_plans_behind_hints(size):
    tiles = dealt(size, 1)
    for style in beam.STYLES:
        assert is_solved(slide_all(tiles, beam.solve(tiles, style, 5, Effort(Work()))))
    for _ in range(20):
        tiles = slide_all(tiles, advise(tiles, Work()).moves)
    assert is_solved(tiles)


@pytest.mark.parametrize("size", [(3, 4), (2, 8), (6, 3)], ids=str)
@pytest.mark.slow
def test_following_hints_finishes(size):
    assert is_solved(follow(dealt(size, 2), Work())[-1])


def test_deals_reach_every_solvable_position_but_the_goal():
    counts = Counter(bytes(dealt((2, 3), seed)) for seed in range(4000))
    assert counts.keys() == set().union(*layers(2, 3)[1:])


def test_a_square_is_stored_as_in_the_first_release():
    assert payloads.plain(GAME.generate({"size": 2}, Random(1), Work())).keys() == {"tiles"}
    with pytest.raises(BadOption, match="choose the shape Square"):
        GAME.check_options({"shape": "rectangle", "rows": 4, "columns": 4})


@pytest.mark.parametrize("columns", [-2, 1, 4, 6, 12])
def test_a_setup_must_fill_its_rows(columns):
    with pytest.raises(BadPuzzle, match="make no board"):
        GAME.start(Deal((1, 2, 3, 4, 0, 5), columns))


def test_the_board_is_drawn_and_touched_in_its_shape():
    tiles = GAME.start(Deal((1, 2, 3, 4, 0, 5, 6, 7), 4))
    (board,) = GAME.scene(tiles, Frame()).boards
    assert board.width - board.height == pytest.approx(2)
    run = GAME.interact(tiles, Frame(), Tap("board", 3.5, 1.5)).moves
    assert run == (Slide(5), Slide(6), Slide(7))
    assert GAME.interact(tiles, Frame(), Key("down")).moves == (Slide(1),)


def test_a_dealt_rectangle_is_won_by_the_solution_of_its_position():
    match = ok("new", "sliding", "--set=shape=rectangle", "--set=rows=2", "--seed", 5)
    answer = as_json("solve", "sliding", "-", stdin=as_json("show", match)["position"])
    ok("move", match, *answer["solution"].split())
    shown = as_json("show", match)
    assert (shown["finished"], shown["position"]) == (True, "1 2 3 4 / 5 6 7 0")
