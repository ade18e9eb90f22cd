"""A file is read in the shape that it shows, or refused: never as another puzzle."""

import json
from itertools import product

import pytest

from ludolog.api import BadPuzzle, Work
from ludolog_sliding.rules import SIZES, Deal, check_tiles
from tests.sliding.boards import GAME, dealt

TOP, BOTTOM = "1 2 3 4 5 6 0 8", "9 10 11 12 13 14 7 15"
FLAT = f"{TOP} {BOTTOM}"
WIDE = Deal(tuple(map(int, FLAT.split())), 8)
ROWS = [list(WIDE.tiles[:8]), list(WIDE.tiles[8:])]
COMMAS = FLAT.replace(" ", ",")


def read(text):
    return [puzzle.setup for puzzle in GAME.read_puzzles(text)]


@pytest.mark.parametrize(
    "text",
    [
        str(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"tiles": WIDE.tiles, "width": 8}, indent=2),
        str(ROWS).replace(" ", ""),
        str(ROWS).replace("], ", "],\n "),
        str(tuple(map(tuple, ROWS))),
        f'{{"tiles": {ROWS}}}',
        *(joint.join((TOP, BOTTOM)) for joint in ("\n", "\n\n", "/", " | ", "; ", ",", "\t")),
        f'["{TOP}", "{BOTTOM}"]',
        f"{TOP.replace(' ', ',')} {BOTTOM.replace(' ', ',')}",
        f"8x2:{COMMAS}",
        f"2x8: {ROWS}",
        f"2x8\n{TOP}\n{BOTTOM}",
        f"2 8\n{TOP}\n{BOTTOM}",
        f"8 2\n{TOP}\n{BOTTOM}",
        f'{{"rows": 2, "cols": 8, "tiles": [{COMMAS}]}}',
        f"width=8\n{FLAT}",
        f"# 2 rows of eight\n{FLAT}",
        f"rows,cols,tiles\n2,8,{FLAT}",
        f"id,tiles\n1,{TOP} / {BOTTOM}",
        f'id,tiles\n1,"{ROWS}"',
        f"0,1,2,3,4,5,6,7\n{TOP}\n{BOTTOM}".replace(" ", ","),
        f",0,1,2,3,4,5,6,7\n0,{TOP}\n1,{BOTTOM}".replace(" ", ","),
    ],
)
def test_every_spelling_of_a_rectangle_keeps_its_shape(text):
    assert read(text) == [WIDE]


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("1 2 3 0; 4 5 6 7", Deal((1, 2, 3, 0, 4, 5, 6, 7), 4)),
        ("1 2 3 0\n4 5 6 7", Deal((1, 2, 3, 0, 4, 5, 6, 7), 4)),
        ("123/405", Deal((1, 2, 3, 4, 0, 5), 3)),
        ("3 2\n1 0\n4 5", Deal((3, 2, 1, 0, 4, 5), 2)),
        ("3 2\n1 2\n3 4\n0 5", Deal((1, 2, 3, 4, 0, 5), 2)),
        ("1 2 3\n4 5 0\n6 7 8", Deal((1, 2, 3, 4, 5, 0, 6, 7, 8))),
        ("1 2 | 3 4\n5 6 | 0 8\n9 10 | 11 12\n13 14 | 7 15", Deal(WIDE.tiles)),
        (f"# 2x8 is next week\n# 4x4\n{FLAT}", Deal(WIDE.tiles)),
    ],
)
def test_a_part_of_a_board_is_not_taken_for_a_board(text, deal):
    assert read(text) == [deal]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"2x8\n{FLAT}", "Line 2: 2×8 does not say which side is which"),
        (f"2 8\n{FLAT}", "Line 2: 2×8 does not say"),
        (f"Board 2x8: {FLAT}", "Line 1: 2×8 does not say"),
        (f"{FLAT}  # 2 by 8", "Line 1: 2×8 does not say"),
        (f"size,tiles\n2x8,{FLAT}", "Line 2: 2×8 does not say"),
        ("1 2 3 4 0 5", "Line 1: 6 cells make no square. For a rectangle, put each row"),
        ("[[1, 2, 3, 4], [5, 6, 7, 0, 8]]", "Line 1: the rows of this board are not all of one"),
        ("[[1, 2, 3, 4], [5, 6, 7, 7]]", "Line 1: The board has no gap"),
        ("1 2 3\n4 0 5\nnan 7 8", "Line 3: 'nan' is not a tile"),
        (f"4x4:{ROWS}", "Line 1: a 4×4 board has no rows of 8"),
        (f"16x1:{COMMAS}", "Line 1: 16 cells in rows of 16 make no board"),
        ("3\n1 2 3\n4 0 5", "Lines 2-3: the board is not of the size that line 1 gives"),
    ],
)
def test_a_shape_in_doubt_is_refused(text, cause):
    with pytest.raises(BadPuzzle, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("write", "joint"), [(GAME.position, "\n"), (GAME.diagram, "\n\n")], ids=["line", "grid"]
)
def test_every_shape_is_read_as_it_is_written(write, joint):
    boards = [dealt(size, seed) for size in product(SIZES, SIZES) for seed in range(3)]
    found = [check_tiles(deal) for deal in read(joint.join(map(write, boards)))]
    assert [(it, it.shape) for it in found] == [(it, it.shape) for it in boards]


@pytest.mark.parametrize(
    ("text", "moves"), [(str(ROWS), "7 15"), ("1 2 3 4\n5 0 7 8\n9 6 10 11", "6 10 11")]
)
def test_a_rectangle_from_a_file_is_solved(text, moves):
    answer = GAME.solve(read(text)[0], 2, Work())
    assert (answer.text, answer.optimal) == (moves, True)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3,4,5,6,7,8\n4,7,5,1,8,6,2,3,0",
        ",0,1,2,3,4,5,6,7,8\n0,4,7,5,1,8,6,2,3,0",
        "0;1;2\n4;7;5\n1;8;6\n2;3;0",
        "   0  1  2\n0  4  7  5\n1  1  8  6\n2  2  3  0",
    ],
)
def test_a_header_of_numbers_is_no_puzzle_and_is_mentioned(text):
    (puzzle,) = GAME.read_puzzles(text)
    assert puzzle.setup == Deal((4, 7, 5, 1, 8, 6, 2, 3, 0))
    assert "Line 1 only numbers the columns" in puzzle.note
