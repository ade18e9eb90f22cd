import pytest

from ludolog.api import BadPuzzle, UnknownFormat, read_text
from ludolog.engine.dealing import recognise
from ludolog.host import Host
from tests.command import as_json, ok, run
from tests.engine.test_dropped_files import TEXTS
from tests.extras.nonogram.puzzles import GAME, HOUSE, HOUSE_ID, played, setup_of, started

GATE = setup_of(["##.#", "....", "#..#"])
NON = "width 4\nheight 3\n\nrows\n2,1\n0\n1,1\n\ncolumns\n1,1\n1\n0\n1,1\n"
ID = "4x3:1.1/1//1.1/2.1//1.1"
BLANKS = NON.replace("\n0\n", "\n\n")
SPELLINGS = [
    NON,
    BLANKS,
    BLANKS.replace("\n\ncolumns", "\ncolumns").rstrip(),
    NON.upper(),
    NON.replace("\n", "\n\n"),
    NON.replace("\n", ",,\n"),
    NON.replace("\n", " \n    "),
    NON.replace("2,1", '"2,1"').replace("width ", "width,"),
    NON.replace("rows", "Rows:").replace("height ", "Height: "),
    NON.replace("0\n1,1\n\n", "0\n# the last row\n1,1\n\n"),
    *(NON.replace(",", it) for it in (";", "\t", " ", ", ")),
    f"Rows of posts, 29/12/2026\n=========\n{NON}====\n",
    f'{NON}\nmood "calm"\ngoal "111111111111"',
    "columns\n1,1\n1\n0\n1,1\nheight 3\nrows\n2,1\n0\n1,1\nwidth 4",
    ID,
    ID.upper().replace("//", "/0/"),
    f"My puzzles\n\n  {ID}  # the first\n",
    f"# {HOUSE_ID}\n#1: {ID}",
    f'Game ID: "{ID.replace("/", " / ")}"',
    f"https://example.org/js/pattern.html#{ID.replace(':', '%3A')}",
]
FAULTS = [
    ("color a #ff0000\n" + NON, "Line 1: puzzles with `color`"),
    (NON.replace("2,1", "2a,1b"), "Line 5: puzzles with `color`"),
    (NON.replace("2,1\n", ""), "Line 4: `height` is 3, but `rows` has 2 clues"),
    (NON.replace("2,1\n", "2\n1\n"), "Line 4: `height` is 3, but `rows` has 4 clues"),
    (BLANKS.replace("\n", "\n\n"), "Line 7: .* Write 0 for an empty row"),
    (NON.replace("2,1", "2,l"), "Line 5: '2,l' is no list of runs"),
    (NON.replace("2,1", "-2,1"), "Line 5: '-2,1' is no list of runs"),
    (NON.replace("2,1", "2,0,1"), "Line 5: '2,0,1' has a run of 0"),
    (NON.replace("2,1", "9" * 5000), "Line 5: .* far too long"),
    (NON.replace("width 4", "width four"), "Line 1: `width` takes a whole number, not 'four'"),
    (NON.replace("width 4\n", ""), "Line 1: .* no `width` line"),
    (NON.replace("height 3", "height 101"), "Line 2: .* 1 to 100 cells a side, not 4×101"),
    (NON + NON, "Line 14: a second `width`. Part puzzles with a line of ===="),
    (f"{NON}====\n{NON.partition('columns')[0]}", "Line 15: .* no `columns` line"),
    (f"{NON}====\n1,1\n2", "Line 15: .* no `width` line"),
    ('width 1\nheight 1\ngoal "1"', "Line 1: .* no `rows` line"),
    (f"{ID}\n{ID}/1", "Line 2: 4×3 needs 7 clues, not 8"),
    (f"{ID}\n{ID[4:]}", "Line 2: .* is not a Pattern id"),
    (f"{ID}\n15x15#12345", "Line 2: .* is not a Pattern id"),
    (f"{ID} {ID}", "Line 1: it holds a second id"),
    (f"{ID},aBj", "Line 1: cells that are given after a comma"),
    (ID.replace("2.1", "2,1"), "Line 1: the id goes on with ',1//1.1'"),
    (ID.replace("2.1", "2..1"), "Line 1: the clue '2..1' lacks a number"),
    (f"{ID}:##/..", "Line 1: the marks must be 3 rows of 4"),
    ("SAVEFILE:41:Simon\nGAME    :7:Pattern\n", "saved games are not read"),
]


def setups(text):
    return [puzzle.setup for puzzle in GAME.read_puzzles(text)]


@pytest.fixture
def games(extras):
    with Host() as host:
        yield host.catalog.games.values()


@pytest.mark.parametrize("text", SPELLINGS)
def test_a_spelling_is_read(text):
    assert setups(text) == [GATE]


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_named(text, cause):
    with pytest.raises(BadPuzzle, match=cause) as refusal:
        setups(text)
    assert not isinstance(refusal.value, UnknownFormat)


def test_a_file_past_the_limits_is_refused():
    for more, limit in (("\n" * 200_000, "200,000 lines"), ("1," * 30_000, "50,000 characters")):
        with pytest.raises(BadPuzzle, match=limit):
            setups(NON + more)


def test_blank_lines_at_the_ends_of_a_list_are_empty_clues():
    text = "width 3\nheight 3\nrows\n\n1\n\n\ncolumns\n\n1\n"
    assert setups(text) == [setup_of(["...", ".#.", "..."])]


def test_every_puzzle_of_a_file_is_read_in_order():
    text = f'{NON}====\n{HOUSE_ID}\n====\ntitle "Gate &amp; post"\n{NON}'
    puzzles = GAME.read_puzzles(text)
    assert [it.setup.rows for it in puzzles] == [GATE.rows, setup_of(HOUSE).rows, GATE.rows]
    assert [it.title for it in puzzles] == ["4×3", "", "4×3 · Gate & post"]


def test_no_other_game_claims_a_nonogram(games, corpus):
    published = map(read_text, (corpus / "nonogram").iterdir())
    for text in [*SPELLINGS, *published, HOUSE_ID, "2x2:1/2/2/1", "3x3:1/2/3/3/2/1"]:
        assert list(recognise(games, text)) == ["nonogram"], text
    for text, cause in FAULTS:
        with pytest.raises(BadPuzzle, match=f"Nonogram: .*{cause}"):
            recognise(games, text)


def test_other_games_files_are_passed_over_quietly(corpus):
    paths = [*corpus.rglob("*.*"), *corpus.parent.glob("cases/*.*")]
    others = [read_text(it) for it in paths if it.suffix not in (".non", ".xlsx")]
    for text in [*others, *(text for texts in TEXTS.values() for text in texts)]:
        with pytest.raises(UnknownFormat) as refusal:
            setups(text)
        assert refusal.value.quiet


def test_a_position_reads_back_with_its_marks():
    first = started(HOUSE_ID)
    later = played(first, "C1-C5", "A1=cross")
    assert GAME.position(first) == HOUSE_ID
    assert started(GAME.position(later)).marks == later.marks
    won = played(later, "A3", "B2-B4", "D1,D3,D5", "E1,E3-E5")
    assert started(GAME.position(won)) == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x2:1/1/1.1/0", "The clue of row 1 needs 3 cells, and there are 2."),
        ("2x2:1/1/2/1", "The rows' clues add up to 3, and the columns' to 2."),
        ("2x2:2/0/2/0", ""),
    ],
)
def test_no_solution_is_an_answer_but_cannot_be_played(extras, text, cause):
    result = run("solve", "nonogram", "-", stdin=text)
    assert (result.code, result.out) == (0, "no solution\n")
    assert cause in result.err
    with pytest.raises(BadPuzzle, match=f"no solution. {cause}"):
        started(text)


def test_the_export_reads_back_and_has_a_goal_only_once_it_is_won(extras):
    text = f'title "A &quot;gate&quot;"\nby "Zoë"\nlicense CC0-1.0\n{NON}'
    match = ok("new", "nonogram", "--puzzle", "-", stdin=text)
    ok("move", match, "A1,A2,A4")
    exported = ok("export", match, "--format", "non")
    assert setups(exported) == setups(text)
    assert "goal" not in exported
    ok("move", match, "C1,C4")
    exported = ok("export", match, "--format", "non")
    assert exported.endswith('goal "110100001001"')
    assert as_json("solve", "nonogram", "-", stdin=exported)["solution"] == "##.#/..../#..#"
