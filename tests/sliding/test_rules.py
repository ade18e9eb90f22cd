from collections import Counter
from itertools import permutations
from random import Random

import pytest

from ludolog.api import BadPuzzle, IllegalMove, MalformedMove, Score, Work
from ludolog.api.kit import Effort
from ludolog_sliding.rules import SIZES, Deal, Slide, Tiles, is_solvable
from ludolog_sliding.solver.small import depths
from tests.sliding.boards import GAME, board, dealt, line_of, scrambled, solved, square, wander


def test_a_tile_changes_places_with_the_gap():
    before = board("1 2 3 4 0 5 7 8 6")
    after = GAME.apply(before, 0, Slide(5))
    assert GAME.position(after) == "1 2 3 4 5 0 7 8 6"
    assert GAME.diagram(after) == "1 2 3\n4 5 .\n7 8 6"
    assert GAME.progress(after) == 7 / 8
    words = [GAME.describe(before, 0, Slide(tile), after) for tile in (2, 4, 5, 8)]
    assert words == ["Tile 2 down", "Tile 4 right", "Tile 5 left", "Tile 8 up"]


@pytest.mark.parametrize(
    ("text", "tile"),
    [("1 2 3 0 4 5 7 8 6", 3), ("1 2 0 4 5 3 7 8 6", 4), ("1 2 0 4 5 3 7 8 6", 6)],
)
def test_nothing_wraps_round_an_edge(text, tile):
    with pytest.raises(IllegalMove, match=f"Tile {tile} is not next to the gap"):
        GAME.apply(board(text), 0, Slide(tile))


@pytest.mark.parametrize("tile", [0, -1, 9, 256, 10**5000], ids=range(5))
def test_a_tile_that_does_not_exist_is_refused(tile):
    with pytest.raises(IllegalMove, match="from 1 to 8"):
        GAME.apply(dealt(3, 0), 0, Slide(tile))


@pytest.mark.parametrize("text", ["", "seven", "7 8", "-7", "7.0", "²", "9" * 5000])
def test_a_malformed_move_is_refused(text):
    with pytest.raises(MalformedMove, match="such as 7"):
        GAME.read_move(dealt(3, 0), text)


def test_a_move_reads_as_it_is_written():
    assert GAME.read_move(dealt(4, 0), f" {GAME.write_move(Slide(12))}\r") == Slide(12)


@pytest.mark.parametrize("size", SIZES)
def test_the_goal_and_nothing_else_ends_the_match(size):
    moves = wander(solved(size), 5, size)
    way_back = line_of(scrambled(size, 5, size), reversed(moves))
    assert not any(GAME.outcome(played.before, 1) for played in way_back)
    outcome = GAME.outcome(way_back[-1].after, 12)
    assert (outcome.winners, outcome.timed) == ((0,), True)
    assert outcome.scores == (Score("moves", "Fewest moves", 12),)
    assert GAME.progress(way_back[-1].after) == 1


@pytest.mark.parametrize("size", [2, 3, (2, 3), (3, 2), (2, 4), (4, 2)], ids=str)
def test_the_parity_rule_agrees_with_a_full_search(size):
    end = solved(size)
    reachable = depths(end, Effort(Work()))
    for order in list(permutations(end))[:: 1 if len(end) < 8 else 37]:
        assert is_solvable(Tiles(order, end.shape)) == (bytes(order) in reachable)


@pytest.mark.parametrize("size", [*SIZES, (2, 9), (7, 4), (5, 10)], ids=str)
def test_moves_keep_a_board_solvable_and_a_swap_spoils_it(size):
    for steps in (101, 102, 103):
        tiles = scrambled(size, steps, steps)
        assert is_solvable(tiles)
        swapped = tiles.translate(bytes.maketrans(b"\1\2", b"\2\1"))
        assert not is_solvable(Tiles(swapped, tiles.shape))


def test_deals_are_uniform_and_never_solved():
    rng = Random(1)
    counts = Counter(GAME.generate({"size": 2}, rng, Work()).tiles for _ in range(5500))
    assert len(counts) == 11
    assert (1, 2, 3, 0) not in counts
    # With ten degrees of freedom, chi-squared passes 29.6 once in a thousand tries.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 29.6


def test_the_gap_of_a_deal_may_be_anywhere():
    counts = Counter(dealt(4, seed).find(0) for seed in range(1600))
    assert sum((counts[cell] - 100) ** 2 / 100 for cell in range(16)) < 37.7


@pytest.mark.parametrize("size", SIZES)
def test_a_seed_gives_one_deal(size):
    assert dealt(size, 7) == dealt(size, 7)
    assert len(dealt(size, 7)) == size * size


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        ((), "0 cells"),
        ((1, 2, 0), "3 cells"),
        (tuple(range(121)), "121 cells"),
        ((1, 2, 3, 4), "no gap"),
        ((1, 1, 3, 0), "Tile 1 appears 2 times, and tile 2 is missing"),
        ((1, 0, 3, 0), "The gap appears 2 times"),
        ((1, 2, 300, 0), "no tile 300"),
        ((1, 2, -3, 0), "no tile -3"),
        ((1, 2, 3, 0), "already solved"),
        ((2, 1, 3, 4, 5, 6, 7, 8, 0), r"out of order \(1\) is odd.*Swapping"),
        (tuple(range(16)), r"below the gap \(3\) is odd.*papers put the gap first"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(tiles, cause):
    with pytest.raises(BadPuzzle, match=cause):
        GAME.start(Deal(tiles))


def test_the_advice_for_a_gap_first_board_gives_the_same_puzzle():
    theirs = line_of(square(range(16)), wander(square(range(16)), 9, 1))
    ours = bytes(tile and 16 - tile for tile in reversed(theirs[-1].after))
    moves = [16 - played.move.tile for played in reversed(theirs)]
    assert line_of(GAME.start(Deal(tuple(ours))), moves)[-1].after == solved(4)
