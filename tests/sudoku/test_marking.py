"""Selecting many cells, corner notes and colours."""

from itertools import combinations
from random import Random

import pytest

from ludolog.api import Drag, IllegalMove, Role, Text
from ludolog.drawing.shapes import walk
from ludolog.drawing.theme import rgb
from ludolog_sudoku.grid import members
from ludolog_sudoku.marking import COLOURS, ClearColours, Mark, Tint
from ludolog_sudoku.palette import INKS, SWATCHES
from ludolog_sudoku.rules import FillNotes, Note, Place, Setup
from ludolog_sudoku.shape import Cage, Layout
from tests.sudoku.puzzles import GAME, SMALL, played, state_of

BLANK = "." * 81


def selected(seat):
    return " ".join(map(seat.state.shape.name, sorted(seat.table.ui.cells)))


def test_a_drag_takes_the_cells_that_it_crosses_and_not_the_corners_that_it_clips(sit):
    seat = sit(BLANK).do("r9c9").drag("r1c1", "r1c4", "r3c6")
    assert selected(seat) == "r1c1 r1c2 r1c3 r1c4 r2c5 r3c6"
    assert seat.nodes["selections"].label == "6 selected: r1c1, r1c2, r1c3, r1c4, r2c5, r3c6"
    assert selected(seat.drag("r5c5", "r6c5")) == "r5c5 r6c5"
    assert selected(seat.do("r5c5")) == "r5c5"


def test_a_wobble_is_a_tap_even_across_a_border(sit):
    seat = sit(BLANK).do("digit=4")
    start = seat.at("r2c2")
    for done in (False, True):
        seat.table.gesture(Drag(start, start.x + 0.6, start.y + 0.2, done))
    assert (seat.position.index("4"), seat.steps, seat.table.ui.held) == (10, 1, 4)


def test_a_drag_whose_end_was_lost_does_not_lead_on_to_the_next(sit):
    seat = sit(BLANK)
    seat.table.gesture(Drag(seat.at("r1c1"), 3.7, 0.7))
    assert selected(seat.drag("r9c1", "r9c2")) == "r9c1 r9c2"


def test_after_a_hold_taps_gather_cells_until_something_is_entered(sit):
    seat = sit(BLANK).do("r9c9").hold("r1c1").do("r5c5", "r7c2", "r5c5").drag("r3c8", "r3c9")
    assert selected(seat) == "r1c1 r3c8 r3c9 r7c2"
    assert selected(seat.do("pencil", "digit=1")) == "r1c1 r3c8 r3c9 r7c2"
    assert selected(seat.hold("r2c2")) == "r1c1 r2c2 r3c8 r3c9 r7c2"
    assert selected(seat.do("digit=2", "r4c4")) == "r4c4"


def test_the_keyboard_selects_a_run_or_cells_apart(sit):
    seat = sit(BLANK).do("<right>", "<shift right>", "<shift down>")
    assert selected(seat) == "r1c1 r1c2 r2c2"
    seat.do("<shift enter>", "<down>", "<down>", "<enter>", "<x>", "<3>", "<v>", "<2>")
    assert selected(seat) == "r1c1 r1c2 r2c2 r4c2"
    assert seat.nodes["r4c2"].label == "Row 4, column 2: corner notes 3, coloured orange"
    assert selected(seat.do("<z>", "<right>")) == "r4c3"


def test_a_digit_goes_in_every_open_cell_as_one_step_and_out_if_all_have_it(sit):
    seat = sit(SMALL).drag("r1c1", "r1c3").do("digit=2")
    assert seat.position.startswith("1224")
    assert seat.do("digit=2").position == SMALL
    seat.table.undo()
    assert seat.position.startswith("1224")
    seat.table.undo()
    assert (seat.position, seat.refusals) == (SMALL, [])


@pytest.mark.parametrize(
    ("mode", "key", "marks"),
    [
        ("pencil", "digit=2", "notes"),
        ("mode=corner", "digit=2", "corners"),
        ("mode=colour", "colour=orange", "colours"),
    ],
)
def test_a_mark_is_added_until_all_have_it(sit, mode, key, marks):
    seat = sit(BLANK).do(mode, "r1c2", key).drag("r1c1", "r1c3").do(key)
    assert getattr(seat.state, marks)[:4] == (4, 4, 4, 0)
    assert not any(getattr(seat.do(key).state, marks))
    assert seat.steps == 3


def test_erase_takes_one_kind_at_a_time(sit):
    seat = sit(BLANK).type("r1c1=1", "r1c2:23", "r1c2,r1c3:corner+4", "r1c1,r1c3:+red")
    seat.drag("r1c1", "r1c3")
    left = []
    for _ in range(4):
        state = seat.do("erase").state
        left.append([any(it) for it in (state.grid, state.notes, state.corners, state.colours)])
    assert left == [[False] * (n + 1) + [True] * (3 - n) for n in range(4)]


def test_erase_in_colour_mode_leaves_the_digits(sit):
    seat = sit(SMALL).type("r1c2=2", "r1c1,r1c2:+red,blue").do("mode=colour").drag("r1c1", "r1c2")
    assert not any(seat.do("erase", "erase").state.colours)
    assert seat.position.startswith("12")


def test_a_held_colour_is_brushed_on_and_a_held_digit_is_put_down(sit):
    seat = sit(SMALL).do("mode=colour", "colour=green", "r4c4").drag("r1c1", "r1c2")
    assert [cell for cell, own in enumerate(seat.state.colours) if own] == [0, 1, 15]
    seat.do("mode=colour", "r1c1", "r1c1", "digit=2").drag("r1c2", "r1c3")
    assert (seat.position, seat.table.ui.held, selected(seat)) == (SMALL, None, "r1c2 r1c3")


def test_a_candidate_is_coloured_and_takes_its_colour_with_it(sit):
    seat = sit(BLANK).type("r1c1,r1c2:27").do("mode=colour", "target=7").drag("r1c1", "r1c3")
    assert seat.do("colour=blue").nodes["r1c2"].label == "Row 1, column 2: notes 27, 7 is blue"
    assert seat.do("<shift 2>", "r1c1", "<1>").state.tints == {(0, 7, 5), (1, 7, 5), (0, 2, 1)}
    assert len(seat.do("<1>").state.tints) == 2
    assert "No selected cell has the note 2" in str(seat.do("r5c5", "<1>").refusals[0])
    assert seat.type("r2c1=7").state.tints == frozenset()


def test_a_beginner_sees_only_the_digits(sit):
    def keys(seat):
        return [it.label for it in seat.controls.values() if it.kind == "key"]

    assert keys(sit(SMALL).do("pencil")) == list("1234")
    assert keys(sit(SMALL).prefer(expert=True)) == [*"1234", "Corner", "Colour"]
    assert keys(sit(SMALL).do("mode=corner", "mode=corner")) == [*"1234", "Corner", "Colour"]
    large = sit("." * 256).do("mode=corner")
    assert len(keys(large)) == len(keys(large.do("mode=colour")))


@pytest.mark.parametrize("variant", ["classic", "killer"])
def test_corner_notes_and_candidates_keep_clear_of_each_other(sit, variant):
    seat = sit(variant=variant, level="easy", seed=1)
    name = seat.state.shape.name(seat.state.grid.index(0))
    for notes, corners in [("123456789", "1234"), ("123456", "123456789"), ("19", "19")]:
        seat.type(f"{name}:{notes}", f"{name}:corner+{corners}")
        texts = [node for node in seat.nodes[name].nodes if isinstance(node, Text)]
        assert len(texts) == len(notes + corners)
        for a, b in combinations(texts, 2):
            size = (a.size + b.size) / 2
            assert abs(a.x - b.x) >= 0.56 * size or abs(a.y - b.y) >= 0.71 * size
        seat.do("clear-notes")


def test_every_ink_can_be_read_on_every_colour():
    def light(paint, dark):
        linear = (((it / 255 + 0.055) / 1.055) ** 2.4 for it in rgb(paint, dark))
        return 0.05 + sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722)))

    assert len({it.points for it in SWATCHES}) == len(COLOURS)
    for dark in (False, True):
        for ground in (paint for it in SWATCHES for paint in (it.fill, it.deep)):
            for ink in (*INKS.values(), Role.INK):
                low, high = sorted([light(ink, dark), light(ground, dark)])
                assert high / low >= 4.5, (ink, ground, dark)


def test_filling_in_brings_back_only_what_a_digit_or_a_wipe_took():
    state = state_of(BLANK, "notes", "r1c1,r1c2:-5", "r1c3:", "r2c1=7", "r2c1=0", "notes")
    assert [len(members(it)) for it in state.notes[:4]] == [8, 8, 9, 9]
    assert 5 not in members(state.notes[0])
    assert played(state, FillNotes()).notes == state_of(BLANK, "notes").notes
    assert played(state, "clear-notes", "notes").notes == state_of(BLANK, "notes").notes


def test_a_note_that_went_for_a_digit_is_back_once_the_digit_is_gone():
    state = state_of(BLANK, "notes", "r1c9=5/keep", "r1c1:-5", "r1c9=0", "notes")
    assert 5 in members(state.notes[0])


def test_filling_in_respects_a_saved_games_candidates():
    notes = tuple(Note(cell // 4 + 1, cell % 4 + 1, (1, 2, 3)) for cell in range(16))
    with pytest.raises(IllegalMove, match="filled in"):
        played(GAME.start(Setup("." * 16, notes=notes)), "notes")


def test_a_classic_move_is_stored_as_before(sit):
    seat = sit(SMALL).do("notes", "r1c2", "digit=2", "pencil", "r1c3", "digit=1")
    assert [seat.match.rules.pack(it.move) for it in seat.match.cursor.line()[1:]] == [
        ("fill-notes", {}),
        ("place", {"row": 1, "column": 2, "digit": 2}),
        ("note", {"row": 1, "column": 3, "digits": [1, 3]}),
    ]


TWO = ((1, 2), (1, 3))
MOVES = [
    ("r1c2,r1c3:+23", Mark("note", TWO, (2, 3), True), "Notes 2 3 in r1c2, r1c3"),
    ("r1c2:-2", Mark("note", TWO[:1], (2,), False), "Erased note 2 in row 1, column 2"),
    ("r1c2,r1c3:corner+1", Mark("corner", TWO, (1,), True), "Corner note 1 in r1c2, r1c3"),
    ("r1c2,r1c3:+green,red", Mark("colour", TWO, (1, 8), True), "Green and red in r1c2, r1c3"),
    ("r1c2,r1c3:-red", Mark("colour", TWO, (8,), False), "Erased red in r1c2, r1c3"),
    ("r1c2,r1c3:3=blue", Tint(TWO, 3, 5), "Blue on note 3 in r1c2, r1c3"),
    ("r1c2:3=none", Tint(TWO[:1], 3, 0), "No colour on note 3 in row 1, column 2"),
    ("r2c1=4/keep/quiet", Place(2, 1, 4, True, True), "4 in row 2, column 1"),
    ("clear-colours", ClearColours(), "Cleared all colours"),
]


def test_every_mark_is_written_read_described_and_replayed(sit, host):
    seat = sit(SMALL)
    for text, move, words in MOVES:
        assert (GAME.write_move(move), GAME.read_move(seat.state, text.upper())) == (text, move)
        before, after = seat.state, seat.type(text).state
        assert GAME.describe(before, 0, move, after) == words
        assert host.open(seat.match.id).view(0) == after != before


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Mark("side", TWO, (1,), True), "A mark is"),
        (Mark("note", (), (1,), True), "Name 1 to 16"),
        (Mark("corner", ((1, 1),), (2,), True), "is a given"),
        (Mark("corner", ((5, 1),), (2,), True), "from 1 to 4"),
        (Mark("corner", TWO, (10**30,), True), "from 1 to 4"),
        (Mark("colour", TWO, (10,), True), "The colours are"),
        (Mark("colour", TWO, (1,), False), "no such mark"),
        (Tint(TWO, 2, 1), "no note 2"),
        (Tint(TWO, -1, 1), "from 1 to 4"),
        (Tint(TWO, 2, -1), "The colours are"),
        (ClearColours(), "no colours"),
    ],
)
def test_an_illegal_mark_says_why(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        state_of(SMALL, move)


@pytest.mark.parametrize("design", [False, True])
@pytest.mark.parametrize("layout", [Layout("1112122233343444"), Layout(cages=(Cage((1, 2), 5),))])
def test_random_marking_keeps_the_scene_sound(sit, host, design, layout):
    rng, seat = Random(4), sit(Setup("." * 16, design=design, layout=layout))
    cells = [f"r{row}c{column}" for row in (1, 2, 3, 4) for column in (2, 3, 4)]
    keys = ["<shift left>", "<down>", "<enter>", "<shift enter>", "<1>", "<shift 2>", "<0>", "<v>"]
    for _ in range(250):
        offered = (seat.choices() | seat.controls).items()
        controls = sorted(key for key, it in offered if it.enabled)
        seat.do(rng.choice(rng.choice([cells, controls, controls, keys])))
        if rng.random() < 0.25:
            seat.drag(*rng.sample(cells, 2)) if rng.random() < 0.7 else seat.hold(rng.choice(cells))
        names = [node.key for node, *_ in walk(seat.table.scene().boards[0].nodes)]
        assert len(names) == len(set(names))
    assert {type(error) for error in seat.refusals} <= {IllegalMove}
    assert host.open(seat.match.id).view(0) == seat.state
