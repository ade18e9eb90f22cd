"""What other programs write: their saves, addresses and data."""

import json
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from ludolog.api import BadPuzzle, LudologError, Work, read_text
from ludolog.engine.dealing import deal_puzzle, recognise
from ludolog_sudoku.formats import writing
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.rules import Note, Place
from ludolog_sudoku.shape import Cage, Layout
from tests.present.driver import Driver
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, dealt

FILES = Path(__file__).parent / "files"
P = ".5.....6.....9.3....9.3.528.279.36...4...2...9........2.....78.4....9....8...69.."
S = "352718469864295371179634528527983614643152897918467235295341786436879152781526943"
Q = dealt(9, "hard", 1).givens
ENTERED = (
    *(Place(1, 1, 3), Place(2, 3, 4), Place(4, 1, 5)),
    *(Place(5, 8, 9), Place(6, 9, 5), Place(8, 4, 8)),
)
ONE_PUZZLE = {
    **dict.fromkeys(("hodoku-line.txt", "saved-game.opensudoku", "gnome.save"), ENTERED),
    **dict.fromkeys(("candidates-729.txt", "puzzlink-sudoku.txt", "minus-one-list.txt"), ()),
    **dict.fromkeys(("indented.json", "one-line.ipuz", "ksudoku.xml", "solo.sav"), ()),
}
# As Solo deals them.
SIX_KILLER = (
    "2x3k:zj,_aa_aaa__b___a___aab_________aa__aa__aa_a_,11_5a8a8a6a5b9b11_5a5a8a9_5_7b9b7c8a"
)
TALL = "3x2:c4b3d5a1b6b4b2a6d1b2c"
EVERYTHING = (
    "6jxk:zj,ababacbc_bacd_b___a_c_db,ab__________baaa_aa__a___a_"
    "__a___a___a_baa,6a11b6_5_10_9_4_11f7_10b5b5a9a6_8_8a6c"
)


def file(name):
    return read_text(FILES / name)


def only(text):
    (puzzle,) = GAME.read_puzzles(text)
    return puzzle


def rows(text, blank=0):
    size = round(len(text) ** 0.5)
    cells = [blank if cell == "." else int(cell, 17) for cell in text]
    return [cells[at : at + size] for at in range(0, len(text), size)]


def ipuz(kind="sudoku", text=SMALL, **fields):
    return json.dumps({"kind": [f"http://ipuz.org/{kind}#1"], "puzzle": rows(text), **fields})


def ksudoku(graph, inside="", values="_" * 16):
    return (
        f"<ksudoku><game><puzzle><graph {graph}>{inside}</graph><values>{values}</values>"
        "</puzzle></game></ksudoku>"
    )


def opensudoku(version, first, other):
    data = f"version: {version}&#10;{first}{other * 80}"
    return f'<opensudoku><folder><game data="{data}"/></folder></opensudoku>'


def solo_save(*moves, position=None):
    states = len(moves) + 1
    head = file("solo.sav").partition("NSTATES")[0]
    records = [("NSTATES", states), ("STATEPOS", position or states)]
    records += [move if isinstance(move, tuple) else ("MOVE", move) for move in moves]
    return head + "".join(f"{key:8}:{len(str(it))}:{it}\n" for key, it in records)


@pytest.mark.parametrize(("name", "entries"), ONE_PUZZLE.items())
def test_a_file_holds_the_puzzle_and_the_players_digits(host, name, entries):
    found = recognise(host.catalog.games.values(), file(name))
    assert list(found) == ["sudoku"]
    (puzzle,) = found["sudoku"]
    assert (puzzle.setup.givens, puzzle.setup.entries) == (P, entries)
    assert GAME.start(puzzle.setup).solution == read_grid(S)


@pytest.mark.parametrize("name", ONE_PUZZLE)
def test_a_puzzle_before_or_after_is_read_too(name):
    puzzles = GAME.read_puzzles(f"Mine\n{Q}\n{file(name)}\n{Q}")
    assert [puzzle.setup.givens for puzzle in puzzles] == [Q, P, Q]


def test_a_hodoku_line_among_others_is_not_skipped():
    assert [it.setup.givens for it in GAME.read_puzzles(file("hodoku-skipped.txt"))][1:] == [P]


def test_a_candidate_string_gives_notes_even_when_folded():
    text = file("candidates-729.txt")
    assert only(text).setup.notes[0] == Note(1, 1, (1, 3, 7, 8))
    assert only(re.sub("(.{81})", "\\1\n", text)) == only(text)


KSUDOKU_HISTORY = (
    '<history><simple-event index="0" value="7"/><simple-event index="0" value="3"/>'
    '<simple-event index="18" markers="110000000"/></history>'
)
PROGRESS = {
    "solo": solo_save("R4,0,1", ("RESTART", "a"), "R0,0,3", "P2,0,1", "P2,0,4", "P2,0,2", "P2,0,4"),
    "solo, undone": solo_save("R0,0,3", "P2,0,1", "P2,0,2", "R3,0,7", position=4),
    "ksudoku": file("ksudoku.xml").replace("<history/>", KSUDOKU_HISTORY),
    "gnome": json.dumps(
        {
            "cells": [
                {"position": [0, 0], "value": 3, "fixed": False, "earmarks": [5]},
                {"position": [0, 2], "value": 0, "fixed": False, "earmarks": [1, 2]},
            ]
        },
        indent=2,
    ),
    **{
        f"opensudoku {version}": opensudoku(version, first, blank).replace(
            blank * 2, blank + notes, 1
        )
        for version, first, blank, notes in (
            (1, "3|-|1|", "0|-|1|", "0|1,2,|1|"),
            (2, "3|0||1|", "0|0||1|", "0|3||1|"),
            (4, "3|0|0|1|", "0|0|0|1|", "0|1|2|1|"),
            (5, "3|0|0|4|1|", "0|0|0|4|1|", "0|3|0|4|1|"),
        )
    },
    "ipuz": ipuz(text=P, saved=[["3", 0, ["1", "2"], *[0] * 6], *rows("." * 81)[1:]]),
}


@pytest.mark.parametrize("text", PROGRESS.values(), ids=PROGRESS)
def test_a_save_keeps_digits_and_notes(text):
    setup = only(text).setup
    assert (setup.entries, setup.notes) == ((Place(1, 1, 3),), (Note(1, 3, (1, 2)),))


def test_a_solved_save_opens_at_its_start():
    puzzle = only(solo_save("M", ("SOLVE", "S" + ",".join(S))))
    assert (puzzle.setup.entries, puzzle.setup.notes) == ((), ())
    assert "is solved" in puzzle.note


BIG, SIX = dealt(16).givens, dealt(6).givens
DATA = {
    "null": (json.dumps(rows(P, None)), [P]),
    "None": (repr(rows(P, None)), [P]),
    "empty strings": (json.dumps([[str(it) for it in row] for row in rows(P, "")], indent=1), [P]),
    "floats": (json.dumps([[float(it) for it in row] for row in rows(P)]), [P]),
    "flat": (json.dumps([it for row in rows(P, -1) for it in row], indent=4), [P]),
    "tuples": (f"GRID = {tuple(map(tuple, rows(P)))}", [P]),
    "with comments": ("[ # it's easy\n" + "".join(f"{it}, // ]\n" for it in rows(P)) + "]", [P]),
    "javascript": (f"const game = {{level: 2, board: {json.dumps(rows(P, None))},}};", [P]),
    "numpy's print": (str(rows(P)).replace("],", "]\n").replace(",", ""), [P]),
    "bare dots": (str(rows(P, ".")).replace("],", "],\n").replace("'", ""), [P]),
    "a row a line": ("\n".join(map(str, rows(P, -1))), [P]),
    "rows as strings": (json.dumps(re.findall(".{9}", P)), [P]),
    "lines in a string": (json.dumps({"grid": "\n".join(re.findall(".{9}", P))}), [P]),
    "several": (json.dumps([rows(P), rows(SIX), rows(SMALL), rows(BIG)]), [P, SIX, SMALL, BIG]),
    "strings": (json.dumps([P, Q] * 100), [P, Q] * 100),
    "json lines": (
        "".join(json.dumps({"id": "9a" * 20, "quiz": it}) + "\n" for it in (P, SMALL)),
        [P, SMALL],
    ),
    "with a solution": (
        json.dumps({"at": "2024-01-05T10:00:00Z", "grids": [{"solution": rows(S), "value": P}]}),
        [P],
    ),
    "a solution by name": (f"puzzle = {rows(P)}\nmoves = [(0, 1)]\nsolution = {rows(S)}", [P]),
    "a numbered line": (f"[1] {P}\n[2, hard] {Q}", [P, Q]),
    "ipuz in a call": (f"ipuz({ipuz()})", [SMALL]),
    "ipuz in letters": (
        ipuz(charset="WORD", puzzle=[list(row) for row in ("W00D", "0D0O", "O0D0", "0R0W")]),
        [SMALL],
    ),
    "puzz.link 4x4": ("pzv.jp/p.html?sudoku/4/4/1h4g4g22g4h3g1", [SMALL]),
}


@pytest.mark.parametrize(("text", "puzzles"), DATA.values(), ids=DATA)
def test_data_is_read_as_data(text, puzzles):
    assert [puzzle.setup.givens for puzzle in GAME.read_puzzles(text)] == puzzles


CUSTOM = 'order="4" type="custom" sizeX="4" sizeY="4" sizeZ="1" specific-type='
BLOCKS = '<sudokugroups at="0" withblocks="1"/>'
LAYOUTS = {
    "ipuz x": (ipuz("sudoku/diagonalsudoku"), Layout(diagonals=True)),
    **{
        f"ipuz killer from {first}": (
            ipuz("sudoku/killersudoku", cages=[{"rect": rect, "value": 10}]),
            Layout(cages=(Cage((4, 5, 6, 7), 10),)),
        )
        for first, rect in enumerate(([0, 1, 3, 1], [1, 2, 4, 2]))
    },
    "ksudoku x": (
        ksudoku(
            f'{CUSTOM}"XSudoku"', f"{BLOCKS}<clique>0 5 10 15</clique><clique>3 6 9 12</clique>"
        ),
        Layout(diagonals=True),
    ),
    "ksudoku killer": (
        ksudoku(f'{CUSTOM}"KillerSudoku"', f'{BLOCKS}<cage value="3">0 1</cage>'),
        Layout(cages=(Cage((0, 4), 3),)),
    ),
    "ksudoku jigsaw": (
        ksudoku(
            f'{CUSTOM}"Jigsaw"',
            '<sudokugroups withblocks="0"/><clique>0 4 8 1</clique><clique>12 5 9 13</clique>'
            "<clique>2 3 6 7</clique><clique>10 11 14 15</clique>",
        ),
        Layout("1112122233443344"),
    ),
    "bars round tall boxes": ("1.|..|..\n" + "..|..|..\n" * 5, Layout("112233" * 3 + "445566" * 3)),
}


@pytest.mark.parametrize(("text", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_variant_keeps_its_layout(text, layout):
    assert only(text).setup.layout == layout


@pytest.mark.parametrize(
    ("text", "variant"), [(SIX_KILLER, "killer"), (TALL, "jigsaw"), (EVERYTHING, "killer")]
)
def test_a_solo_id_that_is_never_dealt_here_can_be_played(host, text, variant):
    puzzle = only(text)
    assert GAME.solve(puzzle.setup, 2, Work()).count == 1
    match = host.begin(deal_puzzle(host.rules("sudoku"), puzzle))
    assert (match.header.options["size"], match.header.options["variant"]) == (6, variant)
    assert only(GAME.position(match.view(0))).setup == puzzle.setup


HODOKU = file("hodoku-line.txt").strip()
REFUSED = {
    "short hodoku": (f"{Q}\n{HODOKU.replace('+35', '+3')}", "Line 2: a HoDoKu line .* not 80"),
    "hodoku deletion": (HODOKU.replace(":::", ":12:::"), "deleted candidate '12'"),
    "short candidates": (file("candidates-729.txt")[:720], "729 characters, not 720"),
    "stray candidate": (file("candidates-729.txt")[:728] + "1", "in r9c9"),
    "other link": (f"{Q}\nhttps://puzz.link/p?nurikabe/5/5/g5k6", "Line 2: .* nurikabe"),
    "link with rules": ("https://puzz.link/p?sudoku/v:/4/4/v", "rules of its own"),
    "short link": (file("puzzlink-sudoku.txt")[:-2], "79 cells, not 81"),
    "cut json": (file("indented.json")[:300], "Line 3[0-9]: the data is damaged or cut off"),
    "cut list": (f"{Q}\n" + json.dumps([rows(P), rows(Q)], indent=1)[:-200], "damaged or cut off"),
    "short row": (json.dumps({"a": [rows(Q), [*rows(P)[:8], [0] * 8]]}), r"row 9 has 8 .* a\[1\]"),
    "missing row": (json.dumps(rows(P)[1:]), "needs 9 rows, but this has 8"),
    "short string": (json.dumps([Q, P[1:]]), r"not 80\. See \[1\]"),
    "short flat list": (json.dumps([Q, [0] * 80]), "not 80"),
    "big number": (json.dumps(rows(P, 12)), "'12' in r1c1 is not a digit"),
    "12x12": (json.dumps([[0] * 12] * 12), "not 12"),
    "code": (f"[{rows(P)}, print(1)]", "no plain value"),
    "data with cages": (json.dumps({"grid": rows(P), "killerCages": [[1, 2]]}), "killercages"),
    "data of a variant": (json.dumps({"variant": "Windoku", "puzzles": [P]}), "Windoku"),
    "crossword": (ipuz("crossword"), "kind crossword"),
    "hyper": (ipuz("sudoku/hypersudoku"), "hypersudoku is a variant"),
    "no boxes": (ipuz(boxes=False), "Latin square"),
    "a window": (ipuz(zones=[{"rect": [3, 2, 4, 3]}]), "extra groups"),
    "products": (ipuz(cages=[{"cells": [[4, 4]], "value": 1, "operator": "*"}]), "Calcudoku"),
    "unsettled cage": (ipuz(cages=[{"cells": [[2, 2]], "value": 4}]), "from 0 or from 1"),
    "signs": (ipuz(styles={"a": {"lessthan": "R"}}), "signs between"),
    "samurai": (ksudoku(f'{CUSTOM}"Samurai"'), "Samurai is a variant"),
    "roxdoku": (ksudoku('order="9" type="roxdoku"'), "Roxdoku is a variant"),
    "ksudoku 25": (ksudoku('order="25" type="sudoku"'), "25×25"),
    "ksudoku window": (ksudoku(f'{CUSTOM}"Plain"', f"{BLOCKS}<clique>5 6 9 10</clique>"), "extra"),
    "opensudoku variant": (
        file("saved-game.opensudoku").replace("<game", '<game variant="hyper"'),
        "Line 4: the variant 'hyper'",
    ),
    "opensudoku 9": (opensudoku(9, "", ""), "version '9'"),
    "other save": (file("solo.sav").replace("4:Solo", "4:Keen"), "Tatham's Keen"),
    "cut save": (solo_save("R0,0,3", "R2,0,2").rpartition("MOVE")[0], "cut off"),
    "move off the grid": (solo_save("R9,0,3"), "Line 9: 'R9,0,3'"),
    "killer without its k": (SIX_KILLER.replace("k", "", 1), "without its j or k"),
    "killer without sums": (SIX_KILLER.rpartition(",")[0], "3 parts between commas, not 2"),
    "deep data": ("[" * 5000, "limit of 32 levels"),
    "many values": ("[" + "0," * 1_100_000 + "0]", "limit of 1,000,000 values"),
    "many lists": ("[" + "[]" * 300_000, "limit of 200,000 lists"),
    "long python": (repr([rows(P, None)] * 1000), "limit of 200,000 characters"),
    "long number": (f"[{'1' * 5000}, 2]", "too long"),
    "deep xml": ("<ksudoku>" + "<a>" * 40, "limit of 32 levels"),
    "many elements": ("<ksudoku>" + "<a/>" * 300_000, "limit of 200,000 elements"),
    "long save": (solo_save(*["M"] * 60_000), "limit of 50,000 records"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadPuzzle, match=cause):
        GAME.read_puzzles(text)


def test_a_workbook_is_named(tmp_path):
    with ZipFile(tmp_path / "sheet.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    for path in (FILES / "sudoku.xlsx", tmp_path / "sheet.ods"):
        with pytest.raises(LudologError, match=r"workbook\. Save it as CSV, or copy its cells"):
            read_text(path)


def test_a_dropped_workbook_is_named_in_the_app():
    with Driver() as ui:
        ui.drop(FILES / "sudoku.xlsx")
        assert ui.sees("Save it as CSV")


NOISE = [
    *("", *"\n ,:|+-_.09azxkj[]{}\"'<>/\\²\0\ud800", "null", "true", "[]", "{}", "1e999", "-3"),
    *("99999999999", SMALL_SOLUTION),
]


def test_damaged_files_raise_only_bad_puzzle():
    rng, opened = Random(17), 0
    samples = [*map(file, ONE_PUZZLE), *PROGRESS.values(), SIX_KILLER, TALL, EVERYTHING]
    samples += [text for text, _ in (*DATA.values(), *LAYOUTS.values()) if len(text) < 2000]
    samples.append(writing.write(GAME.start(only(EVERYTHING).setup), "ipuz"))
    for _ in range(2500):
        pieces = re.findall(rng.choice([r'"\w*"|\w+|\[[^][]*]|\W', r"(?s)."]), rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            pieces[rng.randrange(len(pieces))] = rng.choice(rng.choice([NOISE, pieces]))
        try:
            GAME.read_puzzles("".join(pieces))
            opened += 1
        except BadPuzzle:
            pass
    assert opened > 100
