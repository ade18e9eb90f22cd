import csv
import re
from random import Random

import pytest

from ludolog.api import BadPuzzle, LudologError, UnknownFormat, Work, read_text
from ludolog_sudoku.grid import SYMBOLS, read_grid
from ludolog_sudoku.notation import diagram, write_config, write_sdk
from ludolog_sudoku.rules import Note, Place
from tests.sudoku.puzzles import GAME, SMALL, SMALL_SOLUTION, count, dealt

NINE = next(s for s in (dealt(9, "medium", seed) for seed in range(99)) if s.givens[:2] == "..")
P, S, Q = NINE.givens, NINE.solution, dealt(9, "hard", 1).givens
ZEROS = P.replace(".", "0")
BIG = dealt(16).givens
SIX, SIX_SOLUTION = dealt(6).givens, dealt(6).solution
SPARSE = "." * 9 + P[9:72] + "." * 9


def read(text):
    return [puzzle.setup.givens for puzzle in GAME.read_puzzles(text)]


def grid(text, joint="", blank=".", symbols=SYMBOLS[1:]):
    size = round(len(text) ** 0.5)
    cells = [symbols[SYMBOLS.index(cell) - 1] if cell != "." else blank for cell in text]
    return "\n".join(joint.join(cells[at : at + size]) for at in range(0, len(text), size))


def solo(text):
    cells = re.sub(r"\.{1,26}", lambda run: chr(96 + len(run[0])), text)
    numbers = re.sub("[1-9A-G]", lambda digit: f"_{SYMBOLS.index(digit[0])}", cells)
    box = round(len(text) ** 0.25)
    return f"{box}x{box}:" + re.sub(r"(?<![0-9])_", "", numbers)


NUMBERS = [str(number) for number in range(17)]
READABLE = {
    **{f"blank {blank}": (P.replace(".", blank), [P]) for blank in ".0_-*Xx"},
    "list": (f"# two\n  {P}\n\n\t{Q} # the second", [P, Q]),
    "titled list": (f"Puzzles for 2024\n2024-01-05\n2024\n====\n{P}\n{Q}\n", [P, Q]),
    "with a count": (f"{P}:1:{S}", [P]),
    "with a hash": (f"0123456789012345 {ZEROS}  7.2\n{'9a' * 20} {Q} 1", [P, Q]),
    "solution first": (f"{S};{P}", [P]),
    "rows on a line": ("/".join(grid(P).split()), [P]),
    "commas on a line": (",".join(ZEROS), [P]),
    "empty fields on a line": (",".join(cell.strip(".") for cell in P), [P]),
    "4x4 list": (f"{SMALL}\n" * 16 + f"{SMALL}:1:{SMALL_SOLUTION}", [SMALL] * 17),
    "4x4 grid": (grid(SMALL, " "), [SMALL]),
    "6x6 list": (f"{SIX}\n{'*' * 36}\nNo. 2: {SIX.replace('.', '0')},{SIX_SOLUTION}", [SIX, SIX]),
    "6x6 grid": (f"202401\n\n{grid(P)}\nSmall\n------\n{grid(SIX)}", [P, SIX]),
    "6x6 with bars": (diagram(read_grid(SIX)), [SIX]),
    "6x6 sheet": (grid(SIX, ",", ""), [SIX]),
    "6x6 with commas on a line": (",".join(SIX.replace(".", "0")), [SIX]),
    "minus ones": (grid(P, ",", "-1"), [P]),
    "after a solution's section": (f"[Puzzle]\n{grid(P)}\n[Solution]\n{grid(S)}\n\n{Q}", [P, Q]),
    "configuration": ("2,23414123321_1432", ["23414123321.1432"]),
    "configuration 3": (f"3, {P.replace('.', '_')}", [P]),
    "sdk": (f"#B03-08-2006\n#D1.2.3.4.5\n[Puzzle]\n{grid(P)}", [P]),
    "euler": (f"Grid 01\n{grid(P, blank='0')}\nGrid 02\n{grid(Q, blank='0')}", [P, Q]),
    "grids back to back": (f"{grid(P)}\n{grid(Q)}", [P, Q]),
    "word processor": (grid(SPARSE).replace("...", "…"), [SPARSE]),
    "double spaced": (grid(P).replace("\n", "\n\n"), [P]),
    "statistics": (f"{diagram(read_grid(P))}\n\nNumber of Givens: 41\nDifficulty: Easy", [P]),
    "boxed": ("+---+---+\n|" + grid(P, " ").replace("\n", "|\n|") + "|\n*-------*", [P]),
    "a rule of nine dashes": (f"Title\n---------\n{grid(P)}\n---------", [P]),
    "a row of nine dashes": (grid(SPARSE, blank="-"), [SPARSE]),
    "table": ("| " + grid(P, " | ", " ").replace("\n", " |\n| ") + " |", [P]),
    "python": ("[[" + grid(P, ", ", "0").replace("\n", "],\n [") + "]]", [P]),
    "csv": (f'id,quiz,answer\n1,"{ZEROS}","{S}",\n2,{Q},', [P, Q]),
    "tsv": (f"{ZEROS}\t{S}", [P]),
    "dropped zeros": (f"{ZEROS.lstrip('0')},{S}", [P]),
    **{f"sheet {joint!r}": (grid(SPARSE, joint, ""), [SPARSE]) for joint in ",;\t"},
    "padded sheet": (f"My puzzle,,,,,,,,\n,,,,,,,,\n{grid(P, ',', '')}\n,,,,,,,,", [P]),
    "xml": (f'<?xml version="1.0"?>\n<opensudoku><game data="{ZEROS}"/></opensudoku>', [P]),
    "solo": (f"{solo(SMALL)}\n{solo(P)}\n{solo(BIG)}", [SMALL, P, BIG]),
    "solo among words": (
        f"Game ID: {solo(P)}\nhttps://example.org/solo.html#{solo(Q)}\n{solo(P)} easy",
        [P, Q, P],
    ),
    "an address": (f"https://example.org/play?s={ZEROS}&d=3", [P]),
    "an index from 2": (f"2,{P}\n3,{Q}", [P, Q]),
    "a number for a title": (f"4521\n{grid(P)}", [P]),
    "assigned": ("grid = [[" + grid(P, ", ", "0").replace("\n", "],\n  [") + "]]", [P]),
    "numpy": ("array([[" + grid(P, ", ", "0").replace("\n", "],\n  [") + "]])", [P]),
    "braces": ("int g[9][9] = {{" + grid(P, ",", "0").replace("\n", "},\n{") + "}};", [P]),
    "quoted mail": ("> " + grid(P).replace("\n", "\n> "), [P]),
    "with its solution": (f"Puzzle\n{grid(P)}\nSolution:\n{grid(S)}\nPuzzle\n{grid(Q)}", [P, Q]),
    "with another's solution": (f"{S[1]}{'.' * 80}\nSolution\n{S}", [S[1] + "." * 80, S]),
    "xml in capitals": (f'<OPENSUDOKU><GAME DATA="{ZEROS}"/></OPENSUDOKU>', [P]),
    "16 with wide blanks": (grid(BIG, " ", "--", NUMBERS[1:]), [BIG]),
    "16 on a line": (BIG.lower(), [BIG]),
    "16 with zeros": (BIG.replace(".", "0"), [BIG]),
    "16 as hex": (grid(BIG, symbols="0123456789ABCDEF"), [BIG]),
    "16 as letters": (grid(BIG, " ", "0", "abcdefghijklmnop"), [BIG]),
    "16 as numbers": (grid(BIG, " ", "0", NUMBERS[1:]), [BIG]),
    "16 as numbers from 0": (grid(BIG, ",", "", NUMBERS), [BIG]),
    "16 as numbers on a line": (grid(BIG, " ", ".", NUMBERS[1:]).replace("\n", " "), [BIG]),
}


@pytest.mark.parametrize(("text", "puzzles"), READABLE.values(), ids=READABLE)
def test_a_file_reads_right(text, puzzles):
    assert read(text) == read(f"\n{text}\n\n") == puzzles


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_windows_file_reads_right(tmp_path, encoding):
    path = tmp_path / "puzzle.csv"
    path.write_text(f"Zoë's puzzle\n{grid(P)}", encoding, newline="\r\n")
    assert read(read_text(path)) == [P]


@pytest.mark.parametrize(
    "text", [SMALL, P, SPARSE, BIG, "." * 16, "12" + "." * 254, "A" + "." * 255]
)
@pytest.mark.parametrize("write", [write_sdk, write_config, diagram])
def test_what_is_written_reads_back(text, write):
    assert read(write(read_grid(text))) == [text]


REFUSED = {
    "short line": (f"{P}\n{Q[:80]}", "Line 2: .* not 80"),
    "short line and a rating": (f"{P[:80]} 1", "Line 1: .* not 80"),
    "short puzzle, whole solution": (f"{P[:80]},{S}", "Line 1: .* not 80"),
    "short 4x4, whole solution": (f"{SMALL[1:]},{SMALL_SOLUTION}", "Line 1: .* not 15"),
    "short 4x4": (f"{SMALL}\n{SMALL[1:]}", "Line 2.* 15 characters"),
    "lost zeros": (ZEROS.lstrip("0"), "leading zeros"),
    "rounded": (f"7.00004E+79,{S}", "Line 1: a spreadsheet has rounded"),
    "all rounded": ("puzzle,solution\n7.0E+79,6.7E+80", "Line 2: a spreadsheet has rounded"),
    "strange character": (f"{P}\n?{P[1:]}", "Line 2: '.' in r1c1"),
    "two on a line": (f"{P} {Q}", "several puzzles"),
    "wrong box": (f"2,{P}", "box size 2 needs 16 cells, not 81"),
    "wrong box under a title": (f"Mine\n3,{SMALL}", "Line 2: box size 3 needs 81 cells"),
    "odd blanks": (f"{P}\n{Q.replace('.', '?')}", "Line 2: '.' in r1c"),
    "odd blanks in a 4x4": (f"{SMALL}\n{SMALL.replace('.', '?')}", "Line 2: '.' is neither"),
    "odd blanks in a grid": (grid(Q, " ", "?"), "Line 1: '.' is neither"),
    "missing row": (grid(P)[10:], "Line 1: a 9×9 grid needs 9 rows, but this has 8"),
    "extra row": (f"123456789\n{grid(P)}", "this has 10"),
    "short row": (grid(P)[:44] + grid(P)[45:], "Line 5.* 8 characters"),
    "short first row": (grid(P)[1:], "Line 1.* 8 characters"),
    "word in a cell": ("n/a" + grid(P, ",", ""), "has 8: line 1 is not a row"),
    "rows astray": (f"{grid(P)[:79]}\n\n{grid(P)[80:]}\n{grid(Q)}", "blank lines stand elsewhere"),
    "big digit": (grid("5" + SMALL[1:]), "'5' in r1c1"),
    "mixed alphabets": ("1P" + BIG[2:], "Use one of"),
    "cut xml": (f'<opensudoku>\n<game data="{ZEROS}"/>', "Line 2: the XML is damaged"),
    "xml entity": ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku>&b;</opensudoku>', "XML is damaged"),
    "short xml game": ('<opensudoku>\n\n<game data="12"/></opensudoku>', "Line 3: .* not 81"),
    "short solo": (solo(P)[:20], "not 81"),
    "solo without its size": (f"{solo(Q)}\n{solo(P)[2:]}", "Line 2 .* damaged Solo id"),
    "solo seed": ("3x3#123456", "random seed"),
    "12x12": ("3x4:z", "12×12"),
    "25x25": ("5x5:z", "25×25"),
    "short 6x6": (f"{SIX}\n{SIX[1:]}", "Line 2.* 35 characters"),
    "short 6x6, whole solution": (f"{SIX[1:]},{SIX_SOLUTION}", "Line 1: .* not 35"),
    "big digit in a 6x6": ("7" + SIX[1:], "'7' in r1c1"),
    "missing row of a 6x6": (grid(SIX)[7:], "needs 6 rows, but this has 5"),
    "among long words": (
        f"{P}\n{'a wordy title ' * 9}<strong>{Q}</strong>",
        "Line 2 seems to hold",
    ),
    "with regions": (f"{P} {''.join(letter * 9 for letter in 'ABCDEFGHI')}", "map of its regions"),
    "with numbered regions": (f"{P},{''.join(sorted(S))}", "map of its regions"),
    "two ids on a line": (f"{solo(P)} {solo(Q)}", "several puzzles"),
    "long line": ("1" * 20_000, "over the limit"),
    "many lines": ("\n" * 600_000, "at most"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadPuzzle, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dear diary",
        "867254301",
        "867254301\n" * 9,
        "1 2 3 0",
        "1 2 3\n4 5 6\n7 0 8",
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n" * 16,
        "4x4:1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15",
        " ".join(map(str, range(81))),
        "1 2 3 4 5 0",
        "2x3:1,2,3,4,5,0",
        "6x6:1.2/3/2.1/4/1/2/3/1.1/2/5/1/2",
        'goal "011000110100101011101010010100001100"',
        "1,1,2,1,1,3\n" * 6,
        ".XX..X\n" * 6,
        "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
        "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 0, 15]]",
        "ROW\n1\t2\t3\t1\t2\t3\t1\t2\t3\t2\nCOLUMN\n1\t2\t3\t1\t2\t3\t1\t2\t3\t2\n0",
    ],
)
def test_another_game_may_have_what_is_no_sudoku(text):
    with pytest.raises(UnknownFormat):
        read(text)


def test_sdx_keeps_progress_and_warns_of_lone_candidates():
    tokens = [f"u{S[0]}", "679", *(cell.replace(".", "0") for cell in P[2:])]
    (puzzle,) = GAME.read_puzzles("\n".join(" ".join(tokens[n : n + 9]) for n in range(0, 81, 9)))
    assert puzzle.setup.givens == P
    assert puzzle.setup.entries == (Place(1, 1, int(S[0])),)
    assert puzzle.setup.notes == (Note(1, 2, (6, 7, 9)),)
    assert "lone candidate looks like a given" in puzzle.note
    assert GAME.start(puzzle.setup).entered == (0,)


def test_a_saved_state_is_progress_and_not_a_second_puzzle():
    (puzzle,) = GAME.read_puzzles(f"[Puzzle]\n{grid(P)}\n[State]\n{grid(S[0] + P[1:])}")
    assert (puzzle.setup.givens, puzzle.setup.entries) == (P, (Place(1, 1, int(S[0])),))


def test_an_unsettled_alphabet_is_reported():
    assert not GAME.read_puzzles(BIG)[0].note
    assert "does not settle" in GAME.read_puzzles(BIG.replace("G", "."))[0].note


def test_a_collection_is_numbered():
    puzzles = GAME.read_puzzles(f"{SMALL}\n{P}")
    assert [(p.title, p.options) for p in puzzles] == [
        ("No. 1", {"size": 4, "variant": "classic"}),
        ("No. 2", {"size": 9, "variant": "classic"}),
    ]


def test_damaged_files_raise_only_our_errors():
    rng, opened = Random(4), 0
    samples = [text for text, _ in READABLE.values()]
    for _ in range(2500):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            noise = rng.choice(["", *'\n\t ,:|#-.059uUxGP²٣ß<>"&\0\ud800', "[State]\n", text[:at]])
            text = text[:at] + noise + text[at + rng.choice([0, 0, 1, 9]) :]
        try:
            GAME.start(GAME.read_puzzles(text)[0].setup)
            opened += 1
        except LudologError:
            pass
    assert opened > 100


def test_a_lost_character_never_makes_another_puzzle():
    for text in (f"{P}\n{Q}", f"{grid(P)}\n\n{grid(Q)}", f"{P}:1:{S}", diagram(read_grid(P))):
        for at in range(len(text)):
            try:
                assert read(text[:at] + text[at + 1 :]) == read(text)
            except BadPuzzle as error:
                assert "Line" in str(error)


SAMPLES = {
    "easy.opensudoku": 100,
    "kaggle_noheader.csv": 99,
    "letters_16x16.txt": 1,
    "medium_ragged.sdm": 100,
    "qqwing_compact.txt": 3,
    "qqwing_readable.txt": 3,
    "qqwing_stats.csv": 100,
    "sdkpuzzle1.sdk": 1,
    "sdxpuzzle1.sdx": 1,
    "sspuzzle1.ss": 1,
    "sspuzzle2.ss": 1,
    "tatham_solo_ids.txt": 50,
}


def sample(corpus, name):
    return read_text(corpus / "sudoku" / "formats" / name)


def test_every_sample_is_covered(corpus):
    names = {path.name for path in (corpus / "sudoku" / "formats").iterdir()}
    assert names == {*SAMPLES, "tatham_solo_variants.txt"}


@pytest.mark.parametrize(("name", "puzzles"), SAMPLES.items())
def test_a_sample_holds_its_one_solution_puzzles(corpus, name, puzzles):
    assert [count(text) for text in read(sample(corpus, name))] == [1] * puzzles


@pytest.mark.parametrize("name", ["kaggle_noheader.csv", "qqwing_stats.csv"])
def test_a_sample_leads_to_its_solution_column(corpus, name):
    text = sample(corpus, name)
    solutions = [GAME.start(puzzle.setup).solution for puzzle in GAME.read_puzzles(text)]
    assert solutions == [
        read_grid(row[1]) for row in list(csv.reader(text.splitlines()))[1:] if row
    ]


def test_two_layouts_of_the_same_sample_agree(corpus):
    assert read(sample(corpus, "qqwing_compact.txt")) == read(sample(corpus, "qqwing_readable.txt"))


def test_the_sample_variants_have_one_solution_and_are_written_as_they_came(corpus):
    text = sample(corpus, "tatham_solo_variants.txt")
    puzzles = GAME.read_puzzles(text)
    kinds = [(6, "classic"), (9, "x"), (9, "jigsaw"), (9, "killer")]
    assert [tuple(puzzle.options.values()) for puzzle in puzzles] == kinds
    assert [GAME.solve(puzzle.setup, 2, Work()).count for puzzle in puzzles] == [1] * 4
    assert [GAME.position(GAME.start(it.setup)) for it in puzzles[1:]] == text.split()[1:]


def test_hodokus_library_reads_whole_with_its_digits_and_candidates(corpus):
    text = read_text(corpus / "sudoku" / "hodoku_reglib.txt")
    lines = [line.split(":") for line in text.splitlines() if line.startswith(":")]
    for puzzle, (_, _, _, cells, deleted, *_) in zip(GAME.read_puzzles(text), lines, strict=True):
        assert puzzle.setup.givens == re.sub(r"\+.", ".", cells)
        assert "".join(f"+{it.digit}" for it in puzzle.setup.entries) == "".join(
            re.findall(r"\+.", cells)
        )
        noted = {f"{d}{it.row}{it.column}" for it in puzzle.setup.notes for d in it.digits}
        assert bool(noted) == bool(deleted)
        assert noted.isdisjoint(deleted.split())


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"{P}\nhttps://example.org/?load={'N4Igzgl' * 40}", "Line 2 may be a puzzle"),
        (f"Sudoku X\n{grid(P)}", "Line 1 names a variant"),
        (f"[Puzzle]\n{grid(P)}\n[Colours]\n{grid(Q)}", "Line 12: the section [Colours]"),
    ],
)
def test_what_is_passed_over_is_named(text, remark):
    (puzzle,) = GAME.read_puzzles(text)
    assert remark in puzzle.note
