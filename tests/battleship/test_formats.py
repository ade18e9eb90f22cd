import re
from random import Random

import pytest
from attrs import evolve

from ludolog.api import BadPuzzle, UnknownFormat
from ludolog_battleship.puzzle import formats
from ludolog_battleship.puzzle.rules import USUAL_FLEET, Setup
from tests.battleship.playing import PUZZLE, setup_of
from tests.command import as_json, ok

ROWS, COLS = (7, 0, 6, 0, 4, 0, 2, 0, 1, 0), (5, 3, 3, 1, 3, 2, 2, 1, 0, 0)
EXPECTED = Setup(USUAL_FLEET, ROWS, COLS, "l" + "." * 11 + "w" + "." * 87)
SAMPLES = {
    "line": "4,3,3,2,2,2,1,1,1,1:7,0,6,0,4,0,2,0,1,0:5,3,3,1,3,2,2,1,0,0:l........./..w......./"
    + "/".join(["." * 10] * 8),
    "prolog": """\
% problem(Id, Fleet, RowSums, ColSums, Hints).
problem(7,
\t[4:1,3:2,2:3,1:4],
\t[7,0,6,0,4,0,2,0,1,0],
\t[5,3,3,1,3,2,2,1,0,0],
\t[l@[1,1],w@[2,3]]).""",
    "records": """\
====================
Board ID: 7
Solutions: 3
START-NEW-BOARD       10 10
Hint: 0 0 Left 2
Hint: 1 2 Water 1
Row tallies:      7  0  6  0  4  0  2  0  1  0
Column tallies:   5  3  3  1  3  2  2  1  0  0""",
    "bimaru": """\
ROW\t7\t0\t6\t0\t4\t0\t2\t0\t1\t0
COLUMN\t5\t3\t3\t1\t3\t2\t2\t1\t0\t0
2
HINT\t0\t0\tL
HINT\t1\t2\tW""",
    "dzn": """\
height = 10;
width = 10;
maxship = 4;
ship = [4,3,2,1];
hint = [|
3, 0, 0, 0, 0, 0, 0, 0, 0, 0 |
0, 0, 1, 0, 0, 0, 0, 0, 0, 0 |
"""
    + "\n".join(["0, " * 9 + "0 |"] * 8)
    + """];
rowsum = [7,0,6,0,4,0,2,0,1,0];
colsum = [5,3,3,1,3,2,2,1,0,0];
%  1  1  1  1  .  2  2  2  .  .""",
}
HABITS = {
    "clean": lambda text: text + "\n",
    "title": lambda text: "Puzzles for the 10:15 train\n\n" + text,
    "footer": lambda text: text + "\nGood luck!",
    "block comment": lambda text: f"/* problem(1, [1:1], [1], [1], []).\n1 2 3 4 */\n{text}/**/",
    "rules and fences": lambda text: f"```\n{text}\n-----\n,,,\n```",
    "quoted fields": lambda text: text.replace(",", '","'),
    "upper": str.upper,
    "lower": str.lower,
    "indents": lambda text: "  " + text.replace("\n", " \n\n    "),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", ", ").replace("\t", "  "),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_reads_however_it_was_typed(name, habit):
    assert setup_of(HABITS[habit](SAMPLES[name])) == EXPECTED


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_may_hold_several_puzzles(name):
    found = PUZZLE.read_puzzles(f"{SAMPLES[name]}\n\nPuzzle 2: hard\n{SAMPLES[name]}")
    assert [(p.setup, p.options) for p in found] == [(EXPECTED, {"size": 10})] * 2


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_may_hide_tallies(name, habit):
    text = re.sub(r"\b7(\W+)0(\W+)6", r"?\1?\g<2>6", SAMPLES[name])
    text = re.sub(r"\b5(\W+3)", r"?\1", text)
    hidden = evolve(EXPECTED, row_tallies=(None, None, *ROWS[2:]), col_tallies=(None, *COLS[1:]))
    assert setup_of(HABITS[habit](text)) == hidden


@pytest.mark.parametrize(
    "hint", ["[| 0,1,2,3 | 4,5,6,7 |]", "array2d(1..2, 1..4, [0,1,2,3,4,5,6,7])"]
)
def test_minizinc_data_may_be_in_any_order_and_layout(hint):
    text = f"colsum=[1,1,1,1]; hint={hint}; ship=[2,0,1]; rowsum=[\n2,\n2]"
    assert setup_of(text) == Setup((3, 1, 1), (2, 2), (1, 1, 1, 1), ".wclrtbm")


@pytest.mark.parametrize(("name", "cut"), [("line", ":"), ("prolog", "pro"), ("bimaru", "RO")])
def test_a_damaged_first_puzzle_is_not_skipped_as_a_title(name, cut):
    with pytest.raises(BadPuzzle, match=r"Line \d"):
        PUZZLE.read_puzzles(SAMPLES[name].replace(cut, "") + "\n" + SAMPLES[name])


def test_a_windows_file_starts_a_match(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_bytes("Mine\r\n2:2,0:1,1:l./..\r\n".encode("utf-16"))
    match = ok("new", "battleship-puzzle", "--puzzle", path)
    assert as_json("show", match)["position"] == "2:2,0:1,1:l./.."
    ok("move", match, "A2=ship")
    assert as_json("show", match)["finished"]


def test_rows_and_fleets_may_have_repeat_counts():
    assert setup_of("1x3,2:1:0,0,0,0,0:3w.#") == Setup((2, 1, 1, 1), (1,), (0,) * 5, "www.#")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("line", "/..w", "/.w", "Line 1: The column tallies call for 10 cells"),
        ("line", "/..w.......", "", "Line 1: The row tallies call for 10 rows"),
        ("line", "w", "x", "Line 1: 'x' is not a given"),
        ("line", "4,3,3", "1x9999999", "Line 1: A fleet may have at most"),
        ("prolog", "w@[2,3]", "w@[0,3]", "Line 2: Row 0, column 3 is off the grid"),
        ("prolog", "w@[2,3]", "w@[1,1]", "Line 2: Row 1, column 1 has two different hints"),
        ("prolog", "w@[2,3]", "w@[2]", "Line 2: Write a hint as"),
        ("prolog", "]]).", "]]).\nproblem(8,", "Line 7: Expected problem"),
        ("prolog", "[7,", "[-7,", "Line 2: Expected a whole number"),
        ("records", "Water", "Wave", "Line 6: 'wave' is not a kind of hint"),
        ("records", "Hint: 1", "Hnit: 1", "Line 6: .* is no part of a CSPLib record"),
        ("records", "Column", "Row", "Line 8: A second 'row tallies'"),
        ("records", "10 10", "10 11", "Line 2: The tallies do not fit the size"),
        ("records", "Board ID: 7", "Hnit: 4 4 Water 1", "Line 2: .* a damaged puzzle"),
        ("bimaru", "COLUMN\t5", "COLUMN", "Line 1: There are 10 row tallies and 9 column"),
        ("bimaru", "\n2\n", "\n3\n", "Line 1: The puzzle announces 3 hints, but has 2"),
        ("bimaru", "COLUMN\t5", "COLUMN\tfive", "Line 2: Expected a whole number"),
        ("bimaru", "1\t2\tW", "10\t2\tW", "Line 5: Row 10, column 2 is off the grid"),
        ("bimaru", "COLUMN\t5\t3", "COLUMN\t?", "Line 1: .* some are hidden. Is one missing"),
        ("line", "4,3,3", "4,?,3", "Line 1: Expected a whole number"),
        ("dzn", "hint", "hnit", "Line 1: This MiniZinc data has no `hint"),
        ("dzn", "[7,", "[", "Line 16: `rowsum` has 9 entries, but `height` is 10"),
        ("dzn", "[4,3,", "[3,", "Line 4: `ship` has 3 entries, but `maxship` is 4"),
        ("dzn", "[4,3,", "[9999999,3,", "Line 1: A fleet may have at most"),
        ("dzn", "2,1];", "2,1;", "Line 4: The list of `ship` is not closed"),
        ("dzn", "3, 0,", "8, 0,", "Line 5: '8' is not a kind of hint"),
        ("dzn", "3, 0,", "3,", "Line 5: The tallies call for 10 rows of 10 entries"),
    ],
)
def test_a_fault_names_its_line_and_cause(name, old, new, message):
    with pytest.raises(BadPuzzle, match=message):
        PUZZLE.read_puzzles(SAMPLES[name].replace(old, new))


@pytest.mark.parametrize(
    "text",
    ["", "1 2 3 4 5 6 7 0 8", "4x4:1,2,3,4", "2,23414123321_1432", "." * 81 + ":1:" + "1" * 81],
)
def test_other_games_files_are_left_to_them(text):
    with pytest.raises(UnknownFormat):
        PUZZLE.read_puzzles(text)


def test_a_small_file_cannot_ask_for_a_vast_grid():
    zeros = ",".join("0" * 3000)
    with pytest.raises(BadPuzzle, match="at most 4,000,000 cells"):
        PUZZLE.read_puzzles(f"1:{zeros}:{zeros}:" + "/".join(["3000w"] * 3000))


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files_raise_only_our_errors(name):
    rng = Random(1)
    scraps = ["", "", "\n", "9" * 9, "²", *"0123[](),:;@/.x#%=w \t"]
    for _ in range(1500):
        text = SAMPLES[name]
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 1, 8, 50]) :]
        try:
            found = PUZZLE.read_puzzles(text)
        except BadPuzzle:
            continue
        assert all(setup_of(formats.write(p.setup)) == p.setup for p in found)
