from contextlib import suppress
from random import Random

import pytest

from ludolog.api import BadPuzzle, UnknownFormat, read_text
from ludolog_sliding.formats.boards import MAX_LINES
from ludolog_sliding.formats.rows import MAX_LINE
from ludolog_sliding.rules import SIZES
from tests.sliding.boards import GAME, board, dealt, published

HARDEST = board("8 6 7 2 5 4 3 0 1")
SPELLINGS = [
    "8 6 7 2 5 4 3 0 1",
    "8,6,7,2,5,4,3,_,1\n",
    "8, 6, 7, 2, 5, 4, 3, ., 1,",
    "867254301",
    "867/254/3_1",
    "867\n254\n3.1",
    "8 6 7 / 2 5 4 / 3 0 1",
    "3x3:8,6,7,2,5,4,3,0,1",
    "3X3: 8;6;7;2;5;4;3;0;1",
    "  8 6 7\n\n  2 5 4\n  3 _ 1\n",
    "8\t6\t7\n2\t5\t4\n3\t0\t1",
    "8;6;7;;\n2;5;4;;\n3;0;1;;\n;;;;",
    '"8","6","7"\n"2","5","4"\n"3","0","1"',
    "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
    "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 | __ | 1 |\n+---+---+---+",
    "08 06 07\n02 05 04\n03 00 01",
    "8.0,6.0,7.0\n2.0,5.0,4.0\n3.0,0.0,1.0",
    " ".join(f"{tile:.18e}" for tile in HARDEST),
    "Saved 12/03/2024 at 10:15\n867254301",
    "3\n8 6 7\n2 5 4\n3 0 1",
    "The 8 puzzle, 31 moves\n8 6 7\n2 5 4\n3 0 1",
    "3 3\n8 6 7\n2 5 4\n3 0 1",
    "Goal: put them in order\nTarget: 31 moves\n8 6 7 // 2 5 4 // 3 0 1",
    "Goal: 123456780\nStart: 867254301",
    "2024-03-12\n867254301",
    "Board 3x3: hard\n867254301",
    "12. 8 6 7 2 5 4 3 0 1 // the hardest",
    "1)\n│8│6│7│\n│2│5│4│\n│3│0│1│",
    "start = [[8,6,7],[2,5,4],[3,0,1]]\ngoal = [[1,2,3],[4,5,6],[7,8,0]]",
    "Start:\n8 6 7\n2 5 4\n3 0 1\nGoal:\n1 2 3\n4 5 6\n7 8 0",
    "https://example.org/fifteen.html#3x3:8,6,7,2,5,4,3,0,1",
    "3x3\n8 6 7\n2 5 4\n3 0 1",
    "# 1 2 3 0\n8 6 7 2 5 4 3 0 1  # 31 moves",
    "Puzzle 1: 8 6 7 2 5 4 3 0 1",
    "id,tiles,moves\n1,8 6 7 2 5 4 3 0 1,31",
    'id,tiles\n1,"8,6,7,2,5,4,3,0,1"',
    "gap first;gap last\n8 0 6 5 4 7 2 3 1;8 6 7 2 5 4 3 0 1",
]


def read(text):
    return [bytes(puzzle.setup.tiles) for puzzle in GAME.read_puzzles(text)]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_board(text):
    assert read(text) == [HARDEST]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("write", [GAME.position, GAME.diagram])
@pytest.mark.parametrize("count", [1, 4, 9])
def test_what_is_written_is_read(size, write, count):
    boards = [dealt(size, seed) for seed in range(count)]
    text = "\n".join(map(write, boards))
    assert read(text) == boards
    assert GAME.read_puzzles(text)[0].options == {"size": size}


def test_a_grid_whose_first_row_could_be_a_board_is_one_grid():
    assert read("0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15") == [bytes(range(16))]


@pytest.mark.parametrize("joint", ["\n", " "])
def test_bare_tiles_before_the_gap_are_not_numbering(joint):
    assert read(joint.join(["12.", "453", "786"])) == [board("1 2 0 4 5 3 7 8 6")]


def test_sizes_and_layouts_may_be_mixed():
    boards = [dealt(size, 1) for size in (2, 3, 4, 3, 2, 5, 9, 2)]
    assert read("\n".join(map(GAME.position, boards))) == boards
    assert read("\n\n".join(map(GAME.diagram, boards))) == boards


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_read(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes("Zoë’s board\r\n8\xa06 7\r\n2 5 4\r\n3 0 1".encode(encoding))
    assert read(read_text(path)) == [HARDEST]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8 6 7 2 5 4 3 0", "Line 1: 8 cells"),
        ("title\n8 6 7 2 5 4 3 0 8", "Line 2: Tile 8 appears 2 times, and tile 1 is missing"),
        ("8 6 7 2 5 4 3 9 1", "Line 1: The board has no gap"),
        ("8 6 7 2 x 4 3 0 1", "Line 1: 'x' is not a tile"),
        ("nan,6,8,12\n15,14,0,10\n11,7,4,5\n9,1,3,2", "Line 1: 'nan' is not a tile"),
        ("8 6 7\n2 5\n3 0 1", "Line 2: this row has 2 cells"),
        ("8 6 7\n2 5 4", "Lines 1-2: The board has no gap"),
        ("867254301\n86725430\n", "Line 2: '86725430' is not a tile"),
        ("867254301\n8 6 7 2 5 4 3 0 one", "Line 2: 'one' is not a tile"),
        ("867254301\n8 6 7 2 5 4 3 0 1 9", "Line 2: 10 cells"),
        ("4x4:8,6,7,2,5,4,3,0,1", "Line 1: a 4×4 board has 16 cells, not 9"),
        ("gap first,gap last\n806547231,867254308", "Line 2: Tile 8 appears 2 times"),
        ("867254301\nGoal\n0 1 2\n3 4 5\n6 7 8", "Line 3: this goal is not ours"),
        ("1 2 0 3,0 1 3 2", "Line 1 holds several boards"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(BadPuzzle, match=cause) as caught:
        read(text)
    assert not isinstance(caught.value, UnknownFormat)


@pytest.mark.parametrize(
    "text", ["", "hello", "." * 80 + "1", "3x3:a1b2_3c", "530070000\n" * 9, "1 2 . 3\n. 3 . 1"]
)
def test_another_games_file_is_left_to_that_game(text):
    with pytest.raises(UnknownFormat):
        read(text)


@pytest.mark.parametrize("text", ["1 " * MAX_LINE, "\n" * MAX_LINES], ids=["wide", "long"])
def test_a_text_past_the_limits_is_refused(text):
    with pytest.raises(BadPuzzle, match="over the limit"):
        read(text)


def test_only_our_own_errors_come_out_of_a_damaged_file():
    rng = Random(1)
    pieces = [*"0123456789 ,;\t\n\n._:x#\"'-/|\r\0²٣é", "", "99999", "3x3:", "ab"]
    playable = 0
    for _ in range(5000):
        text = list(rng.choice(SPELLINGS))
        for _ in range(rng.randint(1, 4)):
            text[rng.randrange(len(text))] = rng.choice(pieces)
        with suppress(BadPuzzle):
            for puzzle in GAME.read_puzzles("".join(text)):
                playable += bool(GAME.start(puzzle.setup))
    assert 0 < playable < 5000


def test_tathams_ids_are_all_solvable(corpus):
    puzzles = GAME.read_puzzles(read_text(corpus / "sliding" / "tatham_fifteen_ids.txt"))
    assert [len(GAME.start(puzzle.setup)) for puzzle in puzzles] == [9] * 5 + [16] * 5 + [25] * 5


@pytest.mark.parametrize("name", ["korf100.csv", "korf_taylor_24puzzle.csv"])
def test_a_research_table_is_read_by_its_gap_last_column(corpus, name):
    path = corpus / "sliding" / name
    assert read(read_text(path)) == [tiles for tiles, _ in published(path).values()]


def test_no_file_of_another_game_is_claimed(corpus):
    paths = [*corpus.glob("sudoku/**/*.*"), *corpus.glob("battleship-puzzle/**/*.*")]
    assert paths
    for path in paths:
        with pytest.raises(UnknownFormat):
            read(read_text(path))
